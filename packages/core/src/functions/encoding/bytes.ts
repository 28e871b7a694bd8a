import { isUtf8 } from "node:buffer";
import { remembering } from "../../cached.js";
import { zlib } from "../../lazy-libraries.js";
import { MAX_VALUE_CHARACTERS } from "../../limits.js";
import { callFailed } from "../call-error.js";
import { type FunctionDefinition, type FunctionTable, onString } from "../definition.js";
import { limitScanned } from "../size.js";
import { deflate } from "./deflate.js";

/** Standard base64 with its padding, in which line breaks are ignored. Nothing for any other text. */
export function fromBase64(text: string): Buffer | undefined {
  const joined = text.replace(/[\r\n]+/g, "");
  return joined.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(joined) ? Buffer.from(joined, "base64") : undefined;
}

function requireBase64(text: string): Buffer {
  const bytes = fromBase64(text);
  if (!bytes) throw callFailed("the string is not base64");
  return bytes;
}

function base64decode(text: string): string {
  const bytes = requireBase64(text);
  if (!isUtf8(bytes)) throw callFailed("the decoded bytes are not UTF-8 text");
  return bytes.toString();
}

/** With no name, no time and no operating system. */
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff);
const GZIP_TRAILER_BYTES = 8;

function base64gzip(text: string): string {
  limitScanned(text.length);
  const bytes = Buffer.from(text);
  const checksumAndSize = zlib().gzipSync(bytes, { level: 0 }).subarray(-GZIP_TRAILER_BYTES);
  return Buffer.concat([GZIP_HEADER, deflate(bytes), checksumAndSize]).toString("base64");
}

function urlencode(text: string): string {
  limitScanned(text.length);
  const escaped = (mark: string) => `%${Buffer.from(mark).toString("hex").toUpperCase()}`;
  return encodeURIComponent(text)
    .replace(/[!'()*]/g, escaped)
    .replaceAll("%20", "+");
}

export const byteFunctions: FunctionTable = {
  base64decode: onString("str", base64decode),
  base64encode: onString("str", (text) => Buffer.from(text).toString("base64")),
  base64gzip: onString("str", remembering(base64gzip)),
  urlencode: onString("str", urlencode),
};

export const base64gunzip: FunctionDefinition = onString("str", (text) => {
  const bytes = requireBase64(text);
  if (bytes.length === 0) throw callFailed("there is nothing to decompress");
  try {
    return zlib().gunzipSync(bytes, { maxOutputLength: MAX_VALUE_CHARACTERS }).toString();
  } catch (error) {
    throw callFailed(`the bytes cannot be decompressed: ${(error as Error).message}`);
  }
});

export const urldecode: FunctionDefinition = onString("str", (text) => {
  if (/%(?![\da-f]{2})/i.test(text)) throw callFailed('a "%" must be followed by two hexadecimal digits');
  return text
    .replaceAll("+", " ")
    .replace(/(?:%..)+/g, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());
});
