import { availableParallelism } from "node:os";
import type { Diagnostic } from "@tfsim/core/diagnostics.js";
import { hasReadPipe } from "@tfsim/core/files/bytes.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { ConfigurationRemark } from "@tfsim/sim/engine/remark.js";
import { type Ignore, settle } from "./accept/settle.js";
import type { Excuse } from "./blame/excuses.js";
import type { UnnamedFinding } from "./findings/explain.js";
import type { Finding, Obstacle } from "./findings/finding.js";
import { mergeFindings } from "./findings/merge.js";
import { proven } from "./findings/proven.js";
import { setupOf } from "./load-setup.js";
import { type CheckOptions, validateOptions } from "./options.js";
import { triedAmong } from "./properties/property.js";
import { type Fixes, withRemedies } from "./remedies/remedies.js";
import { remarksOnVersions } from "./search/concessions.js";
import { APPLIED, type Coverage, coverageOf, PASSED_THROUGH } from "./search/coverage.js";
import { type Deadline, type Deadlines, deadlinesFor, hasPassed } from "./search/deadline.js";
import { Effort } from "./search/effort.js";
import { obstacleOf, refusedInputsOf } from "./search/obstacle.js";
import { Searcher } from "./search/searcher.js";
import type { Sighting } from "./search/sightings.js";
import { type Corpus, WarmUp } from "./search/warm-up.js";
import { inLanes, type Lane, ownThread, startWorkers, type Workers } from "./threads/pool.js";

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
  /** The `# tfsim:ignore` comments, and what came of each. Present when there are any. */
  readonly ignores?: readonly Ignore[];
  /** @internal The properties whose severity is `off`. */
  readonly switchedOff?: readonly string[];
  /** @internal What is amiss in the inputs that were given. */
  readonly warnings?: readonly Diagnostic[];
  /** Present when `time` ran out before the warm-up had tried all its inputs, or before some failures were judged. */
  readonly unfinished?: { readonly warmUp: boolean; readonly failures: number };
  /** @internal Only with `shouldFix`. */
  readonly fixes?: Fixes;
  /** Present when `signal` ended the search. */
  readonly interrupted?: true;
}

function* batches(
  total: number,
  size: number,
  { index, count }: NonNullable<CheckOptions["shard"]>,
  isOver: () => boolean,
): Generator<number[]> {
  for (let first = index - 1; first < total; first += count * size) {
    yield Array.from({ length: size }, (_, offset) => first + offset * count).filter((run) => run < total);
    if (isOver()) return;
  }
}

type Judged = UnnamedFinding | Excuse | undefined;

function weightOf(judged: Judged): number {
  if (typeof judged !== "object") return 0;
  return judged.assumes.length === 0 ? 3 : judged.severity === "note" ? 1 : 2;
}

/** The first finding that assumes nothing, else the gravest, else why the plainest is none. Nothing if time ran out. */
async function judgedAmong([first, ...others]: readonly Sighting[], lane: Lane, deadlines: Deadlines): Promise<Judged> {
  const judged = await lane.judge(first as Sighting, deadlines);
  if (judged === undefined || weightOf(judged) === 3 || others.length === 0) return judged;
  const next = await judgedAmong(others, lane, deadlines);
  const isUndecided = next === undefined && typeof judged === "string";
  return isUndecided || weightOf(next) > weightOf(judged) ? next : judged;
}

/** The threads beside the main one. Nothing if there are to be none, or if they could not load the same module. */
function workersFor(
  module: string | Configuration,
  options: CheckOptions,
  isLong: boolean,
): Promise<Workers> | undefined {
  const count = (options.workers ?? (isLong ? Math.min(4, availableParallelism()) : 1)) - 1;
  const canBrief =
    typeof options.from !== "object" && !options.properties?.length && !options.providers && !hasReadPipe();
  return count > 0 && canBrief && typeof module === "string"
    ? startWorkers(count, { directory: module, options })
    : undefined;
}

/**
 * Searches random lifecycles of a module for the shortest ones that break a property. Findings are returned, never
 * thrown. A module that does not load, or a bad option, is an `InputError`.
 */
