import { availableParallelism } from "node:os";
import { type Diagnostic, InputError } from "@tfsim/core/diagnostics.js";
import { hasReadPipe } from "@tfsim/core/files/bytes.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { type ConfigurationRemark, remarksOf } from "@tfsim/sim/engine/remark.js";
import type { Excuse } from "./blame/blame.js";
import type { UnnamedFinding } from "./findings/explain.js";
import type { Finding, Obstacle } from "./findings/finding.js";
import { inspected } from "./findings/inspected.js";
import { mergeFindings } from "./findings/merge.js";
import { setupOf } from "./load-setup.js";
import type { CheckOptions } from "./options.js";
import { APPLIED, type Coverage, coverageOf, PASSED_THROUGH, type Tally } from "./search/coverage.js";
import { obstacleOf, refusedInputsOf } from "./search/obstacle.js";
import { Searcher } from "./search/searcher.js";
import type { Setup } from "./search/setup.js";
import { type Sighting, Sightings } from "./search/sightings.js";
import { WarmUp } from "./search/warm-up.js";
import { inPool, ownThread, type Pool, workerPool } from "./threads/pool.js";

export interface CheckResult {
  /** Errors first, then warnings, then notes. */
  readonly findings: readonly Finding[];
  /** Steps and events include trial runs, but not shrinking. */
  readonly stats: {
    readonly runs: number;
    readonly steps: number;
    readonly events: number;
    /** How many distinct failures were no finding, by reason. */
    readonly excused: { readonly [reason in Excuse]?: number };
  };
  readonly coverage: Coverage;
  /** Present when no inputs were found that apply, so that little or nothing was checked, or when the user's own do not. */
  readonly obstacle?: Obstacle;
  /** What was taken for granted in order to run the module. Present when there is anything. */
  readonly remarks?: readonly ConfigurationRemark[];
  /** @internal What is amiss in the inputs that were given. */
  readonly warnings?: readonly Diagnostic[];
  /** Present when `signal` ended the search. */
  readonly interrupted?: true;
}

const MOST_WORKERS = 64;
const RUNS_IN_A_BATCH = 5;
/** Starting threads, and loading the module in each, pays only for a search with more work than this. */
const WORK_WORTH_THREADS = 6000;
const DEFAULT_RUNS = { fewest: 60, most: 300, work: 15_000 };

/** Roughly the milliseconds that a run takes, from counts alone: the clock has no say in a result. */
function workOfRun({ versions }: Setup, { steps, events }: Tally): number {
  const { flow } = versions.current;
  const expressions = [...flow.sites.all.values()].reduce((sum, site) => sum + flow.tracesAt(site).size, 0);
  return (0.8 * events) / steps + 0.012 * expressions;
}

function validate({ runs, workers, seed, time, shard }: CheckOptions): void {
  const need = (name: string, value: number | undefined, low: number, high = Number.MAX_SAFE_INTEGER): void => {
    if (value === undefined || (Number.isInteger(value) && value >= low && value <= high)) return;
    const bounds = high === Number.MAX_SAFE_INTEGER ? `of at least ${low}` : `from ${low} to ${high}`;
    throw new InputError(`${name} must be a whole number ${bounds}`);
  };
  need("runs", runs, 1);
  need("seed", seed, 0);
  need("time", time, 1);
  need("workers", workers, 1, MOST_WORKERS);
  need("the number of shards", shard?.count, 1);
  need("the shard", shard?.index, 1, shard?.count);
}

function* batches(
  total: number,
  { index, count }: NonNullable<CheckOptions["shard"]>,
  isOver: () => boolean,
): Generator<number[]> {
  for (let first = index - 1; first < total; first += count * RUNS_IN_A_BATCH) {
    yield Array.from({ length: RUNS_IN_A_BATCH }, (_, offset) => first + offset * count).filter((run) => run < total);
    if (isOver()) return;
  }
}

