import { remembering } from "../../cached.js";
import { list } from "../../values/build.js";
import { ConversionError, convert } from "../../values/convert.js";
import { isWhollyKnown, typeOf } from "../../values/inspect.js";
import { Num } from "../../values/number.js";
import { safePrefix, unknownNotNull } from "../../values/refine.js";
import { normalize } from "../../values/strings.js";
import { innerTypes, listType, type PrimitiveType } from "../../values/type.js";
import { Null, Sequence, Unknown, type Value } from "../../values/value.js";
import { CallError, callFailed, invalidArgument } from "../call-error.js";
import { hasKnownLength, isSequence, kindOf } from "../collections/shapes.js";
import { define, type FunctionTable } from "../definition.js";
import { encodeJson } from "../encoding/json.js";
import { aString, aValue } from "../parameters.js";
import { joinWithinLimit, limitCharacters } from "../size.js";
import { formatFloat, formatInteger, INTEGER_BASES, shortestText, type Verb } from "./format-number.js";
import { countGraphemes, sliceGraphemes } from "./graphemes.js";

interface Format {
  readonly pieces: readonly (string | Verb)[];
  readonly argumentsUsed: number;
}

const PIECE = /[^%]+|%%|%([-0#+ ]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z])|%/g;

const parseFormat = remembering((source: string): Format => {
  let argument = 0;
  let argumentsUsed = 0;
  const pieces = Array.from(source.matchAll(PIECE), (match): string | Verb => {
    const [written, flags = "", width = 0, places, index, letter] = match;
    if (written === "%") throw callFailed(`the "%" at offset ${match.index} starts no valid verb`);
    if (letter === undefined) return written === "%%" ? "%" : written;
    argument = index === undefined ? argument + 1 : Number(index);
    argumentsUsed = Math.max(argumentsUsed, argument);
    const precision = places === undefined ? undefined : Number(places);
    return { written, flags, width: Number(width), precision, argument, letter };
  });
  return { pieces, argumentsUsed };
});

function pad(text: string, { flags, width }: Verb): string {
  if (width === 0) return text;
  const padding = (flags.includes("0") ? "0" : " ").repeat(Math.max(width - countGraphemes(text), 0));
  return flags.includes("-") ? text + padding : padding + text;
}

function operand<T extends Value>(value: Value, type: PrimitiveType, { written }: Verb): T {
  if (value instanceof Null) throw callFailed(`${written} cannot format null`);
  const converted = convert(value, type);
  if (converted instanceof ConversionError)
    throw callFailed(`${written} cannot format its value: ${converted.message}`);
  return converted as T;
}

function formatValue(value: Value, verb: Verb): string {
  const { letter, precision, flags, written } = verb;
  limitCharacters(verb.width);
  if (letter === "s" || letter === "q") {
    const whole = operand<string>(value, "string", verb);
    const text = precision ? sliceGraphemes(whole, 0, precision) : whole;
    return pad(letter === "q" ? encodeJson(text) : text, verb);
  }
  if (letter === "v") {
    if (flags.includes("#")) return pad(encodeJson(value), verb);
    return pad(
      typeof value === "string" ? value : value instanceof Num ? shortestText(value) : encodeJson(value),
      verb,
    );
  }
  if (letter === "t") return String(operand(value, "bool", verb));
  limitCharacters(precision ?? 0);
  if ("eEfgG".includes(letter)) return formatFloat(operand(value, "number", verb), verb);
  if (!INTEGER_BASES.has(letter)) throw callFailed(`${written} is not a verb`);
  const number = operand<Num>(value, "number", verb);
  if (!number.isInteger) throw callFailed(`${written} needs a whole number`);
  return formatInteger(number, verb);
}

function formatted(source: string, values: readonly Value[]): string {
  const { pieces, argumentsUsed } = parseFormat(source);
  const text = joinWithinLimit(pieces, "", (piece) => {
    if (typeof piece === "string") return piece;
    const value = values[piece.argument - 1];
    if (value === undefined) throw callFailed(`there is no argument for ${piece.written}`);
    return formatValue(value, piece);
  });
  if (argumentsUsed < values.length) throw invalidArgument(argumentsUsed + 1, "no verb uses this argument");
  return text;
}

const OPERANDS = aValue("args", { null: true, unknown: true, untyped: true });

const format = define({
  parameters: [aString("format")],
  rest: OPERANDS,
  returns: "string",
  body([source, ...values]) {
    if (values.every(isWhollyKnown)) return formatted(source, values);
    return new Unknown("string", { prefix: safePrefix(source.slice(0, Math.max(source.indexOf("%"), 0))) });
  },
});

/** How many strings the lists among the values make, if that is known. */
function rowCount(values: readonly Value[]): number | undefined {
  let count: number | undefined;
  let known = true;
  for (const [position, value] of values.entries()) {
    const kind = kindOf(value);
    if (value instanceof Null || !(isSequence(kind) || kind === "dynamic")) continue;
    const counted = value instanceof Sequence && hasKnownLength(value);
    known &&= counted;
    if (!counted && kind !== "tuple") continue;
    const length = value instanceof Sequence ? value.items.length : innerTypes(typeOf(value)).length;
    count ??= length;
    if (length !== count)
      throw invalidArgument(position + 1, `it has ${length} elements, and an earlier list has ${count}`);
  }
  return known ? (count ?? 1) : undefined;
}

const formatlist = define({
  parameters: [aString("format")],
  rest: OPERANDS,
  returns: listType("string"),
  body([source, ...values]) {
    const count = rowCount(values);
    if (count === undefined) return new Unknown(listType("string"));
    let characters = 0;
    const taken = values.map(() => 0);
    const rows = Array.from({ length: count }, (_, row) => {
      const operands: Value[] = [];
      for (const [position, value] of values.entries()) {
        const next = taken[position] ?? 0;
        taken[position] = next + 1;
        const operand = value instanceof Sequence ? (value.items[next] as Value) : value;
        // Terraform leaves the row here, so the lists after this one fall an element behind.
        if (!isWhollyKnown(operand)) return unknownNotNull("string");
        operands.push(operand);
      }
      try {
        const text = formatted(source, operands);
        characters += text.length;
        limitCharacters(characters);
        return normalize(text);
      } catch (error) {
        throw error instanceof CallError ? callFailed(`for element ${row}, ${error.detail}`) : error;
      }
    });
    return list(rows, "string");
  },
});

export const formatFunctions: FunctionTable = { format, formatlist };
