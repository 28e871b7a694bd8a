import { resolve } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";
import { givenData } from "@tfsim/core/files/json-shape.js";
import type { Recorded } from "@tfsim/events/events.js";
import { type StepResult, StepSummariser } from "@tfsim/events/step-results.js";
import type { World } from "@tfsim/events/world.js";
import type { Observable } from "rxjs";
import type { Configuration } from "../engine/configuration.js";
import { Engine } from "../engine/engine.js";
import { isDeclining } from "../engine/outcome.js";
import type { Step } from "../engine/step.js";
import { checkStep } from "../scenario/scenario-file.js";

export interface SimulationOptions {
  /** Decides ids, random values and the order of ready operations. The default is 0. */
  readonly seed?: number | undefined;
  /** Where to start, such as where a replay ended. The default is an empty state and an empty cloud. */
  readonly world?: World | undefined;
}

/** A step as `tfsim run --json` gives it, and its events. */
export interface SimulatedStep extends StepResult {
  /** It failed only because the module said no: a variable's type, a validation, a precondition or `prevent_destroy`. */
  readonly declined: boolean;
  readonly events: readonly Recorded[];
}

/** A module with its state and its cloud, taken through a lifecycle one step at a time. */
export class Simulation {
  #configuration: Configuration;
  #engine: Engine;

  constructor(configuration: Configuration, { seed, world }: SimulationOptions = {}) {
    if (!configuration?.diagnostics) throw new InputError("give a Simulation the result of loadConfiguration");
    this.#configuration = configuration;
    this.#engine = new Engine({ seed, world });
  }

  /** The state and the cloud as they are now. A world never changes, so it can be kept and compared. */
  get world(): World {
    return this.#engine.world;
  }

  /** Every event from now on, as it happens. It never completes. */
  get events(): Observable<Recorded> {
    return this.#engine.events;
  }

  /**
   * Runs one step. Its `vars` stay in force until another step gives some, and so does `configuration`, which is how a
   * module is upgraded. A step that fails is returned. One that is malformed throws an `InputError`.
   */
  step(step: Step, configuration: Configuration = this.#configuration): SimulatedStep {
    checkStep(givenData({ step }), ["step"]);
    const { root, revision } = configuration.files;
    if (step.module !== undefined && (resolve(step.module) !== root || step.revision !== revision)) {
      throw new InputError("this step is for another module: pass its configuration too, or use runScenario");
    }
    this.#configuration = configuration;
    const { ok, interrupted, failures, events, world } = this.#engine.step(configuration, step);
    const summariser = new StepSummariser();
    for (const { event } of events.slice(0, -1)) summariser.add(event, world);
    const declined = failures.length > 0 && failures.every(isDeclining);
    return { ...summariser.result(ok, interrupted, world), declined, events };
  }

  /** A simulation that goes on from here by itself, at no cost. It has no subscribers, and may have another seed. */
  fork({ seed }: Pick<SimulationOptions, "seed"> = {}): Simulation {
    const fork = new Simulation(this.#configuration);
    fork.#engine = this.#engine.fork(seed === undefined ? {} : { seed });
    return fork;
  }
}
