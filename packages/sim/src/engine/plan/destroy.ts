import { holdersOf } from "@tfsim/events/cloud.js";
import type { TrackedObject } from "@tfsim/events/world.js";
import { neededUpToState } from "../graph/ancestry.js";
import type { Graph } from "../graph/graph.js";
import { isTracked, type Node } from "../graph/nodes.js";
import { visitInOrder } from "../order.js";
import { type Placed, StateIndex, type Stored } from "../state-index.js";
import type { StepRun } from "../step-run.js";
import { evaluateNode } from "../walk/evaluate-node.js";
import { expandEverywhere } from "../walk/expand.js";
import type { Instance } from "../walk/instance.js";
import { Walk } from "../walk/walk.js";
import { dependentsAmong } from "./dependents.js";
import { carryOutMoves } from "./moves.js";
import { planNormally } from "./normal.js";
import { withProviders } from "./orphans.js";
import { byName, goneOutput } from "./outputs.js";
import { managedNodeAt, refuseDestroy, removalOf } from "./removals.js";
import { Targets } from "./targets.js";
import type { Removal, WalkedPlan } from "./walked-plan.js";

/** Whether something in state is destroyed: all of it, or the targets and whatever depends on them. */
function doomedBy(run: StepRun, index: StateIndex, targets: Targets | undefined): (placed: Stored) => boolean {
  if (!targets) return () => true;
  const objects = [...index.current.all, ...index.deposed.all];
  const byIdentity = new Map(objects.map((placed) => [placed.item.object, placed]));
  const dependentsOf = dependentsAmong(objects);
  const doomed = new Set<Stored>([...objects, ...index.data.all].filter(({ placement }) => targets.names(placement)));
  for (const { placement, item } of doomed) {
    for (const other of dependentsOf(placement)) doomed.add(other);
    if (!run.rules.destroysFromRecord || !("object" in item)) continue;
    for (const holder of holdersOf(run.journal.world.cloud, item.object)) {
      const placed = byIdentity.get(holder);
      if (placed) doomed.add(placed);
    }
  }
  return (placed) => doomed.has(placed);
}

function destroyPlan(run: StepRun, parts: Omit<WalkedPlan, "destroying" | "changes" | "outputs">): WalkedPlan {
  const outputs = parts.targets ? [] : [...run.journal.world.state.outputs.values()].map(goneOutput).sort(byName);
  return { destroying: true, changes: [], outputs, ...parts };
}

/** Under `destroysFromRecord`: the state alone says what goes, and how. */
export function planDestroyFromRecord(run: StepRun): WalkedPlan {
  const targets = Targets.from(run.step.target);
  const index = new StateIndex(run.journal.world.state);
  const isDoomed = doomedBy(run, index, targets);
  const removalsOf = (objects: readonly Placed<TrackedObject>[], deposed: boolean): Removal[] =>
    objects.filter(isDoomed).map(({ placement, item }) => ({ action: "delete", object: item, placement, deposed }));
  const current = removalsOf(index.current.all, false);
  for (const { object } of current) if (object.teardown?.preventDestroy) refuseDestroy(run, object.address, undefined);
  const removals = [...current, ...removalsOf(index.deposed.all, true)];
  const droppedData = index.data.all.filter(isDoomed);
  return destroyPlan(run, { walk: undefined, targets, nodes: [], removals, droppedData, moved: new Map() });
}

/** The resources whose destroy provisioners look `each.value` up in the present `for_each`. */
function needingEachValues({ run, graph }: Walk): Node[] {
  if (run.rules.eachValueOnDestroy !== "current") return [];
  return [...graph.resources.values()].filter(({ resource }) => resource.forEach && resource.provisioners.length > 0);
}

/** Evaluates only what the providers' settings read. Resources stand as the state has them. */
function evaluateForDestroy(walk: Walk, providers: readonly Node[]): [Node[], Map<string, Instance>] {
  const { graph } = walk;
  const repeated = needingEachValues(walk);
  const roots = [...providers, ...graph.root.variables.values(), ...repeated.flatMap(({ needs }) => needs)];
  const nodes = neededUpToState(graph, roots);
  visitInOrder(nodes, (node) => evaluateNode(walk, node));
  const instances = repeated.filter(isTracked).flatMap((node) => expandEverywhere(walk, node) ?? []);
  return [nodes, new Map(instances.map((instance) => [instance.address, instance]))];
}

/** As Terraform: a whole normal plan to refresh the state, then the deletes. */
export function planDestroy(run: StepRun, graph: Graph): WalkedPlan | undefined {
  const targets = Targets.from(run.step.target);
  const { resources, deposed, data, outputs } = run.journal.world.state;
  if (run.step.refresh !== false && resources.size + deposed.size + data.size + outputs.size > 0) {
    planNormally(run, graph, "before-destroy");
  }
  const moved = run.failures.length === 0 && carryOutMoves(run, graph, targets);
  if (!moved) return undefined;
  const walk = new Walk(run, graph, "destroy");
  const { index } = walk;
  const isDoomed = doomedBy(run, index, targets);
  const droppedData = index.data.all.filter(isDoomed);
  const objects = [
    ...withProviders(walk, index.current.all.filter(isDoomed), false),
    ...withProviders(walk, index.deposed.all.filter(isDoomed), true),
  ];
  const providers = [...objects, ...withProviders(walk, droppedData, false)].flatMap(({ provider }) => provider ?? []);
  if (run.failures.length > 0) return undefined;
  const [nodes, instances] = evaluateForDestroy(walk, providers);
  if (run.failures.length > 0) return undefined;
  const removals = objects.map(({ placed, deposed, provider }): Removal => {
    const { placement } = placed;
    const node = managedNodeAt(graph, placement);
    if (!deposed && node?.resource.preventDestroy && !run.rules.destroyIgnoresProtection) {
      refuseDestroy(run, placement.text, node.range);
    }
    const removal = removalOf(walk, placed as Placed<TrackedObject>, deposed, provider, instances.get(placement.text));
    return { ...removal, action: "delete" };
  });
  return destroyPlan(run, { walk, targets, nodes, removals, droppedData, moved });
}
