// Unified diffs, as `patch -p1` takes them.
import { diff } from "@tfsim/core/lazy-libraries.js";
import type { StructuredPatch } from "diff";
import type { Texts } from "./draft.js";

const diffText = (patches: readonly StructuredPatch[]): string =>
  patches.map((patch) => diff().formatPatch(patch, diff().FILE_HEADERS_ONLY)).join("");

/** `shown` hides secrets. It is given whole files, and must keep each line at its number. */
export function diffBetween(before: Texts, after: Texts, shown: (text: string) => string): string {
  const names = Object.keys(after).filter((name) => before[name] !== after[name]);
  return diffText(
    names
      .sort()
      .map((name) =>
        diff().structuredPatch(
          `a/${name}`,
          `b/${name}`,
          shown(before[name] ?? ""),
          shown(after[name] ?? ""),
          undefined,
          undefined,
          { context: 3 },
        ),
      ),
  );
}

/** Each with the path of its file. */
export const patchesIn = (text: string): (StructuredPatch & { readonly file: string })[] =>
  diff()
    .parsePatch(text)
    .map((patch) => ({ ...patch, file: (patch.newFileName ?? "").slice("b/".length) }));

export const relocatedDiff = (text: string, pathOf: (path: string) => string): string =>
  diffText(
    patchesIn(text).map(({ file, hunks }) => ({
      oldFileName: `a/${pathOf(file)}`,
      newFileName: `b/${pathOf(file)}`,
      oldHeader: undefined,
      newHeader: undefined,
      hunks,
    })),
  );
