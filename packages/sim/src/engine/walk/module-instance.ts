import { formatKey, type InstanceKey, type ModuleStep } from "@tfsim/core/addresses.js";
import { resolveContext, undeclared } from "@tfsim/core/config/context-references.js";
import type { Diagnostic } from "@tfsim/core/diagnostics.js";
import type { Host, Reference } from "@tfsim/core/eval/scope.js";
import { deepMarks } from "@tfsim/core/values/marks.js";
import { type Mapping, UNKNOWN, type Value } from "@tfsim/core/values/value.js";
import type { ModuleNode, Node, ResourceNode } from "../graph/nodes.js";
import type { RootScope } from "../outcome.js";
import { CallValue } from "./call-value.js";
import { ResourceSlot } from "./resource-slot.js";
import type { WalkContext } from "./walk-context.js";

/** One instance of a module, and the scope of the expressions in it. */
export class ModuleInstance implements RootScope {
  readonly host: Host;
  readonly path: readonly ModuleStep[];
  /** `module.a[0].`, or empty for the root. */
  readonly prefix: string;
  /** Its variables, locals and outputs, by `Node.slot`. */
  readonly values: (Value | undefined)[];
  /** The outputs that a test gives in place of its contents. */
  readonly standIn: Mapping | undefined;
  /** `each.value` in the block that calls it. */
  each: Value | undefined;
  readonly #slots: (ResourceSlot | undefined)[];
  readonly #children: ModuleInstance[] = [];
  readonly #calls = new Map<ModuleNode, CallValue<ModuleInstance>>();

  constructor(
    private readonly walk: WalkContext,
    readonly node: ModuleNode,
    readonly parent?: ModuleInstance,
    readonly key?: InstanceKey,
  ) {
    const name = node.call?.name ?? "";
    this.host = walk.run.host;
    this.path = parent ? [...parent.path, { name, key }] : [];
    this.prefix = parent ? `${parent.prefix}module.${name}${formatKey(key)}.` : "";
    this.values = new Array(node.nodes.length);
    this.#slots = new Array(node.nodes.length);
    if (parent) parent.#children.push(this);
    this.standIn = parent && walk.run.overrides?.outputs({ module: this.path });
  }

  slotOf(node: ResourceNode): ResourceSlot {
    this.#slots[node.slot] ??= new ResourceSlot(node, this.prefix, this.walk);
    return this.#slots[node.slot] as ResourceSlot;
  }

  callOf(child: ModuleNode): CallValue<ModuleInstance> {
    if (!this.#calls.has(child)) this.#calls.set(child, new CallValue(child, this.walk.run.rules));
    return this.#calls.get(child) as CallValue<ModuleInstance>;
  }

  resolve(reference: Reference, diagnostics: Diagnostic[]): Value {
    switch (reference.kind) {
      case "var":
        return this.#named(this.node.variables.get(reference.name), reference, diagnostics);
      case "local":
        return this.#named(this.node.locals.get(reference.name), reference, diagnostics);
      case "output":
        return this.#named(this.node.outputs.get(reference.name), reference, diagnostics);
      case "resource": {
        const node = this.node.resources.get(reference.id);
        if (!node) return resolveContext(reference, this.node.module, this.host, diagnostics);
        return this.slotOf(node).read(reference, diagnostics);
      }
      case "module": {
        const child = this.node.children.get(reference.name);
        return child ? this.callOf(child).value : undeclared(reference, diagnostics);
      }
      default:
        return resolveContext(reference, this.node.module, this.host, diagnostics);
    }
  }

  skipped(reference: Reference): boolean {
    const { resources, locals, variables } = this.node;
    if (reference.kind === "resource") {
      const node = resources.get(reference.id);
      return node !== undefined && this.slotOf(node).wanted === undefined;
    }
    if (reference.kind !== "local" && reference.kind !== "var") return false;
    const node = (reference.kind === "local" ? locals : variables).get(reference.name);
    return node !== undefined && this.values[node.slot] === undefined;
  }

  markedValues(): Value[] {
    // The variables of a stand-in are ephemeral only so that they take any value.
    if (this.node.module.standIn) return [];
    const own: Value[] = [];
    const add = (value: Value | undefined): unknown => value !== undefined && deepMarks(value) !== 0 && own.push(value);
    for (const { slot } of this.node.variables.values()) add(this.values[slot]);
    for (const slot of this.#slots) if (slot?.entries.size) for (const { value } of slot.entries.values()) add(value);
    return own.concat(this.#children.flatMap((child) => child.markedValues()));
  }

  #named(node: Node | undefined, reference: Reference, diagnostics: Diagnostic[]): Value {
    return node ? (this.values[node.slot] ?? UNKNOWN) : undeclared(reference, diagnostics);
  }
}
