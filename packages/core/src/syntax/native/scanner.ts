import type { SourceFile, SourceRange } from "../../diagnostics.js";
import { interned } from "../../interned.js";
import type { Label } from "../../labels.js";
import { MAX_FILE_TOKENS, MAX_NESTING_DEPTH } from "../../limits.js";
import type { BinaryOperator } from "../ast.js";
import { SyntaxFailure, tooDeep, tooLong } from "../failure.js";
import { isIdentifier } from "../identifier.js";

type Punctuation = "{" | "}" | "~}" | "[" | "]" | "(" | ")" | "." | "..." | "," | "=" | "=>" | "?" | ":" | "::" | "!";

/** `"` and `heredoc` are only the opening of a template, whose text is not made of tokens. */
export type Token = Punctuation | BinaryOperator | '"' | "heredoc" | "name" | "number" | "newline" | "end";

const ASCII_NAME = /[A-Za-z_][\w-]*/y;
/** Slow to compile, so tried only when the ASCII pattern is not enough. */
const UNICODE_NAME = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
const NUMBER = /\d+(?:\.*(?:[eE][+-]?)?\d+){0,8}/y;
const HEREDOC = /<<-?[\w\u0080-\uffff][\w\u0080-\uffff-]*\r?\n/y;
const SYMBOL = /\.\.\.|=>|::|~\}|[=!<>]=|&&|\|\||[-.=:!<>+*/%?]/y;

const SINGLE: (Token | undefined)[] = Array.from({ length: 128 });
for (const token of ["{", "}", "[", "]", "(", ")", ",", '"'] as const) SINGLE[token.charCodeAt(0)] = token;
SINGLE[10] = "newline";

const [TAB, LINE_FEED, RETURN, SPACE, HASH, STAR, SLASH, LESS] = Array.from("\t\n\r #*/<", (c) => c.charCodeAt(0));

/** Where each comment and each block ends, by its start. */
export interface Extents {
  readonly commentEnds: Map<number, number>;
  readonly blockEnds: Map<number, number>;
}

/** A cursor over native syntax, with one token in view. It also keeps count of how deep the tree has grown. */
export class Scanner {
  token: Token = "end";
  start = 0;
  end = 0;
  previousEnd = 0;
  /** False within brackets, where an expression may run over several lines. */
  seesNewlines = false;
  depth = 0;
  /** The greatest depth reached, which a chain of operators adds to. */
  peak = 0;
  /** Filled in, if it is set. */
  layout: Extents | undefined = undefined;
  private tokens = 0;

  constructor(
    readonly text: string,
    private readonly file: SourceFile,
    /** The quoted string that the text was decoded from, when it is not the file's own. */
    private readonly quoted?: SourceRange,
  ) {
    if (!quoted && text.startsWith("\ufeff")) this.end = 1;
  }

  /** A method, since TypeScript would take a compared `token` to be unchanged after `advance`. */
  at(token: Token): boolean {
    return this.token === token;
  }

  atWord(word: string): boolean {
    return this.token === "name" && this.lexeme() === word;
  }

  lexeme(): string {
    return this.text.slice(this.start, this.end);
  }

  /** Passes the token in view, and gives its text. */
  take(): string {
    const lexeme = interned(this.lexeme());
    this.advance();
    return lexeme;
  }

  accept(token: Token): boolean {
    if (this.token !== token) return false;
    this.advance();
    return true;
  }

  range(start = this.start, end = this.end): SourceRange {
    const { file, quoted } = this;
    if (!quoted) return { file, start, end };
    const last = quoted.end - 1;
    return { file, start: Math.min(quoted.start + 1 + start, last), end: Math.min(quoted.start + 1 + end, last) };
  }

  /** From an offset to the end of the last token passed. */
  since(start: number): SourceRange {
    return this.range(start, this.previousEnd);
  }

  failure(label: Label, detail: string, range = this.range()): SyntaxFailure {
    return new SyntaxFailure(label, detail, range);
  }

  countToken(): void {
    if (++this.tokens > MAX_FILE_TOKENS) throw tooLong(this.range());
  }

  descend(): void {
    if (++this.depth > this.peak) this.reach(this.depth);
  }

  reach(depth: number): void {
    if (depth > MAX_NESTING_DEPTH) throw tooDeep(this.range());
    this.peak = depth;
  }

  /** Passes an opening bracket, and gives what `close` needs. */
  open(): boolean {
    const outer = this.seesNewlines;
    this.seesNewlines = false;
    this.advance();
    return outer;
  }

  close(outer: boolean): void {
    this.seesNewlines = outer;
    this.advance();
  }

  advance(): void {
    this.countToken();
    const { text } = this;
    let at = this.end;
    this.previousEnd = at;
    let code = text.charCodeAt(at);
    for (; ; code = text.charCodeAt(at)) {
      if (code === SPACE || code === TAB || (code === LINE_FEED && !this.seesNewlines)) at++;
      else if (code === RETURN && text.charCodeAt(at + 1) === LINE_FEED) at++;
      else if (code !== HASH && code !== SLASH) break;
      else {
        const after = this.afterComment(at);
        if (after === at) break;
        this.layout?.commentEnds.set(at, after);
        at = after;
      }
    }
    this.start = at;
    this.end = at + 1;
    this.token = (code < 128 && SINGLE[code]) || this.longerToken(code);
  }

  /** A line comment leaves its newline behind. */
  private afterComment(at: number): number {
    const { text } = this;
    const second = text.charCodeAt(at + 1);
    if (text.charCodeAt(at) === HASH || second === SLASH) {
      const newline = text.indexOf("\n", at);
      return newline < 0 ? text.length : newline;
    }
    const close = second === STAR ? text.indexOf("*/", at + 2) : -1;
    return close < 0 ? at : close + 2;
  }

  private longerToken(code: number): Token {
    if (code > 64 && this.matches(ASCII_NAME) && !(this.text.charCodeAt(this.end) > 127)) return "name";
    if (code === LESS && this.matches(HEREDOC) && isIdentifier(heredocMarker(this.lexeme()))) return "heredoc";
    if (this.matches(SYMBOL)) return this.lexeme() as Token;
    if (this.matches(NUMBER)) return "number";
    if (this.start >= this.text.length) {
      this.end = this.start;
      return "end";
    }
    if (this.matches(UNICODE_NAME)) return "name";
    throw this.strayCharacter();
  }

  private matches(pattern: RegExp): boolean {
    pattern.lastIndex = this.start;
    if (!pattern.test(this.text)) return false;
    this.end = pattern.lastIndex;
    return true;
  }

  private strayCharacter(): SyntaxFailure {
    const codePoint = this.text.codePointAt(this.start) ?? 0;
    const character = String.fromCodePoint(codePoint);
    const range = this.range(this.start, this.start + character.length);
    if ("&|^~".includes(character)) {
      return this.failure("unsupported-operator", "There are no bitwise operators. Logic uses &&, || and !.", range);
    }
    const name = `U+${codePoint.toString(16).toUpperCase().padStart(4, "0")}`;
    let detail = `The character ${name} may only be used in a string or a comment.`;
    if ("'`“”‘’".includes(character)) detail = 'Strings are written between straight double quotes (").';
    if (character === ";") detail = "Arguments are separated by newlines, and items by commas.";
    return this.failure("invalid-character", detail, range);
  }
}

export function heredocMarker(opening: string): string {
  return opening.replace(/^<<-?/, "").trimEnd();
}
