import { isContext, type ModuleCall, type Repeatable, type Resource, type Variable } from "../config/module.js";
import { parseReference } from "../eval/references.js";
import type { Reference } from "../eval/scope.js";
import type { Expression } from "../syntax/ast.js";
import { Mapping } from "../values/value.js";
import type { Definition, Definitions } from "./definitions.js";
import { demand } from "./demand.js";
import { elementOf } from "./parts.js";
import type { Declaration, Site, Sites } from "./site.js";
import { collectionOf, computedFrom, NOTHING, objectOf, oneOf, Trace } from "./trace.js";
import { constant, NO_SYMBOLS, type Resolve, type Symbols, Tracer } from "./tracer.js";
import { type Constant, type Usage, WORKSPACE } from "./usage.js";
import { hint } from "./uses.js";

/** What the sites of one configuration share. */
export interface SharedBySites {
  readonly sites: Sites;
  readonly definitions: Definitions;
  usageOf(owner: string | Declaration): Usage;
  namespaceAt(site: Site): Namespace;
}

type Repetition = Partial<Pick<Repeatable, "count" | "forEach" | "enabled">>;

/** The symbol of `for_each`, or of a `dynamic` block. */
export const iteratorOver = (collection: Trace, keys: readonly Constant[] = []): Trace =>
  objectOf(new Map([["key", new Trace(collection.origins, [], keys)]]).set("value", elementOf(collection)), oneOf([]));

const isRepeated = ({ count, forEach }: Repeatable): boolean => Boolean(count ?? forEach);

/** What the names at one site stand for. */
export class Namespace {
  readonly #defined = new Map<object, Definition>();

  readonly resolve: Resolve = (traversal) => {
    const { reference, steps } = parseReference(traversal);
    return reference ? [this.#named(reference), steps] : [NOTHING, []];
  };

  readonly tracer = new Tracer(this.resolve);

  constructor(
    readonly site: Site,
    private readonly surroundings: SharedBySites,
  ) {}

  /** For an expression that others name, and that has no symbols in reach. */
  valueOf(expression: Expression | undefined): Trace {
    return expression ? this.#once(expression, () => this.tracer.trace(expression)) : NOTHING;
  }

  repetition({ count, forEach, enabled }: Repetition): Trace {
    return this.valueOf(count ?? forEach ?? enabled);
  }

  /** The symbols within a block that may be repeated. */
  symbolsIn(block: Repetition): Symbols {
    const repetition = this.repetition(block);
    hint(repetition, block.count ? "number" : block.forEach ? "map" : "bool");
    if (block.count) return new Map([["count", computedFrom([repetition])]]);
    return block.forEach ? new Map([["each", iteratorOver(repetition, repetition.constants)]]) : NO_SYMBOLS;
  }

  variable(variable: Variable): Trace {
    return this.#once(variable, () => {
      const { name, default: fallback, constraint } = variable;
      const keys = fallback instanceof Mapping ? fallback.keys : [];
      const { caller } = this.site;
      if (!caller) return new Trace(new Set([name]), [this.surroundings.usageOf(name)], keys, true);
      const input = caller.call.inputs.get(name);
      if (!input)
        return fallback === undefined || keys.length > 0 ? new Trace(NOTHING.origins, [], keys) : constant(fallback);
      const parent = this.surroundings.namespaceAt(caller.site);
      const trace = parent.tracer.trace(input.value, parent.symbolsIn(caller.call));
      demand(trace, constraint?.type ?? "dynamic");
      return trace.loosely;
    });
  }

  declarationOf({ id }: Resource): Declaration {
    return this.surroundings.sites.declarations.get(this.site.prefix + id) as Declaration;
  }

  instanceOf(resource: Resource): Trace {
    return this.#once(resource, () => {
      const declaration = this.declarationOf(resource);
      return new Trace(new Set([{ declaration, attribute: undefined }]), [this.surroundings.usageOf(declaration)]);
    });
  }

  #once(key: object, compute: () => Trace): Trace {
    const definition = this.#defined.get(key) ?? { compute };
    this.#defined.set(key, definition);
    return this.surroundings.definitions.traceOf(definition);
  }

  #named(reference: Reference): Trace {
    const { variables, locals, outputs, resources, calls } = this.site.module;
    switch (reference.kind) {
      case "var": {
        const variable = variables.get(reference.name);
        return variable ? this.variable(variable) : NOTHING;
      }
      case "local":
      case "output":
        return this.valueOf((reference.kind === "local" ? locals : outputs).get(reference.name)?.value);
      case "resource": {
        const resource = resources.get(reference.id);
        if (!resource) return NOTHING;
        return isRepeated(resource) ? collectionOf(this.instanceOf(resource)) : this.instanceOf(resource);
      }
      case "module": {
        const call = calls.get(reference.name);
        return call ? this.#outputsOf(call, reference.output) : NOTHING;
      }
      case "terraform":
        return reference.name === "workspace"
          ? new Trace(new Set([WORKSPACE]), [this.surroundings.usageOf(WORKSPACE)])
          : NOTHING;
      default:
        return NOTHING;
    }
  }

  /** A stand-in's outputs. One that is named like an argument comes from that, or else from a context. */
  #guessed(only: string | undefined): Trace | undefined {
    const { guessed: declaration, module } = this.site;
    if (!declaration) return undefined;
    const isEchoed = only !== undefined && module.variables.has(only);
    const given = [...module.variables.values()].filter(
      ({ name }) => !isEchoed || name === only || isContext(name) || isContext(only),
    );
    const own = new Trace(new Set([{ declaration, attribute: undefined }]), [this.surroundings.usageOf(declaration)]);
    return oneOf(
      [own],
      given.map((variable) => this.variable(variable)),
    );
  }

  /** A reference that names one output depends on no other. */
  #outputsOf(call: ModuleCall, only: string | undefined): Trace {
    const { sites } = this.surroundings;
    const child = this.surroundings.namespaceAt(sites.all.get(`${this.site.prefix}module.${call.name}.`) as Site);
    const outputs = [...call.module.outputs.values()].filter(({ name }) => (only ?? name) === name);
    const instance =
      child.#guessed(only) ?? objectOf(new Map(outputs.map(({ name, value }) => [name, child.valueOf(value)])));
    return oneOf([isRepeated(call) ? collectionOf(instance) : instance], [this.repetition(call)]);
  }
}
