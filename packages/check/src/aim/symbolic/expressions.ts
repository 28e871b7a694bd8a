import { isNullTest } from "@tfsim/core/flow/tracer.js";
import type { Binary, Expression, For, ObjectConstructor, Step } from "@tfsim/core/syntax/ast.js";
import { object, tuple } from "@tfsim/core/values/build.js";
import { normalize } from "@tfsim/core/values/strings.js";
import { anyFraction, anySize, atMost, below, eitherAmount, max } from "../logic/amount.js";
import { minus, plus, remainder, times } from "../logic/arithmetic.js";
import { and, choice, type Formula, not, or } from "../logic/formula.js";
import { expectNull, resultOf } from "./calls.js";
import { distinct, selected, sizeWithoutRepeats } from "./collections.js";
import type { Reader } from "./reader.js";
import { anything, type Entry, either, isCollection, NEVER_NULL, Symbolic } from "./symbolic.js";
import { converted } from "./typed.js";
import { constant, constantsOf, nameOf, ofAmount, ofFormula, record, tupleOf } from "./values.js";

export function evaluated(expression: Expression, reader: Reader): Symbolic {
  switch (expression.kind) {
    case "literal":
      return constant(expression.value);
    case "traversal":
      return followed(...reader.resolve(expression), reader);
    case "access":
      return followed(reader.valueOf(expression.source), expression.steps, reader);
    case "group":
      return reader.valueOf(expression.inner);
    case "template":
      return joined(expression.parts.map((part) => reader.valueOf(part)));
    case "join":
      return new Symbolic({ ...NEVER_NULL, kind: "string" });
    case "call":
      return resultOf(expression, reader);
    case "unary": {
      const operand = reader.valueOf(expression.operand);
      return expression.operator === "!" ? ofFormula(not(operand.isTrue())) : ofAmount(minus(0, operand.number()));
    }
    case "binary":
      return operated(expression, reader.valueOf(expression.left), reader.valueOf(expression.right));
    case "conditional": {
      const { condition, whenTrue, whenFalse } = expression;
      return unified(reader.valueOf(condition).isTrue(), reader.valueOf(whenTrue), reader.valueOf(whenFalse));
    }
    case "tuple": {
      const items = expression.items.map((item) => reader.valueOf(item));
      const constants = constantsOf(items);
      return constants ? constant(tuple(constants)) : new Symbolic(tupleOf(items));
    }
    case "object":
      return constructed(expression, reader);
    case "for":
      return looped(expression, reader);
    case "invalid":
      return anything();
  }
}

export function keyOf(step: Exclude<Step, { kind: "splat" }>, reader: Reader): Symbolic {
  return step.kind === "index" ? reader.valueOf(step.key) : constant(step.kind === "key" ? step.key : step.name);
}

/** What `[*]` goes over. */
export function splatted(source: Symbolic): Symbolic {
  if (source.kind === "list" || source.kind === "set") return source;
  const alone = either(source.isNull(), constant(tuple([])), new Symbolic(tupleOf([source])));
  return source.kind ? alone : either(and(not(source.isNull()), choice()), source, alone);
}

export function followed(source: Symbolic, steps: readonly Step[], reader: Reader): Symbolic {
  return steps.reduce((value, step) => {
    if (step.kind !== "splat") return value.at(keyOf(step, reader));
    return selected(splatted(value), "list", (entry) => ({
      key: undefined,
      value: followed(entry.value, step.each, reader),
    }));
  }, source);
}

function joined(parts: readonly Symbolic[]): Symbolic {
  const texts = parts.map(nameOf);
  if (!texts.includes(undefined)) return constant(normalize(texts.join("")));
  const isFilled = (): Formula => or(...parts.map((part) => converted(part, { type: "string" }).isFilled()));
  return new Symbolic({ ...NEVER_NULL, kind: "string", size: () => eitherAmount(isFilled(), max(anySize(), 1), 0) });
}

function operated(binary: Binary, left: Symbolic, right: Symbolic): Symbolic {
  const { operator } = binary;
  switch (operator) {
    case "&&":
      return ofFormula(and(left.isTrue(), right.isTrue()));
    case "||":
      return ofFormula(or(left.isTrue(), right.isTrue()));
    case "==":
    case "!=":
      if (isNullTest(binary)) [left, right].forEach(expectNull);
      return ofFormula(operator === "==" ? left.equals(right) : not(left.equals(right)));
    case "<":
      return ofFormula(below(left.number(), right.number()));
    case ">":
      return ofFormula(below(right.number(), left.number()));
    case "<=":
      return ofFormula(atMost(left.number(), right.number()));
    case ">=":
      return ofFormula(atMost(right.number(), left.number()));
    case "/":
      return ofAmount(anyFraction());
    default:
      return ofAmount(ARITHMETIC[operator](left.number(), right.number()));
  }
}

const ARITHMETIC = { "+": plus, "-": minus, "*": times, "%": remainder } as const;

/** The two results of a conditional are converted to one type. */
function unified(when: Formula, first: Symbolic, second: Symbolic): Symbolic {
  const kinds = [first.kind, second.kind];
  const convert = (value: Symbolic): Symbolic => {
    if (kinds.includes("set") && value.kind === "list") return distinct(value, "set");
    return kinds.includes("string") && value.kind && !isCollection(value.kind)
      ? converted(value, { type: "string" })
      : value;
  };
  return either(when, convert(first), convert(second));
}

function constructed({ items }: ObjectConstructor, reader: Reader): Symbolic {
  const names = items.map(({ key }) => nameOf(reader.valueOf(key)));
  if (names.includes(undefined)) {
    const elements = items.map(({ key, value }) => ({
      key: converted(reader.valueOf(key), { type: "string" }),
      value: reader.valueOf(value),
      exists: true,
    }));
    return new Symbolic({
      ...NEVER_NULL,
      kind: "map",
      size: () => sizeWithoutRepeats(items.length),
      elements: () => elements.toReversed(),
    });
  }
  const values = new Map(items.map(({ value }, index) => [names[index] as string, reader.valueOf(value)]));
  const constants = constantsOf([...values.values()]);
  if (!constants) return new Symbolic(record([...values.keys()], (name) => values.get(name) as Symbolic));
  return constant(object([...values.keys()].map((name, index) => [name, constants[index] ?? ""] as const)));
}

export const inLoop = ({ keyName, valueName }: For, { key, value }: Entry, reader: Reader): Reader =>
  reader.with({ ...(keyName && { [keyName]: key }), [valueName]: value });

function looped(loop: For, reader: Reader): Symbolic {
  const { collection, key, value, condition, grouped } = loop;
  const group = (): Symbolic => new Symbolic({ ...NEVER_NULL, kind: "list", size: () => max(anySize(), 1) });
  const result = selected(
    reader.valueOf(collection),
    key ? "map" : "list",
    (entry) => {
      const inner = inLoop(loop, entry, reader);
      return {
        key: key && converted(inner.valueOf(key), { type: "string" }),
        value: grouped ? group() : inner.valueOf(value),
      };
    },
    condition && ((entry) => inLoop(loop, entry, reader).valueOf(condition).isTrue()),
  );
  if (!grouped) return result;
  return new Symbolic({
    ...result.facets,
    size: () => sizeWithoutRepeats(result.size()),
    elements: (which) => result.entries(which).map((entry) => ({ ...entry, isSingle: false })),
  });
}
