import type { Variable } from "@tfsim/core/config/module.js";
import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Trace } from "@tfsim/core/flow/trace.js";
import { EACH, Usage } from "@tfsim/core/flow/usage.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { asKeyword } from "@tfsim/core/syntax/static.js";
import type { TypeConstraint } from "@tfsim/core/values/constraint.js";
import { isNull } from "@tfsim/core/values/inspect.js";
import { isCollectionType, type ObjectType, type Type } from "@tfsim/core/values/type.js";
import { NULL, type Value } from "@tfsim/core/values/value.js";
import type { Outline } from "./outline.js";

export const isObjectType = (type: Type | undefined): type is ObjectType =>
  typeof type === "object" && type.kind === "object";

/** What a variable declares of one of its parts. Nothing where it says `any`, or has no such part. */
export function constraintOf(usage: Usage, outline: Outline): TypeConstraint | undefined {
  const { parent, step } = usage;
  const whole = parent ? constraintOf(parent, outline) : outline.variableOf(usage)?.constraint;
  const part = parent ? whole && step !== undefined && partOf(whole, step) : whole;
  return part && part.type !== "dynamic" ? part : undefined;
}

function partOf({ type, defaults }: TypeConstraint, step: string): TypeConstraint | undefined {
  if (isCollectionType(type) && (step === EACH || type.kind === "map")) {
    return { type: type.element, defaults: defaults?.element };
  }
  const attribute = isObjectType(type) ? type.attributes.get(step) : undefined;
  return attribute && { type: attribute, defaults: defaults?.children?.get(step) };
}

/** The declared type of all that a value may be. Nothing unless it can only be parts of typed variables. */
export function typesOf({ isExact, forms }: Trace, outline: Outline): Type[] | undefined {
  const types = forms.flatMap((form) => (form instanceof Usage && constraintOf(form, outline)?.type) || []);
  return isExact && types.length > 0 && types.length === forms.length ? types : undefined;
}

/** What a variable or an optional attribute is when it is left out. Nothing if it cannot be. */
export function defaultOf(usage: Usage, outline: Outline): Value | undefined {
  const { parent, step = "" } = usage;
  if (!parent) return outline.variableOf(usage)?.default;
  const { type, defaults } = constraintOf(parent, outline) ?? {};
  return isObjectType(type) && type.optional?.has(step) ? (defaults?.values?.get(step) ?? NULL) : undefined;
}

export const isNullWhenLeftOut = (usage: Usage, outline: Outline): boolean => isNull(defaultOf(usage, outline) ?? true);

export const pathOf = ({ parent, step = EACH }: Usage): string[] => (parent ? [...pathOf(parent), step] : []);

/** As in `var.rules[*].port`. */
export const partName = (variable: string, path: readonly string[]): string =>
  `var.${variable}${path.map((step) => (step === EACH ? "[*]" : `.${step}`)).join("")}`;

export const nameOf = (usage: Usage): string => partName(String(usage.owner), pathOf(usage));

function attributesIn(type: Expression | undefined): ReadonlyMap<string | undefined, [Expression, Expression]> {
  if (type?.kind === "call") return attributesIn(type.args[0]);
  return new Map(type?.kind === "object" ? type.items.map(({ key, value }) => [asKeyword(key), [key, value]]) : []);
}

/** Where the type of a variable names a part, or else the nearest part around it. */
export function declarationOf({ range, writtenType }: Variable, path: readonly string[]): SourceRange {
  let [found, type] = [range, writtenType];
  for (const step of path) {
    const [key, value] = attributesIn(type).get(step) ?? [];
    if (key) [found, type] = [key.range, value];
  }
  return found;
}
