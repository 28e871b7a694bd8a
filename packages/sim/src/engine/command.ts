import { variableValue } from "@tfsim/core/config/variable-value.js";
import type { Diagnostic } from "@tfsim/core/diagnostics.js";
import { asLogged } from "@tfsim/events/plan.js";
import { apply, schedule } from "./apply/apply.js";
import type { Graph } from "./graph/graph.js";
import { planDestroy, planDestroyFromRecord } from "./plan/destroy.js";
import { listChanges } from "./plan/list-changes.js";
import { planNormally } from "./plan/normal.js";
import type { WalkedPlan } from "./plan/walked-plan.js";
import type { CommandStep } from "./step.js";
import type { StepRun } from "./step-run.js";

type Command = CommandStep["do"];

/** The graph, if every required variable has a value and the configuration is valid. */
function usableGraph(run: StepRun): Graph | undefined {
  const { graph, loads, diagnostics, module, inputs } = run.configuration;
  for (const [name, variable] of loads ? module.variables : []) {
    if (variable.default !== undefined || inputs.has(name) || Object.hasOwn(run.vars, name)) continue;
    const missing: Diagnostic[] = [];
    variableValue(variable, undefined, { root: true }, missing);
    for (const diagnostic of missing) run.fail({ cause: "input", origin: "core", diagnostic, address: `var.${name}` });
  }
  if (run.failures.length > 0) return undefined;
  for (const diagnostic of diagnostics) run.fail({ cause: "configuration", origin: "core", diagnostic });
  return graph;
}

function makePlan(run: StepRun, command: Command): WalkedPlan | undefined {
  if (command === "destroy" && run.rules.destroysFromRecord) return planDestroyFromRecord(run);
  const graph = usableGraph(run);
  if (!graph) return undefined;
  if (run.rules.separateRefresh && run.step.refresh !== false) {
    planNormally(run, graph, "separate-refresh");
    run.journal.dropDraft();
    run.journal.beginDraft();
    if (run.failures.length > 0) return undefined;
  }
  if (command === "destroy") return planDestroy(run, graph);
  return planNormally(run, graph, "normal");
}

/** Plans on a draft of the world, which is kept only if planning succeeds, and then applies. */
export function runCommand(run: StepRun, command: Command): void {
  const { journal } = run;
  const applies = command === "apply" || command === "destroy";
  journal.beginDraft();
  const plan = makePlan(run, command);
  // Only deletes can bring a cycle that the configuration does not have, and Terraform finds it while planning.
  const needsOrder = plan && run.failures.length === 0 && (applies || plan.removals.length > 0);
  const scheduled = needsOrder ? schedule(run, plan) : undefined;
  if (plan && run.failures.length === 0) {
    run.plan = { changes: command === "refresh" ? [] : listChanges(plan), outputs: plan.outputs };
  }
  if (run.plan && command !== "plan") journal.keepDraft();
  else journal.dropDraft();
  for (const change of run.plan?.changes ?? []) journal.emit(asLogged(change, journal.world.state));
  if (applies && scheduled) apply(run, scheduled);
}
