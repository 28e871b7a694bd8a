import type { Fault } from "@tfsim/events/events.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { Step, Values } from "@tfsim/sim/engine/step.js";
import type { Arbitrary } from "fast-check";
import { applyMove, type Lifecycle } from "./lifecycle/move.js";
import { movesIn, type PlayedStep } from "./lifecycle/played-step.js";
import { scenarioSteps } from "./lifecycle/scenario-steps.js";
import { varsOf } from "./lifecycle/version.js";
import { setupOf } from "./load-setup.js";
import type { CheckOptions } from "./options.js";
import { Random } from "./random.js";
import { possibleFaults } from "./search/disturbances.js";
import { Player } from "./search/player.js";
import { Run } from "./search/run.js";
import { SIMPLIFIERS } from "./search/simplify.js";
import { WarmUp } from "./search/warm-up.js";

/** What `check` draws from, for properties of your own in fast-check. All values are plain JSON. */
export interface Arbitraries {
  /** Values for the module's variables, as a step's `vars`. Some may be declined by a validation. */
  readonly inputs: Arbitrary<Values>;
  /** A fault on an operation that a first apply, or the destroy after it, performs. Drawing one throws if there is none. */
  readonly faults: Arbitrary<Fault>;
  /** The steps of a whole scenario, with faults and drift. They shrink as those of `check` do. */
  readonly lifecycles: Arbitrary<Step[]>;
}

export type ArbitraryOptions = Omit<
  CheckOptions,
  "state" | "runs" | "time" | "shard" | "workers" | "properties" | "signal" | "onProgress"
>;

/** Steps name instances that exist under `options.seed`, so run them with the same one. The default is 0 in both. */
export async function arbitraries(
  module: string | Configuration,
  options: ArbitraryOptions = {},
): Promise<Arbitraries> {
  const fc = await import("fast-check");
  const setup = setupOf(module, { ...options, seed: options.seed ?? 0 }, true);
  const corpus = new WarmUp(setup).corpus();
  const { current } = setup.versions;
  const serial = fc.noBias(fc.nat());
  const replayed = (moves: Lifecycle): readonly PlayedStep[] =>
    [...new Player(setup).play(moves)].at(-1)?.history ?? [];

  class Lifecycles extends fc.Arbitrary<Lifecycle> {
    generate(random: InstanceType<typeof fc.Random>) {
      const run = new Run(setup, corpus, random.nextInt(0, 2 ** 31 - 1), { onStep() {}, onTrial() {} });
      return new fc.Value<Lifecycle>(movesIn(run.play().history), undefined);
    }

    canShrinkWithoutContext(_value: unknown): _value is Lifecycle {
      return false;
    }

    shrink(moves: Lifecycle) {
      const simpler = SIMPLIFIERS.flatMap((simplifier) => [...simplifier(moves, setup)]);
      const shorter = moves.length > 1 ? [moves.slice(0, -1)] : [];
      return fc.Stream.of(...shorter, ...simpler).map((lifecycle) => new fc.Value(lifecycle, undefined));
    }
  }

  const inputs = fc
    .tuple(fc.constantFrom(...corpus.working), fc.array(serial, { maxLength: 3 }))
    .map(([start, edits]) => {
      return varsOf(
        current,
        edits.reduce((values, edit) => current.space.changeFew(values, new Random(edit)), start),
      );
    });
  const firstLives = corpus.working.flatMap((start) =>
    replayed([applyMove(start, 0), { step: { do: "destroy" }, version: "current" }]),
  );
  const possible = [
    ...new Map(firstLives.flatMap(possibleFaults).map((fault) => [JSON.stringify(fault), fault])).values(),
  ];
  // Made on first use, since fast-check refuses an empty choice and the other two are still of use then.
  const faults = fc.constant(possible).chain((all) => fc.constantFrom(...all));
  return { inputs, faults, lifecycles: new Lifecycles().map((moves) => scenarioSteps(replayed(moves))) };
}
