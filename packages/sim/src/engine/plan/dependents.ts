import type { TrackedObject } from "@tfsim/events/world.js";
import { type Lineage, lineageBehind, oldestFirst } from "../dependencies.js";
import type { Placement } from "../placement.js";
import { append, type Placed } from "../state-index.js";

type PlacedObject = Placed<TrackedObject>;

/** Terraform draws no edges between different instances of one module. */
const areRelated = (a: Placement, b: Placement): boolean => a.modulePath !== b.modulePath || a.prefix === b.prefix;

/** Finds the objects that stored a dependency on a block. One that was found from the same place may not come again. */
export function dependentsAmong(objects: readonly PlacedObject[]): (placement: Placement) => PlacedObject[] {
  const byBlock = new Map<string, PlacedObject[]>();
  const byLineage = new Map<Lineage, PlacedObject[]>();
  for (const placed of objects) {
    const lineage = lineageBehind(placed.item.dependencies);
    if (lineage) append(byLineage, lineage, placed);
    else for (const block of placed.item.dependencies) append(byBlock, block, placed);
  }
  const heirsOfBlock = new Map<string, Lineage[]>();
  const heirs = new Map<Lineage, Lineage[]>();
  for (const lineage of oldestFirst([...byLineage.keys()])) {
    for (const parent of lineage.parents) {
      append(heirsOfBlock, parent.block, lineage);
      append(heirs, parent, lineage);
    }
  }
  const visitedFrom = new Map<string, Set<Lineage>>();
  return (placement) => {
    const found = [...(byBlock.get(placement.block) ?? [])];
    const visited = visitedFrom.get(placement.prefix) ?? new Set();
    visitedFrom.set(placement.prefix, visited);
    const pending = [...(heirsOfBlock.get(placement.block) ?? [])];
    for (const lineage of pending) {
      if (visited.has(lineage)) continue;
      visited.add(lineage);
      for (const placed of byLineage.get(lineage) ?? []) found.push(placed);
      for (const heir of heirs.get(lineage) ?? []) pending.push(heir);
    }
    return found.filter((other) => areRelated(placement, other.placement));
  };
}
