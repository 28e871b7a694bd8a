import type { Remedy } from "@tfsim/check/findings/finding.js";
import { patchesIn } from "@tfsim/check/remedies/diffs.js";
import { HIDDEN } from "@tfsim/events/secrets.js";

/** One replacement of whole lines for each hunk. Nothing if the diff hides a secret, which a fix would then overwrite. */
export function artifactChangesOf(remedy: Remedy, uriOf: (file: string) => string): object[] | undefined {
  if (remedy.diff.includes(HIDDEN)) return undefined;
  return patchesIn(remedy.diff).map(({ file, hunks }) => ({
    artifactLocation: { uri: uriOf(file) },
    replacements: hunks.map(({ oldStart, oldLines, lines }) => {
      const kept = lines.filter((line) => /^[ +]/.test(line)).map((line) => line.slice(1));
      // A region of lines leaves out the last one's line end, and SARIF counts no byte-order mark.
      const text = kept.join("\n").replace(/^\uFEFF|\r$/g, "");
      return { deletedRegion: { startLine: oldStart, endLine: oldStart + oldLines - 1 }, insertedContent: { text } };
    }),
  }));
}
