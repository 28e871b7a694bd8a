// What is meant to have no effect, or is not this module's to mend.

import { dirname } from "node:path";
import { cached } from "@tfsim/core/cached.js";
import type { Variable } from "@tfsim/core/config/module.js";
import { positionOf, type SourceFile, type SourceRange, textOf } from "@tfsim/core/diagnostics.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import { IGNORE_MARK } from "../../accept/ignore-comments.js";

const SAYS_SO =
  /deprecat|obsolete|(?:\b|_)unused|no longer|not (?:currently |yet )?(?:used|in use|implemented)|no effect|\b(?:is|are|now) ignored|compatibility|\bno-?op\b|placeholder|reserved for/i;
const SHARED_NAME = /(?:^|[/._-])(?:common|shared|globals?|context|deprecated)(?:[._-][^/]*)?\.tf(?:\.json)?$/;
const SAYS_COPIED = /do not (?:edit|modify)|\bsynced\b|be overwritten|tflint-ignore-file: *terraform_unused/i;
const COMMENT = /^\s*(?:#|\/\/|\/?\*)/;

const linesOf = cached(({ text }: SourceFile) => text.split("\n"));

/** The comments on a line and straight above it. An ignore comment must have its finding, or it would be called stale. */
function commentsAt(range: SourceRange): string {
  const [lines, own] = [linesOf(range.file), positionOf(range).line - 1];
  let first = own;
  while (COMMENT.test(lines[first - 1] ?? "")) first--;
  return [...lines.slice(first, own), /\s(?:#|\/\/).*/.exec(lines[own] ?? "")?.[0] ?? ""]
    .filter((comment) => !comment.includes(IGNORE_MARK))
    .join("\n");
}

/** A symbolic link, or a file whose opening comment says that it is kept elsewhere. Many modules each use a part of it. */
export function isCopied({ name, text }: SourceFile, files: FileSystem): boolean {
  const realPath = (path: string): string => files.realPath?.(path) ?? path;
  const header = text.split(/^[a-z{]/m, 1).join("");
  return SAYS_COPIED.test(header) || dirname(realPath(name)) !== realPath(dirname(name));
}

export const isExcused = (range: SourceRange): boolean =>
  SHARED_NAME.test(range.file.name) || SAYS_SO.test(commentsAt(range));

export function isExcusedVariable({ name, description = "", deprecated, validations, range }: Variable): boolean {
  const messages = validations.map(({ errorMessage }) => textOf(errorMessage.range));
  return (
    deprecated !== undefined ||
    /depends_on|dependenc/.test(name) ||
    [name, description, ...messages].some((text) => SAYS_SO.test(text)) ||
    isExcused(range)
  );
}
