import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { type Diagnostic, InputError } from "@tfsim/core/diagnostics.js";
import { printable } from "@tfsim/core/printable.js";
import { parseFile } from "@tfsim/core/syntax/parse.js";
import { isOpenStream } from "@tfsim/events/output-file.js";
import { type Output, writeOutput } from "./outputs.js";

function holdsOnlyMoves(text: string): boolean {
  const diagnostics: Diagnostic[] = [];
  const body = parseFile({ name: "moved.tf", text: text.replace(/^\uFEFF/, "") }, diagnostics);
  if (diagnostics.length > 0 || body.kind !== "native") return false;
  return body.attributes.size === 0 && body.blocks.every(({ type }) => type === "moved");
}

/** A new file, or one that holds nothing but `moved` blocks and comments. */
export function movedFileAt(path: string): Output {
  if (/\.json$/i.test(path)) throw new InputError("--write-moved writes native syntax, so name a .tf file", path);
  return { path, isEarlier: holdsOnlyMoves, isExtended: true };
}

/** The path is from the working directory, which is easily taken for the root module. */
export function warnIfUnread({ path }: Output, root: string): void {
  if (isOpenStream(path) || realpathSync(dirname(path)) === realpathSync(root)) return;
  console.error(
    `tfsim: warning: ${printable(`${path} has no effect until you move it into the root module, ${root}`)}`,
  );
}

/** Adds the blocks that the file lacks, with the line ends that it has. */
export function addMovedBlocks(file: Output, blocks: readonly string[]): void {
  const earlier = !isOpenStream(file.path) && existsSync(file.path) ? readFileSync(file.path) : Buffer.alloc(0);
  const text = earlier.toString();
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const fresh = blocks.map((block) => block.replaceAll("\n", lineEnd)).filter((block) => !text.includes(block));
  if (fresh.length === 0) return;
  const gap = text.trim() === "" ? "" : lineEnd.repeat(text.endsWith("\n") ? 1 : 2);
  writeOutput(file, Buffer.concat([earlier, Buffer.from(gap + fresh.join(lineEnd))]));
}
