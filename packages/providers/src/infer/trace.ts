import type { AttributePath, Condition, Module, ModuleCall, Repeatable, Resource } from "@tfsim/core/config/module.js";
import { modulesOf } from "@tfsim/core/config/module.js";
import { sourceOf } from "@tfsim/core/config/provider-names.js";
import type { Attribute, Expression } from "@tfsim/core/syntax/ast.js";
import { traceBody } from "./bodies.js";
import { learnFromComparisons } from "./compared.js";
import {
  attributeOf,
  collectionOf,
  demand,
  elementsOf,
  type Flow,
  hint,
  NOTHING,
  Structure,
  structureOf,
} from "./flow.js";
import { follow, type Names, withName } from "./follow.js";
import { type Usage, UsageIndex } from "./usage.js";

const SECTIONS = { managed: "resources", data: "data", ephemeral: "ephemeral" } as const;

const usageOf = (index: UsageIndex, module: Module, { provider, mode, type }: Resource): Usage =>
  index.type(sourceOf(module, provider), SECTIONS[mode], type);

const instances = ({ count, forEach }: Repeatable, flow: Flow): Flow => (count || forEach ? collectionOf(flow) : flow);

const namespace = (get: (name: string) => Flow): Flow => [new Structure([], get)];

const valuesOf = (attributes: ReadonlyMap<string, Attribute>): Expression[] =>
  Array.from(attributes.values(), ({ value }) => value);

const partsOf = (conditions: readonly Condition[]): Expression[] =>
  conditions.flatMap(({ condition, errorMessage }) => [condition, errorMessage]);

/** A longer chain of locals is followed in pieces, so that it cannot overflow the stack. */
const MAX_CHAIN = 100;

/** Follows every expression in one call of a module. */
class ModuleTrace {
  readonly #flows = new Map<string, Flow>();
  readonly #children = new Map<ModuleCall, ModuleTrace>();
  #depth = 0;

  constructor(
    private readonly index: UsageIndex,
    private readonly module: Module,
    private readonly input: (name: string) => Flow,
  ) {}

