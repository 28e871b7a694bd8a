import type { SourceRange } from "../../diagnostics.js";
import type { Attribute } from "../../syntax/ast.js";
import { readAttributes, readPartOfBody, shapeOf } from "../../syntax/body.js";
import { asMap } from "../../syntax/static.js";
import { freeTraversals } from "../../syntax/walk.js";
import type { ModuleCall } from "../module.js";
import { sourceKind } from "../sources.js";
import { lifecycleContent } from "./lifecycle.js";
import { ownBody, readProviderReference, readRepetition, rejectReserved } from "./meta-arguments.js";
import { type Declaration, mergedBody, type Reader } from "./reader.js";
import { checkVersionConstraint } from "./version.js";

/** A `module` block, before the module that it calls is loaded. */
export type CallBlock = Omit<ModuleCall, "module">;

const ARGUMENTS = ["version", "count", "for_each", "depends_on", "providers"];
const BLOCKS = { _: [], lifecycle: [], locals: [], provider: ["type"] };
const SHAPES = {
  terraform: shapeOf({ required: ["source"], optional: [...ARGUMENTS, "ignore_nested_deprecations"], blocks: BLOCKS }),
  opentofu: shapeOf({ required: ["source"], optional: ARGUMENTS, blocks: BLOCKS }),
};
const LIFECYCLE = shapeOf({ optional: ["enabled"] });

function readPassedProviders(
  attribute: Attribute | undefined,
  reader: Reader,
): Pick<ModuleCall, "providers" | "providerRanges"> {
  const providerRanges = new Map<string, SourceRange>();
  if (!attribute) return { providers: undefined, providerRanges };
  const { value } = attribute;
  const passed = new Map<string, string>();
  const items = asMap(value) ?? reader.error("Invalid expression", "providers must be written as { … }.", value.range);
  for (const item of items ?? []) {
    const inChild = readProviderReference(item.key, reader);
    const inCaller = readProviderReference(item.value, reader);
    if (inChild === undefined || inCaller === undefined) continue;
    if (passed.has(inChild)) reader.error("Duplicate provider address", `${inChild} is passed twice.`, item.key.range);
    passed.set(inChild, inCaller);
    providerRanges.set(inChild, item.key.range);
  }
  return { providers: passed, providerRanges };
}

function readSource(attribute: Attribute, version: Attribute | undefined, reader: Reader): string | undefined {
  const { range } = attribute.value;
  if (freeTraversals(attribute.value).length > 0) return reader.unsupported("a computed module source", range);
  const source = reader.string(attribute);
  if (source === undefined) return undefined;
  const kind = sourceKind(source);
  if (version && freeTraversals(version.value).length === 0) checkVersionConstraint(version.value, reader);
  if (version && kind !== "registry") {
    return reader.error("Invalid registry module source address", "Only a registry module has a version.", range);
  }
  if (kind) return source;
  const detail = `${JSON.stringify(source)} is no registry address or URL. A local path starts with ./ or ../.`;
  return reader.error("Invalid module source address", detail, range);
}

export function readModuleCall(block: Declaration, reader: Reader): CallBlock | undefined {
  const name = block.labels[0] as string;
  reader.checkName(name, "Invalid module instance name", block.range);
  const content = readPartOfBody(mergedBody(block), SHAPES[reader.dialect], reader.diagnostics);
  const { attributes, blocks } = content;
  rejectReserved(blocks, ["locals", "provider", ...(reader.isOpenTofu ? [] : ["lifecycle"])], "module", reader);
  const lifecycle = reader.isOpenTofu ? lifecycleContent(block, LIFECYCLE, reader) : undefined;
  const repetition = readRepetition(block, content, lifecycle?.attributes.get("enabled"), reader);
  const inputs = readAttributes(ownBody(content, reader), reader.diagnostics);
  const passed = readPassedProviders(attributes.get("providers"), reader);
  const written = attributes.get("source");
  const source = written && readSource(written, attributes.get("version"), reader);
  if (source === undefined) return undefined;
  return { ...repetition, ...passed, name, source, inputs };
}
