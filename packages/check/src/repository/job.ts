// The unit of work: one module, or one stack in one environment. A job and its outcome are plain data.
import { join } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";
import { type Sight, watched } from "@tfsim/core/files/looks.js";
import { type CheckResult, check } from "../check.js";
import type { CheckOptions } from "../options.js";
import { TimeLimit } from "../search/deadline.js";
import { newsOf, SHARE_OF_A_SEARCH, wasUnloadable } from "./since/news.js";
import type { Deployment } from "./survey/survey.js";
import { unloadable } from "./unloadable.js";
import { inEnvironment, withAnswers, withUpstreams } from "./upstream/reading.js";

/** What a job is compared with. Paths are from the top of the repository. */
export interface Base {
  readonly commit: string;
  /** Nothing for a new folder. */
  readonly directory: string | undefined;
  /** Those of the environment, as far as the base has them. */
  readonly varFiles: readonly string[];
  /** The subject itself is edited and the base has this environment, so the change will be applied to what runs. */
  readonly isUpgraded: boolean;
  readonly isModelChanged: boolean;
}

export interface Job {
  readonly top: string;
  readonly directory: string;
  readonly deployment: Deployment;
  readonly options: CheckOptions;
  readonly base?: Base;
}

export interface Checked {
  /** Its paths are from the job's folder. */
  readonly result: CheckResult;
  /** How the change from the base was tried. */
  readonly change?: "rehearsed" | "upgraded" | undefined;
  /** How many findings were left out because the base has them. */
  readonly inherited?: number;
  /** The base could not be checked either. */
  readonly isObstacleOld?: boolean;
}

export interface Outcome {
  readonly result: Checked;
  readonly sights: readonly Sight[];
}

async function checked(job: Job): Promise<Checked> {
  const { top, directory, deployment, base } = job;
  const limit = new TimeLimit(job.options.time);
  try {
    const options = withUpstreams(inEnvironment(job.options, deployment, top), job, deployment.upstreams);
    const time = limit.share(base ? SHARE_OF_A_SEARCH : 1);
    // A file of variables serves many stacks, so what one of them does not declare is no mistake.
    const { warnings: _warnings, ...result } = withAnswers(
      await check(join(top, directory), { ...options, time }),
      options,
    );
    if (!base) return { result };
    return result.interrupted
      ? { result: { ...result, findings: [] } }
      : await newsOf(job, base, result, options, limit);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { result: unloadable(error, join(top, directory)), isObstacleOld: base && wasUnloadable(job, base, error) };
  }
}

export const runJob = (job: Job): Promise<Outcome> => watched(() => checked(job));
