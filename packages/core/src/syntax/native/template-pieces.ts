// A template as a flat run of text, interpolations and directives, with its white space already stripped.

import type { SourceRange } from "../../diagnostics.js";
import type { Label } from "../../labels.js";
import type { Expression } from "../ast.js";
import type { SyntaxFailure } from "../failure.js";
import { type LoopHead, loopHead } from "./collections.js";
import { expression } from "./expression.js";
import { heredocMarker, type Scanner } from "./scanner.js";
import { leadingSpace, lineText, quotedText, withoutTrailingSpace } from "./template-text.js";

/** `bare` is a whole text with no delimiters: a template file, or a JSON string. */
export type TemplateForm = "quoted" | "heredoc" | "bare";

/** Never more than a line of a heredoc or a bare template, which is as far as a strip marker reaches. */
interface Text {
  readonly kind: "text";
  text: string;
}

type Sequence =
  | { readonly kind: "interpolation" | "if"; readonly value: Expression }
  | { readonly kind: "for"; readonly head: LoopHead }
  | { readonly kind: "else" | "endif" | "endfor" };

export type Piece = (Text | Sequence) & { readonly range: SourceRange };

/** Reads from `scanner.end` through the closing delimiter, whose start it leaves in `scanner.start`. */
export function readPieces(scanner: Scanner, form: TemplateForm): Piece[] {
  const { text, end: first, seesNewlines, depth } = scanner;
  const opening = scanner.lexeme();
  const marker = form === "heredoc" ? heredocMarker(opening) : undefined;
  const pieces: Piece[] = [];
  let stripsNext = false;
  for (;;) {
    const start = scanner.end;
    scanner.start = start;
    if (form === "quoted" && text[start] === '"') {
      scanner.end++;
      break;
    }
    if (marker !== undefined && text[start - 1] === "\n" && passMarker(scanner, marker)) break;
    if (start === text.length) {
      if (form === "bare") break;
      const closer = marker === undefined ? "the closing quote" : `a line with ${marker} alone, and a newline after it`;
      throw scanner.failure("unterminated-template-string", `The text ends before ${closer}.`);
    }
    const read = form === "quoted" ? quotedText(scanner) : lineText(scanner);
    if (read !== "") {
      pieces.push({ kind: "text", text: stripsNext ? read.slice(leadingSpace(read)) : read, range: scanner.range() });
      stripsNext = false;
      continue;
    }
    scanner.end += 2;
    if (text[scanner.end] === "~") {
      scanner.end++;
      const previous = pieces.at(-1);
      if (previous?.kind === "text") previous.text = withoutTrailingSpace(previous.text);
    }
    scanner.open();
    const sequence = text[start] === "$" ? interpolation(scanner, form, first) : directive(scanner);
    pieces.push({ ...sequence, range: scanner.range(start) });
    stripsNext = scanner.at("~}");
  }
  scanner.seesNewlines = seesNewlines;
  scanner.depth = depth;
  if (form === "heredoc" && opening.startsWith("<<-")) removeIndent(pieces);
  return pieces;
}

/** The newline after a heredoc's marker is left, to end the argument. */
function passMarker(scanner: Scanner, marker: string): boolean {
  const newline = scanner.text.indexOf("\n", scanner.end);
  if (newline < 0 || scanner.text.slice(scanner.end, newline).trim() !== marker) return false;
  scanner.end = newline;
  return true;
}

const atSequenceEnd = (scanner: Scanner): boolean => scanner.token === "}" || scanner.token === "~}";

function interpolation(scanner: Scanner, form: TemplateForm, templateStart: number): Sequence {
  const value = expression(scanner);
  if (atSequenceEnd(scanner)) return { kind: "interpolation", value };
  if (scanner.at("end") || (form === "quoted" && scanner.at('"'))) {
    const range = scanner.range(templateStart, templateStart + 1);
    throw scanner.failure("unclosed-template-interpolation-sequence", 'A "${" here has no "}" to close it.', range);
  }
  const detail = 'A "}" is needed here. To pass ${…} on as text, as for a shell, write $${…}.';
  throw scanner.failure("extra-characters-after-interpolation-expression", detail);
}

function directive(scanner: Scanner): Sequence {
  if (!scanner.at("name")) throw notDirective(scanner, "invalid-template-directive");
  const sequence = directiveContent(scanner);
  if (atSequenceEnd(scanner)) return sequence;
  throw scanner.failure(["extra-characters-in-marker", sequence.kind], 'A "}" is needed here.');
}

function directiveContent(scanner: Scanner): Sequence {
  const kind = scanner.lexeme();
  switch (kind) {
    case "if":
      scanner.descend();
      scanner.advance();
      return { kind, value: expression(scanner) };
    case "for":
      scanner.descend();
      return { kind, head: loopHead(scanner, "invalid-for-directive") };
    case "else":
    case "endif":
    case "endfor":
      if (kind !== "else") scanner.depth--;
      scanner.advance();
      return { kind };
    default:
      throw notDirective(scanner, "invalid-template-control-keyword");
  }
}

function notDirective(scanner: Scanner, label: Label): SyntaxFailure {
  return scanner.failure(label, "The directives are if, else, endif, for and endfor. For plain text, write %%{.");
}

/** `<<-` takes the smallest indent off every line that is not blank. */
function removeIndent(pieces: readonly Piece[]): void {
  const indented: Text[] = [];
  let smallest = Number.POSITIVE_INFINITY;
  let startsLine = true;
  for (const piece of pieces) {
    if (piece.kind !== "text") {
      if (startsLine) return;
      continue;
    }
    const endsLine = piece.text.endsWith("\n");
    const indent = leadingSpace(piece.text);
    if (startsLine && !(endsLine && indent === piece.text.length)) {
      smallest = Math.min(smallest, indent);
      indented.push(piece);
    }
    startsLine = endsLine;
  }
  for (const piece of indented) piece.text = piece.text.slice(smallest);
}
