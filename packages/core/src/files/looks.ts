// Every look at the disk that can decide a result passes here, so that a cache can tell whether the result still holds.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { crypto } from "../lazy-libraries.js";
import { MAX_FILE_BYTES } from "../limits.js";
import { isConfigurationFile } from "./kinds.js";

export const digestOfBytes = (bytes: string | Uint8Array): string =>
  crypto().createHash("sha256").update(bytes).digest("hex");

/** Each gives nothing, or throws, where there is nothing of its kind to see. */
const LOOKS = {
  contents(path: string): string {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? digestOfBytes(readFileSync(path)) : "";
  },
  names: (path: string): string => readdirSync(path).sort().join("/"),
  module: (path: string): string => String(readdirSync(path).some(isConfigurationFile)),
  place(path: string): string {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.isDirectory()} ${realpathSync.native(path)}` : "";
  },
};

export type Look = keyof typeof LOOKS;
export type Sight = readonly [look: Look, path: string, seen: string];

export function seenBy(look: Look, path: string): string {
  try {
    return LOOKS[look](path);
  } catch {
    return "";
  }
}

let sights: Map<string, Sight> | undefined;

export function noteLook(look: Look, path: string): void {
  if (!sights || sights.has(`${look} ${path}`)) return;
  sights.set(`${look} ${path}`, [look, resolve(path), seenBy(look, path)]);
}

export function exists(path: string): boolean {
  noteLook("place", path);
  return existsSync(path);
}

export function namesIn(folder: string): string[] {
  noteLook("names", folder);
  return readdirSync(folder).sort();
}

export function isModule(folder: string): boolean {
  noteLook("module", folder);
  return readdirSync(folder).some(isConfigurationFile);
}

/** The result of some work, with all that it saw of the disk. A thread can watch one piece of work at a time. */
export async function watched<T>(work: () => T | Promise<T>): Promise<{ result: T; sights: Sight[] }> {
  if (sights) throw new Error("This thread is being watched already");
  const own = new Map<string, Sight>();
  sights = own;
  try {
    return { result: await work(), sights: [...own.values()] };
  } finally {
    sights = undefined;
  }
}
