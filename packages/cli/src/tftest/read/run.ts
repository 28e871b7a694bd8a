import { formatAddress } from "@tfsim/core/addresses.js";
import { readConditions, readTraversal } from "@tfsim/core/config/blocks/meta-arguments.js";
import { readPassedProviders } from "@tfsim/core/config/blocks/module-call.js";
import type { Reader } from "@tfsim/core/config/blocks/reader.js";
import { readAddress } from "@tfsim/core/config/blocks/refactoring.js";
import { checkVersionConstraint } from "@tfsim/core/config/blocks/version.js";
import { sourceKind } from "@tfsim/core/config/remote/address.js";
import { parseReference } from "@tfsim/core/eval/references.js";
import type { Reference } from "@tfsim/core/eval/scope.js";
import { cleanPath } from "@tfsim/core/functions/files/paths.js";
import type { Attribute, Block } from "@tfsim/core/syntax/ast.js";
import { shapeOf } from "@tfsim/core/syntax/body.js";
import type { PlanOptions, RunBlock } from "../test-file.js";
import { readKeyword, readVariables, singleBlock } from "./arguments.js";
import { OVERRIDE_BLOCKS, readOverrides } from "./stand-ins.js";

const RUN = shapeOf({
  optional: ["command", "providers", "expect_failures", "state_key", "parallel"],
  blocks: { plan_options: [], assert: [], variables: [], module: [], ...OVERRIDE_BLOCKS },
});
const PLAN_OPTIONS = shapeOf({ optional: ["mode", "refresh", "replace", "target"] });
const MODULE = shapeOf({ required: ["source"], optional: ["version"] });

function readPlanOptions(block: Block | undefined, reader: Reader): PlanOptions {
  if (!block) return { refreshOnly: false, refresh: true, target: [], replace: [] };
  const { attributes } = reader.body(block.body, PLAN_OPTIONS);
  const mode = readKeyword(attributes.get("mode"), ["normal", "refresh-only"], "invalid-mode-keyword", reader);
  const [refreshOnly, refresh] = [mode === "refresh-only", reader.bool(attributes.get("refresh")) ?? true];
  if (refreshOnly && !refresh) {
    reader.error("incompatible-plan-options", "A refresh-only plan cannot have refresh = false.", block.range);
  }
  const addresses = (name: string): string[] =>
    reader.list(attributes.get(name)).flatMap((item) => {
      const address = readAddress(item, reader);
      return address ? formatAddress(address) : [];
    });
  return { refreshOnly, refresh, target: addresses("target"), replace: addresses("replace") };
}

function readModule(block: Block | undefined, reader: Reader): RunBlock["module"] {
  const attributes = block && reader.body(block.body, MODULE).attributes;
  const attribute = attributes?.get("source");
  const source = reader.string(attribute);
  if (!attribute || source === undefined) return undefined;
  const { range } = attribute.value;
  const kind = sourceKind(source);
  const version = checkVersionConstraint(attributes?.get("version")?.value, reader);
  if (kind === "local" || kind === "registry") return { source, version, range };
  const detail = "A run takes a registry module, or a path that starts with ./ or ../ at the root module.";
  return reader.error("invalid-module-source-address", detail, range);
}

function readReferences(attribute: Attribute | undefined, reader: Reader): Reference[] {
  return reader.list(attribute).flatMap((item) => {
    const traversal = readTraversal(item, reader);
    const parsed = traversal && parseReference(traversal);
    if (parsed?.diagnostic) reader.diagnostics.push(parsed.diagnostic);
    return parsed?.reference ?? [];
  });
}

/** `parallel` is the file's own setting. */
export function readRun({ labels: [name = ""], body, range }: Block, parallel: boolean, reader: Reader): RunBlock {
  reader.checkName(name, "invalid-run-block-name", range);
  const { attributes, blocks } = reader.body(body, RUN);
  const module = readModule(singleBlock(blocks, "module", reader), reader);
  const ownState = module ? `./${cleanPath(module.source)}` : "";
  return {
    name,
    range,
    command: readKeyword(attributes.get("command"), ["apply", "plan"], "invalid-command-keyword", reader) ?? "apply",
    options: readPlanOptions(singleBlock(blocks, "plan_options", reader), reader),
    variables: readVariables(blocks, reader),
    asserts: readConditions(blocks, "assert", reader),
    expectFailures: readReferences(attributes.get("expect_failures"), reader),
    module,
    stateKey: reader.string(attributes.get("state_key")) ?? ownState,
    parallel: reader.bool(attributes.get("parallel")) ?? parallel,
    providers: readPassedProviders(attributes.get("providers"), reader).providers ?? new Map(),
    overrides: readOverrides(blocks, reader),
  };
}
