import { isDeepStrictEqual } from "node:util";
import type { RuleCondition } from "../knowledge/rule-language.js";
import { PLAIN_UNKNOWN, type Plain } from "../plugin/msgpack.js";
import { choicesOf, conditionFor, type Scalar, type Transition, valuesToCompare } from "./conditions.js";
import { elementAt, isPresent } from "./draft.js";
import { type Container, isWithin, type Leaf } from "./field.js";
import type { Side } from "./samples.js";
import type { Footing, Trials } from "./trials.js";

export type Verdict = "replaces" | "updates" | "undecided";

/** What changing some attributes at once led to. */
interface Effect {
  readonly replaces: readonly string[];
  /** The attributes whose change the provider took for no change. */
  readonly ignored: readonly Leaf[];
}

const overlap = (a: string, b: string): boolean => isWithin(a, b) || isWithin(b, a);

/** Finds out which attributes of one container replace the object. Most do not, so they are changed in groups. */
export class ReplacementProbe {
  private constructor(
    private readonly trials: Trials,
    private readonly trail: readonly Container[],
    private readonly footing: Footing,
    /** What the provider would replace for even when nothing changes, because the state is made up. */
    private readonly noise: readonly string[],
  ) {}

  static async on(trials: Trials, trail: readonly Container[], footing: Footing): Promise<ReplacementProbe> {
    const unchanged = await trials.plan(footing.draft, trials.stateAfter(footing));
    return new ReplacementProbe(trials, trail, footing, typeof unchanged === "string" ? [] : unchanged.replaces);
  }

