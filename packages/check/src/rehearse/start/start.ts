import { resolve } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { adoptState } from "@tfsim/sim/scenario/adopt-state.js";
import type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import type { FindingScenario } from "../../findings/finding.js";
import { applyMove, type Move } from "../../lifecycle/move.js";
import { ModuleVersion } from "../../lifecycle/version.js";
import { loadOldVersion } from "../../load-old-version.js";
import { givenTo, loaded } from "../../load-setup.js";
import type { Property } from "../../properties/property.js";
import { obstacleOf } from "../../search/obstacle.js";
import { Player } from "../../search/player.js";
import type { Setup } from "../../search/setup.js";
import type { Trial } from "../../search/trial.js";

export interface StartOptions extends LoadOptions {
  /** A saved plan, as `terraform show -json` prints it. It brings its prior state, its inputs and its decisions. */
  readonly plan?: string;
  /** The state that the change is applied to: a state file, or what `terraform show -json` prints of one. */
  readonly state?: string;
  /** The version before the change: a folder, a git revision, or loaded. With no plan or state, it is applied first. */
  readonly from?: string | Configuration;
  /** Decides invented ids and values. The default is 1. */
  readonly seed?: number;
}

/** Where a rehearsal begins. */
export interface Start {
  readonly setup: Setup;
  /** The world before the change. Its history holds the apply of the old version, if that is what made it. */
  readonly trial: Trial;
  /** Applies the new version with its inputs, on schedule 0. */
  readonly change: Move;
  /** Applies the old version with its own inputs, if it is known. */
  readonly revert: Move | undefined;
  /** The files that a scenario must name in order to begin here. */
  readonly origin: Pick<FindingScenario, "state">;
}

const versionOf = (name: ModuleVersion["name"], configuration: Configuration): ModuleVersion =>
  new ModuleVersion(name, configuration, givenTo(configuration), []);

const applyOf = ({ name, configuration }: ModuleVersion): Move => applyMove(givenTo(configuration), 0, name);

function established(trial: Trial, apply: Move): Trial {
  const applied = trial.after(apply);
  if (!applied.last || applied.last.outcome.ok) return applied;
  const { summary, detail, file, line } = obstacleOf(applied.last);
  throw new InputError(`${summary}: ${detail}`, file ?? undefined, line ?? undefined);
}

/** Throws an `InputError` when there is nothing to start from, or what is given cannot be used. */
export function startOf(
  module: string | Configuration,
  options: StartOptions,
  properties: readonly Property[] = [],
): Start {
  const { state, from, seed = 1 } = options;
  if (state === undefined && from === undefined) {
    throw new InputError("say what the change starts from, with --plan, --state or --from");
  }
  const current = versionOf("current", loaded(module, options, true));
  const previous =
    from === undefined ? undefined : versionOf("previous", loadOldVersion(from, current.configuration, options));
  const adopted = state === undefined ? undefined : adoptState((previous ?? current).configuration, state);
  const setup: Setup = { versions: { current, previous }, adopted, properties, seed };
  const [change, revert] = [applyOf(current), previous && applyOf(previous)];
  const prepared = new Player(setup).prepare(revert ? [revert, change] : [change]);
  return {
    setup,
    trial: revert && !adopted ? established(prepared, revert) : prepared,
    change,
    revert,
    origin: state === undefined ? {} : { state: resolve(state) },
  };
}
