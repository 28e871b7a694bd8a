import type { TrackedObject } from "@tfsim/events/world.js";
import type { Node, ProviderNode, ResourceNode } from "../graph/nodes.js";
import type { Placed, Stored } from "../state-index.js";
import type { Instance } from "../walk/instance.js";
import type { ModuleInstance } from "../walk/module-instance.js";
import { storedProvider } from "../walk/providers.js";
import { allSucceed, type Walk } from "../walk/walk.js";
import type { Planner } from "./planner.js";
import { planRemoval } from "./removals.js";

// An orphan is in the state, and no longer in the configuration.

const isObject = (placed: Stored): placed is Placed<TrackedObject> => "object" in placed.item;

function planOrphan(planner: Planner, placed: Stored, deposed: boolean, provider?: ProviderNode): boolean {
  if (isObject(placed)) {
    const isLeftAlone = planner.walk.run.rules.refreshesOnly || planner.walk.run.focus?.has(placed.placement) === false;
    return isLeftAlone || planRemoval(planner, placed, deposed, provider);
  }
  planner.walk.run.journal.emit({ type: "data-removed", address: placed.item.address });
  return true;
}

/** The instances of a block whose key, or whose module instance, has gone. */
export function planOrphanInstances(planner: Planner, node: ResourceNode, instances: readonly Instance[]): boolean {
  const { walk, targets } = planner;
  const stored: readonly Stored[] = (node.kind === "managed" ? walk.index.current : walk.index.data).ofBlock(
    node.block,
  );
  if (
    stored.length === 0 ||
    walk.mode === "separate-refresh" ||
    (walk.run.rules.refreshesOnly && node.kind === "managed")
  )
    return true;
  const wanted = new Set(instances.map(({ address }) => address));
  const focus = node.kind === "managed" ? walk.run.focus : undefined;
  const unwanted = stored.filter(({ placement }) => !wanted.has(placement.text) && focus?.has(placement) !== false);
  if (unwanted.length === 0) return true;
  const modules = new Map(
    walk.instancesOf(node.owner).map((module): [string, ModuleInstance] => [module.prefix, module]),
  );
  // Targets do not narrow the plan for a module instance that has gone, though they do narrow the apply.
  const orphans = unwanted.filter(
    ({ placement }) => !modules.has(placement.prefix) || targets?.admits(node, placement) !== false,
  );
  return allSucceed(orphans, (orphan) => {
    modules.get(orphan.placement.prefix)?.slotOf(node).delete(orphan.placement.key);
    return planOrphan(planner, orphan, false);
  });
}

/** Something in state that no node of the graph stands for: it is deposed, or its whole block has gone. */
export interface Leftover {
  readonly placed: Stored;
  readonly deposed: boolean;
  readonly provider: ProviderNode | undefined;
}

/** Each of these with the provider that it needs. One whose provider has gone is an error, and is left out. */
export function withProviders(walk: Walk, stored: readonly Stored[], deposed: boolean): Leftover[] {
  return stored.flatMap((placed) => {
    const { placement, item } = placed;
    const provider =
      walk.graph.resources.get(placement.block)?.provider ?? storedProvider(walk, item.provider, item.address);
    return provider === false ? [] : { placed, deposed, provider };
  });
}

export function leftoversOf({ walk, targets }: Planner): Leftover[] {
  const { index, graph } = walk;
  const isTargeted = ({ placement }: Stored): boolean => targets?.names(placement) !== false;
  const hasNoBlock = (placed: Stored): boolean => !graph.resources.has(placed.placement.block) && isTargeted(placed);
  const blockless = [...index.current.all.filter(hasNoBlock), ...index.data.all.filter(hasNoBlock)];
  return [...withProviders(walk, blockless, false), ...withProviders(walk, index.deposed.all.filter(isTargeted), true)];
}

export function planLeftovers(planner: Planner, leftovers: readonly Leftover[], failed: ReadonlySet<Node>): void {
  for (const { placed, deposed, provider } of leftovers) {
    if (!provider || !failed.has(provider)) planOrphan(planner, placed, deposed, provider);
  }
}
