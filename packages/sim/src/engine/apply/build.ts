import { holdersOf } from "@tfsim/events/cloud.js";
import type { WalkedPlan } from "../plan/walked-plan.js";
import type { StepRun } from "../step-run.js";
import { spreadAlongTasks } from "./creates-first.js";
import { addDestroyEdges } from "./destroy-edges.js";
import { ReferenceTasks } from "./node-tasks.js";
import type { DeletingTask, WritingTask } from "./operation-groups.js";
import { addOutputEvaluations } from "./outputs-on-destroy.js";
import { applyRemoval } from "./remove.js";
import { type Task, TaskGraph } from "./tasks.js";

/** Everything that applying a plan does, and what waits for what. */
export class ApplyGraph {
  readonly graph: TaskGraph;
  readonly references: ReferenceTasks | undefined;
  readonly deleters: DeletingTask[] = [];
  readonly forgetters: WritingTask[] = [];

  constructor(
    private readonly run: StepRun,
    private readonly plan: WalkedPlan,
    careful: boolean,
  ) {
    const { walk, destroying } = plan;
    this.graph = new TaskGraph(careful);
    this.references = walk && new ReferenceTasks(this.graph, walk, plan.nodes, plan.changes);
    if (walk && this.references) spreadAlongTasks(walk, plan, this.references);
    this.#addRemovals();
    if (!walk) this.#followLiveReferences();
    this.#addDroppedData();
    if (walk && destroying && run.rules.destroyEvaluatesOutputs) addOutputEvaluations(this.graph, walk, this.deleters);
    const yielding = walk ? (destroying ? "none" : "between-providers") : "all";
    addDestroyEdges(this.graph, this.references?.writers ?? [], this.deleters, yielding);
  }

  #addRemovals(): void {
    const { run } = this;
    for (const removal of this.plan.removals) {
      const { action, object, placement, deposed, range } = removal;
      const configured = removal.provider && this.references?.byNode.get(removal.provider)?.done;
      const label = `${placement.text} (${deposed ? "destroy deposed" : "destroy"})`;
      const task = this.graph.add(configured ? [configured] : [], () => applyRemoval(run, removal), { label, range });
      // Terraform orders a deposed object by the dependencies of the current one at its address.
      const ordersBy = deposed && this.plan.walk ? run.journal.world.state.resources.get(object.address) : object;
      const entry = { task, placement, provider: object.provider, dependencies: ordersBy?.dependencies ?? [] };
      if (action === "forget") this.forgetters.push(entry);
      else this.deleters.push({ goesLast: deposed || object.createBeforeDestroy, ...entry });
    }
  }

  #addDroppedData(): void {
    for (const { placement, item } of this.plan.droppedData) {
      const task = this.graph.add([], () => {
        this.run.journal.emit({ type: "data-removed", address: item.address });
        return true;
      });
      this.deleters.push({ task, placement, provider: item.provider, dependencies: [], goesLast: false });
    }
  }

  /** An object goes after those that name it in the cloud. These edges come first, so that they win in a cycle. */
  #followLiveReferences(): void {
    const { cloud } = this.run.journal.world;
    const tasks = new Map(this.plan.removals.map(({ object }, at) => [object.object, this.deleters[at]?.task as Task]));
    for (const [object, task] of tasks) {
      for (const holder of holdersOf(cloud, object)) {
        const first = tasks.get(holder);
        if (first) this.graph.link(task, first, true);
      }
    }
  }
}