  readonly #names: Names = (root) => {
    if (root === "var") return namespace((name) => this.#variable(name));
    if (root === "local") return namespace((name) => this.#value(`local.${name}`, this.module.locals.get(name)?.value));
    if (root === "output") return namespace((name) => this.#output(name));
    if (root === "module") return namespace((name) => this.#call(name));
    if (root === "resource") return namespace((type) => this.#resources(type));
    if (root === "data" || root === "ephemeral") return namespace((type) => this.#resources(`${root}.${type}`));
    return this.#resources(root);
  };

  /** A cycle is an error that validation reports. Here it just ends the search. */
  #once(key: string, compute: () => Flow): Flow {
    if (!this.#flows.has(key) && this.#depth < MAX_CHAIN) {
      this.#depth++;
      this.#flows.set(key, NOTHING).set(key, compute());
      this.#depth--;
    }
    return this.#flows.get(key) ?? NOTHING;
  }

  #value(key: string, expression: Expression | undefined): Flow {
    return expression ? this.#once(key, () => follow(expression, this.#names)) : NOTHING;
  }

  #output(name: string): Flow {
    return this.#value(`output.${name}`, this.module.outputs.get(name)?.value);
  }

  #variable(name: string): Flow {
    return this.#once(`var.${name}`, () => {
      const flow = this.input(name);
      demand(flow, this.module.variables.get(name)?.constraint?.type ?? "dynamic");
      return flow;
    });
  }

  #resources(prefix: string): Flow {
    return namespace((name) => {
      const resource = this.module.resources.get(`${prefix}.${name}`);
      return resource ? instances(resource, [usageOf(this.index, this.module, resource)]) : NOTHING;
    });
  }

  #call(name: string): Flow {
    const call = this.module.calls.get(name);
    if (!call) return NOTHING;
    return instances(call, [
      new Structure([...call.module.outputs.keys()], (output) => this.#child(call).#output(output)),
    ]);
  }

  #child(call: ModuleCall): ModuleTrace {
    const input = (name: string): Flow => {
      const value = call.inputs.get(name)?.value;
      return value ? follow(value, this.#within(call)) : NOTHING;
    };
    const child = this.#children.get(call) ?? new ModuleTrace(this.index, call.module, input);
    this.#children.set(call, child);
    return child;
  }

  /** The names in a block that may have `count` or `for_each`. */
  #within({ count, forEach, enabled }: Partial<Repeatable>): Names {
    if (count) hint(follow(count, this.#names), "number");
    if (enabled) hint(follow(enabled, this.#names), "bool");
    if (!forEach) return this.#names;
    const collection = follow(forEach, this.#names);
    hint(collection, "map");
    return withName(this.#names, "each", structureOf(new Map([["value", elementsOf(collection)]])));
  }

  #followAll(expressions: readonly (Expression | undefined)[], names: Names = this.#names): void {
    for (const expression of expressions) if (expression) follow(expression, names);
  }

  #traceResource(resource: Resource): void {
    const usage = usageOf(this.index, this.module, resource);
    const names = withName(this.#within(resource), "self", [usage]);
    traceBody(resource.body, usage, names);
    const provisioning = resource.provisioners.flatMap((each) => [
      ...valuesOf(each.arguments),
      ...valuesOf(each.connection),
    ]);
    this.#followAll([...partsOf(resource.preconditions), ...partsOf(resource.postconditions), ...provisioning], names);
    if (resource.ignoreChanges !== "all") for (const path of resource.ignoreChanges) ignore(usage, path);
    for (const { resource: id, path } of resource.replaceTriggeredBy) {
      const trigger = this.module.resources.get(id);
      const step = (flow: Flow, key: string | number): Flow =>
        typeof key === "string" ? attributeOf(flow, key) : elementsOf(flow, key);
      if (trigger) path.reduce(step, [usageOf(this.index, this.module, trigger)]);
    }
  }

  observe(asserts: readonly Condition[]): void {
    this.#followAll(partsOf(asserts));
    for (const { condition } of asserts) learnFromComparisons(condition, this.#names);
  }

  trace(): void {
    const { variables, locals, outputs, resources, calls, providers, checks, imports } = this.module;
    for (const { name, validations } of variables.values()) {
      this.#variable(name);
      this.#followAll(partsOf(validations));
    }
    for (const { name, value } of locals.values()) this.#value(`local.${name}`, value);
    for (const resource of resources.values()) this.#traceResource(resource);
    for (const { name, body } of providers.values()) {
      traceBody(body, this.index.settings(sourceOf(this.module, name)), this.#names);
    }
    for (const call of calls.values()) {
      this.#within(call);
      this.#child(call).trace();
    }
    for (const { name, preconditions } of outputs.values()) {
      this.#output(name);
      this.#followAll(partsOf(preconditions));
    }
    for (const { asserts } of checks.values()) this.#followAll(partsOf(asserts));
    for (const { id, identity, forEach } of imports) this.#followAll([id, identity], this.#within({ forEach }));
  }
}

/** What `ignore_changes` names exists, though nothing need set or read it. */
function ignore(usage: Usage, path: AttributePath): void {
  let part = usage;
  for (const step of path) {
    if (typeof step === "string") part = part.part(step);
    if (!part.written.has("block")) return;
  }
}

/** Finds what a configuration writes to and reads from each type, through locals, modules, loops and functions. */
export function traceUsage(root: Module, asserts: readonly Condition[] = []): UsageIndex {
  const index = new UsageIndex();
  // Blocks are found first, since reading from one means something else than reading from an argument.
  for (const module of modulesOf(root)) {
    for (const resource of module.resources.values()) traceBody(resource.body, usageOf(index, module, resource));
  }
  const trace = new ModuleTrace(index, root, () => NOTHING);
  trace.trace();
  // A test that reads an argument checks what was written, which is no sign that the provider computes it.
  const onlyWritten =
    asserts.length > 0 ? index.all().filter(({ written, isRead }) => written.size > 0 && !isRead) : [];
  trace.observe(asserts);
  for (const usage of onlyWritten) usage.isRead = false;
  return index;
}
