import { posix } from "node:path";
import { remembering } from "../../cached.js";
import type { FileSystem } from "../../files/file-system.js";
import { picomatch } from "../../lazy-libraries.js";
import { set } from "../../values/build.js";
import { normalize, quote } from "../../values/strings.js";
import { setType } from "../../values/type.js";
import { callFailed, pastLimit } from "../call-error.js";
import { define, type FunctionDefinition } from "../definition.js";
import { aString } from "../parameters.js";
import { limitElements } from "../size.js";
import { cleanPath } from "./paths.js";

const LONGEST_PATTERN = 1024;
const WILDCARD = /[*?[{\\]/;

/** A class, an escape or a pair of braces with no braces inside. */
const CLOSED = /\\.|\[\^?(?:\\.|[^\]\\])+\]|\{[^{}]*\}/gs;

const matcherFor = remembering((pattern): ((path: string) => boolean) => {
  if (pattern.length > LONGEST_PATTERN) throw pastLimit(`the pattern is longer than ${LONGEST_PATTERN} characters`);
  if (/[[{\\]/.test(pattern.replace(CLOSED, "").replace(CLOSED, ""))) {
    throw callFailed(`the pattern ${quote(pattern)} has a bracket that is not closed`);
  }
  // To Terraform these are ordinary characters, and one choice in braces is still a choice.
  const plain = pattern
    .replace(/\\.|[()|+@!"]/gs, (text) => (text.length === 1 ? `\\${text}` : text))
    .replace(/(?<!\\)\{([^{},]*)\}/g, "$1");
  return picomatch()(plain, {
    dot: true,
    nonegate: true,
    noextglob: true,
    literalBrackets: false,
    strictSlashes: true,
  });
});

/** The matching files below a folder, down to a depth, as paths from it. */
function filesBelow(files: FileSystem, folder: string, levels: number, matches: (path: string) => boolean): string[] {
  const found: string[] = [];
  const pending = [{ path: "", levels, trail: [files.realPath?.(folder)] }];
  let seen = 0;
  for (const parent of pending) {
    for (const name of files.list(posix.join(folder, parent.path))) {
      limitElements(++seen);
      const path = posix.join(parent.path, name);
      const wanted = matches(path);
      if (!wanted && parent.levels === 1) continue;
      const kind = files.kindOf(posix.join(folder, path));
      if (kind === "file" && wanted) found.push(path);
      if (kind !== "directory" || parent.levels === 1) continue;
      const real = files.realPath?.(posix.join(folder, path));
      if (levels === Infinity && real !== undefined && parent.trail.includes(real)) {
        throw callFailed(`${quote(posix.join(folder, path))} links to a folder that holds it, so ** would never end`);
      }
      pending.push({ path, levels: parent.levels - 1, trail: [...parent.trail, real] });
    }
  }
  return found;
}

function matchingFiles(files: FileSystem, base: string, pattern: string): string[] {
  const parts = cleanPath(`${base || "."}/${pattern}`).split("/");
  const firstWild = parts.findIndex((part) => WILDCARD.test(part));
  if (firstWild < 0) return files.kindOf(parts.join("/")) === "file" ? [parts.join("/")] : [];
  const folder = cleanPath(
    parts
      .slice(0, firstWild)
      .map((part) => `${part}/`)
      .join(""),
  );
  const wild = parts.slice(firstWild);
  const matches = matcherFor(wild.join("/"));
  const levels = wild.some((part) => part.includes("**")) ? Infinity : wild.length;
  return filesBelow(files, folder, levels, matches).map((path) => posix.join(folder, path));
}

export const fileset: FunctionDefinition = define({
  parameters: [aString("path"), aString("pattern")],
  returns: setType("string"),
  body([base, written], { files, dialect }) {
    const pattern = dialect === "opentofu" ? written.replaceAll("[!", "[^") : written;
    const from = posix.resolve(files.root, base);
    const paths = matchingFiles(files, base, pattern).map((path) =>
      posix.relative(from, posix.resolve(files.root, path)),
    );
    return set(
      paths.map((path) => normalize(path || ".")),
      "string",
    );
  },
});
