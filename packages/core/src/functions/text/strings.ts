import { MAX_VALUE_ELEMENTS } from "../../limits.js";
import { list } from "../../values/build.js";
import { isNull, isWhollyKnown } from "../../values/inspect.js";
import { UNKNOWN_BOOL } from "../../values/refine.js";
import { normalize } from "../../values/strings.js";
import { listType } from "../../values/type.js";
import { Unknown } from "../../values/value.js";
import { callFailed, invalidArgument } from "../call-error.js";
import { define, type FunctionDefinition, type FunctionTable, onString } from "../definition.js";
import { aListOfStrings, aNumber, aString, wholeNumber } from "../parameters.js";
import { joinWithinLimit, limitCharacters, limitElements, replaceWithinLimit } from "../size.js";
import { countGraphemes, reverseGraphemes, sliceGraphemes } from "./graphemes.js";
import { lower, title, upper } from "./letter-case.js";
import { replaceMatches } from "./regex.js";

const onTwoStrings = (
  second: string,
  returns: "string" | "bool",
  compute: (text: string, other: string) => string | boolean,
): FunctionDefinition =>
  define({ parameters: [aString("str"), aString(second)], returns, body: ([text, other]) => compute(text, other) });

function trimEnd(text: string, isCut: (character: string) => boolean): string {
  let end = text.length;
  while (end > 0) {
    const start = (text.codePointAt(end - 2) ?? 0) > 0xffff ? end - 2 : end - 1;
    if (!isCut(text.slice(start, end))) break;
    end = start;
  }
  return text.slice(0, end);
}

function trim(text: string, isCut: (character: string) => boolean): string {
  let start = 0;
  for (const character of text) {
    if (!isCut(character)) break;
    start += character.length;
  }
  return trimEnd(text.slice(start), isCut);
}

const WHITE_SPACE = /\p{White_Space}/u;

function replaceText(text: string, old: string, replacement: string): string {
  if (old !== "") return replaceWithinLimit(text, old, replacement);
  limitElements(text.length);
  return joinWithinLimit(["", ...text, ""], replacement, String);
}

const replace = define({
  parameters: [aString("str"), aString("substr"), aString("replace")],
  returns: "string",
  body([text, old, replacement]) {
    const isPattern = old.length > 1 && old.startsWith("/") && old.endsWith("/");
    return isPattern ? replaceMatches(old.slice(1, -1), text, replacement) : replaceText(text, old, replacement);
  },
});

const indent = define({
  parameters: [aNumber("spaces"), aString("str")],
  returns: "string",
  body([spaces, text]) {
    const count = wholeNumber(spaces, "number of spaces");
    if (count < 0) throw callFailed("the number of spaces must not be negative");
    limitCharacters(count);
    return replaceText(text, "\n", `\n${" ".repeat(count)}`);
  },
});

const join = define({
  parameters: [aString("separator")],
  rest: aListOfStrings("lists"),
  returns: "string",
  body([separator, ...lists]) {
    if (lists.length === 0) throw callFailed("at least one list is required");
    if (!lists.every(isWhollyKnown)) return new Unknown("string");
    const withNull = lists.findIndex(({ items }) => items.some(isNull));
    if (withNull >= 0) throw invalidArgument(withNull + 1, "an element is null");
    const filled = lists.filter(({ items }) => items.length > 0);
    return joinWithinLimit(filled, separator, ({ items }) => joinWithinLimit(items, separator, String));
  },
});

const split = define({
  parameters: [aString("separator"), aString("str")],
  returns: listType("string"),
  body([separator, text]) {
    if (separator === "") limitElements(text.length);
    const pieces = separator === "" ? [...text] : text.split(separator, MAX_VALUE_ELEMENTS + 1);
    limitElements(pieces.length);
    return list(pieces.map(normalize), "string");
  },
});

const substr = define({
  parameters: [aString("str"), aNumber("offset"), aNumber("length")],
  returns: "string",
  body([text, givenOffset, givenLength]) {
    const offset = wholeNumber(givenOffset, "offset");
    const length = wholeNumber(givenLength, "length");
    const start = offset < 0 ? Math.max(offset + countGraphemes(text), 0) : offset;
    // Counting from the end, Terraform takes a length of zero to mean the rest.
    const toEnd = length < 0 || (length === 0 && offset < 0);
    return sliceGraphemes(text, start, toEnd ? undefined : start + length);
  },
});

const startswith = define({
  parameters: [aString("str", { unknown: true }), aString("prefix")],
  returns: "bool",
  body([text, prefix]) {
    if (typeof text === "string") return text.startsWith(prefix);
    const known = text.refinement?.prefix ?? "";
    return Buffer.byteLength(known) >= Buffer.byteLength(prefix) ? known.startsWith(prefix) : UNKNOWN_BOOL;
  },
});

export const stringFunctions: FunctionTable = {
  chomp: onString("str", (text) => trimEnd(text, (character) => character === "\n" || character === "\r")),
  endswith: onTwoStrings("suffix", "bool", (text, suffix) => text.endsWith(suffix)),
  indent,
  join,
  lower: onString("str", lower),
  replace,
  split,
  startswith,
  strcontains: { ...onTwoStrings("substr", "bool", (text, part) => text.includes(part)), nullable: true },
  strrev: onString("str", reverseGraphemes),
  substr,
  title: onString("str", title),
  trim: onTwoStrings("cutset", "string", (text, cutset) => trim(text, (character) => cutset.includes(character))),
  trimprefix: onTwoStrings("prefix", "string", (text, prefix) =>
    text.slice(text.startsWith(prefix) ? prefix.length : 0),
  ),
  trimspace: onString("str", (text) => trim(text, (character) => WHITE_SPACE.test(character))),
  trimsuffix: onTwoStrings("suffix", "string", (text, suffix) =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  upper: onString("str", upper),
};
