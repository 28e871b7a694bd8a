import { isWhollyKnown } from "../../values/inspect.js";
import { Num } from "../../values/number.js";
import { Mapping, Sequence, Unknown, type Value } from "../../values/value.js";
import { define, type FunctionDefinition } from "../definition.js";
import { aValue } from "../parameters.js";
import { joinWithinLimit, limitCharacters, limitScanned } from "../size.js";

// The text must be Terraform's to the byte, since it is hashed and compared. No library folds and escapes the same way.

const LINE_WIDTH = 80;
const MAX_SIMPLE_KEY_BYTES = 128;
const STEP = 2;

const UNPRINTABLE = /[^\n -~\u00a0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const ESCAPED = new RegExp(`${UNPRINTABLE.source}|["\\\\\\n\\u2028\\u2029]`, "gu");
const LINE_BREAK = /[\n\r\x85\u2028\u2029]/;
const SPACE_AT_LINE_END = / ([\n\u2028\u2029]|$)/;

const NAMED_ESCAPES = new Map(
  Array.from('\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029', (character, at) => [character, '0abtnvfre"\\NLP'[at]]),
);

function escaped(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const [letter, width] = code <= 0xff ? ["x", 2] : code <= 0xffff ? ["u", 4] : ["U", 8];
  return `\\${NAMED_ESCAPES.get(character) ?? letter + code.toString(16).toUpperCase().padStart(width, "0")}`;
}

const margin = (indent: number): string => " ".repeat(indent);

/** A line that has grown too long breaks at its next space. */
function folded(text: string, indent: number, startColumn: number): string {
  const body = text.replace(ESCAPED, escaped);
  let result = '"';
  let column = startColumn + 1;
  for (let start = 0; ; ) {
    let space = body.indexOf(" ", start + Math.max(LINE_WIDTH + 1 - column, 1));
    while (space > 0 && body[space - 1] === " ") space = body.indexOf(" ", space + 1);
    if (space < 0 || space === body.length - 1) return `${result}${body.slice(start)}"`;
    const lead = margin(indent) + (body[space + 1] === " " ? "\\" : "");
    result += `${body.slice(start, space)}\n${lead}`;
    limitCharacters(result.length);
    [start, column] = [space + 1, lead.length];
  }
}

function literalBlock(text: string, indent: number): string {
  const endsLine = LINE_BREAK.test(text.slice(-1));
  const keepsBlankLines = text.length === 1 || LINE_BREAK.test(text.slice(-2, -1));
  const indentHint = text.startsWith(" ") || LINE_BREAK.test(text.charAt(0)) ? STEP : "";
  const lines = text.split(/(?<=[\n\u2028\u2029])/);
  const body = joinWithinLimit(lines, "", (line) => (LINE_BREAK.test(line.charAt(0)) ? line : margin(indent) + line));
  return `|${indentHint}${endsLine ? (keepsBlankLines ? "+" : "") : "-"}\n${body}${endsLine ? "" : "\n"}`;
}

/** What is written where a value starts at `column`, and its later lines at `indent`, to the end of its last line. */
function node(value: Value, indent: number, column: number): string {
  if (typeof value === "string") {
    limitScanned(value.length);
    const asBlock = value.includes("\n") && !UNPRINTABLE.test(value) && !SPACE_AT_LINE_END.test(value);
    return asBlock ? literalBlock(value, indent) : `${folded(value, indent, column)}\n`;
  }
  if (value instanceof Sequence) {
    const item = (element: Value) => `- ${node(element, indent + STEP, indent + STEP)}`;
    return joinWithinLimit(value.items, margin(indent), item) || "[]\n";
  }
  if (value instanceof Mapping) {
    return joinWithinLimit(value.entries(), margin(indent), ([key, element]) => entry(key, element, indent)) || "{}\n";
  }
  return `${isBare(value) ? value : "null"}\n`;
}

const isBare = (value: Value): boolean => typeof value === "boolean" || value instanceof Num;

function entry(key: string, value: Value, indent: number): string {
  const inner = indent + STEP;
  if (LINE_BREAK.test(key) || Buffer.byteLength(key) > MAX_SIMPLE_KEY_BYTES) {
    return `? ${node(key, inner, inner)}${margin(indent)}: ${node(value, inner, inner)}`;
  }
  const label = `"${key.replace(ESCAPED, escaped)}":`;
  if (value instanceof Sequence && value.items.length > 0)
    return `${label}\n${margin(indent)}${node(value, indent, indent)}`;
  if (value instanceof Mapping && value.keys.length > 0)
    return `${label}\n${margin(inner)}${node(value, inner, inner)}`;
  return `${label} ${node(value, inner, indent + label.length + 1)}`;
}

export const yamlencode: FunctionDefinition = define({
  parameters: [aValue("value", { null: true, untyped: true })],
  returns: "string",
  nullable: true,
  body([value]) {
    if (!isWhollyKnown(value)) return new Unknown("string");
    if (typeof value === "string") return node(value, STEP, 0);
    return node(value, 0, 0) + (value instanceof Sequence || value instanceof Mapping ? "" : "...\n");
  },
});
