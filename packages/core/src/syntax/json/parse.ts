import type { Diagnostic, SourceFile, SourceRange } from "../../diagnostics.js";
import type { Label } from "../../labels.js";
import { MAX_FILE_TOKENS, MAX_NESTING_DEPTH } from "../../limits.js";
import { parseNumber } from "../../values/number.js";
import type { Value } from "../../values/value.js";
import { orReport, SyntaxFailure, tooDeep, tooLong } from "../failure.js";
import { KEYWORDS } from "../keywords.js";
import type { JsonNode, JsonProperty } from "./node.js";

/** White space, then a word, anything like a number, or one character. A string is only opened here. */
const TOKEN = /[ \t\r\n]*([A-Za-z][A-Za-z_]*|[-+.\d][-+.\deE]*|.?)/sy;
const STRING_STOP = /\\.|["\n]|$/g;
const PLAIN_STRING = /^"[ !#-[\]-~]*"$/;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;

const PUNCTUATION = new Set("{}[]:,");

const MISSING_VALUE = new Map<string, Label>([
  ["}", "missing-json-value"],
  ["]", "missing-array-element-value"],
  ["", "missing-value"],
]);

/** Keeps what `JSON.parse` loses: positions, repeated properties and exact numbers. */
export function parseJson(file: SourceFile, diagnostics: Diagnostic[]): JsonNode | undefined {
  return orReport(() => new JsonParser(file).document(), diagnostics);
}

class JsonParser {
  #token = "";
  #end: number;
  #count = 0;

  constructor(private readonly file: SourceFile) {
    this.#end = file.text.startsWith("\ufeff") ? 1 : 0;
  }

  document(): JsonNode {
    this.advance();
    const root = this.value(0);
    if (!this.at("")) throw this.failure("extraneous-data-after-value", "The JSON is complete before this.");
    return root;
  }

  private value(depth: number): JsonNode {
    const range = this.range();
    if (depth > MAX_NESTING_DEPTH) throw tooDeep(range);
    if (this.at("{")) {
      const properties = this.items("}", () => this.property(depth + 1));
      return { kind: "object", properties, range: this.close(range) };
    }
    if (this.at("[")) {
      const items = this.items("]", () => this.value(depth + 1));
      return { kind: "array", items, range: this.close(range) };
    }
    return { kind: "scalar", value: this.scalar(), range: this.advance() };
  }

  private close({ file, start }: SourceRange): SourceRange {
    return { file, start, end: this.advance().end };
  }

  /** Leaves the closing bracket in view. */
  private items<Item>(closer: "}" | "]", readItem: () => Item): Item[] {
    const opener = this.advance();
    const items: Item[] = [];
    while (!this.at(closer)) {
      if (++this.#count > MAX_FILE_TOKENS) throw tooLong(this.range());
      items.push(readItem());
      if (this.at(closer)) break;
      if (!this.at(",")) throw this.missingSeparator(closer, opener);
      const comma = this.advance();
      if (this.at(closer)) {
        const label: Label = ["trailing-comma", closer === "}" ? "object" : "array"];
        throw new SyntaxFailure(label, "JSON allows no comma after the last item.", comma);
      }
    }
    return items;
  }

  private missingSeparator(closer: "}" | "]", opener: SourceRange): SyntaxFailure {
    if (this.at(""))
      return new SyntaxFailure("unclosed-object", `The file ends before this one's "${closer}".`, opener);
    // The misspelling is Terraform's, and people search for it.
    let label: Label = "missing-attribute-separator-comma";
    if (this.at("]")) label = "mismatched-braces";
    if (this.at("}")) label = "mismatched-brackets";
    if (this.at(":") && closer === "]") label = "invalid-array-value";
    return this.failure(label, `A "," or a "${closer}" is needed before this.`);
  }

  private property(depth: number): JsonProperty {
    const key = this.value(depth);
    if (key.kind !== "scalar" || typeof key.value !== "string") {
      throw new SyntaxFailure("invalid-object-property-name", "A property's name is a string.", key.range);
    }
    if (!this.at(":")) {
      const label: Label = this.at("}") || this.at(",") ? "missing-object-value" : "missing-property-value-colon";
      throw this.failure(label, 'Each property is "NAME": VALUE.');
    }
    this.advance();
    return { name: key.value, nameRange: key.range, value: this.value(depth) };
  }

  private scalar(): Value {
    const token = this.#token;
    if (token.startsWith('"')) return this.string();
    if (/^[A-Za-z]/.test(token)) {
      const keyword = KEYWORDS.get(token);
      if (keyword !== undefined) return keyword;
      throw this.failure("invalid-json-keyword", "JSON's only bare words are true, false and null.");
    }
    if (/^[-+.\d]/.test(token)) {
      const number = NUMBER.test(token) ? parseNumber(token) : undefined;
      if (number !== undefined) return number;
      throw this.failure("invalid-json-number", "This is not how JSON writes a number.");
    }
    throw this.failure(MISSING_VALUE.get(token) ?? "invalid-start-of-value", "A JSON value is needed here.");
  }

  private string(): string {
    if (PLAIN_STRING.test(this.#token)) return this.#token.slice(1, -1);
    try {
      return (JSON.parse(this.#token) as string).replace(/\p{Surrogate}/gu, "\ufffd").normalize();
    } catch {
      throw this.failure(
        "invalid-json-string",
        "The string has a bad escape, a control character or no closing quote.",
      );
    }
  }

  private at(token: string): boolean {
    return this.#token === token;
  }

  /** Passes the token in view, and gives its range. */
  private advance(): SourceRange {
    const passed = this.range();
    const { text } = this.file;
    const next = text.charAt(this.#end);
    if (PUNCTUATION.has(next)) {
      this.#token = next;
      this.#end++;
      return passed;
    }
    TOKEN.lastIndex = this.#end;
    this.#token = TOKEN.exec(text)?.[1] ?? "";
    this.#end = TOKEN.lastIndex;
    if (this.at('"')) {
      STRING_STOP.lastIndex = this.#end;
      while (STRING_STOP.exec(text)?.[0].startsWith("\\"));
      this.#token = text.slice(this.#end - 1, STRING_STOP.lastIndex);
      this.#end = STRING_STOP.lastIndex;
    }
    return passed;
  }

  private range(): SourceRange {
    return { file: this.file, start: this.#end - this.#token.length, end: this.#end };
  }

  private failure(label: Label, detail: string): SyntaxFailure {
    return new SyntaxFailure(label, detail, this.range());
  }
}
