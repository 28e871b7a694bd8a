import { EMPTY_OBJECT } from "@tfsim/core/values/build.js";
import { compileTemplate, type TemplateDraws } from "../generic/template.js";
import { templatesByName } from "./by-name.js";
import type { CloudForms } from "./cloud-forms.js";

/** Few, so that the keys and items of different variables often meet. */
export const WORDS: readonly string[] = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"];

const YEAR = 365.25 * 24 * 60 * 60 * 1000;

/** Text that is easy to read in a report, in place of random characters. */
function readable(variant: number): TemplateDraws {
  const word = WORDS[variant % WORDS.length] as string;
  const digit = String(variant % 10);
  return {
    uuid: () => `00000000-0000-4000-8000-00000000001${digit}`,
    characters(alphabet, length) {
      if (alphabet.startsWith("a")) return length < 5 ? word.slice(0, length) : word;
      if (alphabet.startsWith("A")) return word.toUpperCase().padEnd(length, "X").slice(0, length);
      return digit.padStart(length, alphabet.endsWith("f") ? "a1b2c3d4e5f6" : "1234567890");
    },
  };
}

/** A string that a caller might pass for something with these names. `type` is the one that it is given to, if that is known. */
export function sampleByName(
  cloud: CloudForms,
  names: readonly string[],
  variant: number,
  type = "",
): string | undefined {
  const templates = templatesByName(cloud, { names, role: "given", type });
  const template = templates[variant % templates.length];
  if (template === undefined) return undefined;
  return compileTemplate(template)({
    draws: readable(variant),
    request: { time: Date.UTC(2031, 0) + variant * YEAR, settings: EMPTY_OBJECT },
    attribute: () => undefined,
    place: () => cloud.placeOf(EMPTY_OBJECT, EMPTY_OBJECT),
  });
}
