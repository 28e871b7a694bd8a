import { join, resolve } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";
import { diskFiles } from "@tfsim/core/files/disk.js";
import { toPlain } from "@tfsim/core/values/json.js";
import type { Configuration } from "../engine/configuration.js";
import { adoptState } from "../scenario/adopt-state.js";
import { loadConfiguration } from "../scenario/load-configuration.js";
import type { LoadOptions } from "../scenario/load-options.js";
import { CoverageWatcher, type Tally } from "./coverage.js";
import { explain, type UnnamedFinding } from "./explain/explain.js";
import type { Inputs } from "./inputs/data.js";
import { holdsModule, pathsIn } from "./inputs/sketch.js";
import type { Move } from "./move.js";
import type { CheckOptions } from "./options.js";
import { BUILT_IN } from "./properties/built-in.js";
import { customProperty } from "./properties/custom.js";
import { Run } from "./run.js";
import { type Counterexample, movesOf, shrink } from "./shrink.js";
import { type Subject, Version } from "./subject.js";
import type { Trial } from "./trial.js";
import type { Corpus } from "./warm-up.js";

export interface Sighting extends Counterexample {
  readonly run: number;
}

export interface Batch extends Tally {
  /** The plainest sighting of each cause. */
  readonly sightings: readonly Sighting[];
}

/** A shrinker can drop a fault, but cannot turn it into a change of inputs, so it is given the plainest start. */
function roughness({ moves }: Sighting): number {
  const isRough = ({ step }: Move): boolean =>
    step.do === "drift" || [step.faults, step.interruptAfter, step.replace, step.target].some(Boolean);
  return moves.length + moves.filter(isRough).length * 2;
}

/** Whatever the order that sightings arrive in, the same one is kept. */
export function keepPlainest(sightings: Map<string, Sighting>, sighting: Sighting): void {
  const kept = sightings.get(sighting.cause);
  if (!kept || (roughness(sighting) - roughness(kept) || sighting.run - kept.run) < 0) {
    sightings.set(sighting.cause, sighting);
  }
}

/** The root of a repository may hold nothing but a collection of modules. */
function fromFolder(directory: string, options: LoadOptions): Configuration {
  try {
    return loadConfiguration(directory, options);
  } catch (error) {
    if (!(error instanceof InputError) || !error.reason.includes("no .tf file")) throw error;
    const files = diskFiles(directory);
    const [inner] = pathsIn(files, "modules").filter((folder) => holdsModule(files, folder));
    throw inner
      ? new InputError(`${error.reason}; give a module, such as ${join(directory, inner)}`, directory)
      : error;
  }
}

function loaded(module: string | Configuration, options: LoadOptions): Configuration {
  const configuration = typeof module === "string" ? fromFolder(module, options) : module;
  const [problem] = configuration.diagnostics;
  if (problem) throw InputError.from(problem);
  return configuration;
}

const givenTo = ({ inputs }: Configuration): Inputs =>
  Object.fromEntries([...inputs].map(([name, { value }]) => [name, toPlain(value)]));

export function subjectOf(module: string | Configuration, options: CheckOptions): Subject {
  const configuration = loaded(module, options);
  // A flag may set a variable that the old version does not have yet.
  const old = options.from === undefined ? undefined : loaded(options.from, { ...options, inputs: [] });
  const given = givenTo(configuration);
  return {
    current: new Version(configuration, given),
    old: old && new Version(old, { ...givenTo(old), ...given }),
    adopted: options.state === undefined ? undefined : adoptState(old ?? configuration, options.state),
    properties: [...BUILT_IN, ...(options.properties ?? []).map(customProperty)],
    seed: options.seed ?? 1,
  };
}

class Lookout extends CoverageWatcher {
  readonly sightings = new Map<string, Sighting>();
  run = 0;

  onTrial(trial: Trial, fromEmpty: boolean): void {
    for (const { cause } of trial.violations) {
      keepPlainest(this.sightings, { cause, moves: movesOf(trial), fromEmpty, run: this.run });
    }
  }
}

/** The work of one thread. Each answer depends on its question alone, so any thread may be asked. */
export class Explorer {
  constructor(
    private readonly subject: Subject,
    private readonly corpus: Corpus,
    private readonly state: string | undefined,
  ) {}

  search(runs: readonly number[]): Batch {
    const lookout = new Lookout();
    for (lookout.run of runs) new Run(this.subject, this.corpus, lookout.run, lookout).play();
    const { goals, steps, events } = lookout;
    return { goals, steps, events, sightings: [...lookout.sightings.values()] };
  }

  explain(counterexample: Counterexample): UnnamedFinding {
    return explain(shrink(this.subject, counterexample), counterexample, this.state && resolve(this.state));
  }
}
