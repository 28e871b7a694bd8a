import { cached, memoized } from "@tfsim/core/cached.js";
import type { Module, ModuleCall, Repeatable, Variable } from "@tfsim/core/config/module.js";
import { textOf } from "@tfsim/core/diagnostics.js";
import { parseReference } from "@tfsim/core/eval/references.js";
import type { Host, Reference } from "@tfsim/core/eval/scope.js";
import type { Expression, Step, Traversal } from "@tfsim/core/syntax/ast.js";
import { freeTraversals } from "@tfsim/core/syntax/walk.js";
import { NULL } from "@tfsim/core/values/value.js";
import { max } from "../logic/amount.js";
import { ifAffordable } from "../logic/budget.js";
import type { Formula } from "../logic/formula.js";
import { counted, selected } from "./collections.js";
import { evaluated } from "./expressions.js";
import { occurrencesOf } from "./occurrences.js";
import type { Occurrence, Reader } from "./reader.js";
import { resourceInstance } from "./resource.js";
import { anyEntryOf, anything, type Entry, either, NEVER_NULL, Symbolic } from "./symbolic.js";
import { ANY, converted } from "./typed.js";
import { constant, record } from "./values.js";

type Symbols = Readonly<Record<string, Symbolic>>;

/** The symbol of `for_each`, or of a `dynamic` block. */
export function iterator({ key, value }: Pick<Entry, "key" | "value">): Symbolic {
  const parts = record(["key", "value"], (name) => (name === "key" ? key : value));
  return new Symbolic({ ...parts, isDeclared: true }, `(${key.id} ${value.id})`);
}

const counter = (index: Symbolic): Symbolic =>
  new Symbolic({ ...record(["index"], () => index), isDeclared: true }, `(${index.id})`);

const spellingOf = cached((expression: Expression) => ({
  text: `${expression.kind} ${textOf(expression.range)}`,
  roots: [...new Set(freeTraversals(expression).map(({ root }) => root))],
}));

class Scope implements Reader {
  readonly host: Host;
  readonly #occurrences = new Map<Expression, readonly Occurrence[]>();

  constructor(
    private readonly instance: ModuleInstance,
    private readonly symbols: Symbols,
  ) {
    this.host = instance.host;
  }

  /** What is written twice has one value, so that the solver knows the two to agree even where it sees into neither. */
  valueOf(expression: Expression): Symbolic {
    if (expression.kind === "literal") return constant(expression.value);
    const { text, roots } = spellingOf(expression);
    const { values } = this.instance;
    const key = `${roots.map((root) => this.#symbol(root)?.id ?? "").join()} ${text}`;
    const value = values.get(key) ?? ifAffordable(() => evaluated(expression, this), anything);
    values.set(key, value);
    return value;
  }

  occurrencesIn(expression: Expression): readonly Occurrence[] {
    const found = this.#occurrences.get(expression) ?? occurrencesOf(expression, this);
    this.#occurrences.set(expression, found);
    return found;
  }

  resolve(traversal: Traversal): readonly [Symbolic, readonly Step[]] {
    const symbol = this.#symbol(traversal.root);
    if (symbol) return [symbol, traversal.steps];
    const { reference, steps } = parseReference(traversal);
    return reference ? [this.instance.named(reference), steps] : [anything(), []];
  }

  with(symbols: Symbols): Reader {
    return new Scope(this.instance, { ...this.symbols, ...symbols });
  }

  #symbol(name: string): Symbolic | undefined {
    return Object.hasOwn(this.symbols, name) ? this.symbols[name] : undefined;
  }
}

/** What the names in one instance of a module stand for. */
export class ModuleInstance {
  readonly values = new Map<string, Symbolic>();
  readonly reader: Reader;
  readonly #named = new Map<string, Symbolic>();
  readonly #children = new Map<string, ModuleInstance>();

  constructor(
    readonly module: Module,
    readonly host: Host,
    private readonly given: (variable: Variable) => Symbolic,
  ) {
    this.reader = new Scope(this, {});
  }

  named(reference: Reference): Symbolic {
    if (reference.kind === "self") return resourceInstance();
    const key = reference.kind === "resource" ? reference.id : `${reference.kind}.${reference.name}`;
    const value = this.#named.get(key) ?? this.#valueNamed(reference);
    this.#named.set(key, value);
    return value;
  }

