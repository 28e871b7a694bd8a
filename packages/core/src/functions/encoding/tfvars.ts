import type { Diagnostic } from "../../diagnostics.js";
import { evaluateConstant } from "../../eval/constant.js";
import { readAttributes } from "../../syntax/body.js";
import { isIdentifier } from "../../syntax/identifier.js";
import { parseFile } from "../../syntax/parse.js";
import { object } from "../../values/build.js";
import { isWhollyKnown } from "../../values/inspect.js";
import { Num } from "../../values/number.js";
import { quote } from "../../values/strings.js";
import { Mapping, Sequence, Unknown, type Value } from "../../values/value.js";
import { callFailed, failedWith } from "../call-error.js";
import { define, type FunctionTable } from "../definition.js";
import { aString, aValue } from "../parameters.js";
import { joinWithinLimit, limitCharacters } from "../size.js";
import { countGraphemes } from "../text/graphemes.js";
import { unknownEncoding } from "./json.js";

interface Line {
  readonly name?: string;
  text: string;
  /** Brackets opened, less those closed. */
  opened: number;
}

const NAMED_ESCAPES = new Map(Array.from('\n\r\t"\\', (character, at) => [character, `\\${'nrt"\\'[at]}`]));

function quoted(text: string): string {
  const escaped = text.replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16);
    return (
      NAMED_ESCAPES.get(character) ?? (hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`)
    );
  });
  return `"${escaped.replace(/[$%](?=\{)/g, "$&$&")}"`;
}

/** Lays values out as `terraform fmt` would. */
class Writer {
  readonly #lines: Line[] = [];
  #characters = 0;

  startLine(name?: string): this {
    this.#lines.push({ name, text: "", opened: 0 });
    return this;
  }

  write(value: Value): this {
    if (value instanceof Sequence) {
      this.#append("[", 1);
      for (const [position, item] of value.items.entries()) this.#append(position === 0 ? "" : ", ").write(item);
      return this.#append("]", -1);
    }
    if (value instanceof Mapping) {
      this.#append("{", 1);
      for (const [key, element] of value.entries())
        this.startLine(isIdentifier(key) ? key : quoted(key)).write(element);
      return (value.keys.length === 0 ? this : this.startLine()).#append("}", -1);
    }
    if (typeof value === "string") return this.#append(quoted(value));
    return this.#append(typeof value === "boolean" || value instanceof Num ? String(value) : "null");
  }

  #append(text: string, opened = 0): this {
    const line = this.#lines.at(-1) as Line;
    line.text += text;
    line.opened += opened;
    this.#characters += text.length;
    limitCharacters(this.#characters);
    return this;
  }

  /** Every line ends with a line break. */
  toString(): string {
    const widths = alignedWidths(this.#lines);
    // A line indents those after it by one step, however many brackets it opens.
    const open: number[] = [];
    return joinWithinLimit(this.#lines, "", ({ name, text, opened }, position) => {
      for (let closing = -opened; closing > 0; closing--) {
        const left = (open.pop() ?? 0) - 1;
        if (left > 0) open.push(left);
      }
      const margin = "  ".repeat(open.length);
      if (opened > 0) open.push(opened);
      if (name === undefined) return `${margin}${text}\n`;
      return `${margin}${name}${" ".repeat((widths[position] ?? 0) - countGraphemes(name))} = ${text}\n`;
    });
  }
}

/** The equals signs of neighbouring one-line attributes stand in one column. */
function alignedWidths(lines: readonly Line[]): number[] {
  const widths = lines.map(({ name = "" }) => countGraphemes(name));
  const aligns = (at: number) => lines[at]?.name !== undefined && lines[at].opened === 0;
  for (let start = 0, end = 0; start < lines.length; start = end + 1) {
    let widest = 0;
    for (end = start; aligns(end); end++) widest = Math.max(widest, widths[end] ?? 0);
    widths.fill(widest, start, end);
  }
  return widths;
}

const ENCODED = aValue("value", { unknown: true, untyped: true });

const encode_expr = define({
  parameters: [ENCODED],
  returns: "string",
  body: ([value]) =>
    isWhollyKnown(value) ? String(new Writer().startLine().write(value)).trim() : unknownEncoding(value),
});

/** As a tfvars file holds them. */
export function variablesText(variables: Mapping): string {
  const writer = new Writer();
  for (const [name, value] of variables.entries()) writer.startLine(name).write(value);
  return String(writer);
}

const encode_tfvars = define({
  parameters: [ENCODED],
  returns: "string",
  body([variables]) {
    if (!isWhollyKnown(variables)) return new Unknown("string");
    if (!(variables instanceof Mapping)) throw callFailed("an object or a map of variables is required");
    const misnamed = variables.keys.find((name) => !isIdentifier(name));
    if (misnamed !== undefined) throw callFailed(`${quote(misnamed)} cannot be a variable's name`);
    return variablesText(variables);
  },
});

const decode_tfvars = define({
  parameters: [aString("src")],
  returns: "dynamic",
  body([text]) {
    const diagnostics: Diagnostic[] = [];
    const attributes = readAttributes(parseFile({ name: "the argument", text }, diagnostics), diagnostics);
    const entries = Array.from(
      attributes,
      ([name, { value }]) => [name, evaluateConstant(value, diagnostics)] as const,
    );
    if (diagnostics.length > 0) throw callFailed(failedWith(diagnostics));
    return object(entries);
  },
});

/** The functions of the built-in `terraform` provider. */
export const tfvarsFunctions: FunctionTable = { decode_tfvars, encode_expr, encode_tfvars };
