import { pathToFileURL } from "node:url";
import { packagePath } from "@tfsim/core/package-path.js";
import type { Job, Outcome } from "./job.js";

/** Where jobs are done, each on one thread. */
export interface Crew {
  /** Rejects if the job's thread dies, or is stopped. */
  run(job: Job): Promise<Outcome>;
  close(): Promise<void>;
}

/** V8 collects less the more it may keep, and one module that needs more must not take the machine with it. */
const HEAP_MEGABYTES = 1024;

export async function crewOf(count: number, signal: AbortSignal | undefined): Promise<Crew> {
  if (count === 1) {
    const { runJob } = await import("./job.js");
    return { run: (job) => runJob({ ...job, options: { ...job.options, signal } }), close: async () => {} };
  }
  const { Piscina } = await import("piscina");
  const threads = new Piscina({
    filename: pathToFileURL(packagePath("dist/js/cli/job.worker.js")).href,
    minThreads: count,
    maxThreads: count,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES },
  });
  return { run: (job) => threads.run(job, { signal }), close: () => threads.destroy() };
}
