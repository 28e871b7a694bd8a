import { neededUpToState } from "../graph/ancestry.js";
import { isResource, type Node } from "../graph/nodes.js";
import { storeOutput } from "../objects/outputs.js";
import { visitInOrder, withNeeds } from "../order.js";
import { evaluateNode } from "../walk/evaluate-node.js";
import type { Walk } from "../walk/walk.js";
import { retainedNodes } from "./retained.js";

/**
 * Under `prunesIdleResources`: sets the root outputs that the plan left out only for the sake of idle resources.
 * `changed` has the resources with a planned change, and `unfinished` those whose changes did not all happen.
 */
export function setPartlyTargetedOutputs(
  walk: Walk,
  planned: ReadonlySet<Node>,
  changed: ReadonlySet<Node>,
  unfinished: ReadonlySet<Node>,
): void {
  const retained = retainedNodes(walk, changed);
  const outputs = [...walk.graph.root.outputs.values()].filter((output) => {
    const behind = [...withNeeds<Node>([output], (node) => retained.has(node))];
    const resources = behind.filter((node) => isResource(node) && retained.has(node));
    const isDone = (node: Node): boolean => planned.has(node) && !unfinished.has(node);
    return !planned.has(output) && resources.length > 0 && resources.every(isDone);
  });
  const skipped = visitInOrder(neededUpToState(walk.graph, outputs), (node) => evaluateNode(walk, node));
  for (const output of outputs) if (!skipped.has(output)) storeOutput(walk, output);
}
