import type { Call, Expression, For, Step, Traversal } from "../syntax/ast.js";
import { childrenOf } from "../syntax/walk.js";
import { toPlain } from "../values/json.js";
import { computedFrom, elementOf, NOTHING, oneOf, originsOf, type Trace } from "./trace.js";

/** The symbols in reach: those of `for` loops and `dynamic` blocks, `each`, `count` and `self`. */
export type Symbols = ReadonlyMap<string, Trace | Iteration>;

export interface Iteration {
  readonly collection: Trace;
}

export interface Surroundings {
  /** The trace of a reference, and the steps of the traversal that are left after it. */
  resolve(traversal: Traversal): readonly [Trace, readonly Step[]];
  visited(expression: Expression, trace: Trace): void;
}

const COMPARISONS = new Set(["==", "!=", "<", "<=", ">", ">="]);
const GIVES_AN_ARGUMENT = new Set(
  "try coalesce coalescelist merge concat compact distinct sort reverse toset tolist tomap tostring tonumber tobool lower upper trimspace sensitive nonsensitive".split(
    " ",
  ),
);

function compare(subject: Trace | undefined, other: Trace | undefined): void {
  for (const usage of subject?.is ?? []) for (const constant of other?.constants ?? []) usage.literals.add(constant);
}

export function usedAs(trace: Trace, name: string): void {
  for (const usage of trace.is) usage.names.add(name);
  for (const usage of trace.holds) usage.names.add(name);
}

function attributeOf(trace: Trace, attribute: string): Trace {
  const reads = trace.instances.map((declaration) => ({ declaration, attribute }));
  const origins = reads.length === 0 ? trace.origins : new Set([...trace.origins, ...reads]);
  return { ...NOTHING, origins, is: [...trace.is.map((usage) => usage.field(attribute)), ...trace.holds] };
}

function indexed(collection: Trace, key: Trace): Trace {
  const [name] = key.constants;
  const literal = typeof name === "string" && key.origins.size === 0;
  if (literal && collection.instances.length === 0) return attributeOf(collection, name);
  compare(key, collection);
  return oneOf([elementOf(collection)], [key]);
}

/** Follows inputs and resources through the expressions of one site, noting on the way how inputs are used. */
export class Tracer {
  constructor(private readonly surroundings: Surroundings) {}

  trace(expression: Expression, symbols: Symbols): Trace {
    const trace = this.#follow(expression, symbols);
    this.surroundings.visited(expression, trace);
    return trace;
  }

  #follow(expression: Expression, symbols: Symbols): Trace {
    if (expression.kind === "traversal") return this.#steps(...this.#root(expression, symbols), symbols);
    if (expression.kind === "access") {
      return this.#steps(this.trace(expression.source, symbols), expression.steps, symbols);
    }
    if (expression.kind === "for") return this.#loop(expression, symbols);
    const parts = childrenOf(expression).map((child) => this.trace(child, symbols));
    const [first = NOTHING, second] = parts;
    switch (expression.kind) {
      case "literal":
        return constant(toPlain(expression.value));
      case "group":
        return first;
      case "call":
        return called(expression, parts);
      case "conditional":
        usedAs(first, "tobool");
        return oneOf(parts.slice(1), [first]);
      case "tuple": {
        const items = oneOf(parts);
        return { ...NOTHING, origins: items.origins, holds: items.is, constants: items.constants };
      }
      case "object":
        return { ...computedFrom(parts), constants: parts.flatMap((key, i) => (i % 2 === 0 ? key.constants : [])) };
      case "binary":
        if (COMPARISONS.has(expression.operator)) {
          compare(first, second);
          compare(second, first);
        } else for (const part of parts) usedAs(part, /[&|]/.test(expression.operator) ? "tobool" : "tonumber");
    }
    return computedFrom(parts);
  }

  #root(traversal: Traversal, symbols: Symbols): readonly [Trace, readonly Step[]] {
    const symbol = symbols.get(traversal.root);
    if (!symbol) return this.surroundings.resolve(traversal);
    if (!("collection" in symbol)) return [symbol, traversal.steps];
    const [first, ...rest] = traversal.steps;
    const isValue = first?.kind === "attribute" && first.name === "value";
    return [isValue ? elementOf(symbol.collection) : computedFrom([symbol.collection]), rest];
  }

  #steps(start: Trace, steps: readonly Step[], symbols: Symbols): Trace {
    return steps.reduce((trace, step) => {
      if (step.kind === "attribute") return attributeOf(trace, step.name);
      if (step.kind === "key") return indexed(trace, constant(toPlain(step.key)));
      if (step.kind === "index") return indexed(trace, this.trace(step.key, symbols));
      const each = this.#steps(elementOf(trace), step.each, symbols);
      return { ...NOTHING, origins: each.origins, holds: each.is };
    }, start);
  }

  #loop(loop: For, symbols: Symbols): Trace {
    const collection = this.trace(loop.collection, symbols);
    const inner = new Map(symbols).set(loop.valueName, elementOf(collection));
    if (loop.keyName) inner.set(loop.keyName, computedFrom([collection]));
    const value = this.trace(loop.value, inner);
    const others = [loop.key, loop.condition].map((part) => (part ? this.trace(part, inner) : NOTHING));
    return { ...NOTHING, origins: originsOf([collection, value, ...others]), holds: value.is };
  }
}

function constant(value: unknown): Trace {
  const isScalar = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  return isScalar ? { ...NOTHING, constants: [value] } : NOTHING;
}

function called({ name }: Call, args: readonly Trace[]): Trace {
  const [first = NOTHING, second = NOTHING] = args;
  usedAs(first, name);
  if (GIVES_AN_ARGUMENT.has(name)) return oneOf(args);
  const texts = (trace: Trace): string[] => trace.constants.filter((text) => typeof text === "string");
  switch (name) {
    case "lookup":
      return oneOf([indexed(first, second), ...args.slice(2)]);
    case "element":
    case "one":
      return oneOf([elementOf(first)], args);
    case "keys":
      return { ...computedFrom(args), constants: first.constants };
    case "values":
      return { ...computedFrom(args), holds: elementOf(first).is, instances: first.instances };
    case "contains":
      compare(second, first);
      if (second.constants.length > 0) compare(elementOf(first), second);
      break;
    case "startswith":
    case "endswith": {
      const whole = (part: string): string => (name === "startswith" ? `${part}alpha` : `alpha${part}`);
      compare(first, { ...NOTHING, constants: texts(second).map(whole) });
      break;
    }
    case "regex":
    case "regexall":
      for (const usage of second.is) for (const pattern of texts(first)) usage.patterns.add(pattern);
  }
  return computedFrom(args);
}
