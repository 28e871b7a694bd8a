import { positionOf, type SourceRange } from "@tfsim/core/diagnostics.js";

export interface Location {
  readonly file: string;
  readonly line: number;
  /** Nothing fails here: the line declares this variable, whose type or default may be at fault. */
  readonly declares?: string;
}

export const locationOf = (range: SourceRange): Location => ({ file: range.file.name, line: positionOf(range).line });

/** The line on which a range starts, with its offset in the file. */
export function lineOf(range: SourceRange): { readonly start: number; readonly text: string } {
  const start = range.start - positionOf(range).column + 1;
  return { start, text: /^[^\r\n]*/.exec(range.file.text.slice(start))?.[0] ?? "" };
}