export async function check(module: string | Configuration, options: CheckOptions = {}): Promise<CheckResult> {
  validateOptions(options);
  const { signal, time, shard = { index: 1, count: 1 }, onProgress } = options;
  const deadlines = deadlinesFor(time);
  const setup = setupOf(module, options);
  const runsWith = ({ defaultRuns }: Effort): number =>
    options.runs ?? (time === undefined ? Math.ceil(defaultRuns * (options.effort ?? 1)) : Number.POSITIVE_INFINITY);
  const shareOf = (effort: Effort): number => Math.ceil((runsWith(effort) - shard.index + 1) / shard.count);
  const workersWith = (effort: Effort): Promise<Workers> | undefined =>
    workersFor(module, options, effort.isWorthThreads(shareOf(effort), time));

  const warmUp = new WarmUp(setup, deadlines.warmUp);
  const { watcher: tally, sightings } = warmUp;
  const found: UnnamedFinding[] = [];
  const excuses: Excuse[] = [];
  let [runs, unjudged] = [0, 0];
  let workers = await workersWith(new Effort(setup));
  let corpus: Corpus;
  try {
    corpus = warmUp.corpus();
    const effort = new Effort(setup, tally);
    workers ??= await workersWith(effort);
    const lanes = [ownThread(new Searcher(setup, options.state)), ...(workers?.lanes ?? [])];
    const endOfRuns = (): Deadline => (sightings.size > 0 ? deadlines.runsWithFailures : deadlines.runs);
    const isOver = (): boolean => signal?.aborted === true || hasPassed(endOfRuns());
    await inLanes(lanes, batches(runsWith(effort), effort.runsInBatch, shard, isOver), async (numbers, lane) => {
      const batch = await lane.search(corpus, numbers, endOfRuns());
      tally.add(batch);
      runs += batch.runs;
      for (const sighting of batch.sightings) sightings.add(sighting);
      onProgress?.({ phase: "searching", done: runs, total: shareOf(effort), causes: sightings.size });
    });
    await inLanes(lanes, sightings.candidates().values(), async (candidates, lane) => {
      const done = found.length + excuses.length + unjudged;
      onProgress?.({ phase: "shrinking", done, total: sightings.size, causes: sightings.size });
      const judged = await judgedAmong(candidates, lane, deadlines);
      if (typeof judged === "string") excuses.push(judged);
      else if (judged) found.push(judged);
      else unjudged++;
    });
  } finally {
    await workers?.close();
  }
  const { obstacle, isCutShort } = warmUp;
  const { current, previous } = setup.versions;
  const { warnings } = current.configuration;
  const remarks = remarksOnVersions(setup.versions, corpus.working);
  for (const goal of tally.goals) if (goal.startsWith(PASSED_THROUGH)) excuses.push("passed-to-provider");
  const excused = Object.fromEntries(
    [...new Set(excuses)].sort().map((reason) => [reason, excuses.filter((it) => it === reason).length]),
  );
  const isWhole = shard.count === 1 && !signal?.aborted && time === undefined && tally.goals.has(APPLIED);
  const settled = settle(
    mergeFindings([...found, ...proven(setup, options)]),
    current.configuration,
    isWhole ? triedAmong(setup.properties, previous !== undefined) : [],
    setup.properties,
  );
  return {
    ...settled,
    ...(await withRemedies(settled.findings, { setup, corpus, deadline: deadlines.blame }, options)),
    stats: { runs, steps: tally.steps, events: tally.events, excused },
    coverage: coverageOf(setup.versions.current.flow, tally.goals, warmUp.proofs),
    ...(obstacle &&
      (obstacle.version.name !== "current" || refusedInputsOf(obstacle).length > 0 || !tally.goals.has(APPLIED)) && {
        obstacle: obstacleOf(obstacle),
      }),
    ...(remarks.length > 0 && { remarks }),
    ...(warnings.length > 0 && { warnings }),
    ...((isCutShort || unjudged > 0) && { unfinished: { warmUp: isCutShort, failures: unjudged } }),
    ...(signal?.aborted && { interrupted: true }),
  };
}
