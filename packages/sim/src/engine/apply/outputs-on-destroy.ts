import { neededUpToState } from "../graph/ancestry.js";
import { isTracked, type Node } from "../graph/nodes.js";
import { append } from "../state-index.js";
import { evaluateNode } from "../walk/evaluate-node.js";
import type { Walk } from "../walk/walk.js";
import type { DeletingTask } from "./operation-groups.js";
import type { Task, TaskGraph } from "./tasks.js";

function evaluateStrictly(walk: Walk, node: Node): boolean {
  walk.strict = true;
  const ok = evaluateNode(walk, node);
  walk.strict = false;
  return ok;
}

/** Under `destroyEvaluatesOutputs`: each output and local is evaluated before the deletes of what it names. */
export function addOutputEvaluations(graph: TaskGraph, walk: Walk, deleters: readonly DeletingTask[]): void {
  const deletes = new Map<Node | undefined, Task[]>();
  for (const { placement, task } of deleters) append(deletes, walk.graph.resources.get(placement.block), task);
  const namesDoomed = (node: Node): boolean =>
    (node.kind === "output" || node.kind === "local") && node.reads.some((read) => deletes.has(read.node));
  const tasks = new Map<Node, Task>();
  for (const node of neededUpToState(walk.graph, walk.graph.order.filter(namesDoomed))) {
    if (isTracked(node)) continue;
    const needs = node.needs.flatMap((need) => tasks.get(need) ?? []);
    const task = graph.add(needs, () => evaluateStrictly(walk, node));
    tasks.set(node, task);
    if (!namesDoomed(node)) continue;
    for (const read of node.reads) for (const deleting of deletes.get(read.node) ?? []) graph.link(deleting, task);
  }
}
