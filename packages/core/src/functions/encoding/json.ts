import { remembering } from "../../cached.js";
import type { Diagnostic } from "../../diagnostics.js";
import type { JsonNode } from "../../syntax/json/node.js";
import { parseJson } from "../../syntax/json/parse.js";
import { object, tuple } from "../../values/build.js";
import { isWhollyKnown, typeOf, typesEqual } from "../../values/inspect.js";
import { Num } from "../../values/number.js";
import { refinementOf } from "../../values/refine.js";
import { quote } from "../../values/strings.js";
import type { Type } from "../../values/type.js";
import { Mapping, Sequence, Unknown, type Unmarked, type Value } from "../../values/value.js";
import { callFailed, failedWith, invalidArgument } from "../call-error.js";
import { isMapping, isSequence, kindOf } from "../collections/shapes.js";
import { define, type FunctionTable } from "../definition.js";
import { aString, aValue } from "../parameters.js";
import { joinWithinLimit, replaceWithinLimit } from "../size.js";

const NEEDS_ESCAPE = /[^ !#-%'-;=?-[\]-\u2027]/;
const UNSAFE_IN_HTML = Object.entries({ "<": "003c", ">": "003e", "&": "0026", "\u2028": "2028", "\u2029": "2029" });

function encodeString(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return `"${text}"`;
  return UNSAFE_IN_HTML.reduce(
    (json, [character, code]) => replaceWithinLimit(json, character, `\\u${code}`),
    JSON.stringify(text),
  );
}

/** For a wholly known value with no marks. */
export function encodeJson(value: Value): string {
  if (typeof value === "string") return encodeString(value);
  if (value instanceof Sequence) return `[${joinWithinLimit(value.items, ",", encodeJson)}]`;
  if (value instanceof Mapping) {
    const property = (key: string, at: number) => `${encodeString(key)}:${encodeJson(value.values[at] as Value)}`;
    return `{${joinWithinLimit(value.keys, ",", property)}}`;
  }
  if (value instanceof Num && !value.isFinite) throw callFailed("JSON has no way to write infinity");
  return typeof value === "boolean" || value instanceof Num ? String(value) : "null";
}

/** An unknown string that starts as the value will when it is written as JSON, or in Terraform's own syntax. */
export function unknownEncoding(value: Unmarked): Unknown {
  const kind = kindOf(value);
  const prefix = isMapping(kind) ? "{" : isSequence(kind) ? "[" : kind === "string" ? '"' : "";
  return new Unknown("string", refinementOf(value).notNull ? { prefix } : undefined);
}

function fromNode(node: JsonNode): Value {
  if (node.kind === "scalar") return node.value;
  if (node.kind === "array") return tuple(node.items.map(fromNode));
  const attributes = new Map<string, Value>();
  for (const property of node.properties) {
    const value = fromNode(property.value);
    const earlier = attributes.get(property.name);
    if (earlier !== undefined && !typesEqual(typeOf(earlier), typeOf(value))) {
      throw callFailed(`the property ${quote(property.name)} is repeated with another type`);
    }
    attributes.set(property.name, value);
  }
  return object(attributes);
}

function decode(text: string): Value {
  if (text.startsWith("\ufeff")) throw callFailed("JSON must not start with a byte-order mark");
  const diagnostics: Diagnostic[] = [];
  const node = parseJson({ name: "the JSON", text }, diagnostics);
  if (node) return fromNode(node);
  // Terraform stops reading at a closing bracket after the value.
  const end = diagnostics[0]?.code === "extraneous-data-after-value" ? diagnostics[0].range?.start : undefined;
  if (end !== undefined && (text[end] === "]" || text[end] === "}")) return decode(text.slice(0, end));
  throw callFailed(failedWith(diagnostics));
}

const decodeJson = remembering(decode);

function decodedType([text]: readonly [string | Unknown, ...Value[]]): Type {
  const first = refinementOf(text).prefix?.trim().charAt(0) ?? "";
  if ("{[n".includes(first)) return "dynamic";
  if (first === '"') return "string";
  if ("tf".includes(first)) return "bool";
  if (/[-.\d]/.test(first)) return "number";
  throw invalidArgument(0, `JSON cannot start with ${quote(first)}`);
}

export const jsonFunctions: FunctionTable = {
  jsonencode: define({
    parameters: [aValue("val", { null: true, unknown: true, untyped: true })],
    returns: "string",
    body: ([value]) => (isWhollyKnown(value) ? encodeJson(value) : unknownEncoding(value)),
  }),
  jsondecode: define({
    parameters: [aString("str")],
    returns: decodedType,
    nullable: true,
    body: ([text]) => decodeJson(text),
  }),
};
