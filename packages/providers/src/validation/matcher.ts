import { remembering } from "@tfsim/core/cached.js";
import { re2js } from "@tfsim/core/lazy-libraries.js";

export type Matcher = (text: string) => boolean;

/** What JavaScript reads otherwise than Go does, and the repeated groups on which it can take for ever. */
const NEEDS_RE2 = /\)[*+{]|\(\?[^:]|\[:\^?\w+:\]|\[\^?\]|\\[^dDsSwWrnx\W]|\\x\{/;
const MOST_NATIVE_REPEATS = 3;

/** Tests text against a pattern in Go's syntax, unless that is faulty. Most patterns spare the loading of RE2. */
export function matcherOf(source: string, ignoreCase = false): Matcher | undefined {
  try {
    if (
      !NEEDS_RE2.test(source) &&
      source.split("|").every((branch) => branch.split(/[*+}]/).length <= MOST_NATIVE_REPEATS + 1)
    ) {
      const native = new RegExp(source, ignoreCase ? "i" : "");
      return (text) => native.test(text);
    }
    const compiled = re2js().RE2JS.compile(ignoreCase ? `(?i)${source}` : source);
    return remembering((text) => compiled.matcher(text).find());
  } catch {
    return undefined;
  }
}
