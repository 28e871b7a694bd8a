import { arityError, callFunction } from "@tfsim/core/functions/call.js";
import { CallError } from "@tfsim/core/functions/call-error.js";
import { functionCalled } from "@tfsim/core/functions/registry.js";
import type { Call, Expression } from "@tfsim/core/syntax/ast.js";
import { childrenOf } from "@tfsim/core/syntax/walk.js";
import { entryOf } from "@tfsim/providers/knowledge/model.js";
import { type Formula, not, open, or, placesIn } from "../logic/formula.js";
import { FUNCTION_MODELS, type FunctionModel, SPREAD_MODELS } from "./functions.js";
import type { Reader } from "./reader.js";
import { anything, either, NEVER_NULL, Symbolic } from "./symbolic.js";
import { constant, constantsOf, kindFor, ofFormula } from "./values.js";

type Arguments = Parameters<NonNullable<FunctionModel["fails"]>>[0];

export const calledName = ({ name }: Call): string => name.replace(/^core::/, "");

/** A module that tests an input for null expects callers to pass it. */
export function expectNull(value: Symbolic): void {
  const { cases } = value.facets;
  if (!cases) for (const place of placesIn(value.isNull())) place.expectsNull = true;
}

/** Whether every way in which it can fail is among its occurrences. */
function isFollowed(expression: Expression): boolean {
  const { kind } = expression;
  const isPlain =
    kind === "literal" || kind === "traversal" || kind === "access" || kind === "group" || kind === "tuple";
  return (isPlain || (kind === "object" && expression.items.length === 0)) && childrenOf(expression).every(isFollowed);
}

export function failureOf(expression: Expression, reader: Reader): Formula {
  const known = reader.occurrencesIn(expression).map(({ kind, when }) => kind === "failure" && when);
  return or(...known, !isFollowed(expression) && open());
}

/** The model of the function, with its arguments. Nothing if it has none, or is given too few or too many. */
export function modelled(call: Call, reader: Reader): [FunctionModel, Arguments] | undefined {
  const definition = functionCalled(call, reader.host);
  const model = entryOf(call.expand ? SPREAD_MODELS : FUNCTION_MODELS, calledName(call));
  if (!definition || !model || call.args.length === 0 || arityError(definition, call.args.length)) return undefined;
  return [model, call.args.map((argument) => reader.valueOf(argument)) as unknown as Arguments];
}

export function resultOf(call: Call, reader: Reader): Symbolic {
  const name = calledName(call);
  const [first] = call.args;
  if (name === "can" && first && !call.expand) return ofFormula(not(failureOf(first, reader)));
  if (name === "try" && first && !call.expand) {
    return call.args
      .slice(0, -1)
      .reduceRight(
        (rest, argument) => either(failureOf(argument, reader), rest, reader.valueOf(argument)),
        reader.valueOf(call.args.at(-1) as Expression),
      );
  }
  const definition = functionCalled(call, reader.host);
  if (!definition || definition.isGuess) return anything();
  const args = call.args.map((argument) => reader.valueOf(argument));
  const constants = call.expand || arityError(definition, args.length) ? undefined : constantsOf(args);
  const computed = constants && callFunction(definition, constants, reader.host, call.args);
  if (computed !== undefined && !(computed instanceof CallError)) return constant(computed);
  if (name === "coalesce") args.slice(0, -1).forEach(expectNull);
  const [model, given] = modelled(call, reader) ?? [];
  const kind = typeof definition.returns === "function" ? undefined : kindFor(definition.returns);
  return (given && model?.result?.(given)) ?? new Symbolic({ kind, ...(!definition.nullable && NEVER_NULL) });
}