  async verdicts(leaves: readonly Leaf[]): Promise<[Leaf, Verdict][]> {
    const [only] = leaves;
    if (!only) return [];
    if (leaves.length === 1) return [[only, await this.#verdictAlone(only)]];
    for (const from of [0, 1] as const) {
      const groups = this.#regroup(leaves, await this.#change(leaves, from));
      if (!groups) continue;
      const found: [Leaf, Verdict][] = [];
      for (const group of groups) found.push(...(await this.verdicts(group)));
      return found;
    }
    return leaves.map((leaf) => [leaf, "updates"]);
  }

  /** Whether one more element in `container` replaces the object, whatever the element holds. */
  async verdictOnGrowth(container: Container, grown: Footing): Promise<Verdict> {
    const draft = new Map([...grown.draft, [container.path, isPresent(container, this.footing.draft) ? 2 : 1]]);
    const trial = await this.trials.plan(draft, this.trials.stateAfter(this.footing));
    if (typeof trial === "string" || this.#isDrowned(container.path)) return "undecided";
    return trial.replaces.some((path) => isWithin(container.path, path)) ? "replaces" : "updates";
  }

  /** Those of `leaves`, found to update between their first two choices, that replace for another. */
  async replacingForSome(leaves: readonly Leaf[]): Promise<Leaf[]> {
    const found = new Set<Leaf>();
    const choices = new Map(leaves.map((leaf) => [leaf, choicesOf(leaf, this.trials.samples) ?? []]));
    const tryChoice = async (group: readonly Leaf[], from: number, to: number): Promise<void> => {
      const effect = await this.#move(group.map((leaf) => [leaf, choices.get(leaf)?.[from], choices.get(leaf)?.[to]]));
      for (const leaf of group) {
        if (effect?.replaces.includes(leaf.path)) found.add(leaf);
        else if (!effect && group.length > 1) await tryChoice([leaf], from, to);
      }
    };
    for (let position = 2; ; position++) {
      const group = leaves.filter((leaf) => position < (choices.get(leaf)?.length ?? 0));
      if (group.length === 0) return [...found];
      await tryChoice(group, 0, position);
      await tryChoice(group, position, 0);
    }
  }

  /** When a change of `leaf` replaces the object, if that follows from its values before and after. */
  async conditionOn(leaf: Leaf): Promise<RuleCondition | undefined> {
    const { trials, footing, trail } = this;
    if (this.#isDrowned(leaf.path) || trail.some(({ repeats }) => repeats)) return undefined;
    const values: (Scalar | null)[] = [...new Set(valuesToCompare(leaf, trials.samples))];
    const isOptional = elementAt(trail, trials.stateAfter(footing))?.[leaf.name] === null;
    if (isOptional && values.length > 0 && leaf.type !== "bool") values.push(null);
    const seen: Transition[] = [];
    for (const from of values) {
      for (const to of values.filter((value) => value !== from)) {
        const effect = await this.#move([[leaf, from, to]]);
        if (effect?.ignored.length === 0) seen.push({ from, to, replaces: effect.replaces.length > 0 });
      }
    }
    return conditionFor(leaf.path, seen, choicesOf(leaf, trials.samples) !== undefined);
  }

  /** The smaller groups to ask about next, or nothing when all of `leaves` were updated in place. */
  #regroup(leaves: readonly Leaf[], effect: Effect | undefined): (readonly Leaf[])[] | undefined {
    const isSuspect = (leaf: Leaf): boolean =>
      this.#isDrowned(leaf.path) ||
      effect?.ignored.includes(leaf) === true ||
      effect?.replaces.some((path) => overlap(path, leaf.path)) === true;
    const suspects = leaves.filter(isSuspect);
    if (suspects.length > 0) return [...suspects.map((leaf) => [leaf]), leaves.filter((leaf) => !isSuspect(leaf))];
    if (effect?.replaces.length === 0) return undefined;
    const half = leaves.length >> 1;
    return [leaves.slice(0, half), leaves.slice(half)];
  }

  /** Both directions must agree: some attributes replace only when they shrink, or when they are switched off. */
  async #verdictAlone(leaf: Leaf): Promise<Verdict> {
    if (this.#isDrowned(leaf.path)) return "undecided";
    const heeded = (effect: Effect | undefined): effect is Effect => effect?.ignored.length === 0;
    let effects = [await this.#change([leaf], 0), await this.#change([leaf], 1)].filter(heeded);
    // No check can object to an unknown value, and none takes it for the old one.
    if (effects.length === 0) effects = [await this.#change([leaf], 0, PLAIN_UNKNOWN)].filter(heeded);
    if (effects.length === 0) return "undecided";
    if (effects.every(({ replaces }) => replaces.length === 0)) return "updates";
    const always = effects.every(({ replaces }) => replaces.some((path) => overlap(path, leaf.path)));
    return always && !(await this.#isFreeToSet(leaf)) ? "replaces" : "undecided";
  }

  /** Some attributes may be given a first value in place, and replace only when that changes. */
  async #isFreeToSet(leaf: Leaf): Promise<boolean> {
    const { trials, footing, trail } = this;
    const state = trials.stateAfter(footing);
    if (elementAt(trail, state)?.[leaf.name] !== null) return false;
    const trial = await trials.plan(new Map([...footing.draft, [leaf.path, trials.samples.of(leaf, 1)]]), state);
    if (typeof trial === "string" || elementAt(trail, trial.value)?.[leaf.name] === null) return false;
    return trial.replaces.length === 0;
  }

  #change(leaves: readonly Leaf[], from: Side, to?: Plain): Promise<Effect | undefined> {
    const { samples } = this.trials;
    return this.#move(leaves.map((leaf) => [leaf, samples.of(leaf, from), to ?? samples.of(leaf, from === 0 ? 1 : 0)]));
  }

  async #move(moves: readonly (readonly [Leaf, from?: Plain, to?: Plain])[]): Promise<Effect | undefined> {
    const { trials, footing, trail } = this;
    const leaves = moves.map(([leaf]) => leaf);
    const before = new Map(moves.map(([{ path }, from = null]) => [path, from]));
    const after = moves.map(([{ path }, , to = null]) => [path, to] as const);
    const trial = await trials.plan(new Map([...footing.draft, ...after]), trials.stateAfter(footing, before));
    if (typeof trial === "string") return undefined;
    const planned = elementAt(trail, trial.value);
    return {
      replaces: trial.replaces.filter((path) => !this.noise.includes(path)),
      ignored: leaves.filter(({ name, path }) => isDeepStrictEqual(planned?.[name], before.get(path))),
    };
  }

  #isDrowned(path: string): boolean {
    return this.noise.some((noisy) => isWithin(path, noisy));
  }
}
