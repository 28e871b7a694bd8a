import { referencesIn } from "@tfsim/core/eval/references.js";
import type { Binary, Expression } from "@tfsim/core/syntax/ast.js";
import { printExpression } from "@tfsim/core/syntax/print.js";
import { childrenOf } from "@tfsim/core/syntax/walk.js";
import { typeOf } from "@tfsim/core/values/inspect.js";
import { kindOfType, type TypeKind } from "@tfsim/core/values/type.js";
import type { Flaw } from "../property.js";
import { isObjectType, typesOf } from "./declared-types.js";
import { type Outline, referenceOf } from "./outline.js";
import { isCallOf, isEmptyLiteral, isNullLiteral, quoted, textIn } from "./syntax.js";
import { termsOf } from "./terms.js";

/** What a condition always gives, and why. */
interface Verdict {
  readonly result: boolean;
  readonly detail: string;
  readonly advice: string;
}

type Rule = (condition: Binary, outline: Outline) => Verdict | undefined;

const isEquality = ({ operator }: Binary): boolean => operator === "==" || operator === "!=";

const article = (kind: TypeKind): string => `${kind === "object" ? "an" : "a"} ${kind}`;

function kindOf(written: Expression, outline: Outline): TypeKind | undefined {
  const expression = outline.definitionOf(written);
  if (expression.kind === "tuple" || expression.kind === "object") return expression.kind;
  if (expression.kind === "literal")
    return isNullLiteral(expression) ? undefined : kindOfType(typeOf(expression.value));
  const trace = outline.traceOf(expression);
  const [kind, ...others] = typesOf(trace, outline)?.map(kindOfType) ?? [];
  if (kind === "string" || kind === "number" || kind === "bool") {
    const isOfKind = (constant: unknown): boolean => (typeof constant).startsWith(kind);
    return others.every((other) => other === kind) && trace.constants.every(isOfKind) ? kind : undefined;
  }
  // `merge`, `concat` and `toset` may give another kind of collection than they were given.
  return others.length === 0 && expression.kind !== "call" ? kind : undefined;
}

const otherTypes: Rule = (condition, outline) => {
  if (!isEquality(condition)) return undefined;
  const sides = [condition.left, condition.right];
  const [left, right] = sides.map((side) => kindOf(side, outline));
  // Two inputs may both be null, and two constants are a switch that the author sets by hand.
  const [varying, another] = sides.filter((side) => outline.traceOf(side).origins.size > 0);
  if (!left || !right || left === right || !varying || another) return undefined;
  if (left !== "bool" && right !== "bool" && isHarmless(condition, varying, outline)) return undefined;
  const isEmptyTest = sides.some(({ kind }) => kind === "tuple" || kind === "object");
  return {
    result: condition.operator === "!=",
    detail: `It compares ${article(left)} with ${article(right)}, and values of different types are never equal.`,
    advice: isEmptyTest ? "Compare the length with 0." : "Compare it with a value of its own type.",
  };
};

