import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { InputError, type SourceFile } from "../diagnostics.js";
import { MAX_FILE_BYTES } from "../limits.js";

const REASONS = new Map([
  ["ENOENT", "there is no such file"],
  ["ENOTDIR", "there is no such file"],
  ["EACCES", "permission to read it is denied"],
  ["ELOOP", "its symbolic links form a loop"],
  ["ENAMETOOLONG", "its name is too long"],
  ["ERR_INVALID_ARG_VALUE", "its name holds a character that no path may hold"],
]);

/** Runs a call to the operating system, and turns its failure into an `InputError` about `name`. */
export function onDisk<T>(name: string, call: () => T): T {
  try {
    return call();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    throw new InputError(REASONS.get(code) ?? `it cannot be read (${code})`, name);
  }
}

export function readBytes(path: string, name: string): Uint8Array {
  const stats = onDisk(name, () => statSync(path));
  if (stats.isDirectory()) throw new InputError("this is a folder, and a file is needed", name);
  // A device or a pipe has no size to check, and may never end.
  if (!stats.isFile()) throw new InputError("this is not a regular file", name);
  if (stats.size > MAX_FILE_BYTES) {
    throw new InputError(`the file is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`, name);
  }
  return onDisk(name, () => readFileSync(path));
}

function startsAsUtf16([first, second]: Uint8Array): boolean {
  const marked = (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
  return marked || (second !== undefined && (first === 0) !== (second === 0));
}

/** UTF-8, without its byte-order mark. */
export function decodeText(bytes: Uint8Array, name: string): string {
  if (startsAsUtf16(bytes)) throw new InputError("the file's encoding is UTF-16; save it as UTF-8", name, 1);
  const text = new TextDecoder().decode(bytes);
  if (isUtf8(bytes)) return text;
  const line = text.slice(0, text.indexOf("\ufffd")).split("\n").length;
  throw new InputError("the file's encoding is not UTF-8; save it as UTF-8", name, line);
}

/** Reads a file that the user named. `name` is how messages show it. */
export function readText(path: string, name: string = path): SourceFile {
  return { name, text: decodeText(readBytes(path, name), name) };
}
