import { cached, memoized } from "../cached.js";
import type { Condition, Module, Repeatable, Resource } from "../config/module.js";
import { sourceOf } from "../config/provider-names.js";
import type { SourceRange } from "../diagnostics.js";
import type { Expression, Step } from "../syntax/ast.js";
import { traceBody } from "./bodies.js";
import { Definitions } from "./definitions.js";
import { Namespace } from "./namespace.js";
import { attributeOf, elementOf, wholeOf } from "./parts.js";
import { type Declaration, type Site, Sites } from "./site.js";
import { NOTHING, type Trace } from "./trace.js";
import { NO_SYMBOLS, type Symbols, Tracer } from "./tracer.js";
import { Usage, WORKSPACE } from "./usage.js";
import { hint, usedAs } from "./uses.js";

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

/** The one analysis of a root module, made when it is first asked for. */
export const flowOf: (module: Module) => Flow = cached((module) => new Flow(module));

/** Where the values of a whole configuration come from and go, read from its text alone. */
export class Flow {
  readonly sites: Sites;
  /** By root variable, and for the workspace. */
  readonly usages = new Map<string, Usage>();
  readonly arguments: Argument[] = [];
  /** What `provider` blocks write, by the provider's source. */
  readonly settingsOf: (source: string) => Usage = memoized(() => new Usage());
  /** What is written to a block's instances, and read from them. */
  readonly usageOf: (declaration: Declaration) => Usage = cached((declaration) => new Usage(declaration));
  readonly #namespaceAt: (site: Site) => Namespace;
  /** Flat, since it is searched through for every failure. */
  readonly #tracedAt = cached((site: Site) =>
    Array.from(this.tracesAt(site), ([expression, trace]) => ({
      start: expression.range.start,
      end: expression.range.end,
      expression,
      trace,
    })),
  );
  readonly #enclosing = new Map<string, Traced[]>();

  /** `flowOf` shares one. Make another only to `observe` with it. */
  constructor(module: Module) {
    this.sites = new Sites(module);
    for (const name of [...module.variables.keys(), WORKSPACE]) this.usages.set(name, new Usage(name));
    const definitions = new Definitions();
    const usageOf = (owner: string | Declaration): Usage =>
      typeof owner === "string" ? (this.usages.get(owner) as Usage) : this.usageOf(owner);
    this.#namespaceAt = cached(
      (site) => new Namespace(site, { sites: this.sites, definitions, usageOf, namespaceAt: this.#namespaceAt }),
    );
    for (const site of this.sites.all.values()) this.#visitSite(this.#namespaceAt(site));
  }

  /** Every expression of a site, and every one within those, but for error messages. */
  tracesAt(site: Site): ReadonlyMap<Expression, Trace> {
    return this.#namespaceAt(site).tracer.traces;
  }

  /** The value that each step of a site's expressions is taken from, but for the steps that make up a reference. */
  wholesAt(site: Site): ReadonlyMap<Step, Trace> {
    return this.#namespaceAt(site).tracer.wholes;
  }

  /** The expressions around a range, the smallest first. */
  enclosing(site: Site, range: SourceRange): readonly Traced[] {
    const { file, start, end } = range;
    const key = `${site.prefix} ${file.name} ${start} ${end}`;
    const size = ({ expression: { range } }: Traced): number => range.end - range.start;
    const found =
      this.#enclosing.get(key) ??
      this.#tracedAt(site)
        .filter((it) => it.start <= start && end <= it.end && it.expression.range.file.name === file.name)
        .sort((a, b) => size(a) - size(b));
    this.#enclosing.set(key, found);
    // An argument of a call fails under the address of the variable that it sets, and is written in the caller.
    return found.length === 0 && site.caller ? this.enclosing(site.caller.site, range) : found;
  }

  /** Of the smallest expression around a range, or of just that part of a traversal if the range is how it begins. */
  traceOf(site: Site, range: SourceRange): Trace {
    const [smallest] = this.enclosing(site, range);
    if (!smallest) return NOTHING;
    const { expression, trace } = smallest;
    const hasSteps = expression.kind === "traversal" || expression.kind === "access";
    const beyond =
      hasSteps && expression.range.start === range.start
        ? expression.steps.filter((step) => step.range.start >= range.end)
        : [];
    return beyond.reduce(wholeOf, trace);
  }

  /** The attributes of a block that expressions read by name. */
  attributesRead(declaration: Declaration): string[] {
    return [...this.usageOf(declaration).fields].flatMap(([name, { isRead }]) => (isRead ? name : [])).sort();
  }

  /** Whether the block sets an argument of this name. */
  writes(declaration: Declaration | undefined, name: string): boolean {
    return this.arguments.some((argument) => argument.declaration === declaration && argument.name === name);
  }

  /** What decides how many instances a block has within its module. */
  repetition(site: Site, block: Repeatable): Trace {
    return this.#namespaceAt(site).repetition(block);
  }

  /** Adds conditions from outside, such as a test's assertions, as if the root module held them. */
  observe(conditions: readonly Condition[]): void {
    visitConditions(this.#namespaceAt(this.sites.root), conditions);
  }

  #visitSite(names: Namespace): void {
    const { module } = names.site;
    for (const variable of module.variables.values()) usedAs(names.variable(variable), variable.name);
    for (const { validations } of module.variables.values()) visitConditions(names, validations);
    for (const { value } of [...module.locals.values(), ...module.outputs.values()]) names.valueOf(value);
    for (const { name, body } of module.providers.values()) {
      traceBody(this.settingsOf(sourceOf(module, name)), body, names.tracer, NO_SYMBOLS);
    }
    for (const resource of module.resources.values()) this.#visitResource(names, resource);
    for (const call of module.calls.values()) names.symbolsIn(call);
    for (const { preconditions } of module.outputs.values()) visitConditions(names, preconditions);
    for (const { asserts } of module.checks.values()) visitConditions(names, asserts);
    for (const { id, identity, keys, forEach } of module.imports) {
      const symbols = names.symbolsIn({ forEach });
      for (const part of [id, identity, ...keys]) if (part) names.tracer.trace(part, symbols);
    }
  }

  #visitResource(names: Namespace, resource: Resource): void {
    const declaration = names.declarationOf(resource);
    const usage = this.usageOf(declaration);
    const symbols = new Map(names.symbolsIn(resource)).set("self", names.instanceOf(resource));
    for (const [name, trace] of traceBody(usage, resource.body, names.tracer, symbols)) {
      this.arguments.push({ declaration, name, trace });
    }
    visitConditions(names, [...resource.preconditions, ...resource.postconditions], symbols);
    for (const { arguments: own, connection } of resource.provisioners) {
      for (const { value } of [...own.values(), ...connection.values()]) names.tracer.trace(value, symbols);
    }
    // What `ignore_changes` names exists, though nothing need set or read it.
    for (const path of resource.ignoreChanges === "all" ? [] : resource.ignoreChanges) {
      path.reduce((part, step) => (typeof step === "string" ? part.field(step) : part), usage);
    }
    for (const { resource: id, path } of resource.replaceTriggeredBy) {
      const trigger = names.site.module.resources.get(id);
      if (!trigger) continue;
      const start = names.instanceOf(trigger);
      path.reduce((part, step) => (typeof step === "string" ? attributeOf(part, step) : elementOf(part)), start);
    }
  }
}

function visitConditions(names: Namespace, conditions: readonly Condition[], symbols?: Symbols): void {
  for (const { condition, errorMessage } of conditions) {
    hint(names.tracer.trace(condition, symbols), "bool");
    // What a message reads must exist, but its branches are none for a search to reach.
    new Tracer(names.resolve).trace(errorMessage, symbols);
  }
}
