import type { InstanceKey } from "@tfsim/core/addresses.js";
import { cached } from "@tfsim/core/cached.js";
import { dependenciesIn, type Lineage, lineageFrom } from "../dependencies.js";
import { withNeeds } from "../order.js";
import type { Graph } from "./graph.js";
import {
  hasConditions,
  isResource,
  isTracked,
  type ManagedNode,
  type ModuleNode,
  type Node,
  type OutputNode,
  type ReadNode,
  type ResourceNode,
} from "./nodes.js";

const isManaged = (node: Node): node is ManagedNode => node.kind === "managed";

/** The resources that a node waits for with no other resource in between. */
const nearestResources = cached((node: Node): ResourceNode[] =>
  [...withNeeds(node.needs, (need) => !isResource(need))].filter(isResource),
);

const lineages = new WeakMap<ResourceNode, Lineage>();

/** It uses no recursion, since a chain may be longer than the stack is deep. */
function lineageOf(node: ResourceNode): Lineage {
  const pending = [node];
  for (let last = pending.at(-1); last; last = pending.at(-1)) {
    const nearest = nearestResources(last);
    const unknown = nearest.filter((other) => !lineages.has(other));
    for (const other of unknown) pending.push(other);
    if (unknown.length > 0) continue;
    const parents = nearest.map((other) => lineages.get(other) as Lineage);
    if (!lineages.has(last)) lineages.set(last, lineageFrom(last.block, parents));
    pending.pop();
  }
  return lineages.get(node) as Lineage;
}

/** What the state records as the dependencies of a resource's objects. */
export const storedDependencies = cached((node: ResourceNode): readonly string[] => dependenciesIn(lineageOf(node)));

/** Every managed resource that a node waits for, however indirectly. */
export const managedAncestors = cached((node: Node): readonly ManagedNode[] =>
  [...withNeeds(node.needs)].filter(isManaged),
);

/** The managed resources whose pending change makes a data source wait for the apply. */
export const deferringResources = cached((node: ReadNode): readonly ManagedNode[] => {
  if (hasConditions(node)) return managedAncestors(node);
  const named = [...node.dependsOn];
  for (let owner: ModuleNode | undefined = node.owner; owner; owner = owner.parent) {
    named.push(...(owner.expand?.dependsOn ?? []));
  }
  const behind = withNeeds<Node>(named.filter((target) => !isResource(target)));
  return [...new Set([...node.reads.map((read) => read.node), ...named, ...behind])].filter(isManaged);
});

/** The managed resources that an output's value is read from, each with the keys read, or nothing for all. */
export const resourcesRead = cached((output: OutputNode): ReadonlyMap<ManagedNode, Set<InstanceKey> | undefined> => {
  const found = new Map<ManagedNode, Set<InstanceKey> | undefined>();
  const visited = new Set<Node>([output]);
  for (const { reads } of visited) {
    for (const { node, key } of reads) {
      if (!isTracked(node)) visited.add(node);
      if (!isManaged(node)) continue;
      const keys = found.has(node) ? found.get(node) : new Set<InstanceKey>();
      found.set(node, key === undefined ? undefined : keys?.add(key));
    }
  }
  return found;
});

/** In order, the roots and all that they need, without looking behind a resource that the state can give. */
export function neededUpToState({ order }: Graph, roots: Iterable<Node>): Node[] {
  const needed = withNeeds(roots, (node) => !isTracked(node));
  return order.filter((node) => needed.has(node));
}
