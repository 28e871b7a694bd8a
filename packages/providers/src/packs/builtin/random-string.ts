import { type Mapping, Null } from "@tfsim/core/values/value.js";
import type { Refusal } from "../../provider.js";
import { alike, defaulted, invalid, numberIn, optional, required, setting, textIn } from "./define.js";

/** Characters, bytes or words in one random value. */
export const MAX_LENGTH = 100_000;

const CLASSES = [
  ["lower", "abcdefghijklmnopqrstuvwxyz"],
  ["upper", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"],
  ["numeric", "0123456789"],
  ["special", "!@#$%&*()-_=+[]{}<>:?"],
] as const;

const FLAGS = CLASSES.map(([name]) => name);
const MINIMUMS = FLAGS.map((name) => `min_${name}`);

export const STRING_ARGUMENTS = {
  ...alike(FLAGS, defaulted("bool")),
  ...alike(MINIMUMS, defaulted("number")),
  length: required("number"),
  override_special: optional(),
};

export const STRING_DEFAULTS = Object.fromEntries([
  ...FLAGS.map((name) => [name, true] as const),
  ...MINIMUMS.map((name) => [name, 0] as const),
]);

export function checkLength(planned: Mapping, name: string): Refusal | undefined {
  const length = numberIn(planned, name);
  if (length === undefined) return undefined;
  if (!Number.isInteger(length) || length < 1) return invalid(`${name} must be a whole number, and at least 1.`, name);
  if (length > MAX_LENGTH) return invalid(`tfsim makes random values with a ${name} of at most ${MAX_LENGTH}.`, name);
  const least = MINIMUMS.reduce((sum, minimum) => sum + (numberIn(planned, minimum) ?? 0), 0);
  return length < least
    ? invalid(`${name} must be at least the sum of ${MINIMUMS.join(", ")}.`, name, ...MINIMUMS)
    : undefined;
}

/** `number` is the older name of `numeric`, and each follows the other. */
export function planString(planned: Mapping, config: Mapping): Mapping | Refusal {
  const given = ["numeric", "number"]
    .flatMap((name) => config.get(name) ?? [])
    .filter((flag) => !(flag instanceof Null));
  const [numeric = true, other = numeric] = given;
  if (typeof numeric === "boolean" && other === !numeric)
    return invalid("number and numeric must not differ.", "number", "numeric");
  const agreed = setting(planned, { numeric, number: numeric });
  if (FLAGS.every((name) => agreed.get(name) === false))
    return invalid(`One of ${FLAGS.join(", ")} must be true.`, ...FLAGS);
  return checkLength(agreed, "length") ?? agreed;
}

export function shuffled<T>(items: readonly T[], below: (limit: number) => number): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = below(last + 1);
    [result[last], result[other]] = [result[other] as T, result[last] as T];
  }
  return result;
}

export function randomString(planned: Mapping, below: (limit: number) => number): string | Refusal {
  const draw = (alphabet: readonly string[], length: number): string[] =>
    Array.from({ length }, () => alphabet[below(alphabet.length)] as string);
  const classes = CLASSES.map(([name, characters]) => ({
    name,
    alphabet: [...((name === "special" && textIn(planned, "override_special")) || characters)],
  }));
  const allowed = classes.flatMap(({ name, alphabet }) => (planned.get(name) === false ? [] : alphabet));
  if (allowed.length === 0) return invalid(`One of ${FLAGS.join(", ")} must be true.`, ...FLAGS);
  const needed = classes.flatMap(({ name, alphabet }) => draw(alphabet, numberIn(planned, `min_${name}`) ?? 0));
  const rest = draw(allowed, (numberIn(planned, "length") ?? 0) - needed.length);
  return shuffled([...needed, ...rest], below).join("");
}
