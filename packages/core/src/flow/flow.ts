import type { Condition, Module, Repeatable } from "../config/module.js";
import type { SourceRange } from "../diagnostics.js";
import { parseReference } from "../eval/references.js";
import type { Body, Expression, Step, Traversal } from "../syntax/ast.js";
import { readAttributes } from "../syntax/body.js";
import { asKeyword } from "../syntax/static.js";
import { Mapping } from "../values/value.js";
import { type Declaration, type Site, Sites } from "./site.js";
import { computedFrom, NOTHING, oneOf, readsIn, type Trace, Usage } from "./trace.js";
import { type Symbols, Tracer, usedAs } from "./tracer.js";

export interface Traced {
  readonly expression: Expression;
  readonly trace: Trace;
}

/** An argument of a resource, at any depth of blocks. */
export interface Argument {
  readonly declaration: Declaration;
  readonly name: string;
  readonly trace: Trace;
}

const NO_SYMBOLS: Symbols = new Map();

/** How inputs and resources flow through a whole configuration, read from its text alone. */
export class Flow {
  readonly sites: Sites;
  /** By root variable. */
  readonly usages = new Map<string, Usage>();
  readonly arguments: Argument[] = [];
  readonly #traces = new Map<Site, Map<Expression, Trace>>();
  readonly #tracers = new Map<Site, Tracer>();
  readonly #enclosing = new Map<string, Traced[]>();

  constructor(module: Module) {
    this.sites = new Sites(module);
    for (const name of module.variables.keys()) this.usages.set(name, new Usage());
    for (const site of this.sites.all.values()) this.#visitSite(site);
  }

  /** Every expression of a site, and every one within those. */
  tracesAt(site: Site): Map<Expression, Trace> {
    const traces = this.#traces.get(site) ?? new Map<Expression, Trace>();
    this.#traces.set(site, traces);
    return traces;
  }

  /** The expressions around a range, the smallest first. */
  enclosing(site: Site, { file, start, end }: SourceRange): readonly Traced[] {
    const key = `${site.prefix} ${file.name} ${start} ${end}`;
    const size = ({ expression: { range } }: Traced): number => range.end - range.start;
    const found =
      this.#enclosing.get(key) ??
      [...this.tracesAt(site)]
        .filter(([{ range }]) => range.file.name === file.name && range.start <= start && end <= range.end)
        .map(([expression, trace]) => ({ expression, trace }))
        .sort((a, b) => size(a) - size(b));
    this.#enclosing.set(key, found);
    return found;
  }

  /** The attributes of a block that expressions read by name. */
  attributesRead(declaration: Declaration): string[] {
    const traces = [...this.tracesAt(declaration.site).values()];
    const reads = traces.flatMap(({ origins }) => readsIn(origins)).filter((read) => read.declaration === declaration);
    return [...new Set(reads.flatMap(({ attribute }) => attribute ?? []))].sort();
  }

  /** Whether the block sets an argument of this name. */
  writes(declaration: Declaration | undefined, name: string): boolean {
    return this.arguments.some((argument) => argument.declaration === declaration && argument.name === name);
  }

  /** What decides how many instances a block has within its module. */
  repetition(site: Site, { count, forEach, enabled }: Repeatable): Trace {
    const expression = count ?? forEach ?? enabled;
    return expression ? this.#trace(site, expression) : NOTHING;
  }

