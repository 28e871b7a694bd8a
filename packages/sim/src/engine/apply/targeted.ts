import { isResource, isTracked, type Node } from "../graph/nodes.js";
import { storeOutput } from "../objects/outputs.js";
import { withNeeds } from "../order.js";
import type { Targets } from "../plan/targets.js";
import { evaluateNode } from "../walk/evaluate-node.js";
import type { Walk } from "../walk/walk.js";
import type { Writer } from "./destroy-edges.js";
import type { ChangeWriter, ReferenceTasks } from "./node-tasks.js";
import type { Task } from "./tasks.js";

/**
 * Terraform prunes the apply's graph by the targets once more, so it may leave out a planned change that only a
 * block as a whole brought in. Gives the tasks that stay.
 */
export function targetedTasks(targets: Targets, references: ReferenceTasks, others: readonly Writer[]): Set<Task> {
  const nodes = [...references.byNode];
  const kept = withNeeds([
    ...[...references.writers, ...others].flatMap(({ task, placement }) => (targets.names(placement) ? task : [])),
    ...nodes.flatMap(([node, { start }]) => (isResource(node) && targets.namesBlock(node) ? start : [])),
  ]);
  for (const [node, { start }] of nodes) {
    if (node.kind !== "output" || node.owner.parent) continue;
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

/** Under `setsPartlyTargetedOutputs`: the root outputs that the targets left out, and that follow a changed node. */
export function setPartlyTargetedOutputs(walk: Walk, changed: ReadonlySet<Node>, failed: ReadonlySet<Node>): void {
  const outputs = [...walk.graph.root.outputs.values()].filter((output) => {
    const behind = [...withNeeds<Node>([output])];
    return behind.some((node) => changed.has(node)) && !behind.some((node) => failed.has(node));
  });
  const needed = withNeeds<Node>(outputs, (node) => !isTracked(node));
  const nodes = walk.graph.order.filter((node) => needed.has(node));
  const skipped = walk.visit(nodes, (node) => evaluateNode(walk, node));
  for (const output of outputs) if (!skipped.has(output)) storeOutput(walk, output);
}
