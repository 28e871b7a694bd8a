import { type BigIntStats, closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { InputError } from "../diagnostics.js";
import { MAX_FILE_BYTES } from "../limits.js";
import { noteLook } from "./looks.js";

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

export const STANDARD_INPUT_PATH = "/dev/stdin";
const CHUNK_BYTES = 1 << 16;

const filesRead = new Set<string>();
/** A pipe gives its bytes only once. */
const pipesRead = new Map<string, Uint8Array>();

/** The same for every path that leads to one file. */
export const fileIdentity = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** Whether this process has taken the file as input. */
export const hasRead = (file: BigIntStats): boolean => filesRead.has(fileIdentity(file));

/** If so, another thread cannot read the same inputs. */
export const hasReadPipe = (): boolean => pipesRead.size > 0;

export const bytesPipedFrom = (path: string): Uint8Array | undefined => pipesRead.get(path);

export const tooLarge = (name: string): InputError =>
  new InputError(`the file is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`, name);

export function readBytes(path: string, name: string): Uint8Array {
  noteLook("contents", path);
  const stats = onDisk(name, () => statSync(path, { bigint: true }));
  if (stats.isDirectory()) throw new InputError("this is a folder, and a file is needed", name);
  // A device or a pipe has no size to check, and may never end.
  if (!stats.isFile()) throw new InputError("this is not a regular file", name);
  if (stats.size > MAX_FILE_BYTES) throw tooLarge(name);
  filesRead.add(fileIdentity(stats));
  return onDisk(name, () => readFileSync(path));
}

function drain(path: string, name: string): Uint8Array {
  // Standard input may be a socket, which cannot be opened by name.
  const descriptor = path === STANDARD_INPUT_PATH ? 0 : openSync(path, "r");
  try {
    const chunks: Uint8Array[] = [];
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let total = 0; total <= MAX_FILE_BYTES; ) {
      const size = readSync(descriptor, buffer);
      if (size === 0) return Buffer.concat(chunks);
      chunks.push(Buffer.from(buffer.subarray(0, size)));
      total += size;
    }
    throw tooLarge(name);
  } finally {
    if (descriptor !== 0) closeSync(descriptor);
  }
}

/** Reads what the user named, which may be a pipe. */
export function readGivenBytes(path: string, name: string = path): Uint8Array {
  noteLook("contents", path);
  const stats = onDisk(name, () => statSync(path, { bigint: true }));
  if (!stats.isFIFO() && path !== STANDARD_INPUT_PATH) return readBytes(path, name);
  filesRead.add(fileIdentity(stats));
  const bytes = pipesRead.get(path) ?? onDisk(name, () => drain(path, name));
  pipesRead.set(path, bytes);
  return bytes;
}
