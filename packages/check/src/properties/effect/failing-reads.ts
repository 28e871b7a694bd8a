import type { SourceRange } from "@tfsim/core/diagnostics.js";
import { Container, type Form, type Trace } from "@tfsim/core/flow/trace.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { printExpression } from "@tfsim/core/syntax/print.js";
import type { Flaw } from "../property.js";
import { constraintOf, declarationOf, isObjectType, nameOf, pathOf } from "./declared-types.js";
import { whyNothingIsNamed } from "./instance-keys.js";
import { type NamedRead, namedReads } from "./named-reads.js";
import type { Outline } from "./outline.js";
import { isCallOf, quoted } from "./syntax.js";

interface Reason {
  /** What is missing, if several reads may miss it. */
  readonly subject?: string;
  readonly detail: string;
  readonly advice: string;
  readonly related?: readonly SourceRange[];
}

function lacks(form: Form, name: string, outline: Outline): boolean {
  if (form instanceof Container) {
    const { isExact, forms, constants } = form.others;
    return !form.fields.has(name) && isExact && forms.length + constants.length === 0;
  }
  const type = constraintOf(form, outline)?.type;
  if (type === undefined) return false;
  return isObjectType(type)
    ? !type.attributes.has(name)
    : typeof type === "string" || (type.kind !== "map" && !/^\d+$/.test(name));
}

const isIterator = ({ fields }: Form): boolean => [...fields.keys()].join() === "key,value";

function whyNoAttribute({ whole, name }: NamedRead, outline: Outline): Reason | undefined {
  if (!whole.isExact || whole.forms.length === 0 || !whole.forms.every((form) => lacks(form, name, outline)))
    return undefined;
  const [usage] = whole.usages;
  const variable = usage && outline.variableOf(usage);
  if (usage && variable) {
    return {
      subject: `${nameOf(usage)}.${name}`,
      detail: `The type of ${nameOf(usage)} has no attribute ${name}, so no caller can set it.`,
      advice: "Add the attribute to the type, or read the one that was meant.",
      related: [declarationOf(variable, pathOf(usage))],
    };
  }
  const built = whole.forms.filter((form) => form instanceof Container && form.fields.size > 0);
  const makers = [...outline.traces].filter(
    ([{ kind }, { forms }]) => kind === "object" && built.some((it) => forms.includes(it)),
  );
  if (built.length > 0 && makers.length === 0 && built.every(isIterator)) {
    return { detail: "An iterator has only a key and a value.", advice: `Read value.${name}.` };
  }
  // A table that is written out may leave room for a key that no entry has yet.
  const isLooped = ([maker]: readonly [Expression, Trace]): boolean =>
    outline.around(maker).some((outer) => outer.kind === "for" && outer.value.range.start <= maker.range.start);
  if (makers.length === 0 || !makers.every(isLooped)) return undefined;
  return {
    detail: `The module builds that object itself, with no attribute ${name}.`,
    advice: "Give the object that attribute, or read the one that was meant.",
    related: makers.map(([{ range }]) => range),
  };
}

/** The `try` or `can` that would hide the failure of an expression. */
function hiderOf(expression: Expression, outline: Outline): Expression | undefined {
  const chain = [expression, ...outline.around(expression)];
  return chain.find(
    (outer, at) =>
      at > 0 && (isCallOf(outer, "can") || (isCallOf(outer, "try") && outer.args.at(-1) !== chain[at - 1])),
  );
}

function reasonFor(expression: Expression, outline: Outline): Reason | undefined {
  const detail = whyNothingIsNamed(expression, outline);
  if (detail) return { detail, advice: "Name an instance and an attribute that can exist." };
  return namedReads(expression, outline).flatMap((read) => whyNoAttribute(read, outline) ?? [])[0];
}

/** Reads that no inputs can satisfy, and whose failure a `try`, a `can` or the default of a `lookup` hides. */
export function failingReads(outline: Outline): Flaw[] {
  return [...outline.traces.keys()].flatMap((expression) => {
    const reason = reasonFor(expression, outline);
    if (!reason) return [];
    const hider =
      isCallOf(expression, "lookup") && expression.args.length > 2 ? expression : hiderOf(expression, outline);
    if (!hider) return [];
    const outcome = isCallOf(hider, "can") ? "can is false" : "try falls back";
    return {
      kind: "always-falls-back",
      subject: printExpression(expression),
      summary:
        hider === expression
          ? `${quoted(expression)} can only give its default`
          : `${quoted(expression)} always fails, so ${outcome}`,
      range: expression.range,
      ...reason,
    };
  });
}
