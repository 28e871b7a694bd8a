import type { Host } from "@tfsim/core/eval/scope.js";
import type { Value } from "@tfsim/core/values/value.js";
import type { ObjectId, World } from "@tfsim/events/world.js";
import type { Failure, Outcome } from "@tfsim/sim/engine/outcome.js";
import { isDeclining } from "@tfsim/sim/engine/outcome.js";
import { Simulation } from "@tfsim/sim/engine/simulation.js";
import { isCallersMistake } from "../blame/callers-mistake.js";
import type { Inputs } from "../inputs/data.js";
import type { Violation } from "../properties/property.js";
import type { Move } from "./move.js";
import type { Subject, Version } from "./subject.js";

/**
 * How a step ended. `disturbed`: it failed, and nobody could expect otherwise. `declined`: the module turned the
 * caller away. `obstructed`: it met an object that is none of the module's business.
 */
export type Verdict = "succeeded" | "disturbed" | "declined" | "obstructed" | "failed";

export interface Played {
  readonly move: Move;
  readonly version: Version;
  /** Those in force, whichever move set them. */
  readonly inputs: Inputs;
  readonly outcome: Outcome;
  readonly verdict: Verdict;
  /** The failures that the module is to blame for. */
  readonly blamed: readonly Failure[];
}

/** Told of all that trials simulate. */
export interface Watcher {
  readonly onBranch?: Host["onBranch"];
  onStep(played: Played): void;
}

/** The objects that are not the module's: supplied from outside, or left untracked by a fault. */
type Foreign = ReadonlyMap<ObjectId, "supplied" | "untracked">;

/** Enough for a shrinker to come back to a prefix, and few enough to keep large worlds from piling up. */
const REMEMBERED_CONTINUATIONS = 4;

/** A lifecycle as far as it has been played. It never changes, so any number of others can go on from it. */
export class Trial {
  readonly #continuations = new Map<string, Trial>();

  private constructor(
    readonly subject: Subject,
    private readonly simulation: Simulation,
    private readonly watcher: Watcher | undefined,
    readonly history: readonly Played[],
    /** Those of the last step. */
    readonly violations: readonly Violation[],
    private readonly foreign: Foreign,
  ) {}

  static start(subject: Subject, watcher?: Watcher, adopted = subject.adopted): Trial {
    const simulation = new Simulation({ seed: subject.seed, onBranch: watcher?.onBranch });
    if (adopted?.length) simulation.adopt(adopted);
    return new Trial(subject, simulation, watcher, [], [], new Map());
  }

  get world(): World {
    return this.simulation.world;
  }

  get last(): Played | undefined {
    return this.history.at(-1);
  }

  get canGoOn(): boolean {
    const verdict = this.last?.verdict ?? "succeeded";
    return verdict === "succeeded" || verdict === "disturbed";
  }

  after(move: Move): Trial {
    const key = JSON.stringify(move);
    const next = this.#continuations.get(key) ?? this.#play(move);
    this.#continuations.delete(key);
    this.#continuations.set(key, next);
    const [oldest] = this.#continuations.keys();
    if (this.#continuations.size > REMEMBERED_CONTINUATIONS) this.#continuations.delete(oldest as string);
    return next;
  }

  #play(move: Move): Trial {
    const { subject } = this;
    const version = (move.old && subject.old) || subject.current;
    const inputs = move.inputs ?? this.last?.inputs ?? {};
    const simulation = this.simulation.fork();
    const outcome = simulation.step(version.configuration, { ...move.step, vars: withDefaults(version, inputs) });
    const foreign = foreignAfter(this.foreign, outcome);
    const blamed = outcome.failures.filter((failure) => !isCallersMistake(failure, version, inputs));
    const verdict = verdictOf(move, outcome, blamed, foreign);
    const played = { move, version, inputs, outcome, verdict, blamed: verdict === "failed" ? blamed : [] };
    this.watcher?.onStep(played);
    const history = [...this.history, played];
    const judged = !move.old && verdict !== "obstructed";
    const violations = judged ? subject.properties.flatMap((property) => property(played, history)) : [];
    return new Trial(subject, simulation, this.watcher, history, violations, foreign);
  }
}

/** A variable that tfvars or a flag sets would take that value if it were left out, so its default is spelled out. */
export function withDefaults({ configuration, space }: Version, inputs: Inputs): Inputs {
  const hidden = [...configuration.inputs.keys()].filter((name) => !Object.hasOwn(inputs, name));
  const declared = hidden.filter((name) => space.defaultOf(name) !== undefined);
  if (declared.length === 0) return inputs;
  return { ...Object.fromEntries(declared.map((name) => [name, space.defaultOf(name) ?? null])), ...inputs };
}

function foreignAfter(before: Foreign, outcome: Outcome): Foreign {
  let foreign = before;
  for (const { event } of outcome.events) {
    if (event.type === "resource-failed" && event.leaves === "untracked") {
      foreign = new Map(foreign).set(event.resource.object, "untracked");
    } else if (event.type === "cloud-drifted" && event.object > outcome.before.lastObject) {
      foreign = new Map(foreign).set(event.object, "supplied");
    }
  }
  return foreign;
}

function readsUntracked({ events, world }: Outcome, foreign: Foreign): boolean {
  const ids = [...foreign].flatMap(([object, kind]): Value | [] => {
    return (kind === "untracked" && world.cloud.objects.get(object)?.value.get("id")) || [];
  });
  return events.some(({ event }) => event.type === "data-read" && ids.includes(event.data.value.get("id") ?? ""));
}

function verdictOf({ step }: Move, outcome: Outcome, blamed: readonly Failure[], foreign: Foreign): Verdict {
  const { failures } = outcome;
  if (foreign.size > 0) {
    const blocked = failures.some(({ refusal }) => refusal?.blockers.some((object) => foreign.has(object)));
    if (blocked || readsUntracked(outcome, foreign)) return "obstructed";
  }
  if (outcome.ok) return "succeeded";
  if (failures.some(isDeclining)) return "declined";
  // A target cuts the graph wherever the caller likes, which no module can be ready for.
  const targeted = step.do !== "drift" && step.target !== undefined;
  if (targeted || outcome.interrupted || failures.some(({ cause }) => cause === "injected")) return "disturbed";
  return blamed.length > 0 ? "failed" : "declined";
}
