import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { CheckResult } from "@tfsim/check/check.js";
import type { Finding } from "@tfsim/check/findings/finding.js";
import type { Fixes } from "@tfsim/check/remedies/remedies.js";
import { unloadable } from "@tfsim/check/repository/unloadable.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import { writing } from "@tfsim/events/file-error.js";
import { prepareOutputs, writeOutput } from "./outputs.js";

/** Mending one bug can bring another within reach, so there is more than one round. */
const MOST_ROUNDS = 10;

/** Throws an `InputError`, with nothing written, unless every file is still as it was read and can be written. */
export function writeFixes(directory: string, { before, after }: Pick<Fixes, "before" | "after">): void {
  const files = Object.entries(after).map(([name, text]) => {
    const path = join(directory, name);
    writing(path, () => {
      if (readFileSync(path, "utf8") !== before[name])
        throw new InputError("this has changed during the check, and is left as it is: run --fix again", path);
    });
    return { path, text, isExtended: true, isEarlier: (now: string) => now === before[name] };
  });
  prepareOutputs(files);
  for (const file of files) writeOutput(file, file.text);
}

/** Writes the remedies of each check, until one has none. Gives that one, and the findings that were mended before it. */
export async function fixed(
  directory: string,
  search: () => Promise<CheckResult>,
): Promise<CheckResult & { readonly fixed: readonly Finding[] }> {
  const mended: Finding[] = [];
  for (let round = 1; ; round++) {
    try {
      const { fixes, ...result } = await search();
      if (!fixes?.findings.length || result.interrupted || round > MOST_ROUNDS) return { ...result, fixed: mended };
      writeFixes(directory, fixes);
      mended.push(...fixes.findings);
    } catch (error) {
      if (mended.length === 0) throw error;
      // Files have been edited by now, so the report must tell of those edits beside the error.
      return { ...unloadable(error as Error, directory), fixed: mended };
    }
  }
}
