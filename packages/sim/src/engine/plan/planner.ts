import { deferringResources, managedAncestors } from "../graph/ancestry.js";
import type { ManagedNode, ReadNode } from "../graph/nodes.js";
import { type Placement, placementOf } from "../placement.js";
import type { Instance } from "../walk/instance.js";
import type { Walk } from "../walk/walk.js";
import type { Targets } from "./targets.js";
import type { InstanceChange, ManagedChange, Removal } from "./walked-plan.js";

/** A plan while it is being made. */
export class Planner {
  readonly changes: InstanceChange[] = [];
  readonly removals: Removal[] = [];
  /** The instances that `replace` names. */
  readonly requested: ReadonlySet<string>;
  readonly #byInstance = new Map<Instance, ManagedChange>();
  /** For each block with a change, the module instances in which it has one. */
  readonly #pending = new Map<string, Set<string>>();

  constructor(
    readonly walk: Walk,
    readonly targets: Targets | undefined,
  ) {
    this.requested = new Set(walk.run.step.replace?.map((address) => placementOf(address).text));
  }

  add(change: ManagedChange): void {
    this.changes.push(change);
    this.#byInstance.set(change.instance, change);
    if (change.action !== "no-op") this.#notePending(change.instance.placement);
  }

  remove(removal: Removal): void {
    this.removals.push(removal);
    this.#notePending(removal.placement);
  }

  changeOf(instance: Instance): ManagedChange | undefined {
    return this.#byInstance.get(instance);
  }

  /** Whether a data source must wait for the apply, because something that it depends on is about to change. */
  defers({ node, module }: Instance<ReadNode>): boolean {
    if (this.walk.run.step.caller?.dependsOn) return true;
    if (this.#pending.size === 0) return false;
    const resources = this.walk.run.rules.defersIndirectReads ? managedAncestors(node) : deferringResources(node);
    return resources.some(({ block, owner }: ManagedNode) => {
      const modules = this.#pending.get(block);
      return modules !== undefined && (owner !== node.owner || modules.has(module.prefix));
    });
  }

  #notePending({ block, prefix }: Placement): void {
    const modules = this.#pending.get(block);
    if (modules) modules.add(prefix);
    else this.#pending.set(block, new Set([prefix]));
  }
}
