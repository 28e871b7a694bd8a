import { fastCheck } from "@tfsim/core/lazy-libraries.js";

/** Some text that a regular expression matches. Not every RE2 pattern is one that the generator can read. */
export function textMatching(pattern: string, seed: number): string | undefined {
  const { sample, stringMatching } = fastCheck();
  try {
    return sample(stringMatching(new RegExp(pattern)), { numRuns: 1, seed })[0];
  } catch {
    return undefined;
  }
}
