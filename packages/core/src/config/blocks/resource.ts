import { type ResourceMode, resourceId } from "../../addresses.js";
import { referencesIn } from "../../eval/references.js";
import { interned } from "../../interned.js";
import { readPartOfBody } from "../../syntax/body.js";
import { shapeOf } from "../../syntax/shape.js";
import type { Check, Condition, Resource } from "../module.js";
import { impliedProviderName } from "../provider-names.js";
import { readLifecycle } from "./lifecycle.js";
import { ownBody, readConditions, readProviderReference, readRepetition, rejectReserved } from "./meta-arguments.js";
import { readProvisioners } from "./provisioner.js";
import { type Declaration, mergedBody, type Reader } from "./reader.js";

const ARGUMENTS = ["count", "for_each", "provider", "depends_on"];
const BLOCKS = { lifecycle: [], locals: [], _: [] };
const READ_ONLY = shapeOf({ optional: ARGUMENTS, blocks: BLOCKS });
const MANAGED = shapeOf({ optional: ARGUMENTS, blocks: { ...BLOCKS, connection: [], provisioner: ["type"] } });

const NAME_LABELS = {
  managed: ["invalid-resource-type-name", "invalid-resource-name"],
  data: ["invalid-data-source-name", "invalid-data-resource-name"],
  ephemeral: ["invalid-ephemeral-resource-type", "invalid-ephemeral-resource-name"],
} as const;

function rejectOwnName(conditions: readonly Condition[], kind: string, id: string, reader: Reader): void {
  for (const expression of conditions.flatMap(({ condition, errorMessage }) => [condition, errorMessage])) {
    if (!referencesIn(expression).some((reference) => reference.kind === "resource" && reference.id === id)) continue;
    const detail = `${id} cannot name itself here. A postcondition can read self.`;
    reader.error(["invalid-reference-in-condition", kind], detail, expression.range);
  }
}

/** Reads a `resource`, `data` or `ephemeral` block. */
export function readResource(block: Declaration, reader: Reader, check?: string): Resource {
  const mode = (block.type === "resource" ? "managed" : block.type) as ResourceMode;
  const [type, name] = block.labels as [string, string];
  reader.checkName(type, NAME_LABELS[mode][0], block.range);
  reader.checkName(name, NAME_LABELS[mode][1], block.range);
  const content = readPartOfBody(mergedBody(block), mode === "managed" ? MANAGED : READ_ONLY, reader.diagnostics);
  rejectReserved(content.blocks, ["locals"], block.type, reader);
  const { enabled, ...lifecycle } = readLifecycle(block, mode, reader);
  const id = interned(resourceId({ mode, type, name }));
  rejectOwnName(lifecycle.preconditions, "precondition", id, reader);
  rejectOwnName(lifecycle.postconditions, "postcondition", id, reader);
  const provider = content.attributes.get("provider");
  return {
    mode,
    type,
    name,
    id,
    ...readRepetition(block, content, enabled, reader),
    ...lifecycle,
    provider: (provider && readProviderReference(provider.value, reader)) ?? impliedProviderName(type),
    body: ownBody(content, reader),
    provisioners: readProvisioners(content, reader),
    check,
  };
}

const CHECK = shapeOf({ blocks: { data: ["type", "name"], assert: [] } });
const NOT_IN_CHECK = shapeOf({ optional: ["count", "for_each"], blocks: { lifecycle: [] } });

/** A `check` block, and the data source declared in it. */
export function readCheck({ labels, body, range }: Declaration, reader: Reader): [Check, Resource | undefined] {
  const name = labels[0] as string;
  reader.checkName(name, "invalid-check-block-name", range);
  const { blocks } = reader.body(body, CHECK);
  if (!blocks.some(({ type }) => type === "assert")) {
    reader.error("zero-assert-blocks", "A check needs at least one assert block.", range);
  }
  const check = { range, name, asserts: readConditions(blocks, "assert", reader) };
  const data = reader.single(blocks, "data", "multiple-data-resource-blocks");
  if (!data) return [check, undefined];
  const refused = readPartOfBody(data.body, NOT_IN_CHECK, []);
  for (const attribute of refused.attributes.values()) {
    reader.error(["invalid-attribute", attribute.name], "A check's data source has one instance.", attribute.range);
  }
  for (const lifecycle of refused.blocks) {
    reader.error("invalid-lifecycle-block", "A check's data source has no lifecycle.", lifecycle.range);
  }
  return [check, readResource({ ...data, overrides: [] }, reader, name)];
}
