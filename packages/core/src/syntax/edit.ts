import type { SourceRange } from "../diagnostics.js";
import type { Block } from "./ast.js";

export interface Edit {
  readonly range: SourceRange;
  readonly text: string;
}

const UP_TO_BRACE = /(?:\s|(?:#|\/\/)[^\n]*|\/\*[\s\S]*?\*\/)*\}/y;

/** A native block from its type to its closing brace. */
export function extentOf({ range, body }: Block): SourceRange {
  if (body.kind !== "native") return range;
  const items = [...body.attributes.values()].map((attribute) => attribute.range).concat(body.blocks.map(extentOf));
  UP_TO_BRACE.lastIndex = items.reduce((last, { end }) => Math.max(last, end), body.range.start + 1);
  if (!UP_TO_BRACE.test(range.file.text)) throw new Error(`a block in ${range.file.name} has no closing brace`);
  return { ...range, end: UP_TO_BRACE.lastIndex };
}

/** The edits must not overlap. */
export function edited(text: string, edits: readonly Edit[]): string {
  let [result, position] = ["", 0];
  for (const edit of edits.toSorted((a, b) => a.range.start - b.range.start)) {
    result += text.slice(position, edit.range.start) + edit.text;
    position = edit.range.end;
  }
  return result + text.slice(position);
}