  /** One instance of a block, which can stand for any: the symbols within it, and whether there is one. */
  anyInstanceOf(block: Repeatable): { readonly symbols: Symbols; readonly exists: Formula } {
    const { count, forEach, enabled } = block;
    if (!count && !forEach) return { symbols: {}, exists: enabled ? this.reader.valueOf(enabled).isTrue() : true };
    const { value, exists } = anyEntryOf(this.#repetitionOf(block));
    return { symbols: count ? { count: value } : { each: value }, exists };
  }

  childFor(call: ModuleCall, symbols: Symbols): ModuleInstance {
    const key = `${call.name} ${Object.values(symbols).map(({ id }) => id)}`;
    const caller = this.reader.with(symbols);
    const child =
      this.#children.get(key) ??
      new ModuleInstance(call.module, this.host, ({ name, constraint = ANY, nullable, default: fallback }) => {
        const argument = call.inputs.get(name);
        if (!argument) return fallback === undefined ? anything() : constant(fallback);
        const value = converted(caller.valueOf(argument.value), constraint);
        return nullable === false && fallback !== undefined ? either(value.isNull(), constant(fallback), value) : value;
      });
    this.#children.set(key, child);
    return child;
  }

  /** A block's instances, with `count` or `each` as the value of each. */
  readonly #repetitionOf = cached(({ count, forEach }: Repeatable): Symbolic => {
    const source = this.reader.valueOf((count ?? forEach) as Expression);
    if (count) return counted(max(source.number(), 0), counter);
    const { facets } = selected(source, "map", (entry) => ({ key: entry.key, value: iterator(entry) }));
    if (source.kind === "set")
      return new Symbolic({ ...facets, has: (key) => (key.kind === "string" ? source.contains(key) : undefined) });
    const at = (key: Symbolic): Symbolic => iterator({ key, value: source.at(key) });
    return new Symbolic({ ...facets, ...(source.kind === "map" && { has: (key) => source.has(key), at }) });
  });

  #instancesOf(block: Repeatable, instanceWith: (symbols: Symbols) => Symbolic): Symbolic {
    const { count, forEach, enabled } = block;
    if (enabled) return either(this.reader.valueOf(enabled).isTrue(), instanceWith({}), constant(NULL));
    if (!count && !forEach) return instanceWith({});
    const repetition = this.#repetitionOf(block);
    const known = new Map<string, Symbolic>();
    const instanceFor = (symbol: Symbolic): Symbolic => {
      const instance = known.get(symbol.id) ?? instanceWith(count ? { count: symbol } : { each: symbol });
      known.set(symbol.id, instance);
      return instance;
    };
    const { facets } = selected(repetition, count ? "list" : "map", ({ key, value }) => ({
      key,
      value: instanceFor(value),
    }));
    return new Symbolic({ ...facets, has: (key) => repetition.has(key), at: (key) => instanceFor(repetition.at(key)) });
  }

  #valueNamed(reference: Exclude<Reference, { kind: "self" }>): Symbolic {
    const { variables, locals, resources, calls } = this.module;
    if (reference.kind === "resource") {
      const resource = resources.get(reference.id);
      return resource
        ? this.#instancesOf(resource, (symbols) => resourceInstance(resource.body, this.reader.with(symbols)))
        : anything();
    }
    const { kind, name } = reference;
    const [variable, local, call] = [variables.get(name), locals.get(name), calls.get(name)];
    if (kind === "var" && variable) return this.given(variable);
    if (kind === "local" && local) return this.reader.valueOf(local.value);
    if (kind === "module" && call) return this.#instancesOf(call, (symbols) => this.childFor(call, symbols).#outputs());
    return kind === "path" || kind === "terraform" ? new Symbolic({ ...NEVER_NULL }) : anything();
  }

  #outputs(): Symbolic {
    const { outputs, standIn } = this.module;
    if (standIn) return resourceInstance();
    const outputValue = memoized((name): Symbolic => {
      const output = outputs.get(name);
      return output ? converted(this.reader.valueOf(output.value), output.constraint ?? ANY) : anything();
    });
    return new Symbolic({ ...record([...outputs.keys()], outputValue), isDeclared: true });
  }
}
