import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { type Aim, variablesIn } from "../aim/aim.js";
import type { Goal } from "../aim/goals.js";
import { and, clausesIn, type Formula, not, or, placesIn } from "../aim/logic/formula.js";
import type { Answer } from "../aim/logic/solve.js";
import type { Inputs } from "../inputs/data.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { Random } from "../random.js";
import { completed } from "./complete.js";
import { branchGoal, createdGoal, type Proofs, type WhyUnreached } from "./coverage.js";

/** Where aimed inputs are tried. */
export interface Range {
  /** Inputs that apply, the plainest first. There is at least one, which stands in if none does. */
  starts(): readonly Inputs[];
  hasReached(goal: string): boolean;
  /** Applies them from an empty state. */
  attempt(inputs: Inputs): PlayedStep;
}

type Failing = Goal & { readonly kind: "failure" };

const MOST_SHOTS = { atPlaces: 320, atFailures: 320, hoping: 40, atOneGoal: 5, completing: 4 };
const MOST_STARTS = 64;

const isWithin = (inner: SourceRange | undefined, outer: SourceRange): boolean =>
  inner?.file.name === outer.file.name && outer.start <= inner.start && inner.end <= outer.end;

const failsAt = ({ outcome }: PlayedStep, { range }: Failing): boolean =>
  outcome.failures.some(({ diagnostic }) => isWithin(diagnostic.range, range));

/** To read a key deep within an input is the way to demand it, so a caller who leaves it out would only be excused. */
function isForWantOfKey({ cause }: Failing): boolean {
  const [place, another] = placesIn(cause);
  if (!place || another || place.expectsNull || typeof place.parent === "string") return false;
  return [...clausesIn(cause)].some(({ kind, atom }) => kind === "fails" && atom?.kind === "has");
}

/** Solves for inputs that reach each resource and branch, and that make each expression fail, and tries them. */
export class Aiming {
  /** Its reasons for what is unreached grow as places are aimed at. */
  readonly proofs: Proofs;
  readonly #tried = new Map<string, PlayedStep>();
  readonly #unreached = new Map<string, WhyUnreached>();
  /** The failures that can be solved for: by inputs alone, and with some luck. */
  readonly #sure: Failing[] = [];
  readonly #hoped: Failing[] = [];
  #shotsLeft = 0;

