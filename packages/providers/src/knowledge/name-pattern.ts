import { remembering } from "@tfsim/core/cached.js";
import type { NamePattern, OneOrMore } from "./rule-language.js";

export const listed = <T>(given: OneOrMore<T>): readonly T[] => (Array.isArray(given) ? given : [given as T]);

/** Whether it is one name, and no pattern. */
export const isPlainName = (pattern: NamePattern): pattern is string =>
  typeof pattern === "string" && !/[*|!$]/.test(pattern);

const expressionOf = remembering((pattern) => {
  const source = pattern.replace(/[^\w*|]/g, "\\$&").replace(/\*+/g, "(.*)");
  return new RegExp(`^(?:${source})$`);
});

/** What the first `*` matched, or `""` if there is none. Nothing if the name does not fit. */
export function stemOf(pattern: NamePattern, name: string): string | undefined {
  let stem: string | undefined;
  for (const part of listed(pattern)) {
    if (part.startsWith("!")) {
      if (expressionOf(part.slice(1)).test(name)) return undefined;
    } else if (stem === undefined) {
      const match = expressionOf(part).exec(name);
      if (match) stem = match.slice(1).find((group) => group !== undefined) ?? "";
    }
  }
  return stem;
}

export const fitsPattern = (pattern: NamePattern, name: string): boolean =>
  pattern === name || stemOf(pattern, name) !== undefined;
