// Converting a value to an object type drops the attributes that the type lacks, and Terraform says nothing.

import type { Variable } from "@tfsim/core/config/module.js";
import type { SourceRange } from "@tfsim/core/diagnostics.js";
import { EACH } from "@tfsim/core/flow/usage.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { childrenOf } from "@tfsim/core/syntax/walk.js";
import { isCollectionType, type Type } from "@tfsim/core/values/type.js";
import { Mapping, Sequence, type Value } from "@tfsim/core/values/value.js";
import type { ModuleVersion } from "../../lifecycle/version.js";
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
    summary: `${name} is set by ${caller}, and dropped`,
    detail: `The type of ${partName(variable.name, path.slice(0, -1))} has no attribute ${path.at(-1)}.`,
    advice: "Mend the name where it is set, or add the attribute to the type.",
    range,
  };
}

/** Attributes that the module passes to the modules that it calls. */
export function droppedInCalls({ module }: Outline): Flaw[] {
  return [...module.calls.values()].flatMap((call) =>
    [...call.inputs].flatMap(([name, { value }]) => {
      const variable = call.module.variables.get(name);
      if (!variable?.constraint) return [];
      return droppedFrom(value, variable.constraint.type, partsOfExpression).map(([path, { range }]) =>
        flawOf(variable, path, `the call of module.${call.name}`, range),
      );
    }),
  );
}

/** Attributes that the module is given. They are reported at its type, since only their values are at hand. */
export function droppedFromCallers({ configuration: { module, inputs }, written }: ModuleVersion): Flaw[] {
  const given = [...inputs].map(([name, { value, origin }]) => ({ name, value, caller: origin }));
  const shown = written
    .flatMap((values) => [...values])
    .filter(([name]) => !inputs.has(name))
    .map(([name, value]) => ({ name, value, caller: "an example, a test or a tfvars file" }));
  return [...given, ...shown].flatMap(({ name, value, caller }) => {
    const variable = module.variables.get(name);
    if (!variable?.constraint || variable.sensitive || variable.ephemeral) return [];
    return droppedFrom(value, variable.constraint.type, partsOfValue).map(([path]) =>
      flawOf(variable, path, caller, declarationOf(variable, path)),
    );
  });
}
