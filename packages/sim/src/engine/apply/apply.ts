import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { cycleError } from "../graph/graph.js";
import type { Node } from "../graph/nodes.js";
import { withdrawOutput } from "../objects/outputs.js";
import { ordered, type Scheduling } from "../order.js";
import type { WalkedPlan } from "../plan/walked-plan.js";
import type { StepRun } from "../step-run.js";
import { ApplyGraph } from "./build.js";
import type { ChangeWriter } from "./node-tasks.js";
import { setPartlyTargetedOutputs } from "./partly-targeted-outputs.js";
import { runTasks } from "./run-tasks.js";
import { targetedTasks, withdrawChange } from "./targeted.js";
import type { Task } from "./tasks.js";

/** A plan with its tasks in the order in which they will happen. */
export interface ScheduledPlan {
  readonly plan: WalkedPlan;
  readonly built: ApplyGraph;
  readonly order: readonly Task[];
}

const isSlow = (task: Task): boolean => task.operation !== undefined;

/** Schedule 0 takes operations as they become ready. Any other picks among the ready ones, as a parallel walk might. */
function schedulingOf({ step, seed, journal }: StepRun): Scheduling<Task> {
  const schedule = step.schedule ?? seed;
  if (schedule === 0) return { isSlow, pick: () => 0 };
  // The generator's first numbers follow its seed closely, so the seed is spread over all bits.
  const generator = xoroshiro128plus(
    Math.imul(schedule, 0x9e3779b1) ^ Math.imul(step.schedule ? 0 : journal.world.steps, 0x85ebca6b),
  );
  return { isSlow, pick: (waiting) => uniformInt(generator, 0, waiting - 1) };
}

/** Gives nothing when the operations wait for each other in a cycle, which fails the plan. */
export function schedule(run: StepRun, plan: WalkedPlan, careful = false): ScheduledPlan | undefined {
  const built = new ApplyGraph(run, plan, careful);
  const ordering = ordered(built.graph.tasks, schedulingOf(run));
  if ("order" in ordering) return { plan, built, order: ordering.order };
  if (!careful && built.graph.hasOptionalEdges) return schedule(run, plan, true);
  const members = ordering.cycle.flatMap(({ operation }) => operation ?? []);
  const labels = members.map(({ label }) => label);
  const diagnostic = cycleError(labels, members.find(({ range }) => range)?.range);
  return void run.fail({ cause: "evaluation", origin: "core", diagnostic });
}

function withdrawUndeclaredOutputs(run: StepRun, { walk, destroying }: WalkedPlan): void {
  const names: string[] = [];
  run.journal.world.state.outputs.forEach((_, name) => {
    if (destroying || !walk?.graph.root.outputs.has(name)) names.push(name);
  });
  for (const name of names.sort()) withdrawOutput(run, name);
}

export function apply(run: StepRun, { plan, built, order }: ScheduledPlan): void {
  const { targets, walk, destroying } = plan;
  const { references } = built;
  run.host.applying = true;
  if (!targets) withdrawUndeclaredOutputs(run, plan);
  if (!targets || destroying || !walk || !references) return void runTasks(run, order);
  const kept = targetedTasks(targets, references, [...built.deleters, ...built.forgetters]);
  for (const writer of references.writers) if (!kept.has(writer.task)) withdrawChange(writer);
  const chosen = order.filter((task) => kept.has(task));
  const failed = runTasks(run, chosen);
  if (!run.rules.prunesIdleResources) return;
  const nodesOf = (writers: readonly ChangeWriter[]): Set<Node> =>
    new Set(writers.map(({ change }) => change.instance.node));
  const unfinished = references.writers.filter(({ task }) => failed.has(task) || !kept.has(task));
  setPartlyTargetedOutputs(walk, new Set(plan.nodes), nodesOf(references.writers), nodesOf(unfinished));
}
