import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { packagePath } from "@tfsim/core/package-path.js";
import type { Excuse } from "../blame/blame.js";
import type { UnnamedFinding } from "../findings/explain.js";
import type { CheckOptions } from "../options.js";
import type { Batch, Searcher } from "../search/searcher.js";
import type { Counterexample } from "../search/shrink.js";
import type { Corpus } from "../search/warm-up.js";

/** What a worker needs to set up the same search. */
export interface Briefing {
  readonly directory: string;
  readonly options: CheckOptions;
  readonly corpus: Corpus;
}

/** Where work is done: on this thread, or on several others. */
export interface Pool {
  readonly count: number;
  search(runs: readonly number[]): Promise<Batch>;
  judge(counterexample: Counterexample): Promise<UnnamedFinding | Excuse>;
  close(): Promise<void>;
}

/** Pauses before each piece of work, so that signals and timers get their turn. */
export function ownThread(searcher: Searcher): Pool {
  return {
    count: 1,
    search: (runs) => setImmediate().then(() => searcher.search(runs)),
    judge: (counterexample) => setImmediate().then(() => searcher.judge(counterexample)),
    close: async () => {},
  };
}

export async function workerPool(count: number, { directory, options, corpus }: Briefing): Promise<Pool> {
  const { Piscina } = await import("piscina");
  const { signal: _signal, onProgress: _onProgress, ...plain } = options;
  const threads = new Piscina({
    filename: pathToFileURL(packagePath("dist/js/cli/search.worker.js")).href,
    minThreads: count,
    maxThreads: count,
    workerData: { directory, options: { ...plain, env: { ...plain.env } }, corpus } satisfies Briefing,
  });
  return {
    count,
    search: (runs) => threads.run(runs, { name: "search" }),
    judge: (counterexample) => threads.run(counterexample, { name: "judge" }),
    close: () => threads.destroy(),
  };
}

/** Works through the items, one at a time on each thread. */
export async function inPool<T>(
  pool: Pool,
  items: IterableIterator<T>,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const thread = async (): Promise<void> => {
    for (const item of items) await work(item);
  };
  await Promise.all(Array.from({ length: pool.count }, thread));
}
