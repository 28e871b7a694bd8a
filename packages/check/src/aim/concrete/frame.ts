import { memoized } from "@tfsim/core/cached.js";
import type { Repeatable } from "@tfsim/core/config/module.js";
import type { Diagnostic } from "@tfsim/core/diagnostics.js";
import { evaluate } from "@tfsim/core/eval/evaluate.js";
import type { Host, Reference, Scope } from "@tfsim/core/eval/scope.js";
import type { Site } from "@tfsim/core/flow/site.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { applyConstraint } from "@tfsim/core/values/constraint.js";
import { ConversionError } from "@tfsim/core/values/convert.js";
import { isNull, isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { fromPlain, type Json, toPlain } from "@tfsim/core/values/json.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { Mapping, Sequence, UNKNOWN, type Value } from "@tfsim/core/values/value.js";
import type { Inputs } from "../../inputs/data.js";

/** The key or the value of one element of a collection. */
export interface Element {
  readonly collection: Expression;
  readonly frame: Frame;
  readonly at: string | number;
  readonly isKey: boolean;
  readonly value: Value;
}

interface Instance {
  readonly site: Site;
  readonly inputs: Inputs;
  readonly host: Host;
  readonly caller?: Frame;
}

/** One instance of a module under given inputs, as far as variables and locals decide it. All else is unknown. */
export class Frame implements Scope {
  readonly host: Host;
  readonly bindings: ReadonlyMap<string, Value>;
  readonly variable = memoized((name) => this.#variable(name));
  readonly #locals = new Map<string, Value>();

  /** `elements` holds the symbols of loops, and `each.key` and `each.value`. */
  constructor(
    readonly instance: Instance,
    readonly elements: ReadonlyMap<string, Element> = new Map(),
    private readonly outer?: Frame,
  ) {
    this.host = instance.host;
    this.bindings = new Map([...elements].map(([name, { value }]) => [name, value]));
  }

  /** The same instance, outside of any block or loop. */
  get top(): Frame {
    return this.outer?.top ?? this;
  }

  resolve(reference: Reference): Value {
    if (reference.kind === "var") return this.top.variable(reference.name);
    if (reference.kind === "local") return this.top.#local(reference.name);
    return (reference.kind === "each" ? this.bindings.get(`each.${reference.name}`) : undefined) ?? UNKNOWN;
  }

  /** Nothing if it fails. */
  valueOf(expression: Expression): Value | undefined {
    const diagnostics: Diagnostic[] = [];
    const value = evaluate(expression, this, diagnostics);
    return diagnostics.length > 0 ? undefined : unmark(value);
  }

  /** Nothing if it fails or is not known. */
  plain(expression: Expression | undefined): Json | undefined {
    const value = expression && this.valueOf(expression);
    return value !== undefined && isWhollyKnown(value) ? toPlain(value) : undefined;
  }

  /** A frame for each element. Nothing if they are not known. */
  within(collection: Expression, keyName: string | undefined, valueName: string): Frame[] | undefined {
    const whole = this.valueOf(collection);
    if (!(whole instanceof Mapping || whole instanceof Sequence)) return undefined;
    const entries: [string | number, Value][] = whole instanceof Mapping ? whole.entries() : [...whole.items.entries()];
    return entries.map(([at, value]) => {
      const element: Element = { collection, frame: this, at, isKey: false, value };
      const elements = new Map(this.elements).set(valueName, element);
      const key = whole.kind === "set" ? element : { ...element, isKey: true, value: fromPlain(at) };
      return new Frame(this.instance, keyName ? elements.set(keyName, key) : elements, this);
    });
  }

  /** Those that are known to exist. The instances of a `count` share one frame. */
  instancesOf({ count, forEach, enabled }: Repeatable): Frame[] {
    if (forEach) return this.within(forEach, "each.key", "each.value") ?? [];
    const switched = count ?? enabled;
    return !switched || this.plain(switched) ? [this] : [];
  }

  #local(name: string): Value {
    if (!this.#locals.has(name)) {
      // Stands in while the value is being worked out, so that a cycle ends.
      this.#locals.set(name, UNKNOWN);
      const local = this.instance.site.module.locals.get(name);
      this.#locals.set(name, (local && this.valueOf(local.value)) ?? UNKNOWN);
    }
    return this.#locals.get(name) as Value;
  }

  #variable(name: string): Value {
    const { site, inputs, caller } = this.instance;
    const variable = site.module.variables.get(name);
    const argument = site.caller?.call.inputs.get(name)?.value;
    let given = argument && (caller?.valueOf(argument) ?? UNKNOWN);
    if (!caller && Object.hasOwn(inputs, name)) given = fromPlain(inputs[name]);
    if (given === undefined || (isNull(given) && variable?.nullable === false)) return variable?.default ?? UNKNOWN;
    const value = variable?.constraint ? applyConstraint(given, variable.constraint) : given;
    return value instanceof ConversionError ? UNKNOWN : value;
  }
}
