import type { InstanceKey } from "@tfsim/core/addresses.js";
import { cached } from "@tfsim/core/cached.js";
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

/** Terraform stores every indirect dependency, which is quadratic in a chain. Those further off add no ordering. */
const STORED_DEPENDENCY_HOPS = 32;

const isManaged = (node: Node): node is ManagedNode => node.kind === "managed";

/** The resources that a node waits for with no other resource in between. */
const nearestResources = cached((node: Node): ResourceNode[] =>
  [...withNeeds(node.needs, (need) => !isResource(need))].filter(isResource),
);

/** What the state records as the dependencies of a resource's objects. */
export const storedDependencies = cached((node: ResourceNode): readonly string[] => {
  const hops = new Map<ResourceNode, number>([[node, 0]]);
  for (const [resource, distance] of hops) {
    if (distance === STORED_DEPENDENCY_HOPS) break;
    for (const next of nearestResources(resource)) if (!hops.has(next)) hops.set(next, distance + 1);
  }
  hops.delete(node);
  return Array.from(hops.keys(), ({ block }) => block).sort();
});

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
