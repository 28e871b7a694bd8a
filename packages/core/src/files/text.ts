import { isUtf8 } from "node:buffer";
import { InputError, type SourceFile } from "../diagnostics.js";
import { readGivenBytes } from "./bytes.js";

export function refuseUtf16([first, second]: Uint8Array, name: string): void {
  const marked = (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
  if (marked || (second !== undefined && (first === 0) !== (second === 0))) {
    throw new InputError("the file's encoding is UTF-16; save it as UTF-8", name, 1);
  }
}

/** UTF-8, without its byte-order mark. */
export function decodeText(bytes: Uint8Array, name: string): string {
  refuseUtf16(bytes, name);
  const text = new TextDecoder().decode(bytes);
  if (isUtf8(bytes)) return text;
  const line = text.slice(0, text.indexOf("\ufffd")).split("\n").length;
  throw new InputError("the file's encoding is not UTF-8; save it as UTF-8", name, line);
}

/** Reads a file that the user named. `name` is how messages show it. */
export function readText(path: string, name: string = path): SourceFile {
  return { name, text: decodeText(readGivenBytes(path, name), name) };
}
