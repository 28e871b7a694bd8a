import type { SourceRange } from "@tfsim/core/diagnostics.js";
import { functionCalled } from "@tfsim/core/functions/registry.js";
import type { Binary, Call, Expression, For, Step } from "@tfsim/core/syntax/ast.js";
import { childrenOf, freeTraversals } from "@tfsim/core/syntax/walk.js";
import { and, type Formula, not, open, or } from "../logic/formula.js";
import { calledName, failureOf, modelled } from "./calls.js";
import { followed, inLoop, keyOf, splatted } from "./expressions.js";
import type { Occurrence, Reader } from "./reader.js";
import { anyEntryOf, type Symbolic } from "./symbolic.js";

export const failure = (cause: Formula, range: SourceRange, reference?: Expression): Occurrence => ({
  kind: "failure",
  when: cause,
  cause,
  range,
  reference,
});

export const under = <T extends { readonly when: Formula }>(condition: Formula, occurrences: readonly T[]): T[] =>
  occurrences.map((occurrence) => ({ ...occurrence, when: and(condition, occurrence.when) }));

/** Of an expression that must not be null, and of all within it. */
export function required(expression: Expression, reader: Reader, range = expression.range): Occurrence[] {
  const isNull = reader.valueOf(expression).isNull();
  return [...reader.occurrencesIn(expression), ...(isNull === false ? [] : [failure(isNull, range)])];
}

/** The failures and the branches of an expression, when it is evaluated. */
export function occurrencesOf(expression: Expression, reader: Reader): readonly Occurrence[] {
  const within = (parts: readonly Expression[]): Occurrence[] => parts.flatMap((part) => reader.occurrencesIn(part));
  switch (expression.kind) {
    case "traversal":
      return along(...reader.resolve(expression), expression, reader);
    case "access": {
      const { source, steps } = expression;
      return [...within([source]), ...along(reader.valueOf(source), steps, expression, reader)];
    }
    case "template":
      return expression.parts.flatMap((part) => required(part, reader));
    case "call":
      return inCall(expression, reader);
    case "unary":
      return required(expression.operand, reader, expression.range);
    case "binary":
      return inOperation(expression, reader);
    case "conditional": {
      const { condition, whenTrue, whenFalse, range } = expression;
      const isTrue = reader.valueOf(condition).isTrue();
      const side = (taken: boolean, result: Expression): Occurrence[] =>
        under(taken ? isTrue : not(isTrue), [{ kind: "branch", taken, range, when: true }, ...within([result])]);
      return [...required(condition, reader), ...side(true, whenTrue), ...side(false, whenFalse)];
    }
    case "object":
      return expression.items.flatMap(({ key, value }) => [...required(key, reader), ...within([value])]);
    case "for":
      return inEach(expression, reader);
    default:
      return within(childrenOf(expression));
  }
}

function along(start: Symbolic, steps: readonly Step[], reference: Expression, reader: Reader): Occurrence[] {
  const found: Occurrence[] = [];
  let source = start;
  let isReached: Formula = true;
  for (const step of steps) {
    if (step.kind === "splat") {
      const { value, exists } = anyEntryOf(splatted(source));
      const refusesNull = source.kind === "list" || source.kind === "set" || (!source.kind && open());
      const misses = and(source.isNull(), refusesNull);
      const inner = under(and(not(misses), exists), along(value, step.each, reference, reader));
      found.push(...under(isReached, [failure(misses, step.range, reference), ...inner]));
    } else if (step.kind !== "attribute" || !source.isDeclared || source.has(keyOf(step, reader)) === false) {
      // Within `try` or `can`, a module may ask for an output that is not declared.
      const key = keyOf(step, reader);
      const isMissing = (step.kind === "attribute" && source.kind === "list") || not(source.has(key));
      const misses = or(source.isNull(), key.isNull(), isMissing);
      if (step.kind === "index") found.push(...reader.occurrencesIn(step.key));
      found.push(...under(isReached, [failure(misses, step.range, reference)]));
      isReached = and(isReached, not(misses));
    }
    source = followed(source, [step], reader);
  }
  return found;
}