const ORDERS: Readonly<Record<string, (left: number, right: number) => boolean>> = {
  "==": (left, right) => left === right,
  "!=": (left, right) => left !== right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

/** Whether the expression around a test would give the same if the test told an empty value from another. */
function isHarmless(test: Binary, subject: Expression, outline: Outline): boolean {
  const text = printExpression(subject);
  const isSubject = (part: Expression): boolean => printExpression(part) === text;
  const mentions = (part: Expression): boolean => printExpression(part).includes(text);
  const chain = [test, ...outline.around(test)];
  return chain.slice(1).some((outer, at) => {
    // Another test of the same value decides.
    if (outer.kind === "binary") return ["&&", "||"].includes(outer.operator) && childrenOf(outer).every(mentions);
    // A loop over nothing gives nothing, whatever its condition.
    if (outer.kind === "for") return isSubject(outer.collection);
    if (outer.kind !== "conditional") return false;
    if (outer.condition !== chain[at]) return mentions(outer.condition);
    const branches = [outer.whenTrue, outer.whenFalse];
    if (branches.some((it) => isCallOf(it, "length") && it.args.every(isSubject))) return true;
    return branches.some(isEmptyLiteral) && branches.some((it) => isSubject(it.kind === "for" ? it.collection : it));
  });
}

const fixedLength: Rule = (condition, outline) => {
  const { left, right, operator } = condition;
  const holds = ORDERS[operator];
  const [measured] = isCallOf(left, "length") ? left.args : [];
  const [bound] = right.kind === "literal" ? outline.traceOf(right).constants : [];
  if (!holds || !measured || typeof bound !== "number") return undefined;
  const verdict = (lengths: readonly number[], detail: string, advice: string): Verdict | undefined => {
    const [result, other] = new Set(lengths.map((length) => holds(length, bound)));
    return result === undefined || other !== undefined ? undefined : { result, detail, advice };
  };
  const subject = isCallOf(measured, "keys") ? (measured.args[0] ?? measured) : measured;
  const types = typesOf(outline.traceOf(subject), outline);
  // Within `try` or `can`, it is a test for null.
  if (outline.around(condition).some((outer) => isCallOf(outer, "try", "can"))) return undefined;
  if (types?.every(isObjectType) && !isCallOf(outline.definitionOf(subject), "merge")) {
    if (isHarmless(condition, subject, outline)) return undefined;
    return verdict(
      types.map(({ attributes }) => attributes.size),
      "An object has every attribute of its type, even those that are left out, so its length never changes.",
      "Let the object be null, and test for that.",
    );
  }
  const [least, detail] = isCallOf(outline.definitionOf(measured), "split")
    ? [1, "split gives at least one piece, even of an empty string."]
    : [0, "A length is never below 0."];
  return verdict(
    [least, Math.max(least, bound), Math.max(least, bound) + 1],
    detail,
    "Test for what was meant, such as an empty value.",
  );
};

/** As in `a != null || a != ""`. */
const oneOrAnother: Rule = (condition, outline) => {
  if (condition.operator !== "&&" && condition.operator !== "||") return undefined;
  if (outline.around(condition).some((outer) => outer.kind === "binary" && outer.operator === condition.operator))
    return undefined;
  const result = condition.operator === "||";
  // What must all hold for it to give the other result.
  const needed = new Map<string, Expression>();
  for (const { expression: term, truth } of termsOf({ expression: condition, truth: !result }, "&&", outline)) {
    if (term.kind !== "binary" || term.operator !== (truth ? "==" : "!=") || term.right.kind !== "literal") continue;
    const earlier = needed.get(printExpression(term.left));
    // A local that contradicts itself is reported where it is written.
    const isOwn = [term, earlier].some((part) => part && outline.around(part).includes(condition));
    if (earlier && isOwn && printExpression(earlier) !== printExpression(term.right)) {
      const detail = `${quoted(term.left)} cannot be both ${quoted(earlier)} and ${quoted(term.right)}.`;
      return { result, detail, advice: "See whether && and || are the right way round." };
    }
    needed.set(printExpression(term.left), term.right);
  }
  return undefined;
};

/** A comparison with a string that the variable's own `contains([…], var.NAME)` refuses. */
const refusedValue: Rule = (condition, outline) => {
  const [reference, text] = [referenceOf(condition.left), textIn(condition.right)];
  const variable = reference?.kind === "var" ? outline.module.variables.get(reference.name) : undefined;
  // A test for the empty string is a habit, and harmless.
  if (!isEquality(condition) || !variable || !text) return undefined;
  const isRefused = variable.validations.some(({ condition: rule }) => {
    const [list, subject] = isCallOf(rule, "contains") ? rule.args : [];
    if (list?.kind !== "tuple" || !subject || printExpression(subject) !== printExpression(condition.left))
      return false;
    return list.items.every((item) => (textIn(item) ?? text) !== text);
  });
  const detail = `A validation of var.${variable.name} refuses ${quoted(condition.right)}.`;
  const advice = "Compare it with a value that the validation allows, or allow this one.";
  return isRefused ? { result: condition.operator === "!=", detail, advice } : undefined;
};

const RULES = [otherTypes, fixedLength, oneOrAnother, refusedValue];

/** The two results are written alike, so the condition decides nothing. */
function sameEitherWay(expression: Expression): Flaw[] {
  if (
    expression.kind !== "conditional" ||
    printExpression(expression.whenTrue) !== printExpression(expression.whenFalse)
  )
    return [];
  const flaw = {
    kind: "fixed-condition",
    subject: printExpression(expression),
    summary: `${quoted(expression.condition)} decides nothing`,
    detail: `Both results are ${quoted(expression.whenTrue)}.`,
    advice: "Mend one of the results, or remove the condition.",
    range: expression.range,
    isHarmless: true,
  };
  // A condition that only waits for a resource gives a dependency.
  return referencesIn(expression.condition).some(({ kind }) => kind === "resource" || kind === "module") ? [] : [flaw];
}

/** Conditions that give one result whatever the inputs. */
export function fixedConditions(outline: Outline): Flaw[] {
  return [...outline.traces.keys()].flatMap((expression) => {
    const [verdict] = expression.kind === "binary" ? RULES.flatMap((rule) => rule(expression, outline) ?? []) : [];
    if (!verdict) return sameEitherWay(expression);
    const { result, detail, advice } = verdict;
    const summary = `${quoted(expression)} is always ${result}`;
    return {
      kind: "fixed-condition",
      subject: printExpression(expression),
      summary,
      detail,
      advice,
      range: expression.range,
    };
  });
}