  constructor(
    private readonly aim: Aim,
    private readonly range: Range,
    private readonly random: Random,
  ) {
    const failing = aim.goals.filter((goal) => goal.kind === "failure");
    const [plainest = {}] = range.starts();
    const unproved = new Set<Expression>();
    for (const goal of failing) {
      const dependsOnInputs = variablesIn(goal.cause).size > 0 || goal.cause === true;
      if (!dependsOnInputs && !goal.reference) continue;
      const answer = aim.solve(goal.when, plainest);
      if (answer !== "impossible" && goal.reference) unproved.add(goal.reference);
      if (typeof answer === "string" || !dependsOnInputs || isForWantOfKey(goal)) continue;
      (answer.hopes ? this.#hoped : this.#sure).push(goal);
    }
    const references = new Set(failing.flatMap(({ reference }) => reference ?? [])).size;
    this.proofs = { references, proved: references - unproved.size, unreached: this.#unreached };
  }

  atPlaces(): void {
    const ways = new Map<string, Formula>();
    // A resource opens the way to many branches, so resources come first.
    for (const goal of this.aim.goals) if (goal.kind === "resource") ways.set(createdGoal(goal.address), goal.when);
    for (const goal of this.aim.goals) {
      const name = goal.kind === "branch" && branchGoal(goal.range, goal.taken);
      if (name) ways.set(name, or(ways.get(name) ?? false, goal.when));
    }
    this.#shotsLeft = MOST_SHOTS.atPlaces;
    for (const [name, condition] of ways) {
      const why = !this.range.hasReached(name) && this.#pursue(condition, () => this.range.hasReached(name));
      if (why) this.#unreached.set(name, why);
    }
  }

  atFailures(): void {
    for (const [goals, shots] of [
      [this.#sure, MOST_SHOTS.atFailures],
      [this.#hoped, MOST_SHOTS.hoping],
    ] as const) {
      this.#shotsLeft = shots;
      // A reference that fails is a bug more often than a null in a function is.
      for (const goal of goals.toSorted((a, b) => Number(!a.reference) - Number(!b.reference))) {
        const isMet = (): boolean => [...this.#tried.values()].some((played) => failsAt(played, goal));
        if (this.#shotsLeft > 0 && !isMet()) this.#pursue(goal.when, isMet, goal);
      }
    }
  }

  /** Gives nothing if the goal was met, or if there is nothing to say of why not. */
  #pursue(goal: Formula, isMet: () => boolean, failing?: Failing): WhyUnreached | undefined {
    let starts = this.range.starts().slice(0, MOST_STARTS);
    let start = this.aim.nearest(goal, starts) as Inputs;
    let avoided: Goal[] = [];
    let why: WhyUnreached | undefined;
    for (let shot = 0; shot < MOST_SHOTS.atOneGoal; shot++) {
      const answer = this.#solveAround(goal, avoided, start);
      if (typeof answer === "string") return why ?? (answer === "impossible" ? answer : "not-followed");
      const inputs = this.aim.inputsFor(answer, start, this.random);
      const played = inputs && this.#attempt(inputs);
      if (!played || isMet()) return undefined;
      const hasFailed = played.ending !== "succeeded";
      if (failing && !hasFailed) return undefined;
      why = hasFailed ? (why ?? "fails") : "not-followed";
      const obstacles = hasFailed ? this.#obstaclesIn(played, goal).filter((it) => it !== failing) : [];
      if (obstacles.some((obstacle) => !avoided.includes(obstacle))) {
        avoided = [...new Set([...avoided, ...obstacles])];
        continue;
      }
      if (hasFailed && this.#isMetOnceCompleted(played, isMet)) return undefined;
      starts = starts.filter((other) => other !== start);
      start = this.aim.nearest(goal, starts) ?? start;
    }
    return why;
  }

  /** Takes away the causes of the obstacles, or else at least goes around them. */
  #solveAround(goal: Formula, obstacles: readonly Goal[], start: Inputs): Answer {
    const causes = obstacles.map((obstacle) => not(obstacle.kind === "failure" ? obstacle.cause : obstacle.when));
    const answer = this.aim.solve(and(goal, ...causes), start);
    if (typeof answer !== "string" || obstacles.length === 0) return answer;
    return this.aim.solve(and(goal, ...obstacles.map(({ when }) => not(when))), start);
  }

  #isMetOnceCompleted(failed: PlayedStep, isMet: () => boolean): boolean {
    let played: PlayedStep | undefined = failed;
    for (let added = 0; added < MOST_SHOTS.completing && played && played.ending !== "succeeded" && !isMet(); added++) {
      const inputs = completed(played, this.random);
      played = inputs && this.#attempt(inputs);
    }
    return isMet();
  }

  #attempt(inputs: Inputs): PlayedStep | undefined {
    const key = JSON.stringify(inputs);
    if (!this.#tried.has(key) && this.#shotsLeft-- > 0) this.#tried.set(key, this.range.attempt(inputs));
    return this.#tried.get(key);
  }

  /** The failures that a shot ran into. */
  #obstaclesIn(played: PlayedStep, goal: Formula): Goal[] {
    const variables = variablesIn(goal);
    const isInTheWay = (other: Goal): boolean =>
      other.kind === "refusal"
        ? played.ending === "declined" && [...variablesIn(other.when)].some((name) => variables.has(name))
        : other.kind === "failure" &&
          other.when !== false &&
          failsAt(played, other) &&
          variablesIn(other.cause).size > 0;
    return this.aim.goals.filter(isInTheWay);
  }
}
