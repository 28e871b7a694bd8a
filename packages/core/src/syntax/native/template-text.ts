// The literal text of templates. Each reader starts at `scanner.end`, and leaves that just after what it read.
import type { Label } from "../../labels.js";
import type { Scanner } from "./scanner.js";

/** Terraform's white space, which is not quite JavaScript's. */
const SPACE = /\p{White_Space}/u;

const QUOTED_STOP = /["\\\r\n]|\$\$?\{|%%?\{|$/g;
const LINE_STOP = /\n|\$\$?\{|%%?\{|$/g;
const ESCAPE = /\\(?:u([\da-fA-F]{4})|U([\da-fA-F]{8})|([nrt"\\]))/y;
const CONTROLS: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

export function leadingSpace(text: string): number {
  let count = 0;
  while (SPACE.test(text.charAt(count))) count++;
  return count;
}

export function withoutTrailingSpace(text: string): string {
  let end = text.length;
  while (SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Reads up to the closing quote, a `${` or a `%{`, or the end of the text. */
export function quotedText(scanner: Scanner): string {
  let value = plainText(scanner, QUOTED_STOP);
  while (scanner.text[scanner.end] === "\\") value += escapeSequence(scanner) + plainText(scanner, QUOTED_STOP);
  const stop = scanner.text[scanner.end];
  if (stop === "\n" || stop === "\r") {
    const detail = "A quoted string closes on the line where it opens. Write \\n, or use a heredoc.";
    throw scanner.failure("invalid-multi-line-string", detail, scanner.range(scanner.end, scanner.end + 1));
  }
  return value;
}

/** Reads through the end of the line, or up to a `${` or a `%{`. */
export function lineText(scanner: Scanner): string {
  const value = plainText(scanner, LINE_STOP);
  if (scanner.text[scanner.end] !== "\n") return value;
  scanner.end++;
  return `${value}\n`;
}

/** Reads up to a stop, taking `$${` and `%%{` as the text that they stand for. */
function plainText(scanner: Scanner, stops: RegExp): string {
  const { text } = scanner;
  let value = "";
  for (;;) {
    scanner.countToken();
    stops.lastIndex = scanner.end;
    const { index, 0: stop } = stops.exec(text) as RegExpExecArray;
    value += text.slice(scanner.end, index);
    scanner.end = index;
    if (stop.length < 3) return value;
    value += stop.slice(1);
    scanner.end += stop.length;
  }
}

function escapeSequence(scanner: Scanner): string {
  const { text, end } = scanner;
  ESCAPE.lastIndex = end;
  const [written = "", short, long, letter] = ESCAPE.exec(text) ?? [];
  scanner.end += written.length;
  if (letter) return CONTROLS[letter] ?? letter;
  const codePoint = Number.parseInt(short ?? long ?? "", 16);
  if (codePoint < 0xd800 || (codePoint > 0xdfff && codePoint <= 0x10ffff)) return String.fromCodePoint(codePoint);
  const label: Label = /^[\r\n]?$/.test(text.charAt(end + 1)) ? "invalid-character" : "invalid-escape-sequence";
  const detail = String.raw`The escapes are \n, \r, \t, \", \\, and a character's code as \uXXXX or \UXXXXXXXX.`;
  throw scanner.failure(label, detail, scanner.range(end, end + (written.length || 1)));
}

export function quotedLabel(scanner: Scanner): string {
  const label = quotedText(scanner);
  const stop = scanner.text[scanner.end];
  if (stop !== '"') {
    const range = scanner.range(scanner.end, scanner.end);
    throw stop === undefined
      ? scanner.failure("unterminated-string-literal", "The file ends before the closing quote.", range)
      : scanner.failure("invalid-string-literal", "A label is plain text, with no ${…} or %{…}.", range);
  }
  scanner.end++;
  scanner.advance();
  return label;
}
