import type { Diagnostic } from "../diagnostics.js";
import { isKnown, isWhollyKnown, typeOf } from "../values/inspect.js";
import { type Json, toJsonText, typeToJson } from "../values/json.js";
import { deepMarks, holdsSensitive, unmark } from "../values/marks.js";
import { EPHEMERAL, Mapping, Sequence, type Value } from "../values/value.js";

/** True where a value is unknown. Known attributes are left out, as in Terraform's `after_unknown`. */
function unknownShape(value: Value): Json {
  if (isWhollyKnown(value)) return false;
  const bare = unmark(value);
  if (bare instanceof Sequence) return bare.items.map(unknownShape);
  if (!(bare instanceof Mapping)) return true;
  const unknown = bare.entries().filter(([, element]) => !isWhollyKnown(element));
  return Object.fromEntries(unknown.map(([key, element]) => [key, unknownShape(element)]));
}

/** Unknown attributes are left out and unknown items are null, as in Terraform's `after`. */
function knownPart(value: Value): Value {
  if (isWhollyKnown(value)) return value;
  const bare = unmark(value);
  if (bare instanceof Sequence) return new Sequence(bare.kind, bare.items.map(knownPart), bare.elementType);
  if (!(bare instanceof Mapping)) return bare;
  const keys = bare.keys.filter((_, position) => isKnown(bare.values[position] as Value));
  return new Mapping(bare.kind, keys, bare.values.filter(isKnown).map(knownPart), bare.elementType);
}

/** One line of `tfsim eval --json`: the first error, or the value. It is text so that numbers keep every digit. */
export function answerOf(value: Value, diagnostics: readonly Diagnostic[]): string {
  const [error] = diagnostics;
  if (error) return JSON.stringify({ error: error.summary, detail: error.detail });
  const members: string[] = [];
  const known = isWhollyKnown(value);
  if (!known) members.push(`"unknown":${JSON.stringify(unknownShape(value))}`);
  if (isKnown(value)) members.push(`"value":${toJsonText(knownPart(value))}`);
  if (known) members.push(`"type":${JSON.stringify(typeToJson(typeOf(value)))}`);
  if (holdsSensitive(value)) members.push('"sensitive":true');
  if (deepMarks(value) & EPHEMERAL) members.push('"ephemeral":true');
  return `{${members.join(",")}}`;
}
