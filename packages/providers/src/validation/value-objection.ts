import { cached } from "@tfsim/core/cached.js";
import { type Matcher, matcherOf } from "./matcher.js";
import type { Provenance } from "./provenance.js";
import type { ValueRule } from "./validation-model.js";

/** What is wrong with a value, without the value. */
export interface Objection {
  /** Ends a sentence that starts with the argument's name. */
  readonly reason: string;
  /** The least certain source of a value against which it still holds. */
  readonly upTo: Provenance;
}

const MOST_LISTED = 12;

const must = (reason: string, upTo: Provenance = "given"): Objection => ({ reason: `must ${reason}`, upTo });

const matchersOf = cached(({ pattern, form, ignore_case }: ValueRule): (Matcher | undefined)[] =>
  [pattern, form].map((source) => (source === undefined ? undefined : matcherOf(source, ignore_case))),
);

function objectionToChoice({ one_of, ignore_case }: ValueRule, value: string | number): Objection | undefined {
  if (!one_of || one_of.includes(value)) return undefined;
  const folded = (choice: string | number): string => (ignore_case ? String(choice).toLowerCase() : String(choice));
  if (one_of.map(folded).includes(folded(value))) return undefined;
  const listed = one_of.slice(0, MOST_LISTED).map((choice) => JSON.stringify(choice));
  return must(`be one of ${listed.join(", ")}${one_of.length > MOST_LISTED ? ", …" : ""}`);
}

export function objectionToText(rule: ValueRule, text: string): Objection | undefined {
  const { empty, min_length: least = 0, max_length: most = Infinity } = rule;
  // Nothing that tfsim invents is empty.
  if (text === "" && empty !== undefined) return empty ? undefined : must("not be an empty string", "invented");
  // Some providers count bytes, and some characters.
  if (text.length < least && Buffer.byteLength(text) < least) return must(`have at least ${least} characters`);
  if (text.length > most && [...text].length > most) return must(`have at most ${most} characters`);
  const [pattern, form] = matchersOf(rule);
  if (pattern?.(text) === false) return must(`match ${rule.pattern}`);
  if (form?.(text) === false) return must(`have the form ${rule.form}`, "written");
  return objectionToChoice(rule, text);
}

export function objectionToNumber(rule: ValueRule, number: number): Objection | undefined {
  const { min = -Infinity, max = Infinity } = rule;
  if (rule.also?.includes(number)) return undefined;
  if (number < min) return must(`be at least ${min}`);
  return number > max ? must(`be at most ${max}`) : objectionToChoice(rule, number);
}

export function objectionToSize({ min_items = 0, max_items = Infinity }: ValueRule, size: number) {
  if (size < min_items) return must(`have at least ${min_items} ${min_items === 1 ? "element" : "elements"}`);
  return size > max_items ? must(`have at most ${max_items} ${max_items === 1 ? "element" : "elements"}`) : undefined;
}