/** The first finding, or else why the plainest is none. */
async function judgedAmong([first, ...others]: readonly Sighting[], pool: Pool): Promise<UnnamedFinding | Excuse> {
  const judged = await pool.judge(first as Sighting);
  const next = typeof judged === "string" && others.length > 0 ? await judgedAmong(others, pool) : judged;
  return typeof next === "string" ? judged : next;
}

/**
 * Searches random lifecycles of a module for the shortest ones that break a property. Findings are returned, never
 * thrown. A module that does not load, or a bad option, is an `InputError`.
 */
export async function check(module: string | Configuration, options: CheckOptions = {}): Promise<CheckResult> {
  validate(options);
  const { signal, time, shard = { index: 1, count: 1 }, onProgress } = options;
  const deadline = performance.now() + (time ?? Number.POSITIVE_INFINITY);
  const setup = setupOf(module, options);
  const warmUp = new WarmUp(setup);
  const corpus = warmUp.corpus();
  const { watcher: tally, obstacle } = warmUp;
  const work = workOfRun(setup, tally);
  const affordable = Math.max(DEFAULT_RUNS.fewest, Math.min(DEFAULT_RUNS.most, Math.round(DEFAULT_RUNS.work / work)));
  const total = options.runs ?? (time === undefined ? affordable : Number.POSITIVE_INFINITY);
  const share = Math.ceil((total - shard.index + 1) / shard.count);

  const isLong = Math.min(work * share, time ?? Number.POSITIVE_INFINITY) > WORK_WORTH_THREADS;
  const workers = options.workers ?? (isLong ? Math.min(4, availableParallelism()) : 1);
  const canBrief =
    typeof module === "string" && typeof options.from !== "object" && !options.properties?.length && !options.providers;
  const pool: Pool =
    workers > 1 && canBrief && !hasReadPipe()
      ? await workerPool(workers, { directory: module, options, corpus })
      : ownThread(new Searcher(setup, corpus, options.state));

  const sightings = new Sightings();
  const found: UnnamedFinding[] = [];
  const excuses: Excuse[] = [];
  let runs = 0;
  try {
    const isOver = (): boolean => signal?.aborted === true || performance.now() > deadline;
    await inPool(pool, batches(total, shard, isOver), async (numbers) => {
      const batch = await pool.search(numbers);
      tally.add(batch);
      runs += numbers.length;
      for (const sighting of batch.sightings) sightings.add(sighting);
      onProgress?.({ phase: "searching", done: runs, total: share, causes: sightings.size });
    });
    await inPool(pool, sightings.candidates().values(), async (candidates) => {
      onProgress?.({
        phase: "shrinking",
        done: found.length + excuses.length,
        total: sightings.size,
        causes: sightings.size,
      });
      const judged = await judgedAmong(candidates, pool);
      if (typeof judged === "string") excuses.push(judged);
      else found.push(judged);
    });
  } finally {
    await pool.close();
  }
  const { current, previous } = setup.versions;
  const { warnings } = current.configuration;
  const remarks = remarksOf([current.configuration, ...(previous ? [previous.configuration] : [])]);
  for (const goal of tally.goals) if (goal.startsWith(PASSED_THROUGH)) excuses.push("passed-to-provider");
  const excused = Object.fromEntries(
    [...new Set(excuses)].sort().map((reason) => [reason, excuses.filter((it) => it === reason).length]),
  );
  return {
    findings: mergeFindings([...found, ...inspected(setup)]),
    stats: { runs, steps: tally.steps, events: tally.events, excused },
    coverage: coverageOf(setup.versions.current.flow, tally.goals, warmUp.proofs),
    ...(obstacle &&
      (obstacle.version.name !== "current" || refusedInputsOf(obstacle).length > 0 || !tally.goals.has(APPLIED)) && {
        obstacle: obstacleOf(obstacle),
      }),
    ...(remarks.length > 0 && { remarks }),
    ...(warnings.length > 0 && { warnings }),
    ...(signal?.aborted && { interrupted: true }),
  };
}
