import type { SourceRange } from "../../diagnostics.js";
import { evaluate } from "../../eval/evaluate.js";
import type { Scope } from "../../eval/scope.js";
import type { Attribute } from "../../syntax/ast.js";
import { readAttributes, readPartOfBody } from "../../syntax/body.js";
import { type Content, shapeOf } from "../../syntax/shape.js";
import { asMap } from "../../syntax/static.js";
import { freeTraversals } from "../../syntax/walk.js";
import { converted } from "../converted.js";
import type { ModuleCall } from "../module.js";
import { leadsOutside, parseRemote, sourceKind } from "../remote/address.js";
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

export function readPassedProviders(
  attribute: Attribute | undefined,
  reader: Reader,
): Pick<ModuleCall, "providers" | "providerRanges"> {
  const providerRanges = new Map<string, SourceRange>();
  if (!attribute) return { providers: undefined, providerRanges };
  const { value } = attribute;
  const passed = new Map<string, string>();
  const items = asMap(value) ?? reader.error("invalid-expression", "providers must be written as { … }.", value.range);
  for (const item of items ?? []) {
    const inChild = readProviderReference(item.key, reader);
    const inCaller = readProviderReference(item.value, reader);
    if (inChild === undefined || inCaller === undefined) continue;
    if (passed.has(inChild)) reader.error("duplicate-provider-address", `${inChild} is passed twice.`, item.key.range);
    passed.set(inChild, inCaller);
    providerRanges.set(inChild, item.key.range);
  }
  return { providers: passed, providerRanges };
}

function evaluateSource({ value: expression }: Attribute, scope: Scope, reader: Reader): string | undefined {
  const { diagnostics } = reader;
  const { range } = expression;
  const errors = diagnostics.length;
  const source = converted(evaluate(expression, scope, diagnostics), "string", () => {
    reader.error(reader.label("incorrect-value-type", "unsuitable-value-type"), "source must be a string.", range);
  });
  if (diagnostics.length > errors) return undefined;
  if (typeof source === "string") return source;
  return reader.error("unknown-module-source", "source must be a plain string before any plan is made.", range);
}

/** Nothing when it is null, or when it reads what is not known while the configuration loads. */
function readVersion({ value: expression }: Attribute, scope: Scope, reader: Reader): string | undefined {
  if (freeTraversals(expression).length === 0) return checkVersionConstraint(expression, reader);
  const errors = reader.diagnostics.length;
  const value = evaluate(expression, scope, []);
  reader.diagnostics.length = errors;
  return typeof value === "string" ? value : undefined;
}

function readSource(
  { attributes }: Content,
  scope: Scope,
  reader: Reader,
): Pick<ModuleCall, "source" | "version"> | undefined {
  const [attribute, constraint] = [attributes.get("source"), attributes.get("version")];
  const source = attribute && evaluateSource(attribute, scope, reader);
  if (!attribute || source === undefined) return undefined;
  const { range } = attribute.value;
  const kind = sourceKind(source);
  const version = constraint && readVersion(constraint, scope, reader);
  if (version !== undefined && kind !== "registry") {
    return reader.error("invalid-registry-module-source-address", "Only a registry module has a version.", range);
  }
  if (!kind) {
    const detail = `${JSON.stringify(source)} is no registry address or URL. A local path starts with ./ or ../.`;
    return reader.error("invalid-module-source-address", detail, range);
  }
  if (kind === "local" || !leadsOutside(parseRemote(source).subdirectory)) return { source, version };
  return reader.error("invalid-module-source-address", "The path after // leads out of the package.", range);
}

export function readModuleCall(block: Declaration, scope: Scope, reader: Reader): CallBlock | undefined {
  const name = block.labels[0] as string;
  if (reader.isOpenTofu) reader.checkName(name, "invalid-module-instance-name", block.range);
  const content = readPartOfBody(mergedBody(block), SHAPES[reader.dialect], reader.diagnostics);
  const { attributes, blocks } = content;
  rejectReserved(blocks, ["locals", "provider", ...(reader.isOpenTofu ? [] : ["lifecycle"])], "module", reader);
  const lifecycle = reader.isOpenTofu ? lifecycleContent(block, LIFECYCLE, reader) : undefined;
  const repetition = readRepetition(block, content, lifecycle?.attributes.get("enabled"), reader);
  const body = ownBody(content, reader);
  const inputs = reader.body(body, shapeOf({ optional: [...readAttributes(body, []).keys()] })).attributes;
  const passed = readPassedProviders(attributes.get("providers"), reader);
  const source = readSource(content, scope, reader);
  if (source === undefined) return undefined;
  return { ...repetition, ...passed, ...source, name, inputs };
}
