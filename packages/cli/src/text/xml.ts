import { printable } from "@tfsim/core/printable.js";

/** XML has no way at all to write a lone surrogate or the last two characters of a plane. */
export const xml = (text: string): string =>
  printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** `content` is XML already. A null attribute is left out. */
export function element(
  name: string,
  attributes: Readonly<Record<string, string | number | null>>,
  content = "",
): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === null ? "" : ` ${key}="${xml(String(value))}"`,
  );
  return `<${name}${written.join("")}${content === "" ? "/>" : `>${content}</${name}>`}`;
}

/** A JUnit file. `suites` is XML already, with a line end after each. */
export function junitDocument(suites: string): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", {}, `\n${suites}`)}\n`;
}
