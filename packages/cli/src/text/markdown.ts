import { printable } from "@tfsim/core/printable.js";

const longestTicks = (text: string): number => Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length));

export function codeSpan(text: string): string {
  const ticks = "`".repeat(longestTicks(text) + 1);
  return ticks.length > 1 ? `${ticks} ${printable(text)} ${ticks}` : `${ticks}${printable(text)}${ticks}`;
}

export function codeBlock(lines: readonly string[], language = "text"): string {
  const text = lines.join("\n");
  const fence = "`".repeat(Math.max(3, longestTicks(text) + 1));
  return `${fence}${language}\n${text}\n${fence}`;
}

const PLAIN_WORD = /^\(?(?:[\p{L}\d]+(?:[-',][\p{L}\d]+)*|[✓✗!·])\)?$/u;

/** Any word that is more than letters becomes code. An escape would not keep a forge from linking `@name` or `#1`. */
export function prose(text: string): string {
  return printable(text).replace(/(\S+?)([.,:;]?)(?= |$)/g, (all, word: string, mark: string) =>
    PLAIN_WORD.test(word) ? all : codeSpan(word) + mark,
  );
}

/** `title` is tfsim's own text. */
export const folded = (title: string, content: string): string =>
  `<details><summary>${title}</summary>\n\n${content}\n\n</details>`;
