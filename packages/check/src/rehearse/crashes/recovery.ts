import type { ObjectId, TrackedObject } from "@tfsim/events/world.js";
import type { Recovery, RecoveryStep } from "../../findings/finding.js";
import { deletionsIn, lossesIn } from "../../properties/worth.js";
import type { Trial } from "../../search/trial.js";
import { changesOf, isTeardown, lastOf, next, succeeded } from "../steps.js";
import { attemptsAfter, untainting } from "./candidates.js";
import { commandOf, importBlock } from "./commands.js";
import { importing, realIdOf } from "./state-commands.js";

/** How many attempts may follow one another, and how many are played in all. */
const DEEPEST = 3;
const MOST_ATTEMPTS = 60;

interface Path {
  readonly steps: readonly RecoveryStep[];
  readonly trial: Trial;
}

const pendingAfter = (applied: Trial): string[] | undefined => {
  const plan = next(applied, { do: "plan" });
  const pending = changesOf(plan).flatMap(({ action, address }) => (action === "read" ? [] : address));
  return succeeded(plan) ? pending : undefined;
};

/** Judges the ways out of one stuck world. */
class WayOut {
  /** What the apply that is stuck was going to delete anyway. */
  readonly #doomed: ReadonlySet<ObjectId>;

  constructor(
    private readonly stuck: Trial,
    /** Instances that no apply settles, with or without a crash. */
    private readonly restless: ReadonlySet<string>,
  ) {
    this.#doomed = new Set(deletionsIn(lastOf(stuck)).map(({ tracked }) => tracked.object));
  }

  /** The path and a plain apply as a recovery, if that converges and costs no data. */
  recoveryBy({ steps, trial }: Path): Recovery | undefined {
    if (!succeeded(trial) || !pendingAfter(trial)?.every((address) => this.restless.has(address))) return undefined;
    const { history, world } = trial;
    const before = this.stuck.world;
    const isExtra = ({ tracked: { object } }: { tracked: TrackedObject }): boolean =>
      !this.#doomed.has(object) && object <= before.lastObject;
    const since = history.slice(this.stuck.history.length);
    if (since.some((played) => lossesIn(history.slice(0, history.indexOf(played) + 1)).some(isExtra))) return undefined;
    const kept = new Set([...world.state.resources.values()].map(({ object }) => object));
    const abandoned = [...before.state.resources.values(), ...before.state.deposed.values()].filter(
      ({ object }) => !kept.has(object) && world.cloud.objects.has(object),
    );
    const binary = lastOf(trial).version.configuration.rules.dialect === "opentofu" ? "tofu" : "terraform";
    const deletes = since.flatMap(deletionsIn).filter(isExtra);
    return {
      steps,
      commands: steps.map((step) => commandOf(step, binary)),
      deletes: [...new Set(deletes.map(({ tracked }) => tracked.address))].sort(),
      abandons: abandoned.map(({ address }) => address).sort(),
    };
  }
}

const applied = ({ steps, trial }: Path): Path => ({
  steps: [...steps, { do: isTeardown(trial) ? "destroy" : "apply" }],
  trial: next(trial),
});

const costOf = ({ steps, deletes, abandons }: Recovery): number[] => [abandons.length, steps.length, deletes.length];

function cheapest(recoveries: readonly Recovery[]): Recovery | undefined {
  const differences = (a: Recovery, b: Recovery): number[] => costOf(a).map((cost, at) => cost - (costOf(b)[at] ?? 0));
  return recoveries.toSorted((a, b) => differences(a, b).find((difference) => difference !== 0) ?? 0)[0];
}

/** The fewest commands after which the version of the last apply is applied in full. One that leaks comes last. */
export function recoveryFrom(stuck: Trial, restless: ReadonlySet<string> = new Set()): Recovery | undefined {
  // No command gets past a mistake of the configuration.
  if (!lastOf(stuck).outcome.plan) return undefined;
  const way = new WayOut(stuck, restless);
  const found: Recovery[] = [];
  const plain = applied({ steps: [], trial: stuck });
  const again = way.recoveryBy(plain);
  if (again) return again;
  const obstacleAfter = ({ trial }: Path): Trial => (succeeded(trial) ? next(trial, { do: "plan" }) : trial);
  let paths: Path[] = [{ steps: [], trial: stuck }];
  let budget = MOST_ATTEMPTS;
  for (let depth = 0; depth < DEEPEST && !found.some(({ abandons }) => abandons.length === 0); depth++) {
    paths = paths.flatMap((path) =>
      attemptsAfter(obstacleAfter(path)).flatMap((attempt): Path[] => {
        if (budget-- <= 0) return [];
        const tried = { steps: [...path.steps, ...attempt.steps], trial: attempt.play(path.trial) };
        // Advice to run a command that fails is no advice.
        if (tried.trial.last !== path.trial.last && !succeeded(tried.trial)) return [];
        const last = attempt.steps.at(-1);
        const ended = last?.do === "apply" && !last.target ? tried : applied(tried);
        const recovery = way.recoveryBy(ended);
        if (recovery) found.push(recovery);
        return recovery ? [] : [ended];
      }),
    );
  }
  return cheapest(found);
}

/** For a crash whose retry deletes a tainted object, and cannot make it again. */
export function recoveryBeforeRetry(
  crashed: Trial,
  address: string,
  restless: ReadonlySet<string>,
): Recovery | undefined {
  const [attempt] = untainting(crashed, [address]);
  const recovery =
    attempt &&
    new WayOut(crashed, restless).recoveryBy(applied({ steps: attempt.steps, trial: attempt.play(crashed) }));
  return recovery && { ...recovery, beforeRetry: true };
}

/** The import of an object that a failed create left untracked, if the change goes through after it. */
export function importOf(
  crashed: Trial,
  left: TrackedObject,
  restless: ReadonlySet<string> = new Set(),
): Recovery | undefined {
  const { address } = left;
  const id = realIdOf(left, crashed.history);
  const path = applied({ steps: [{ do: "import", address, id }], trial: crashed.edited(importing(left)) });
  const recovery = new WayOut(crashed, restless).recoveryBy(path);
  return recovery && { ...recovery, importBlock: importBlock(address, id) };
}
