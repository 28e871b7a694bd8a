import { createsFirstAmong } from "../graph/graph.js";
import { withNeeds } from "../order.js";
import type { WalkedPlan } from "../plan/walked-plan.js";
import type { Walk } from "../walk/walk.js";
import type { ReferenceTasks } from "./node-tasks.js";

/**
 * Decides which objects the apply stores with `create_before_destroy`. The setting spreads anew, now between
 * instances, so one that a dependent does not name by its key loses it until the next plan.
 */
export function spreadAlongTasks(
  walk: Walk,
  { nodes, targets }: WalkedPlan,
  { writers, byNode }: ReferenceTasks,
): void {
  const { graph, run } = walk;
  if (graph.createsFirst.size === 0) return;
  const sources = writers
    .filter(
      ({ change }) => change.action === "replace-create-first" || change.instance.node.resource.createBeforeDestroy,
    )
    .map(({ task }) => task);
  const idle = run.rules.spreadsOnlyFromChanges ? [] : [...graph.resources.values()];
  for (const node of idle) {
    const start = byNode.get(node)?.start;
    if (start && node.resource.createBeforeDestroy) sources.push(start);
  }
  const planned = targets && new Set(nodes);
  const byUntargeted = createsFirstAmong(planned ? idle.filter((node) => !planned.has(node)) : []);
  const reached = withNeeds(sources);
  for (const { task, change } of writers) {
    change.instance.createsFirst = reached.has(task) || byUntargeted.has(change.instance.node);
  }
}
