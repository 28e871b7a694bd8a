import { homedir } from "node:os";
import { posix, resolve, sep } from "node:path";
import { callFailed } from "../call-error.js";
import { type FunctionTable, onString } from "../definition.js";

/** With no `.`, no `..` that can be resolved, and no slash at the end. */
export const cleanPath = (path: string): string => posix.normalize(path).replace(/(?<=.)\/$/s, "");

export function expandHome(path: string): string {
  if (!path.startsWith("~")) return path;
  if (!/^~([/\\]|$)/.test(path)) throw callFailed("only the current user's home folder can be expanded");
  return cleanPath(`${homedir()}/${path.slice(1)}`);
}

export const pathFunctions: FunctionTable = {
  abspath: onString("path", (path, { files }) => resolve(files.root, path).replaceAll(sep, "/")),
  basename: onString("path", (path) => posix.basename(path) || (path === "" ? "." : "/")),
  dirname: onString("path", (path) => cleanPath(path.slice(0, path.lastIndexOf("/") + 1))),
  pathexpand: onString("path", expandHome),
};
