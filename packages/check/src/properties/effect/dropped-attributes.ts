// Converting a value to an object type drops the attributes that the type lacks, and Terraform says nothing.

import type { Module, Variable } from "@tfsim/core/config/module.js";
import type { SourceRange } from "@tfsim/core/diagnostics.js";
import { EACH } from "@tfsim/core/flow/usage.js";
import type { Attribute, Expression } from "@tfsim/core/syntax/ast.js";
import { readAttributes } from "@tfsim/core/syntax/body.js";
import { childrenOf } from "@tfsim/core/syntax/walk.js";
import { isCollectionType, type Type } from "@tfsim/core/values/type.js";
import { Mapping, Sequence, type Value } from "@tfsim/core/values/value.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { callsByPath } from "../../inputs/examples.js";
import type { Flaw } from "../property.js";
import { declarationOf, isObjectType, partName } from "./declared-types.js";
import type { Outline } from "./outline.js";
import { isCallOf, textIn } from "./syntax.js";

/** The parts of what a caller wrote, each with its key if that is known. */
type PartsOf<T> = (whole: T) => readonly (readonly [string | undefined, T])[];

function droppedFrom<T>(whole: T, type: Type, partsOf: PartsOf<T>, path: readonly string[] = []): [string[], T][] {
  if (isCollectionType(type)) {
    return partsOf(whole).flatMap(([, part]) => droppedFrom(part, type.element, partsOf, [...path, EACH]));
  }
  if (!isObjectType(type)) return [];
  return partsOf(whole).flatMap(([name, part]): [string[], T][] => {
    if (name === undefined) return [];
    const inner = type.attributes.get(name);
    return inner ? droppedFrom(part, inner, partsOf, [...path, name]) : [[[...path, name], part]];
  });
}

/** Only what is written in the argument itself: a local or an input may serve others too. */
const partsOfExpression: PartsOf<Expression> = (whole) => {
  if (whole.kind === "object") return whole.items.map(({ key, value }) => [textIn(key), value]);
  if (whole.kind === "tuple") return whole.items.map((item) => [undefined, item]);
  if (whole.kind === "for") return whole.grouped ? [] : [[undefined, whole.value]];
  if (whole.kind === "conditional") return [whole.whenTrue, whole.whenFalse].flatMap(partsOfExpression);
  const isJoined = whole.kind === "group" || (isCallOf(whole, "merge", "concat") && !whole.expand);
  return isJoined ? childrenOf(whole).flatMap(partsOfExpression) : [];
};

const partsOfValue: PartsOf<Value> = (whole) => {
  if (whole instanceof Sequence) return whole.items.map((item) => [undefined, item]);
  return whole instanceof Mapping ? whole.entries() : [];
};

function flawOf(variable: Variable, path: readonly string[], caller: string, range: SourceRange): Flaw {
  const name = partName(variable.name, path);
  return {
    kind: "dropped-attribute",
    subject: `${caller} ${name}`,
    summary: `${caller} sets ${name}, which is dropped`,
    detail: `The type of ${partName(variable.name, path.slice(0, -1))} has no attribute ${path.at(-1)}.`,
    advice: "Mend the name where it is set, or add the attribute to the type.",
    range,
    related: [declarationOf(variable, path)],
  };
}

function droppedInCall(name: string, inputs: ReadonlyMap<string, Attribute>, { variables }: Module): Flaw[] {
  return [...inputs].flatMap(([input, { value }]) => {
    const variable = variables.get(input);
    if (!variable?.constraint) return [];
    return droppedFrom(value, variable.constraint.type, partsOfExpression).map(([path, { range }]) =>
      flawOf(variable, path, `module.${name}`, range),
    );
  });
}

/** Attributes that the module passes to the modules that it calls. */
export const droppedInCalls = ({ module }: Outline): Flaw[] =>
  [...module.calls.values()].flatMap((call) => droppedInCall(call.name, call.inputs, call.module));

/** Attributes that the module is given: by its examples, a tfvars file, a flag or the environment. */
export function droppedFromCallers(configuration: Configuration): Flaw[] {
  const { module, inputs } = configuration;
  const shown = callsByPath(configuration).flatMap(({ labels: [name = ""], body }) =>
    droppedInCall(name, readAttributes(body, []), module),
  );
  const given = [...inputs].flatMap(([name, { value, origin }]) => {
    const variable = module.variables.get(name);
    if (!variable?.constraint || variable.sensitive || variable.ephemeral) return [];
    return droppedFrom(value, variable.constraint.type, partsOfValue).map(([path]) =>
      flawOf(variable, path, origin, declarationOf(variable, path)),
    );
  });
  return [...shown, ...given];
}
