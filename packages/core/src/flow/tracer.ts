import type { Binary, Expression, For, ObjectConstructor, Step, Traversal } from "../syntax/ast.js";
import { childrenOf } from "../syntax/walk.js";
import { isNull } from "../values/inspect.js";
import { toPlain } from "../values/json.js";
import type { Value } from "../values/value.js";
import { called, fileRead, isNewEachTime, providerCalled, readsFiles } from "./calls.js";
import { attributeOf, elementOf, indexed, splatted } from "./parts.js";
import { answersIn, keysOf, seek, seekFlags } from "./seek.js";
import { Container, collectionOf, computedFrom, JoinedTrace, NOTHING, oneOf, originsOf, Trace } from "./trace.js";
import { compare, hint } from "./uses.js";

/** The symbols in reach: those of `for` loops and `dynamic` blocks, `each`, `count` and `self`. */
export type Symbols = ReadonlyMap<string, Trace>;

export const NO_SYMBOLS: Symbols = new Map();

/** The trace of a reference, and the steps of the traversal that are left after it. */
export type Resolve = (traversal: Traversal) => readonly [Trace, readonly Step[]];

/** Follows inputs and resources through expressions, noting on the way how they are used. */
export class Tracer {
  /** Every expression that was traced, and every one within those. */
  readonly traces = new Map<Expression, Trace>();
  /** The value that each step of those is taken from. */
  readonly wholes = new Map<Step, Trace>();

  constructor(private readonly resolve: Resolve) {}

  trace(expression: Expression, symbols = NO_SYMBOLS): Trace {
    const trace = this.#follow(expression, symbols);
    this.traces.set(expression, trace);
    return trace;
  }

  #follow(expression: Expression, symbols: Symbols): Trace {
    switch (expression.kind) {
      case "literal":
        return constant(expression.value);
      case "traversal": {
        const symbol = symbols.get(expression.root);
        const [start, steps] = symbol ? [symbol, expression.steps] : this.resolve(expression);
        return this.#steps(start, steps, symbols);
      }
      case "access":
        return this.#steps(this.trace(expression.source, symbols), expression.steps, symbols);
      case "for":
        return this.#loop(expression, symbols);
      case "object":
        return this.#object(expression, symbols);
    }
    const parts = childrenOf(expression).map((child) => this.trace(child, symbols));
    const [first = NOTHING, second = NOTHING] = parts;
    switch (expression.kind) {
      case "group":
        return first;
      case "call":
        if (expression.expand) parts.push(elementOf(parts.pop() ?? NOTHING));
        if (readsFiles(expression.name)) return fileRead(expression, parts);
        return expression.name.startsWith("provider::")
          ? providerCalled(expression, parts)
          : isNewEachTime(expression)
            ? new Trace(new Set([...originsOf(parts), expression]))
            : called(expression.name, parts);
      case "conditional":
        hint(first, "bool");
        return oneOf(parts.slice(1), [first]);
      case "tuple": {
        const items = oneOf(parts);
        return collectionOf(items, [], items.constants);
      }
      case "template":
        for (const part of parts) hint(part, "string");
        return new JoinedTrace(parts);
      case "unary":
        hint(first, expression.operator === "!" ? "bool" : "number");
        break;
      case "binary":
        operand(expression, first, second);
        operand(expression, second, first);
    }
    return computedFrom(parts);
  }

  #steps(start: Trace, steps: readonly Step[], symbols: Symbols): Trace {
    return steps.reduce((trace, step) => {
      this.wholes.set(step, trace);
      if (step.kind === "attribute") return attributeOf(trace, step.name);
      if (step.kind === "splat") return collectionOf(this.#steps(splatted(trace), step.each, symbols));
      return indexed(trace, step.kind === "key" ? constant(step.key) : this.trace(step.key, symbols));
    }, start);
  }

  #loop(loop: For, symbols: Symbols): Trace {
    const collection = this.trace(loop.collection, symbols);
    const inner = new Map(symbols).set(loop.valueName, elementOf(collection));
    if (loop.keyName) inner.set(loop.keyName, computedFrom([collection]));
    const value = this.trace(loop.value, inner);
    const key = loop.key ? this.trace(loop.key, inner) : NOTHING;
    const condition = loop.condition ? this.trace(loop.condition, inner) : NOTHING;
    hint(key, "string");
    hint(condition, "bool");
    if (loop.condition) seekFlags(loop.condition, true, this.traces);
    const keepsKeys = loop.key?.kind === "traversal" && loop.key.root === loop.keyName;
    const keys = keepsKeys ? keysOf(collection) : answersIn(key);
    return collectionOf(loop.grouped ? collectionOf(value) : value, [collection, key, condition], undefined, keys);
  }

  #object({ items }: ObjectConstructor, symbols: Symbols): Trace {
    const pairs = items.map(({ key, value }) => [this.trace(key, symbols), this.trace(value, symbols)] as const);
    const fields = new Map<string, Trace>();
    const others: Trace[] = [];
    for (const [key, value] of pairs) {
      hint(key, "string");
      if (key.origins.size === 0 && key.constants.length === 1) fields.set(String(key.constants[0]), value);
      else others.push(value);
    }
    const keys = pairs.flatMap(([key]) => key.constants);
    return new Trace(originsOf(pairs.flat()), [new Container(fields, oneOf(others))], keys, true);
  }
}

export function constant(value: Value): Trace {
  const plain = toPlain(value);
  const isScalar = typeof plain === "string" || typeof plain === "number" || typeof plain === "boolean";
  if (isScalar) return new Trace(NOTHING.origins, [], [plain], true);
  return plain === null ? oneOf([]) : NOTHING;
}

const COMPARISONS = new Set(["==", "!=", "<", "<=", ">", ">="]);

const isNullLiteral = (side: Expression): boolean => side.kind === "literal" && isNull(side.value);

/** A loop that drops the nulls among many values says nothing of any one of them. */
const isLoopSymbol = (side: Expression): boolean => side.kind === "traversal" && side.steps.length === 0;

export const isNullTest = ({ left, right }: Binary): boolean =>
  [left, right].some(isNullLiteral) && ![left, right].some(isLoopSymbol);

function operand(binary: Binary, own: Trace, other: Trace): void {
  const { operator } = binary;
  if (isNullTest(binary)) for (const usage of own.usages) usage.isTestedForNull = true;
  if (operator === "==") seek(own, other);
  if (COMPARISONS.has(operator)) compare(own, other.constants);
  if (operator !== "==" && operator !== "!=") hint(own, operator === "&&" || operator === "||" ? "bool" : "number");
}
