import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import type { ReadNode } from "../graph/nodes.js";
import { decodeInstance } from "../objects/decode.js";
import { readData, unread } from "../objects/read.js";
import { isInCheck, postconditionsHold, preconditionsHold } from "../walk/conditions.js";
import { expandEverywhere } from "../walk/expand.js";
import type { Instance } from "../walk/instance.js";
import { allSucceed } from "../walk/walk.js";
import { planOrphanInstances } from "./orphans.js";
import type { Planner } from "./planner.js";

function planInstance(planner: Planner, instance: Instance<ReadNode>): boolean {
  const { walk } = planner;
  const { journal } = walk.run;
  const { node, module, address, key } = instance;
  if (!preconditionsHold(walk, instance)) return false;
  const config = decodeInstance(walk, instance, isInCheck(node));
  if (!config) return isInCheck(node);
  const deferred = !isWhollyKnown(config) || planner.defers(instance);
  // A `check` block reads its data source once more after every apply.
  if (deferred || isInCheck(node)) planner.changes.push({ action: "read", instance });
  if (!deferred) return readData(walk, instance, config);
  if (journal.world.state.data.has(address)) journal.emit({ type: "data-removed", address });
  const value = unread(node, config);
  module.slotOf(node).set(key, address, value);
  return postconditionsHold(walk, instance, value);
}

/** Reads each instance of a data source now, or leaves it for the apply. */
export function planData(planner: Planner, node: ReadNode): boolean {
  const { walk, targets } = planner;
  const instances = expandEverywhere(walk, node);
  if (!instances) return false;
  const admitted = targets ? instances.filter(({ placement }) => targets.admits(node, placement)) : instances;
  const planned = allSucceed(admitted, (instance) => planInstance(planner, instance));
  return planOrphanInstances(planner, node, instances) && planned;
}
