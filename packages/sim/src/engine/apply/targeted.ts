import { isResource, isRootOutput } from "../graph/nodes.js";
import { withNeeds } from "../order.js";
import type { Targets } from "../plan/targets.js";
import type { ChangeWriter, ReferenceTasks } from "./node-tasks.js";
import type { WritingTask } from "./operation-groups.js";
import type { Task } from "./tasks.js";

/**
 * Terraform prunes the apply's graph by the targets once more, so it may leave out a planned change that only a
 * block as a whole brought in. Gives the tasks that stay.
 */
export function targetedTasks(targets: Targets, references: ReferenceTasks, others: readonly WritingTask[]): Set<Task> {
  const nodes = [...references.byNode];
  const kept = withNeeds([
    ...[...references.writers, ...others].flatMap(({ task, placement }) => (targets.names(placement) ? task : [])),
    ...nodes.flatMap(([node, { start }]) => (isResource(node) && targets.namesBlock(node) ? start : [])),
  ]);
  for (const [node, { start }] of nodes) {
    if (!isRootOutput(node)) continue;
    const needed = [...withNeeds([start])];
    if (needed.every((task) => !task.operation || kept.has(task))) for (const task of needed) kept.add(task);
  }
  return kept;
}

/** Expressions see the state again where a planned change is left out. */
export function withdrawChange({ change }: ChangeWriter): void {
  const { module, node, key, address } = change.instance;
  const prior = change.action === "read" ? undefined : change.prior;
  if (prior) module.slotOf(node).set(key, address, prior.value, prior.object);
  else module.slotOf(node).delete(key);
}
