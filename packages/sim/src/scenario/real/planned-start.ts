import type { Input } from "@tfsim/core/config/inputs.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import { flowOf } from "@tfsim/core/flow/flow.js";
import type { Event } from "@tfsim/events/events.js";
import { Secrets } from "@tfsim/events/secrets.js";
import { shownAddress } from "@tfsim/events/world.js";
import type { RecordedChange } from "@tfsim/providers/recorded/decision.js";
import { isSameData } from "@tfsim/providers/recorded/same-data.js";
import type { Configuration } from "../../engine/configuration.js";
import { Engine } from "../../engine/engine.js";
import type { Outcome } from "../../engine/outcome.js";
import { placementOf } from "../../engine/placement.js";
import { addSecrets } from "../../engine/secrets.js";
import type { CommandStep, Values } from "../../engine/step.js";
import { withLostSets } from "./lost-sets.js";
import { RealStart } from "./real-start.js";
import type { SavedChange, SavedPlan } from "./saved-plan.js";

/** The command that made a plan. */
export type PlannedCommand = Pick<CommandStep, "do" | "target" | "replace">;

export interface PlannedStart {
  readonly adopted: readonly Event[];
  readonly command: PlannedCommand;
  /** Any version of the configuration, with the plan's inputs and decisions. */
  inform(configuration: Configuration): Configuration;
}

function recordedChanges({ changes }: SavedPlan, { module }: Configuration): Map<string, RecordedChange | undefined> {
  const flow = flowOf(module);
  const recorded = new Map<string, RecordedChange | undefined>(changes.map(({ address }) => [address, undefined]));
  for (const { address, action: saved, isDeposed, after, replacePaths } of changes) {
    const action = saved === "replace-create-first" ? "replace" : saved;
    const declaration = flow.sites.declarationOf(address);
    const isWrite = action === "no-op" || action === "create" || action === "update" || action === "replace";
    if (!isWrite || isDeposed || !after || !declaration) continue;
    recorded.set(address, {
      action,
      after: withLostSets(after, flow.usageOf(declaration)) as typeof after,
      replacePaths,
    });
  }
  return recorded;
}

/** Another version takes from the plan only what came from outside: not a default or a tfvars file of the new one. */
function inputsOf({ variables }: SavedPlan, planned: Configuration, configuration: Configuration): Map<string, Input> {
  const inputs = new Map(configuration.inputs);
  for (const [name, value] of variables) {
    const variable = configuration.module.variables.get(name);
    const own = planned.inputs.get(name)?.value ?? planned.module.variables.get(name)?.default;
    const isFromOutside = own === undefined || !isSameData(own, value);
    const isTaken =
      configuration === planned || (!inputs.has(name) && (isFromOutside || variable?.default === undefined));
    // An ephemeral variable is saved as null, if at all.
    if (variable && isTaken && !variable.ephemeral)
      inputs.set(name, { value, origin: "the saved plan", isPlanned: true });
  }
  return inputs;
}

/** Only a destroy deletes an object for no reason, while its block is still there. */
function isDestroy({ changes }: SavedPlan, { graph }: Configuration): boolean {
  const isWanted = ({ address, reason, isDeposed }: SavedChange): boolean =>
    reason === undefined && !isDeposed && graph?.resources.has(placementOf(address).block) === true;
  return changes.every(({ action }) => action === "delete") && changes.some(isWanted);
}

const lineOf = (action: string, address: string, deposed = false): string =>
  `${action} ${shownAddress({ address, deposed })}`;

/** What only the saved plan does to objects, and what only the simulation does. */
function differences({ changes }: SavedPlan, { plan }: Outcome): [saved: SavedChange[], simulated: string[]] {
  const own = (plan?.changes ?? []).filter(({ action }) => !["read", "move", "import"].includes(action));
  const simulated = new Set(own.map(({ action, address, deposed }) => lineOf(action, address, deposed)));
  const saved = new Map(changes.map((it) => [lineOf(it.action, it.address, it.isDeposed), it]));
  return [
    [...saved].flatMap(([line, change]) => (change.action === "no-op" || simulated.has(line) ? [] : change)),
    [...simulated].filter((line) => !saved.has(line)),
  ];
}

function refuseMisfit(plan: SavedPlan, outcome: Outcome): void {
  const { document } = plan.state;
  if (plan.hasFailed && outcome.plan) {
    throw document.errorAt(["errored"], "Terraform failed to make this plan, for a reason that tfsim does not see");
  }
  if (plan.hasFailed) return;
  const [failure] = outcome.plan ? [] : outcome.failures;
  const [[saved], [simulated]] = differences(plan, outcome);
  const cause = failure
    ? `the configuration fails with "${failure.diagnostic.summary}: ${failure.diagnostic.detail}"`
    : saved
      ? `the plan would ${lineOf(saved.action, saved.address, saved.isDeposed)}, and the configuration would not`
      : simulated && `the configuration would ${simulated}, and the plan would not`;
  if (!cause) return;
  const secrets = new Secrets();
  addSecrets(outcome, secrets);
  const advice = "Give the folder and the workspace that it was made in, with its modules installed";
  const reason = secrets.conceal(`this plan does not fit the configuration: ${cause}. ${advice}`);
  throw saved && !failure ? document.errorAt(saved.path, reason) : new InputError(reason, document.file.name);
}

/**
 * Plans once beside a saved plan, to learn what its providers were asked. `vars` are for the variables that a plan does
 * not save. Throws an `InputError` unless the two plans do the same to every object.
 */
export function plannedStart(
  plan: SavedPlan,
  planned: Configuration,
  others: readonly Configuration[] = [],
  vars: Values = {},
): PlannedStart {
  const start = new RealStart(plan.state, [planned, ...others], { changes: recordedChanges(plan, planned) });
  const inform = (configuration: Configuration): Configuration =>
    start.inform({ ...configuration, inputs: inputsOf(plan, planned, configuration) });
  const engine = new Engine();
  engine.adopt(start.adopted);
  const attempt = (command: PlannedCommand): Outcome =>
    engine.fork().step(inform(planned), { ...command, do: command.do === "destroy" ? "destroy" : "plan", vars });

  const replace = plan.changes.flatMap(({ address, reason }) => (reason === "replace_by_request" ? address : []));
  const whole: PlannedCommand = {
    do: isDestroy(plan, planned) ? "destroy" : "apply",
    ...(replace.length > 0 && { replace }),
  };
  let [command, outcome] = [whole, start.learn(() => attempt(whole))];
  // A plan lists every object that it looked at, so one that leaves some out was made with `-target`.
  const target = plan.addresses;
  const listed = new Set(target);
  const leavesOut = outcome.plan?.changes.some(({ address }) => !listed.has(address)) ?? true;
  if (leavesOut && plan.isComplete !== true && !plan.hasFailed && target.length > 0) {
    command = { ...whole, target };
    outcome = start.learn(() => attempt(command));
  }
  refuseMisfit(plan, outcome);
  return { adopted: start.adopted, command, inform };
}
