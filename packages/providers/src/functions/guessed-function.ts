import type { Module } from "@tfsim/core/config/module.js";
import { flowOf } from "@tfsim/core/flow/flow.js";
import { define, type FunctionDefinition } from "@tfsim/core/functions/definition.js";
import { aValue } from "@tfsim/core/functions/parameters.js";
import type { Call } from "@tfsim/core/syntax/ast.js";
import { EMPTY_OBJECT, tuple } from "@tfsim/core/values/build.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { type Json, toJsonText, typeFromJson } from "@tfsim/core/values/json.js";
import type { Type } from "@tfsim/core/values/type.js";
import { Unknown } from "@tfsim/core/values/value.js";
import { placeOf } from "../forms/clouds.js";
import { Draws } from "../generic/draws.js";
import { plausible, subjectOf } from "../generic/plausible.js";
import { compileJson } from "../generic/template.js";
import { fitted } from "../generic/values.js";
import { templateAsRead } from "../infer/conclude.js";
import { TypeUsage } from "../infer/type-usage.js";
import type { FunctionJson } from "../knowledge/model.js";

const SUBJECT = subjectOf("data", "function");

/** By the declared type, or else by what the module does with the result. */
function templateFor(root: Module, call: Call, type: Type): Json {
  const name = call.name.replace(/.*:/, "");
  if (type !== "dynamic") return plausible(name, type, SUBJECT);
  const flow = flowOf(root);
  const results = [...flow.sites.all.values()].flatMap((site) => flow.tracesAt(site).get(call)?.usages ?? []);
  const asRead = templateAsRead(new TypeUsage(results.flatMap(({ parent }) => parent ?? [])), name, SUBJECT);
  return asRead ?? plausible(name, type, SUBJECT);
}

/** A function that tfsim lacks. It takes anything, never fails, and gives the same guess for the same arguments. */
export function guessedFunction(root: Module, call: Call, signature: FunctionJson | undefined): FunctionDefinition {
  const type = typeFromJson(signature?.return_type ?? "dynamic");
  const template = templateFor(root, call, type);
  // Most that give a bool are there to validate an input.
  const expand = compileJson(template === false ? true : template);
  const definition = define({
    parameters: [],
    rest: aValue("argument", { null: true, untyped: true }),
    returns: type,
    body(args) {
      const given = tuple(args);
      if (!isWhollyKnown(given)) return new Unknown(type);
      const guess = expand({
        draws: new Draws(0, 0, () => call.name + toJsonText(given)),
        request: { time: 0, settings: EMPTY_OBJECT },
        attribute: () => undefined,
        place: () => placeOf(SUBJECT.type, EMPTY_OBJECT, EMPTY_OBJECT),
      });
      return fitted(guess, type) ?? new Unknown(type);
    },
  });
  return { ...definition, isGuess: true };
}
