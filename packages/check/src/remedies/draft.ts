import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import type { SourceFile } from "@tfsim/core/diagnostics.js";
import { isWithin } from "@tfsim/core/files/disk.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import type { Site } from "@tfsim/core/flow/site.js";
import type { Edit } from "@tfsim/core/syntax/edit.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import type { Setup } from "../search/setup.js";
import { laidOut } from "./text/layout.js";

/** The whole text of files, with any byte-order mark, by their paths from the module's folder. */
export type Texts = Readonly<Record<string, string>>;

/** The module with some files edited, in memory. */
export interface Draft {
  readonly setup: Setup;
  readonly texts: Texts;
}

const BOM = "\uFEFF";

export function withTexts(files: FileSystem, texts: Texts): FileSystem {
  return {
    ...files,
    read(path) {
      const name = posix.normalize(path);
      return Object.hasOwn(texts, name) ? Buffer.from(texts[name] as string) : files.read(path);
    },
  };
}

const storedText = ({ files }: ModuleVersion["configuration"], name: string): string =>
  Buffer.from(files.read(name) ?? []).toString();

const isLocal = ({ caller }: Site): boolean =>
  !caller || (/^\.\.?[\\/]/.test(caller.call.source) && isLocal(caller.site));

/** In native syntax and UTF-8, of no installed module, and within the checked folder even once links are followed. */
function isEditable({ name }: SourceFile, { flow, configuration: { files } }: ModuleVersion): boolean {
  const sites = [...flow.sites.all.values()].filter(({ module }) => module.files.some((file) => file.name === name));
  if (sites.length === 0 || !sites.every(isLocal) || name.endsWith(".json")) return false;
  const [root, real] = [".", name].map((path) => files.realPath?.(path) ?? posix.resolve(files.root, path)) as [
    string,
    string,
  ];
  return (
    isWithin(root, real) &&
    !/[\\/]\.terraform[\\/]/.test(real.slice(root.length)) &&
    isUtf8(files.read(name) ?? new Uint8Array())
  );
}

function overlap(edits: readonly Edit[]): boolean {
  const ranges = edits.map(({ range }) => range).sort((a, b) => a.start - b.start);
  return ranges.some(({ start }, at) => start < (ranges[at - 1]?.end ?? 0));
}

/** Nothing if the edits may not be made, or change nothing. */
export function textsAfter({ setup, texts }: Draft, edits: readonly Edit[]): Texts | undefined {
  const { current } = setup.versions;
  const changed: Record<string, string> = {};
  for (const file of new Map(edits.map(({ range }) => [range.file.name, range.file])).values()) {
    const own = edits.filter(({ range }) => range.file.name === file.name);
    if (!isEditable(file, current) || overlap(own)) return undefined;
    const text = laidOut(file, own);
    if (text !== file.text)
      changed[file.name] = storedText(current.configuration, file.name).startsWith(BOM) ? BOM + text : text;
  }
  return Object.keys(changed).length > 0 ? { ...texts, ...changed } : undefined;
}

/** Nothing if it is no valid module. */
export function draftOf(original: Setup, texts: Texts): Draft | undefined {
  const { versions, informed = (it) => it } = original;
  const { files, rules, reread } = versions.current.configuration;
  const configuration = reread(withTexts(files, texts));
  if (configuration.diagnostics.length > 0) return undefined;
  const current = versions.current.edited(informed({ ...configuration, rules }));
  return { setup: { ...original, versions: { ...versions, current } }, texts };
}

/** The text that a draft has in the files that a later one edits. */
export const textsBefore = ({ setup }: Draft, { texts }: Draft): Texts =>
  Object.fromEntries(Object.keys(texts).map((name) => [name, storedText(setup.versions.current.configuration, name)]));
