import * as z from "zod/mini";
import { byName, flag } from "../knowledge/files/block-shape.js";
import { matcherOf } from "./matcher.js";
import type { ValidationModel } from "./validation-model.js";

export function validationShape(): z.ZodMiniType<ValidationModel> {
  const scalar = z.union([z.string(), z.number()]);
  const [number, count] = [z.optional(z.number()), z.optional(z.int().check(z.nonnegative()))];
  const compiles = z.refine<string>((source) => matcherOf(source) !== undefined, "is not a regular expression");
  const pattern = z.optional(z.string().check(compiles));
  const group = z.array(z.string()).check(z.minLength(1));
  const value = z.strictObject({
    one_of: z.optional(z.array(scalar).check(z.minLength(1))),
    min: number,
    max: number,
    also: z.optional(z.array(z.number())),
    min_length: count,
    max_length: count,
    pattern,
    form: pattern,
    ignore_case: flag,
    empty: flag,
    sample: z.optional(scalar),
    min_items: count,
    max_items: count,
  });
  return z.strictObject({
    values: z.optional(byName(value)),
    at_most_one: z.optional(z.array(group)),
    at_least_one: z.optional(z.array(group)),
    requires: z.optional(byName(group)),
  });
}
