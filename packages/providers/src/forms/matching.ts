import { fastCheck } from "@tfsim/core/lazy-libraries.js";

const CLASSES = new Map([
  ["alnum", "a-zA-Z0-9"],
  ["alpha", "a-zA-Z"],
  ["digit", "0-9"],
  ["lower", "a-z"],
  ["upper", "A-Z"],
  ["word", "\\w"],
  ["xdigit", "0-9a-fA-F"],
]);

/** Respells what RE2 has and JavaScript lacks. A text that matches without a flag nearly always does with it. */
const inJavaScript = (pattern: string): string =>
  pattern.replace(/\\.|\[:(\w+):\]|\(\?[ims]+\)|\(\?(?:P?<\w+>|[ims]+:)/g, (token, name = "") => {
    if (token.startsWith("(")) return token.endsWith(")") ? "" : "(?:";
    return CLASSES.get(name) ?? (token === "\\A" ? "^" : token === "\\z" ? "$" : token);
  });

/** Some text that a regular expression matches. Not every RE2 pattern is one that the generator can read. */
export function textMatching(pattern: string, seed: number): string | undefined {
  const { sample, stringMatching } = fastCheck();
  try {
    return sample(stringMatching(new RegExp(inJavaScript(pattern))), { numRuns: 1, seed })[0];
  } catch {
    return undefined;
  }
}
