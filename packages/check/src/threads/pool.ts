import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { packagePath } from "@tfsim/core/package-path.js";
import type { Excuse } from "../blame/excuses.js";
import type { UnnamedFinding } from "../findings/explain.js";
import type { CheckOptions } from "../options.js";
import type { Deadline, Deadlines } from "../search/deadline.js";
import type { Batch, Searcher } from "../search/searcher.js";
import type { Counterexample } from "../search/shrink.js";
import type { Corpus } from "../search/warm-up.js";

/** What a worker needs to set up the same search. */
export interface Briefing {
  readonly directory: string;
  readonly options: CheckOptions;
}

/** Does one piece of work at a time. */
export interface Lane {
  search(corpus: Corpus, runs: readonly number[], deadline: Deadline): Promise<Batch>;
  judge(counterexample: Counterexample, deadlines: Deadlines): Promise<UnnamedFinding | Excuse | undefined>;
}

export interface Workers {
  readonly lanes: readonly Lane[];
  close(): Promise<void>;
}

/** Pauses before each piece of work, so that signals, timers and the answers of workers get their turn. */
export function ownThread(searcher: Searcher): Lane {
  return {
    search: (...work) => setImmediate().then(() => searcher.search(...work)),
    judge: (...work) => setImmediate().then(() => searcher.judge(...work)),
  };
}

/** The main thread hands out work only between its own pieces, so each worker holds one in reserve. */
const LANES_OF_A_WORKER = 2;

/** They load the module at once, beside whatever the main thread does next. */
export async function startWorkers(count: number, { directory, options }: Briefing): Promise<Workers> {
  const { Piscina } = await import("piscina");
  const { signal: _signal, onProgress: _onProgress, shouldFix: _shouldFix, ...plain } = options;
  const threads = new Piscina({
    filename: pathToFileURL(packagePath("dist/js/cli/search.worker.js")).href,
    minThreads: count,
    maxThreads: count,
    concurrentTasksPerWorker: LANES_OF_A_WORKER,
    workerData: { directory, options: { ...plain, env: { ...plain.env } } } satisfies Briefing,
  });
  const lane: Lane = {
    search: (...work) => threads.run(work, { name: "search" }),
    judge: (...work) => threads.run(work, { name: "judge" }),
  };
  return { lanes: Array.from({ length: count * LANES_OF_A_WORKER }, () => lane), close: () => threads.destroy() };
}

/** Works through the items, one at a time in each lane. */
export async function inLanes<T>(
  lanes: readonly Lane[],
  items: IterableIterator<T>,
  work: (item: T, lane: Lane) => Promise<void>,
): Promise<void> {
  await Promise.all(
    lanes.map(async (lane) => {
      for (const item of items) await work(item, lane);
    }),
  );
}