  #trace(site: Site, expression: Expression, symbols: Symbols = NO_SYMBOLS): Trace {
    const traces = this.tracesAt(site);
    const known = traces.get(expression);
    if (known) return known;
    // Stands in while the expression is being traced, so that a cycle ends.
    traces.set(expression, NOTHING);
    const tracer =
      this.#tracers.get(site) ??
      new Tracer({
        resolve: (traversal) => this.#resolve(site, traversal),
        visited: (part, trace) => void traces.set(part, trace),
      });
    this.#tracers.set(site, tracer);
    return tracer.trace(expression, symbols);
  }

  #symbols(site: Site, block: Repeatable): Symbols {
    const iteration = { collection: this.repetition(site, block) };
    return new Map([["each", iteration] as const, ["count", iteration] as const]);
  }

  #resolve(site: Site, traversal: Traversal): readonly [Trace, readonly Step[]] {
    const { reference, steps: rest } = parseReference(traversal);
    if (!reference) return [NOTHING, []];
    switch (reference.kind) {
      case "var":
        return [this.#variable(site, reference.name), rest];
      case "local": {
        const local = site.module.locals.get(reference.name);
        return [local ? this.#trace(site, local.value) : NOTHING, rest];
      }
      case "resource": {
        const declaration = this.sites.declarations.get(site.prefix + reference.id);
        return [declaration ? instancesOf(declaration) : NOTHING, rest];
      }
      case "module": {
        const child = this.sites.all.get(`${site.prefix}module.${reference.name}.`);
        if (!child?.caller) return [NOTHING, []];
        const outputs = [...child.module.outputs.values()].filter(({ name }) => (reference.output ?? name) === name);
        const values = outputs.map(({ value }) => this.#trace(child, value));
        return [computedFrom([...values, this.repetition(site, child.caller.call)]), []];
      }
      default:
        return [NOTHING, []];
    }
  }

  #variable(site: Site, name: string): Trace {
    const fallback = site.module.variables.get(name)?.default;
    const table = { ...NOTHING, constants: fallback instanceof Mapping ? fallback.keys : [] };
    if (!site.caller) {
      const usage = this.usages.get(name);
      return usage ? { ...table, origins: new Set([name]), is: [usage] } : NOTHING;
    }
    const { site: parent, call } = site.caller;
    const input = call.inputs.get(name);
    return input ? oneOf([this.#trace(parent, input.value, this.#symbols(parent, call))]) : table;
  }

  #visitSite(site: Site): void {
    const { variables, locals, outputs, providers } = site.module;
    const check = (conditions: readonly Condition[], symbols?: Symbols): void => {
      for (const { condition } of conditions) this.#trace(site, condition, symbols);
    };
    for (const { name, validations } of variables.values()) {
      usedAs(this.#variable(site, name), name);
      check(validations);
    }
    for (const { value } of [...locals.values(), ...outputs.values()]) this.#trace(site, value);
    for (const { body } of providers.values()) this.#visitBody(site, body, NO_SYMBOLS);
    for (const resource of site.module.resources.values()) {
      const declaration = this.sites.declarations.get(site.prefix + resource.id) as Declaration;
      const symbols = new Map(this.#symbols(site, resource)).set("self", instancesOf(declaration));
      if (resource.count) usedAs(this.repetition(site, resource), "tonumber");
      this.#visitBody(site, resource.body, symbols, declaration);
      check([...resource.preconditions, ...resource.postconditions], symbols);
      for (const provisioner of resource.provisioners) {
        for (const { value } of provisioner.arguments.values()) this.#trace(site, value, symbols);
      }
    }
  }

  #visitBody(site: Site, body: Body, symbols: Symbols, declaration?: Declaration): void {
    if (body.kind === "merged") {
      for (const part of [body.base, body.override]) this.#visitBody(site, part, symbols, declaration);
      return;
    }
    for (const { name, value } of readAttributes(body, []).values()) {
      const trace = this.#trace(site, value, symbols);
      usedAs(trace, name);
      if (declaration) this.arguments.push({ declaration, name, trace });
    }
    for (const block of body.kind === "native" ? body.blocks : []) {
      const settings = block.type === "dynamic" ? readAttributes(block.body, []) : undefined;
      const [forEach, iterator] = [settings?.get("for_each"), settings?.get("iterator")];
      const name = (iterator && asKeyword(iterator.value)) ?? block.labels[0] ?? "";
      const inner = forEach && new Map(symbols).set(name, { collection: this.#trace(site, forEach.value, symbols) });
      this.#visitBody(site, block.body, inner ?? symbols, declaration);
    }
  }
}

function instancesOf(declaration: Declaration): Trace {
  return { ...NOTHING, origins: new Set([{ declaration, attribute: undefined }]), instances: [declaration] };
}
