import type { Holding, Lane, PageData, PageStep, Problem, TimelinePoint } from "../src/page/page-data.js";

type Settings = Pick<View, "position" | "chosen" | "problem" | "filter" | "onlyProblems" | "zoomed">;

/** What the reader is looking at. Each part of the page draws itself from this. */
export class View {
  /** The event after which the world is shown; 0 is before the first. */
  position = 0;
  /** The lane that the reader chose. With none, the details follow the event. */
  chosen: number | undefined;
  /** The one that is shown, of those at this event. */
  problem: Problem | undefined;
  filter = "";
  onlyProblems = false;
  /** The tracks show the current step alone. */
  zoomed = false;
  /** For each lane, the positions of its events, and its problems. */
  readonly positions: readonly number[][];
  readonly problems: readonly Problem[][];
  readonly #listeners: (() => void)[] = [];

  constructor(readonly data: PageData) {
    this.positions = data.lanes.map(() => []);
    this.problems = data.lanes.map(() => []);
    data.events.forEach(({ lane }, index) => void this.positions[lane ?? -1]?.push(index + 1));
    for (const problem of data.problems) this.problems[problem.lane ?? -1]?.push(problem);
  }

  get eventLane(): number | undefined {
    return this.data.events[this.position - 1]?.lane;
  }

  get lane(): number | undefined {
    return this.chosen ?? this.eventLane;
  }

  get step(): PageStep | undefined {
    return this.data.steps.findLast(({ first }) => first <= this.position);
  }

  holdings({ phases }: Lane): readonly Holding[] | undefined {
    return phases.findLast(({ from }) => from <= this.position)?.holdings;
  }

  /** The positions at the two ends of the tracks. */
  get extent(): readonly [number, number] {
    const step = this.zoomed ? (this.step ?? this.data.steps[0]) : undefined;
    return step ? [step.first, step.last] : [0, this.data.events.length];
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  change(changes: Partial<Settings>): void {
    Object.assign(this, changes);
    this.position = Math.min(Math.max(this.position, 0), this.data.events.length);
    if (this.problem?.position !== this.position)
      this.problem = this.#problemsHere.find(({ lane }) => lane === this.lane);
    for (const listener of this.#listeners) listener();
  }

  show(place: TimelinePoint): void {
    const { position, lane } = place;
    const chosen = lane === this.data.events[position - 1]?.lane ? undefined : lane;
    this.change({ position, chosen, problem: this.data.problems.find((problem) => problem === place) });
  }

  toProblem(direction: 1 | -1): void {
    const { problems } = this.data;
    const problem = this.problem
      ? problems[problems.indexOf(this.problem) + direction]
      : ((direction === 1 ? this.#problemsHere[0] : undefined) ??
        this.#nearest(problems, direction, ({ position }) => position));
    if (problem) this.show(problem);
  }

  toStepEnd(direction: 1 | -1): void {
    const step = this.#nearest(this.data.steps, direction, ({ last }) => last);
    this.change({ position: step?.last ?? direction * Number.POSITIVE_INFINITY });
  }

  get #problemsHere(): Problem[] {
    return this.data.problems.filter(({ position }) => position === this.position);
  }

  #nearest<T>(items: readonly T[], direction: 1 | -1, positionOf: (item: T) => number): T | undefined {
    if (direction === 1) return items.find((item) => positionOf(item) > this.position);
    return items.findLast((item) => positionOf(item) < this.position);
  }
}
