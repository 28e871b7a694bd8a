import { toPlain } from "@tfsim/core/values/json.js";
import { Secrets } from "@tfsim/events/secrets.js";
import { EMPTY_WORLD, type State, type World } from "@tfsim/events/world.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import type { Outcome } from "@tfsim/sim/engine/outcome.js";
import type { Overrides } from "@tfsim/sim/engine/overrides.js";
import { UNDER_TEST } from "@tfsim/sim/engine/rules.js";
import { addSecrets } from "@tfsim/sim/engine/secrets.js";
import type { CommandStep, DriftStep, Values } from "@tfsim/sim/engine/step.js";
import { asError, type Teardown } from "./results.js";
import type { RunBlock } from "./test-file.js";

/** One round finds all that is missing at one depth of the graph. */
const MOST_ROUNDS = 12;

/** A run, ready for the engine. */
export interface Attempt {
  readonly run: RunBlock;
  readonly configuration: Configuration;
  readonly overrides: Overrides;
}

function missingObjects({ failures }: Outcome): DriftStep[] {
  return failures.flatMap(({ refusal }) => {
    const missing = refusal?.missing;
    return missing ? { do: "drift", create: missing.type, set: toPlain(missing.attributes) as Values } : [];
  });
}

/** The states of one test file, by key, and the cloud that they share. */
export class States {
  /** Those of every step so far. */
  readonly secrets = new Secrets();
  #world: World = EMPTY_WORLD;
  readonly #applied = new Map<string, { readonly state: State; readonly by: Attempt }>();

  /** Plans or applies. An object that a simulated provider looks for in vain is taken to exist outside the test. */
  attempt(attempt: Attempt): Outcome {
    const { run, configuration } = attempt;
    const { refreshOnly, refresh, target, replace } = run.options;
    const step = {
      do: run.command === "apply" && refreshOnly ? "refresh" : run.command,
      refresh,
      target,
      replace,
    } as const;
    const supplied = new Set<string>();
    let outcome = this.#step(attempt, step);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const before = supplied.size;
      for (const drift of missingObjects(outcome)) {
        if (supplied.has(JSON.stringify(drift))) continue;
        supplied.add(JSON.stringify(drift));
        this.#world = new Engine({ world: this.#world }).step(configuration, drift).world;
      }
      if (supplied.size === before) break;
      outcome = this.#step(attempt, step);
    }
    this.#world = outcome.world;
    if (run.command === "apply" && outcome.plan)
      this.#applied.set(run.stateKey, { state: outcome.world.state, by: attempt });
    return outcome;
  }

  /** Destroys each state with the run that last applied to it, the state of the last run in the file first. */
  tearDown(runs: readonly RunBlock[]): Teardown[] {
    return [...new Set(runs.toReversed().map(({ stateKey }) => stateKey))].flatMap((key) => {
      const applied = this.#applied.get(key);
      if (!applied || applied.state.resources.size + applied.state.deposed.size === 0) return [];
      const { failures, world } = this.#step(applied.by, { do: "destroy", refresh: false });
      this.#world = world;
      const left = [...world.state.resources.values(), ...world.state.deposed.values()].map(({ address }) => address);
      return { run: applied.by.run, remarks: failures.map(({ diagnostic }) => asError(diagnostic)), left: left.sort() };
    });
  }

  #step({ run, configuration, overrides }: Attempt, step: CommandStep): Outcome {
    const state = this.#applied.get(run.stateKey)?.state ?? EMPTY_WORLD.state;
    const refreshesOnly = run.options.refreshOnly && step.do !== "destroy";
    const rules = { ...configuration.rules, ...UNDER_TEST, refreshesOnly };
    const engine = new Engine({ world: { ...this.#world, state }, overrides, keepsScope: true });
    const outcome = engine.step({ ...configuration, rules }, step);
    addSecrets(outcome, this.secrets);
    return outcome;
  }
}