function inOperation({ operator, left, right, range }: Binary, reader: Reader): Occurrence[] {
  if (operator === "==" || operator === "!=") return [left, right].flatMap((side) => reader.occurrencesIn(side));
  if (operator !== "&&" && operator !== "||") return [left, right].flatMap((side) => required(side, reader, range));
  const leavesOpen = (side: Expression): Formula => {
    const value = reader.valueOf(side);
    const isTrue = and(not(value.isNull()), value.isTrue());
    return operator === "&&" ? isTrue : not(isTrue);
  };
  // The right side can excuse the left, but not while it is unknown or fails too.
  const counts = or(leavesOpen(right), open());
  const onLeft = reader
    .occurrencesIn(left)
    .map((it) => (it.kind === "failure" ? { ...it, when: and(it.when, counts) } : it));
  const nulls = or(reader.valueOf(left).isNull(), reader.valueOf(right).isNull());
  return [
    ...onLeft,
    ...under(leavesOpen(left), reader.occurrencesIn(right)),
    ...(operator === "||" && nulls !== false
      ? under(and(leavesOpen(left), leavesOpen(right)), [failure(nulls, range)])
      : []),
  ];
}

function inEach(loop: For, reader: Reader): Occurrence[] {
  const { collection, key, value, condition } = loop;
  const entry = anyEntryOf(reader.valueOf(collection));
  const inner = inLoop(loop, entry, reader);
  const body = [...(key ? required(key, inner) : []), ...inner.occurrencesIn(value)];
  const kept = condition ? [...required(condition, inner), ...under(inner.valueOf(condition).isTrue(), body)] : body;
  return [...required(collection, reader), ...under(entry.exists, kept), ...beforeAnyElement(loop, inner)];
}

/** Terraform tries a loop's condition once with unknown symbols, even when there are no elements. */
function beforeAnyElement({ condition, keyName, valueName }: For, inner: Reader): Occurrence[] {
  if (!condition) return [];
  const symbols = freeTraversals(condition).filter(({ root }) => root === keyName || root === valueName);
  return inner
    .occurrencesIn(condition)
    .filter((occurrence) => {
      const reference = occurrence.kind === "failure" ? occurrence.reference : undefined;
      const [start, end] = [(reference ?? occurrence).range.start, occurrence.range.end];
      const isKnown = !symbols.some(({ range }) => start <= range.start && range.start < end);
      return isKnown || occurrence.kind === "branch";
    })
    .map((it) => (it.kind === "branch" ? { ...it, when: and(it.when, open()) } : it));
}

function inCall(call: Call, reader: Reader): Occurrence[] {
  const name = calledName(call);
  if (name === "try" || name === "can") {
    let isReached: Formula = true;
    const branches = call.args.flatMap((argument) => {
      const inner = under(
        isReached,
        reader.occurrencesIn(argument).filter(({ kind }) => kind === "branch"),
      );
      isReached = and(isReached, failureOf(argument, reader));
      return inner;
    });
    return name === "try" ? [...branches, failure(isReached, call.range)] : branches;
  }
  const { parameters = [], rest } = functionCalled(call, reader.host) ?? {};
  const [model, args] = modelled(call, reader) ?? [];
  const reference = model?.reads ? call : undefined;
  const inArguments = call.args.flatMap((argument, position) => {
    const refusesNull = (parameters[position] ?? rest)?.allowsNull === false;
    const isNull = refusesNull && reader.valueOf(argument).isNull();
    return [
      ...reader.occurrencesIn(argument),
      ...(isNull === false ? [] : [failure(isNull, argument.range, reference)]),
    ];
  });
  return args && model?.fails ? [...inArguments, failure(model.fails(args), call.range, reference)] : inArguments;
}
