import { withoutKeys } from "@tfsim/core/flow/site.js";
import { aimAt } from "../aim/aim.js";
import { type Inputs, without } from "../inputs/data.js";
import { keyOfFailure } from "../lifecycle/breach.js";
import { applyMove } from "../lifecycle/move.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import { Random } from "../random.js";
import { Aiming } from "./aiming.js";
import { CoverageWatcher } from "./coverage.js";
import { type Deadline, stopIfPassed } from "./deadline.js";
import { Player } from "./player.js";
import type { Setup } from "./setup.js";
import type { Sightings } from "./sightings.js";

const namesOnlyIn = (version: ModuleVersion, other: ModuleVersion | undefined): string[] =>
  [...version.space.variables.keys()].filter((name) => !other?.space.variables.has(name));

/** The inputs of a caller who changes nothing but the version. `plainest` has what only the new one requires. */
export function upgradedInputs({ versions }: Setup, old: Inputs, plainest: Inputs, random: Random): Inputs {
  const { current, previous } = versions;
  const added = namesOnlyIn(current, previous);
  const shared = [...current.space.variables.keys()].filter((name) => !added.includes(name));
  return current.space.complete({ ...without(plainest, shared), ...old }, random);
}

/** What an upgrade does, apart from the instances that it does it to. */
const effectsOf = ({ outcome, blamed }: PlayedStep): string[] => [
  ...(outcome.plan?.changes ?? []).map(
    ({ action, address, attributes = [] }) => `${action} ${withoutKeys(address)} ${attributes.join()}`,
  ),
  ...blamed.map(keyOfFailure),
];

/**
 * Finds inputs of the old version that reach each of its resources and branches, and each of the new version's. That
 * takes in whatever differs between the two, be it in a block, in a local or in a default.
 */
export class Upgrades {
  /** Inputs that apply on the old version. Each reaches something new there, or is upgraded in a new way. */
  readonly starts: Inputs[] = [];
  readonly #watcher = new CoverageWatcher("previous");
  readonly #reached = new Set<string>();
  readonly #random: Random;

  /** `working` are inputs that apply on the new version, the plainest first. */
  constructor(
    private readonly setup: Setup,
    private readonly previous: ModuleVersion,
    private readonly working: readonly Inputs[],
    private readonly sightings: Sightings,
  ) {
    this.#random = new Random(setup.seed, "upgrades");
  }

  /** Applies the inputs on the old version, and upgrades if that succeeds. */
  attempt(inputs: Inputs): PlayedStep {
    const watcher = new CoverageWatcher("previous");
    const before = applyMove(inputs, 0, "previous");
    const played = new Player(this.setup, watcher).fromEmpty(before).last as PlayedStep;
    this.#watcher.add(watcher);
    if (played.ending !== "succeeded") return played;
    const player = new Player(this.setup);
    const after = applyMove(upgradedInputs(this.setup, inputs, this.working[0] ?? {}, this.#random), 0);
    // Inputs that fail on the new version from an empty state too show nothing about the upgrade.
    const fresh = player.fromEmpty(after);
    const upgraded = fresh.last?.ending === "succeeded" ? [...player.play([before, after])].at(-1) : undefined;
    this.sightings.addAll(upgraded ?? fresh, !upgraded, -1);
    if (this.#addsTo([...watcher.goals, ...(upgraded?.last ? effectsOf(upgraded.last) : [])])) this.starts.push(inputs);
    return played;
  }

  /** Goes on from the starts that have been attempted. */
  reachAll(deadline: Deadline): true {
    const { setup, previous, starts } = this;
    const [plainest] = starts;
    if (!plainest) return true;
    const attempt = (inputs: Inputs): PlayedStep => {
      stopIfPassed(deadline);
      return this.attempt(inputs);
    };
    const { current } = setup.versions;
    const [dropped, added] = [namesOnlyIn(previous, current), namesOnlyIn(current, previous)];
    const own = Object.fromEntries(Object.entries(plainest).filter(([name]) => dropped.includes(name)));
    for (const inputs of this.working)
      attempt(previous.space.complete({ ...own, ...without(inputs, added) }, this.#random));
    const hasReached = (goal: string): boolean => this.#watcher.goals.has(goal);
    new Aiming(aimAt(previous), { starts: () => starts, hasReached, attempt }, this.#random).atPlaces();
    return true;
  }

  #addsTo(goals: readonly string[]): boolean {
    const known = this.#reached.size;
    for (const goal of goals) this.#reached.add(goal);
    return this.#reached.size > known;
  }
}
