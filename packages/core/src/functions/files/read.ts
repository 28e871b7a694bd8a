import { isUtf8 } from "node:buffer";
import type { FileSystem } from "../../files/file-system.js";
import { normalize, quote } from "../../values/strings.js";
import { callFailed, invalidArgument } from "../call-error.js";
import { DIGESTS } from "../crypto/hashes.js";
import { define, type FunctionTable, onString } from "../definition.js";
import { aString } from "../parameters.js";
import { cleanPath, expandHome } from "./paths.js";

const located = (path: string): string => cleanPath(expandHome(path));

/** A failure blames the argument only if its position is given. */
function readBytes(files: FileSystem, path: string, position?: number): Uint8Array {
  const kind = files.kindOf(located(path));
  const bytes = kind === "file" ? files.read(located(path)) : undefined;
  if (bytes) return bytes;
  const problem = kind ? `${quote(path)} is a folder` : `there is no file ${quote(path)} before anything is applied`;
  throw position === undefined ? callFailed(problem) : invalidArgument(position, problem);
}

/** Works something out once for a file's contents, which are the same object each time that they are read. */
function oncePerFile(compute: (bytes: Buffer, path: string) => string) {
  const results = new WeakMap<Uint8Array, string>();
  return (files: FileSystem, path: string, position?: number): string => {
    const bytes = readBytes(files, path, position);
    const result = results.get(bytes) ?? compute(Buffer.from(bytes), path);
    results.set(bytes, result);
    return result;
  };
}

export const readFileText = oncePerFile((bytes, path) => {
  if (!isUtf8(bytes)) throw callFailed(`${quote(path)} is not UTF-8 text; filebase64 reads any file`);
  return normalize(bytes.toString());
});

const readFileBase64 = oncePerFile((bytes) => bytes.toString("base64"));

const fileexists = define({
  parameters: [aString("path")],
  returns: "bool",
  body([path], { files }) {
    const kind = files.kindOf(located(path));
    if (kind === "directory") throw callFailed(`${quote(path)} is a folder`);
    return kind === "file";
  },
});

export const fileFunctions: FunctionTable = {
  ...Object.fromEntries(
    DIGESTS.map(([name, digest]) => {
      const digestOf = oncePerFile(digest);
      return [`file${name}`, onString("path", (path, { files }) => digestOf(files, path))];
    }),
  ),
  file: onString("path", (path, { files }) => readFileText(files, path, 0)),
  filebase64: onString("path", (path, { files }) => readFileBase64(files, path, 0)),
  fileexists,
};
