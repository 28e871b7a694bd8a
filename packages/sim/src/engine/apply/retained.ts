import { isResource, isRootOutput, type Node } from "../graph/nodes.js";
import type { Walk } from "../walk/walk.js";

/** What an apply's graph keeps under `prunesIdleResources`: a root output alone is no reason to keep a resource. */
export function retainedNodes({ graph }: Walk, changed: ReadonlySet<Node>): Set<Node> {
  const retained = new Set(changed);
  for (const node of graph.order.toReversed()) {
    if (isRootOutput(node) || node.kind === "check") retained.add(node);
    if (!retained.has(node)) continue;
    for (const need of node.needs) if (!isRootOutput(node) || !isResource(need)) retained.add(need);
  }
  return retained;
}
