import type { ValueRule } from "../../validation/validation-model.js";
import { firstAccepted } from "./numbers.js";
import type { Probe } from "./panel.js";

/** Longer than any limit that is looked for. */
export const LONG = 2100;
const MOST_HINTS = 3;

const stretched = (sample: string, length: number): string => sample.slice(0, length).padEnd(length, sample.at(-1));

/** Lengths that are accepted, where one character more or less is not. `hints` are the numbers in the complaints. */
export async function learnLengths(probe: Probe<string>, sample: string, hints: readonly number[]): Promise<ValueRule> {
  const accepts = async (length: number) => (await probe(stretched(sample, length))).length === 0;
  const isEdge = async (length: number, step: number) => (await accepts(length)) && !(await accepts(length + step));
  const lengths = hints.filter((hint) => Number.isInteger(hint) && hint > 1 && hint < LONG);
  let [least, most]: (number | undefined)[] = [];
  for (const hint of lengths.filter((hint) => hint <= sample.length).slice(0, MOST_HINTS)) {
    if (least === undefined && (await isEdge(hint, -1))) least = hint;
  }
  const longer = lengths.filter((hint) => hint >= sample.length).sort((a, b) => b - a);
  for (const hint of longer.slice(0, MOST_HINTS).flatMap((hint) => [hint, hint - 1])) {
    if (most === undefined && (await isEdge(hint, 1))) most = hint;
  }
  if (most === undefined) return { min_length: least };
  // The limit may be on each part of a name, and not on the whole.
  const whole = stretched(sample, most);
  const isOnParts = await firstAccepted(probe, /^\w+$/.test(sample) ? [`${whole}.${sample}`] : [`${whole}/${sample}`]);
  return { min_length: least, max_length: isOnParts === undefined ? most : undefined };
}

/** A character, and the class that it stands for. */
const CLASSES = new Map([..."-_. /:@!*{"].map((sign): [string, string] => [sign, sign === "-" ? "\\-" : sign]))
  .set("Q", "A-Z")
  .set("7", "0-9")
  .set("é", "\\xc0-\\xff");

/** A pattern that rules out just the characters that are refused first, last or within a name. */
export async function learnCharacters(probe: Probe<string>, word: string, most = LONG): Promise<string | undefined> {
  async function refusedOf(characters: Iterable<string>, placed: (character: string) => string): Promise<string> {
    let refused = "";
    for (const one of characters) if ((await probe(placed(one))).length > 0) refused += CLASSES.get(one);
    return refused;
  }
  if (word.length + 2 > most) return undefined;
  const tail = word.slice(0, most - word.length - 2);
  const within = await refusedOf(CLASSES.keys(), (one) => word + one + (tail || "a"));
  const first = await refusedOf("Q7-_.", (one) => one + word);
  const last = await refusedOf("-_.", (one) => word + one);
  if (within + first + last === "") return undefined;
  const except = (refused: string): string => (refused ? `[^${refused}]` : "[\\w\\W]");
  const anywhere = [" ", "!", "{", "é"]
    .map((one) => CLASSES.get(one) ?? "")
    .filter((one) => within.includes(one))
    .join("");
  return `^(?:${except(first + anywhere)}${except(within)}*${except(last + anywhere)}|${except(anywhere + (within.includes("*") ? "*" : ""))})$`;
}
