// The two starts that come from a real Terraform.
import { resolve } from "node:path";
import { flowOf } from "@tfsim/core/flow/flow.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { Event } from "@tfsim/events/events.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { type PlannedCommand, plannedStart } from "@tfsim/sim/scenario/real/planned-start.js";
import { readPlan, readState } from "@tfsim/sim/scenario/real/read-real.js";
import { RealStart } from "@tfsim/sim/scenario/real/real-start.js";
import type { StoredState } from "@tfsim/sim/scenario/real/stored-state.js";
import type { FindingScenario } from "../../findings/finding.js";
import type { Inputs } from "../../inputs/data.js";
import { ModuleVersion } from "../../lifecycle/version.js";
import { givenTo } from "../../load-setup.js";

export interface Origin {
  readonly adopted?: readonly Event[];
  readonly command?: PlannedCommand;
  readonly files: Pick<FindingScenario, "state" | "plan">;
  /** A version of the configuration, with what the origin records. */
  inform(configuration: Configuration): Configuration;
  /** The values that a version needs and that nothing gives. */
  unsaved?(configuration: Configuration): Inputs;
}

/** A stand-in has no resources, so a rehearsal would show all that the real module holds as deleted. */
function refuseMissingModules({ instances, document }: StoredState, { module }: Configuration): void {
  for (const { guessed } of flowOf(module).sites.all.values()) {
    const inside = guessed && instances.find(({ address }) => withoutKeys(address).startsWith(`${guessed.address}.`));
    if (!guessed || !inside) continue;
    const reason = `${inside.address} is in ${guessed.address}, which is not installed`;
    throw document.errorAt(inside.path, `${reason}: run \`terraform init\`, or pass --download`);
  }
}

/** No plan saves an ephemeral variable, and no object can hold one, so any value of the right form will do. */
function ephemeralInputs(configuration: Configuration): Inputs {
  const { module, inputs } = configuration;
  const lacking = [...module.variables].flatMap(([name, variable]) =>
    variable.ephemeral && variable.default === undefined && !inputs.has(name) ? name : [],
  );
  if (lacking.length === 0) return {};
  const { bare } = new ModuleVersion("current", configuration, givenTo(configuration), []).starts;
  return Object.fromEntries(lacking.map((name) => [name, bare[name] ?? null]));
}

export function planOrigin(file: string, current: Configuration, previous: Configuration | undefined): Origin {
  const plan = readPlan(file);
  const others = previous ? [previous] : [];
  for (const version of [current, ...others]) refuseMissingModules(plan.state, version);
  const start = plannedStart(plan, current, others, ephemeralInputs(current));
  return { ...start, files: { plan: resolve(file) }, unsaved: ephemeralInputs };
}

export function stateOrigin(file: string, current: Configuration, previous: Configuration | undefined): Origin {
  const state = readState(file);
  const versions = previous ? ([previous, current] as const) : ([current] as const);
  for (const version of versions) refuseMissingModules(state, version);
  const start = new RealStart(state, versions);
  return { adopted: start.adopted, files: { state: resolve(file) }, inform: (version) => start.inform(version) };
}
