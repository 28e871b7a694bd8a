import { closeSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { InputError } from "@tfsim/core/diagnostics.js";
import { refuseUtf16 } from "@tfsim/core/files/text.js";
import { fileError } from "../file-error.js";

const CHUNK_BYTES = 1 << 16;
const LONGEST_LINE = 1 << 28;

/** A file's lines, read as they are asked for. */
export function* readLines(path: string): Generator<string> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    const decoder = new StringDecoder();
    let rest = "";
    let count = 0;
    for (let size = readSync(descriptor, buffer); size > 0; size = readSync(descriptor, buffer)) {
      if (count === 0 && rest === "") refuseUtf16(buffer.subarray(0, size), path);
      const lines = decoder.write(buffer.subarray(0, size)).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() as string;
      count += lines.length;
      yield* lines;
      if (rest.length > LONGEST_LINE) throw new InputError("this line is longer than 256 MiB", path, count + 1);
    }
    yield rest + decoder.end();
  } catch (error) {
    throw fileError(error, "read", path);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Goes through lines, counting them. Blank lines, line ends and a byte-order mark are passed over. */
export class LineCursor {
  readonly #lines: Iterator<string>;
  #read = 0;
  /** The number of the line last given, from 1. */
  line = 1;

  constructor(
    lines: Iterable<string>,
    readonly file: string,
  ) {
    this.#lines = lines[Symbol.iterator]();
  }

  next(): string | undefined {
    for (let next = this.#lines.next(); !next.done; next = this.#lines.next()) {
      this.#read++;
      const text = next.value.trim();
      if (text === "") continue;
      this.line = this.#read;
      return text;
    }
    return undefined;
  }

  close(): void {
    this.#lines.return?.();
  }

  fail(reason: string, line: number = this.line): never {
    this.close();
    throw new InputError(reason, this.file, line);
  }
}
