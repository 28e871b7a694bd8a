// `# tfsim:ignore PROPERTY reason`, on the line before a block or an argument, or at the end of its first line.
import { positionOf, type SourceFile, type SourceRange, textOf } from "@tfsim/core/diagnostics.js";
import { outlineOf } from "@tfsim/core/syntax/outline.js";
import { type Location, lineOf, locationOf } from "../findings/location.js";

export interface IgnoreComment extends Location {
  /** Empty if it names none. */
  readonly property: string;
  readonly reason: string;
  /** The first and the last line of what it stands before. Nothing if it stands before nothing. */
  readonly covers: readonly [first: number, last: number] | undefined;
}

export const IGNORE_MARK = "tfsim:ignore";
const COMMENT = /^(?:#|\/\/|\/\*)\s*tfsim:ignore(?:\s+([\w-]*)[\s:-]*(.*?))?\s*(?:\*\/)?$/s;

/** What starts on the comment's line, or else straight after it and any other comments. */
function subjectOf(comment: SourceRange): SourceRange | undefined {
  const { comments, items } = outlineOf(comment.file);
  const { text } = comment.file;
  const lineStart = lineOf(comment).start;
  const before = items.find(({ start }) => lineStart <= start && start < comment.start);
  if (before) return before;
  let { end } = comment;
  for (const next of comments) if (next.start >= end && text.slice(end, next.start).trim() === "") end = next.end;
  const after = items.find(({ start }) => start >= end);
  return after && text.slice(end, after.start).trim() === "" ? after : undefined;
}

export function ignoreCommentsIn(file: SourceFile): IgnoreComment[] {
  if (!file.text.includes(IGNORE_MARK)) return [];
  return outlineOf(file).comments.flatMap((comment) => {
    const [matched, property = "", reason = ""] = COMMENT.exec(textOf(comment)) ?? [];
    if (matched === undefined) return [];
    const subject = subjectOf(comment);
    const covers =
      subject && ([positionOf(subject).line, positionOf({ ...subject, start: subject.end - 1 }).line] as const);
    return { ...locationOf(comment), property, reason, covers };
  });
}
