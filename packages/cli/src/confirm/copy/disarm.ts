// Takes out of a configuration file all that would reach beyond the scratch folder.
import { type Diagnostic, ifUsable } from "@tfsim/core/diagnostics.js";
import { decodeText } from "@tfsim/core/files/text.js";
import type { Block, Body } from "@tfsim/core/syntax/ast.js";
import { readPartOfBody } from "@tfsim/core/syntax/body.js";
import { type Edit, edited } from "@tfsim/core/syntax/edit.js";
import { parseFile } from "@tfsim/core/syntax/parse.js";
import { printExpression } from "@tfsim/core/syntax/print.js";
import { shapeOf } from "@tfsim/core/syntax/shape.js";
import { dropping, expressionFor, setting } from "./edits.js";
import { swappingProvisioners } from "./provisioners.js";

/** The source of every module call in the copy. The list of installed modules says where each one is. */
export const MODULE_SOURCE = "./installed";

export const REMOTE_STATE = "terraform_remote_state";

/** Put before a remote state's `backend`, so that no real provider could read it even if one were asked. */
export const BACKEND_PREFIX = "simulated ";

const TYPED = ["type", "name"];
const BLOCKS = shapeOf({
  blocks: { terraform: [], module: ["name"], resource: TYPED, removed: [], data: TYPED, check: ["name"] },
});
const CHECK = shapeOf({ blocks: { data: TYPED } });
const CALL = shapeOf({ optional: ["source"] });
const BACKEND = shapeOf({ optional: ["backend"], blocks: { _: [] } });

/** Listing what stays also drops whatever a later release adds beside `backend`, `cloud` and `encryption`. */
const HARMLESS_SETTINGS = ["required_providers", "experiments", "language"];

export interface Harness {
  /** The command that stands in for every provisioner. */
  readonly recorder: readonly string[];
  readonly skipsImports?: boolean;
  /** Whether tfsim found the module that a call names. */
  isInstalled(call: string): boolean;
}

function hidingBackend(body: Body, problems: Diagnostic[]): Edit[] {
  const { attributes, blocks } = readPartOfBody(body, BACKEND, problems);
  const escaped = blocks.flatMap((block) => hidingBackend(block.body, problems));
  const backend = attributes.get("backend");
  if (!backend) return escaped;
  const prefixed = `"${BACKEND_PREFIX}\${${printExpression(backend.value)}}"`;
  return [setting(backend, expressionFor(backend.range, prefixed)), ...escaped];
}

function editsOf({ type, labels: [label = ""], body }: Block, around: Harness, problems: Diagnostic[]): Edit[] {
  switch (type) {
    case "terraform":
      return dropping(body, (name) => !HARMLESS_SETTINGS.includes(name));
    case "module": {
      if (!around.isInstalled(label)) return [];
      const source = readPartOfBody(body, CALL, problems).attributes.get("source");
      return [
        ...(source ? [setting(source, `"${MODULE_SOURCE}"`)] : []),
        ...dropping(body, (name) => name === "version"),
      ];
    }
    case "check":
      return readPartOfBody(body, CHECK, problems).blocks.flatMap((block) => editsOf(block, around, problems));
    case "data":
      return label === REMOTE_STATE ? hidingBackend(body, problems) : [];
    default:
      return swappingProvisioners(body, around.recorder, problems);
  }
}

export interface Disarmed {
  readonly contents: string | Uint8Array;
  /** False when tfsim could not read all of it. Such a file may be validated, and never planned or applied. */
  readonly isSafe: boolean;
}

export function disarm(bytes: Uint8Array, name: string, around: Harness): Disarmed {
  const text = ifUsable(() => decodeText(bytes, name));
  if (text === undefined) return { contents: bytes, isSafe: false };
  const problems: Diagnostic[] = [];
  const file = parseFile({ name, text }, problems);
  const { blocks } = readPartOfBody(file, BLOCKS, problems);
  const edits = blocks.flatMap((block) => {
    const before = problems.length;
    const own = editsOf(block, around, problems);
    return problems.length === before ? own : [];
  });
  if (around.skipsImports) edits.push(...dropping(file, (type) => type === "import"));
  return { contents: edits.length > 0 ? edited(text, edits) : bytes, isSafe: problems.length === 0 };
}
