import { availableParallelism } from "node:os";
import { join } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";
import { hasReadPipe, readGivenBytes } from "@tfsim/core/files/bytes.js";
import { watched } from "@tfsim/core/files/looks.js";
import { type CheckOptions, validateOptions } from "../options.js";
import { type CacheKey, ResultCache } from "./cache.js";
import { crewOf } from "./crew.js";
import type { Checked, Job, Outcome } from "./job.js";
import { jobsFor } from "./plan.js";
import type { Subject } from "./survey/survey.js";
import { type Tree, treeAround } from "./survey/tree.js";
import { unloadable } from "./unloadable.js";

export interface RepositoryOptions extends Omit<CheckOptions, "onProgress" | "from" | "state"> {
  /** A git revision. Only what has changed since HEAD left it is checked, and only what is new is found. */
  readonly since?: string;
  /** The default is true. */
  readonly cache?: boolean;
  /** Called as each job that had to be done ends. */
  onJob?(job: Job, done: number, total: number): void;
}

export interface Done extends Checked {
  readonly job: Job;
  readonly isCached: boolean;
}

export interface RepositoryResult {
  readonly tree: Tree;
  /** How many modules and stacks there are, be they affected or not. */
  readonly subjects: number;
  /** In the order of their folders. */
  readonly done: readonly Done[];
  /** The commit that was compared with. */
  readonly base: string | undefined;
  readonly filesRead: readonly string[];
  readonly interrupted: boolean;
}

const MOST_DEFAULT_WORKERS = 4;

/** Only these can change a result, so only these are part of a job. */
const DECIDING_ENVIRONMENT =
  /^(?:TF_VAR_.*|TF_WORKSPACE|TF_DATA_DIR|TFSIM_CACHE_DIR|XDG_CACHE_HOME|LOCALAPPDATA|HOME)$/;

function plainOptions(options: RepositoryOptions, top: string): CheckOptions {
  const {
    since: _since,
    cache: _cache,
    onJob: _onJob,
    signal: _signal,
    workers: _workers,
    env = {},
    ...plain
  } = options;
  const deciding = Object.entries(env).filter(([name]) => DECIDING_ENVIRONMENT.test(name));
  return { ...plain, env: Object.fromEntries(deciding.sort()), top, allowRead: [...(plain.allowRead ?? []), top] };
}

/** A file that a flag names must be there, before each folder complains of it. It may be a pipe. */
function readNamedFiles({ schema = [], model, inputs = [] }: CheckOptions): void {
  const varFiles = inputs.flatMap((it) => ("varFile" in it ? it.varFile : []));
  for (const path of [schema, model ?? [], varFiles].flat()) readGivenBytes(path);
}

export async function subjectsOf(tree: Tree, options: CheckOptions, cache?: ResultCache): Promise<readonly Subject[]> {
  const question = { topic: ["survey", tree.top, tree.start], given: [tree, options] };
  const known = cache?.find<Subject[]>(question);
  if (known) return known.result;
  const { survey } = await import("./survey/survey.js");
  const answer = await watched(() => survey(tree, options));
  cache?.keep(question, answer);
  return answer.result;
}

function questionOf(job: Job): CacheKey {
  const { top, directory, deployment, options } = job;
  return { topic: ["check", top, directory, deployment.name, options.shard], given: job };
}

/** Checks every module and root stack at and below a folder. One that cannot be checked has an obstacle. */
export async function checkRepository(directory: string, given: RepositoryOptions): Promise<RepositoryResult> {
  validateOptions(given);
  readNamedFiles(given);
  const { since, signal, onJob } = given;
  const tree = treeAround(directory);
  const options = plainOptions(given, tree.top);
  const changes = since === undefined ? undefined : (await import("./since/changes.js")).Changes.since(since, tree.top);
  const cache = given.cache === false || hasReadPipe() ? undefined : ResultCache.of(given.env ?? {});
  const subjects = await subjectsOf(tree, options, cache);
  if (subjects.length === 0 && !changes)
    throw new InputError("there is no module in this folder or below it", directory);
  const jobs = jobsFor(subjects, tree.top, options, changes);

  // What a time limit cuts short depends on the machine, and a comparison depends on git as well as on the disk.
  const results = given.time === undefined && !changes ? cache : undefined;
  const cached = new Map(jobs.map((job) => [job, results?.find<Checked>(questionOf(job))]));
  const outcomes = new Map<Job, Outcome | undefined>(cached);
  const sizes = new Map(subjects.map(({ directory, size }) => [directory, size]));
  // The largest first, so that no thread is left with one at the end.
  const left = jobs
    .filter((job) => !cached.get(job))
    .sort((a, b) => (sizes.get(b.directory) ?? 0) - (sizes.get(a.directory) ?? 0));
  const workers = hasReadPipe() ? 1 : (given.workers ?? Math.min(MOST_DEFAULT_WORKERS, availableParallelism()));
  const count = Math.min(workers, left.length);
  const crew = count > 0 ? await crewOf(count, signal) : undefined;
  const queue = left.values();
  let finished = 0;
  const work = async (): Promise<void> => {
    for (const job of queue) {
      if (!crew || signal?.aborted) return;
      try {
        const outcome = await crew.run(job);
        if (!signal?.aborted) results?.keep(questionOf(job), outcome);
        outcomes.set(job, outcome);
      } catch (error) {
        if (signal?.aborted) return;
        const failure = new Error(`tfsim itself failed on it: ${(error as Error).message}`);
        outcomes.set(job, { result: { result: unloadable(failure, join(tree.top, job.directory)) }, sights: [] });
      }
      onJob?.(job, ++finished, left.length);
    }
  };
  await Promise.all(Array.from({ length: count }, work)).finally(() => crew?.close());

  const sights = [...outcomes.values()].flatMap((outcome) => outcome?.sights ?? []);
  return {
    tree,
    subjects: subjects.length,
    done: jobs.flatMap((job) => {
      const outcome = outcomes.get(job);
      return outcome ? { ...outcome.result, job, isCached: cached.get(job) !== undefined } : [];
    }),
    base: changes?.commit,
    filesRead: [...new Set(sights.flatMap(([look, path]) => (look === "contents" ? path : [])))],
    interrupted: signal?.aborted === true,
  };
}
