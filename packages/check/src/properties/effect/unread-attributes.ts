import type { Variable } from "@tfsim/core/config/module.js";
import { Container, type Form, type Trace } from "@tfsim/core/flow/trace.js";
import { EACH, type Usage } from "@tfsim/core/flow/usage.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { isCollectionType, type Type } from "@tfsim/core/values/type.js";
import type { Flaw } from "../property.js";
import { declarationOf, isObjectType, partName } from "./declared-types.js";
import { isExcused, isExcusedVariable } from "./exemptions.js";
import type { Outline } from "./outline.js";
import { isNullLiteral } from "./syntax.js";

/** The operands that an expression uses whole, so that the flow analysis sees none of their parts read. */
function consumedBy(expression: Expression, { forms }: Trace): readonly Expression[] {
  if (expression.kind === "binary") {
    const sides = [expression.left, expression.right];
    return sides.some(isNullLiteral) ? [] : sides;
  }
  if (expression.kind !== "call" || ["length", "can"].includes(expression.name)) return [];
  return forms.length === 0 || expression.name.startsWith("provider::") ? expression.args : [];
}

/** The parts of inputs that go somewhere with all that they hold. */
function usedWhole(outline: Outline): Set<Form> {
  const { module, traces, gates } = outline;
  const named = new Set([...module.locals.values()].map(({ value }) => value).concat(gates.map((it) => it.expression)));
  const consumed = [
    ...outline.outermost().filter((expression) => !named.has(expression)),
    ...[...traces].flatMap(([expression, trace]) => consumedBy(expression, trace)),
  ];
  const forms = new Set(consumed.flatMap((expression) => outline.traceOf(expression).forms));
  for (const form of forms) {
    if (!(form instanceof Container)) continue;
    for (const part of [...form.fields.values(), form.others]) for (const inner of part.forms) forms.add(inner);
  }
  return forms;
}

/** `usages` are all the ways in which the module comes to a value of this type. */
function unreadPaths(type: Type, usages: readonly Usage[], whole: ReadonlySet<Form>): string[][] {
  if (usages.some((usage) => whole.has(usage))) return [];
  const below = (step: string, inner: Type, parts: readonly Usage[]): string[][] =>
    unreadPaths(inner, parts, whole).map((path) => [step, ...path]);
  const named = usages.flatMap(({ fields }) => [...fields.values()]);
  const elements = usages.flatMap(({ element }) => element ?? []);
  if (isCollectionType(type)) {
    // After `flatten`, the analysis cannot tell a list from its elements.
    return type.kind !== "map" && named.length > 0 ? [] : below(EACH, type.element, [...named, ...elements]);
  }
  if (!isObjectType(type) || elements.length > 0 || named.length === 0) return [];
  return [...type.attributes].flatMap(([name, inner]) => {
    const parts = named.filter(({ step }) => step === name);
    return parts.length === 0 ? [[name]] : below(name, inner, parts);
  });
}

/** Callers expect something of an attribute that is optional or described. Any other mostly mirrors an output. */
function isOptionalIn(type: Type | undefined, [step = "", ...rest]: readonly string[]): boolean {
  if (type && isCollectionType(type)) return isOptionalIn(type.element, rest);
  return isObjectType(type) && (type.optional?.has(step) || isOptionalIn(type.attributes.get(step), rest));
}

function flawOf(variable: Variable, path: readonly string[], isOffered: boolean, isMirrored: boolean): Flaw {
  const isDescribed = isOffered && variable.description?.match(/\w+/g)?.includes(`${path.at(-1)}`);
  const name = partName(variable.name, path);
  return {
    kind: "unread",
    subject: name,
    summary: `${name} has no effect`,
    detail: "The type declares it, but nothing reads it, and the object that holds it is never used whole.",
    advice: "Use it where it was meant to go, or take it out of the type.",
    range: declarationOf(variable, path),
    isHarmless: isMirrored || (!isDescribed && !isOptionalIn(variable.constraint?.type, path)),
  };
}

/** Attributes that the type of a variable declares, in objects of which the module reads only others. */
export function unreadAttributes(
  outline: Outline,
  isOffered: () => boolean,
  isReadByCaller: (attribute: string) => boolean,
): Flaw[] {
  const whole = usedWhole(outline);
  return [...outline.module.variables.values()].flatMap((variable) => {
    const paths = unreadPaths(
      variable.constraint?.type ?? "dynamic",
      [outline.usages.get(variable.name) as Usage],
      whole,
    );
    if (paths.length === 0 || isExcusedVariable(variable)) return [];
    return paths
      .map((path) => flawOf(variable, path, isOffered(), isReadByCaller(`${path.at(-1)}`)))
      .filter(({ range }) => !isExcused(range));
  });
}
