import { cached } from "@tfsim/core/cached.js";
import type { Flow } from "@tfsim/core/flow/flow.js";
import type { Tally } from "./coverage.js";
import type { Setup } from "./setup.js";

const DEFAULT_RUNS = { fewest: 6, most: 300, work: 1600 };
const BATCH = { most: 10, work: 60 };
/** Starting threads, and loading the module in each, pays only for a search with more work than this. */
const WORK_WORTH_THREADS = 3000;

export const expressionsIn: (flow: Flow) => number = cached((flow) =>
  [...flow.sites.all.values()].reduce((sum, site) => sum + flow.tracesAt(site).size, 0),
);

/** What it takes to play so many steps, with so many events in all. */
export const workOf = (flow: Flow, { steps, events }: Pick<Tally, "steps" | "events">): number =>
  0.001 * expressionsIn(flow) * steps + 0.03 * events;

/** How much a search does, from counts alone: the clock has no say in a result. Work is roughly in milliseconds. */
export class Effort {
  readonly #workOfRun: number;

  /** Before the warm-up there is no tally, and the size of the text must do. */
  constructor({ versions }: Setup, { steps, events }: Pick<Tally, "steps" | "events"> = { steps: 1, events: 1 }) {
    this.#workOfRun = (0.3 * events) / steps + 0.003 * expressionsIn(versions.current.flow);
  }

  get defaultRuns(): number {
    return Math.max(DEFAULT_RUNS.fewest, Math.min(DEFAULT_RUNS.most, Math.round(DEFAULT_RUNS.work / this.#workOfRun)));
  }

  get runsInBatch(): number {
    return Math.min(BATCH.most, Math.ceil(BATCH.work / this.#workOfRun));
  }

  isWorthThreads(runs: number, time = Number.POSITIVE_INFINITY): boolean {
    return Math.min(this.#workOfRun * runs, time) > WORK_WORTH_THREADS;
  }
}
