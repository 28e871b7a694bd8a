import type { SourceRange } from "../../diagnostics.js";
import type { Expression, For } from "../ast.js";
import { SyntaxFailure } from "../failure.js";
import type { Scanner } from "./scanner.js";
import { type Piece, readPieces, type TemplateForm } from "./template-pieces.js";

/** ASCII with nothing to decode, which is nearly every string. */
const PLAIN_STRING = /[ !#&-[\]-~]*"/y;

export function template(scanner: Scanner, form: TemplateForm): Expression {
  const { start, end, text } = scanner;
  PLAIN_STRING.lastIndex = end;
  if (form === "quoted" && PLAIN_STRING.test(text)) {
    scanner.end = PLAIN_STRING.lastIndex;
    const value = text.slice(end, scanner.end - 1);
    scanner.advance();
    return { kind: "literal", value, range: scanner.since(start) };
  }
  const pieces = readPieces(scanner, form);
  const range = scanner.range(start);
  const [only] = pieces;
  const result: Expression =
    pieces.length === 1 && only?.kind === "interpolation"
      ? { kind: "group", inner: only.value, range }
      : { ...new Nester(pieces, scanner.range()).through(undefined).content, range };
  scanner.advance();
  return result;
}

interface Section {
  readonly content: Expression;
  readonly closer: Piece | undefined;
}

/** Turns the flat pieces into a tree, by pairing each directive with its end. */
class Nester {
  #next = 0;

  constructor(
    private readonly pieces: readonly Piece[],
    private readonly end: SourceRange,
  ) {}

  /** Reads through one of the `closers` of an open directive, or to the end when none is open. */
  through(opener: Piece | undefined, ...closers: Piece["kind"][]): Section {
    const parts: Expression[] = [];
    for (let piece = this.pieces[this.#next++]; piece; piece = this.pieces[this.#next++]) {
      if (closers.includes(piece.kind)) return { content: joined(parts, piece.range), closer: piece };
      if (piece.kind !== "text" || piece.text !== "") parts.push(this.part(piece));
    }
    if (!opener) return { content: joined(parts, this.end), closer: undefined };
    const detail = `An "${opener.kind}" directive is left without its %{ end${opener.kind} }.`;
    throw new SyntaxFailure("unexpected-end-of-template", detail, this.end);
  }

  private part(piece: Piece): Expression {
    switch (piece.kind) {
      case "text":
        return this.text(piece.text, piece.range);
      case "interpolation":
        // Grouped, so that a literal between `${` and `}` is not taken for the template's own text.
        return piece.value.kind === "literal" ? { kind: "group", inner: piece.value, range: piece.range } : piece.value;
      case "if": {
        const { content: whenTrue, closer } = this.through(piece, "else", "endif");
        const whenFalse = closer?.kind === "else" ? this.through(piece, "endif").content : joined([], piece.range);
        return { kind: "conditional", condition: piece.value, whenTrue, whenFalse, range: this.since(piece.range) };
      }
      case "for": {
        const value = this.through(piece, "endfor").content;
        const range = this.since(piece.range);
        const loop: For = {
          kind: "for",
          ...piece.head,
          key: undefined,
          value,
          grouped: false,
          condition: undefined,
          range,
        };
        return { kind: "join", loop, range };
      }
      default:
        throw new SyntaxFailure(["unexpected-directive", piece.kind], "No open directive matches this.", piece.range);
    }
  }

  /** One literal for a whole run of lines. */
  private text(first: string, range: SourceRange): Expression {
    let value = first;
    for (let piece = this.pieces[this.#next]; piece?.kind === "text"; piece = this.pieces[++this.#next]) {
      value += piece.text;
    }
    return { kind: "literal", value: value.normalize(), range: this.since(range) };
  }

  private since(range: SourceRange): SourceRange {
    return { file: range.file, start: range.start, end: this.pieces[this.#next - 1]?.range.end ?? range.end };
  }
}

function joined(parts: readonly Expression[], whenEmpty: SourceRange): Expression {
  const [first] = parts;
  if (!first) return { kind: "literal", value: "", range: whenEmpty };
  if (parts.length === 1 && first.kind === "literal") return first;
  return { kind: "template", parts, range: { ...first.range, end: (parts.at(-1) ?? first).range.end } };
}
