import { InputError } from "@tfsim/core/diagnostics.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import type { FindingScenario } from "../../findings/finding.js";
import { concessionsIn } from "../../inputs/circumstances.js";
import type { Inputs } from "../../inputs/data.js";
import { applyMove, type Move } from "../../lifecycle/move.js";
import type { PlayedStep } from "../../lifecycle/played-step.js";
import { ModuleVersion } from "../../lifecycle/version.js";
import { loadOldVersion } from "../../load-old-version.js";
import { givenTo, loaded } from "../../load-setup.js";
import type { Property } from "../../properties/property.js";
import { withGuesses } from "../../search/concede.js";
import { obstacleOf } from "../../search/obstacle.js";
import { Player } from "../../search/player.js";
import type { Setup } from "../../search/setup.js";
import type { Trial } from "../../search/trial.js";
import { type Origin, planOrigin, stateOrigin } from "./origins.js";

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
  /** Applies the new version with its inputs, on schedule 0. It has the `target` and `replace` of a saved plan. */
  readonly change: Move;
  /** Applies the old version with its own inputs, if it is known. */
  readonly revert: Move | undefined;
  /** The files that a scenario must name in order to begin here. */
  readonly origin: Pick<FindingScenario, "state" | "plan">;
}

const versionOf = (name: ModuleVersion["name"], configuration: Configuration): ModuleVersion =>
  new ModuleVersion(name, configuration, givenTo(configuration), []);

const applyOf = ({ name, configuration }: ModuleVersion, { unsaved }: Origin): Move =>
  applyMove({ ...unsaved?.(configuration), ...givenTo(configuration) }, 0, name);

function originOf({ plan, state }: StartOptions, current: Configuration, previous: Configuration | undefined): Origin {
  if (plan !== undefined) return planOrigin(plan, current, previous);
  return state === undefined ? { files: {}, inform: (version) => version } : stateOrigin(state, current, previous);
}

function guessedIn(player: Player, move: Move, guesses: Inputs): Inputs {
  const attempt = (inputs: Inputs): PlayedStep => player.fromEmpty({ ...move, inputs }).last as PlayedStep;
  return withGuesses(attempt, { ...move.inputs, ...guesses });
}

function established(trial: Trial, apply: Move): Trial {
  const applied = trial.after(apply);
  if (!applied.last || applied.last.outcome.ok) return applied;
  const { summary, detail, file, line } = obstacleOf(applied.last);
  const lacksInput = applied.last.outcome.failures[0]?.diagnostic.code === "no-value-for-required-variable";
  const advice = lacksInput ? " Pass the stack's inputs with --var-file or --var." : "";
  throw new InputError(`${summary}: ${detail}${advice}`, file ?? undefined, line ?? undefined);
}

/** Throws an `InputError` when there is nothing to start from, or what is given cannot be used. */
export function startOf(
  module: string | Configuration,
  options: StartOptions,
  properties: readonly Property[] = [],
): Start {
  const { plan, state, from, seed = 1 } = options;
  if (plan === undefined && state === undefined && from === undefined) {
    throw new InputError("say what the change starts from, with --plan, --state or --from");
  }
  if (plan !== undefined && state !== undefined) throw new InputError("a plan brings its own state: leave out --state");
  const loading = { ...options, isPlanned: plan !== undefined };
  const configuration = loaded(module, loading, true);
  const old = from === undefined ? undefined : loadOldVersion(from, configuration, loading);
  const origin = originOf(options, configuration, old);
  const current = versionOf("current", origin.inform(configuration));
  const previous = old && versionOf("previous", origin.inform(old));
  const { adopted, command } = origin;
  const setup: Setup = { versions: { current, previous }, adopted, properties, seed };
  const player = new Player(setup);
  const written = [...(previous ? [applyOf(previous, origin)] : []), applyOf(current, origin)];
  // A scenario has one list of guesses for both versions.
  const guesses = written.reduce((sofar, move) => concessionsIn(guessedIn(player, move, sofar)), {} as Inputs);
  const moves = written.map((move) => ({ ...move, inputs: { ...move.inputs, ...guesses } }));
  const [apply, revert] = [moves.at(-1) as Move, previous && moves[0]];
  const prepared = player.prepare(revert ? [revert] : []);
  return {
    setup,
    // What the new version expects to find may be what the old one makes.
    trial: player.supplied(revert && !adopted ? established(prepared, revert) : prepared, [apply]),
    change: { ...apply, step: { ...apply.step, ...command } },
    revert,
    origin: origin.files,
  };
}
