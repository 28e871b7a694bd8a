import { createsFirstAmong, type Graph } from "../graph/graph.js";
import type { Node } from "../graph/nodes.js";
import { visitInOrder, withNeeds } from "../order.js";
import type { StepRun } from "../step-run.js";
import { evaluateNode } from "../walk/evaluate-node.js";
import { Walk } from "../walk/walk.js";
import type { WalkMode } from "../walk/walk-context.js";
import { planData } from "./data.js";
import { planManaged } from "./managed.js";
import { checkMoveOrigins } from "./move-origins.js";
import { carryOutMoves } from "./moves.js";
import { leftoversOf, planLeftovers } from "./orphans.js";
import { planOutputs } from "./outputs.js";
import { Planner } from "./planner.js";
import { Targets } from "./targets.js";
import type { WalkedPlan } from "./walked-plan.js";

function planNode(planner: Planner, node: Node): boolean {
  if (node.kind === "managed") return planManaged(planner, node);
  return node.kind === "data" ? planData(planner, node) : evaluateNode(planner.walk, node);
}

/** Refreshes the state, and works out what would bring it in line with the configuration. Errors go to `run`. */
export function planNormally(run: StepRun, graph: Graph, mode: WalkMode): WalkedPlan | undefined {
  const targets = Targets.from(run.step.target);
  const moved = carryOutMoves(run, graph, targets);
  if (!moved) return undefined;
  const walk = new Walk(run, graph, mode);
  const planner = new Planner(walk, targets);
  const leftovers = leftoversOf(planner);
  if (run.failures.length > 0) return undefined;
  const providers = new Set<Node>(leftovers.flatMap(({ provider }) => provider ?? []));
  const focused = run.focus?.nodesIn(graph);
  const selected =
    targets?.nodesIn(graph, providers) ??
    (focused && providers.size > 0 ? withNeeds([...focused, ...providers]) : focused);
  const nodes = graph.order.filter((node) =>
    selected ? selected.has(node) : node.kind !== "provider" || node.used || providers.has(node),
  );
  if (targets) walk.createsFirst = createsFirstAmong(nodes);
  const failed = visitInOrder(nodes, (node) => planNode(planner, node));
  planLeftovers(planner, leftovers, failed);
  checkMoveOrigins(walk);
  const outputs = run.failures.length > 0 ? [] : planOutputs(planner, nodes);
  const { changes, removals } = planner;
  return { walk, destroying: false, targets, nodes, changes, removals, droppedData: [], moved, outputs };
}
