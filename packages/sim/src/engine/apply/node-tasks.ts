import type { InstanceKey } from "@tfsim/core/addresses.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { UNKNOWN } from "@tfsim/core/values/value.js";
import { storedDependencies } from "../graph/ancestry.js";
import { hasConditions, isTracked, type Node, type OutputNode, type ResourceNode } from "../graph/nodes.js";
import { storeOutput } from "../objects/outputs.js";
import type { InstanceChange } from "../plan/walked-plan.js";
import { append } from "../state-index.js";
import { evaluateNode } from "../walk/evaluate-node.js";
import { expandEverywhere, expandResource } from "../walk/expand.js";
import type { ModuleInstance } from "../walk/module-instance.js";
import { evaluateOutput, outputConditionsHold } from "../walk/named-values.js";
import { allSucceed, type Walk } from "../walk/walk.js";
import type { WritingTask } from "./operation-groups.js";
import { retainedNodes } from "./retained.js";
import type { Progress, Task, TaskGraph } from "./tasks.js";
import { applyChange } from "./write.js";

export interface NodeTasks {
  /** Evaluates the node, or expands the resource. */
  readonly start: Task;
  /** Follows the operations on all its instances. */
  readonly done: Task;
  /** The operations on a resource's instances, in every module instance. */
  readonly byKey?: ReadonlyMap<InstanceKey, readonly Task[]>;
  /** Under `isolatesModuleInstances`: the same for each instance of a repeated module. */
  readonly byModule?: ReadonlyMap<ModuleInstance, NodeTasks>;
}

export interface ChangeWriter extends WritingTask {
  readonly change: InstanceChange;
}

/** A value that the plan knew in full is kept as it was. */
function applyOutput(walk: Walk, node: OutputNode): boolean {
  const ok = allSucceed(walk.instancesOf(node.owner), (module) => {
    const isKept = !node.output.ephemeral && isWhollyKnown(module.values[node.slot] ?? UNKNOWN);
    return isKept ? outputConditionsHold(walk, node, module) : evaluateOutput(walk, node, module);
  });
  if (ok && !node.owner.parent) storeOutput(walk, node);
  return ok;
}

function evaluateAgain(walk: Walk, node: Node): boolean {
  if (isTracked(node)) return walk.mode === "destroy" || expandEverywhere(walk, node) !== undefined;
  return node.kind === "output" ? applyOutput(walk, node) : evaluateNode(walk, node);
}

const hasWork = ({ action, instance }: InstanceChange): boolean => action !== "no-op" || hasConditions(instance.node);

/** The tasks that follow the configuration's references. A node that nothing can change keeps its planned value. */
export class ReferenceTasks {
  readonly byNode = new Map<Node, NodeTasks>();
  readonly writers: ChangeWriter[] = [];

  constructor(
    private readonly graph: TaskGraph,
    private readonly walk: Walk,
    nodes: readonly Node[],
    changes: readonly InstanceChange[],
  ) {
    const changesOf = new Map<Node, InstanceChange[]>();
    for (const change of changes) if (hasWork(change)) append(changesOf, change.instance.node, change);
    const retained = walk.run.rules.prunesIdleResources ? retainedNodes(walk, new Set(changesOf.keys())) : undefined;
    for (const node of nodes) {
      if (retained && isTracked(node) && !retained.has(node)) continue;
      const needs = this.#needsOf(node);
      const isStale = needs.length > 0 || walk.unsettled[node.index] === 1;
      const own = changesOf.get(node);
      if (!isStale && !own?.some(({ action }) => action !== "no-op")) continue;
      const start = graph.add(needs, isStale ? () => evaluateAgain(walk, node) : undefined);
      if (!own) this.byNode.set(node, { start, done: start });
      else if (this.#isIsolated(own)) this.byNode.set(node, this.#isolated(node as ResourceNode, start, own, isStale));
      else this.byNode.set(node, this.#operations(start, own, isStale));
    }
  }

  /** A literal key waits for that instance alone, if it has an operation. */
  #needsOf(node: Node, within?: ModuleInstance): Task[] {
    const needs: Task[] = [];
    for (const need of node.needs) {
      let tasks = this.byNode.get(need);
      if (tasks?.byModule && within && need.owner === node.owner) {
        needs.push(tasks.start);
        tasks = tasks.byModule.get(within);
      }
      if (!tasks) continue;
      const keys = node.keysNeeded.get(need);
      if (!keys) needs.push(tasks.done);
      else for (const key of keys) needs.push(...(tasks.byKey?.get(key) ?? [tasks.done]));
    }
    return needs;
  }

  #isIsolated([change]: readonly InstanceChange[]): boolean {
    return this.walk.run.rules.isolatesModuleInstances && change?.instance.module.prefix.includes("[") === true;
  }

  #isolated(node: ResourceNode, start: Task, changes: readonly InstanceChange[], isStale: boolean): NodeTasks {
    const changesIn = new Map<ModuleInstance, InstanceChange[]>();
    for (const change of changes) append(changesIn, change.instance.module, change);
    const byModule = new Map<ModuleInstance, NodeTasks>();
    const byKey = new Map<InstanceKey, Task[]>();
    for (const [module, own] of changesIn) {
      const expanded = this.graph.add(this.#needsOf(node, module), () => expandResource(this.walk, node, module));
      const tasks = this.#operations(expanded, own, isStale);
      byModule.set(module, tasks);
      for (const [key, keyed] of tasks.byKey ?? []) for (const task of keyed) append(byKey, key, task);
    }
    const done = this.graph.add([start, ...Array.from(byModule.values(), (tasks) => tasks.done)]);
    return { start, done, byKey, byModule };
  }

  #operations(start: Task, changes: readonly InstanceChange[], isStale: boolean): NodeTasks {
    const byKey = new Map<InstanceKey, Task[]>();
    const all = changes.map((change) => {
      const { node, placement, range, key } = change.instance;
      const run = (): Progress => applyChange(this.walk, change, isStale);
      const task = this.graph.add(
        [start],
        run,
        change.action === "no-op" ? undefined : { label: placement.text, range },
      );
      append(byKey, key, task);
      if (change.action === "no-op") return task;
      const dependencies = (change.action !== "read" && change.prior?.dependencies) || storedDependencies(node);
      this.writers.push({ task, placement, provider: node.provider.address, dependencies, change });
      return task;
    });
    return { start, done: this.graph.add(all), byKey };
  }
}
