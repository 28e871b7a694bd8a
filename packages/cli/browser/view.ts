import type { Holding, Lane, PageData, PageStep, Problem } from "../src/page/page-data.js";

/** What the reader is looking at. Each part of the page draws itself from this. */
export class View {
  /** The event after which the world is shown; 0 is before the first. */
  position = 0;
  /** The lane that the reader chose. With none, the details follow the event. */
  chosen: number | undefined;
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

  change(changes: Partial<Pick<View, "position" | "chosen" | "filter" | "onlyProblems" | "zoomed">>): void {
    Object.assign(this, changes);
    this.position = Math.min(Math.max(this.position, 0), this.data.events.length);
    for (const listener of this.#listeners) listener();
  }

  show({ position, lane }: Problem): void {
    this.change({ position, chosen: lane === this.data.events[position - 1]?.lane ? undefined : lane });
  }

  toProblem(direction: 1 | -1): void {
    const problem = this.#nearest(this.data.problems, direction, ({ position }) => position);
    if (problem) this.show(problem);
  }

  toStepEnd(direction: 1 | -1): void {
    const step = this.#nearest(this.data.steps, direction, ({ last }) => last);
    this.change({ position: step?.last ?? direction * Number.POSITIVE_INFINITY });
  }

  #nearest<T>(items: readonly T[], direction: 1 | -1, positionOf: (item: T) => number): T | undefined {
    if (direction === 1) return items.find((item) => positionOf(item) > this.position);
    return items.findLast((item) => positionOf(item) < this.position);
  }
}
