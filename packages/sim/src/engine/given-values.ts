import { cached } from "@tfsim/core/cached.js";
import type { Variable } from "@tfsim/core/config/module.js";
import { type VariableContext, variableValue } from "@tfsim/core/config/variable-value.js";
import type { Diagnostic } from "@tfsim/core/diagnostics.js";
import { fromPlain } from "@tfsim/core/values/json.js";
import type { Value } from "@tfsim/core/values/value.js";

const fromUnchanging = cached<object, Value>(fromPlain);

/** A search never changes its data in place, so the same data gives the very same value in every step. */
export const givenValue = (plain: unknown, isSearching: boolean): Value =>
  isSearching && typeof plain === "object" && plain !== null ? fromUnchanging(plain) : fromPlain(plain);

const convertedFor = cached((_variable: Variable) => new WeakMap<object, Value>());

/** As `variableValue`. One large value may be given to every instance of a module, in every step, and is converted once. */
export function valueOfVariable(
  variable: Variable,
  given: Value | undefined,
  context: VariableContext,
  diagnostics: Diagnostic[],
): Value {
  if (typeof given !== "object") return variableValue(variable, given, context, diagnostics);
  const converted = convertedFor(variable);
  const before = diagnostics.length;
  const value = converted.get(given) ?? variableValue(variable, given, context, diagnostics);
  if (diagnostics.length === before) converted.set(given, value);
  return value;
}
