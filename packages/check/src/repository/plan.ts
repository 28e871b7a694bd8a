// From the subjects of a repository to its jobs.
import { posix } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";
import type { InputArgument } from "@tfsim/sim/scenario/load-options.js";
import type { CheckOptions } from "../options.js";
import type { Base, Job } from "./job.js";
import type { Changes } from "./since/changes.js";
import type { Deployment, Subject } from "./survey/survey.js";

/** The environments of a stack share its runs, down to this part for each. */
const LEAST_EFFORT = 1 / 3;

const PRODUCTION = /^(?:prod|prd|live)/i;

const nameSetBy = (argument: InputArgument): string | undefined =>
  "var" in argument ? /^([^=]*)=/.exec(argument.var)?.[1] : undefined;

function refuseIdleFlags(subjects: readonly Subject[], { inputs = [] }: CheckOptions): void {
  for (const argument of inputs.filter((it) => "var" in it)) {
    const name = nameSetBy(argument);
    if (name === undefined) throw new InputError("--var takes NAME=VALUE");
    if (subjects.some(({ variables }) => variables.includes(name))) continue;
    throw new InputError(`Value for undeclared variable: no module has ${JSON.stringify(name)}`);
  }
}

function baseOf(
  { directory, deployments }: Subject,
  deployment: Deployment,
  changes: Changes,
  isEdited: boolean,
): Base {
  const former = changes.formerFolderOf(directory);
  const formerPath = (path: string): string =>
    former && path.startsWith(`${directory}/`) ? posix.join(former, posix.relative(directory, path)) : path;
  const isShared = (path: string): boolean => deployments.some((it) => it !== deployment && it.varFiles.includes(path));
  const own = deployment.varFiles.filter((path) => !isShared(path));
  return {
    commit: changes.commit,
    directory: former,
    varFiles: deployment.varFiles.map(formerPath).filter((path) => changes.had(path)),
    isUpgraded: isEdited && (own.length === 0 || own.map(formerPath).some((path) => changes.had(path))),
    isModelChanged: changes.altersModelOf(directory),
  };
}

/** In the order of the subjects. With `changes`, only for what they can affect. */
export function jobsFor(subjects: readonly Subject[], top: string, options: CheckOptions, changes?: Changes): Job[] {
  refuseIdleFlags(subjects, options);
  return subjects.flatMap((subject) => {
    const { directory, isStack, isCalled, variables, deployments } = subject;
    const inputs = options.inputs?.filter((it) => "varFile" in it || variables.includes(nameSetBy(it) ?? ""));
    const effort = Math.max(LEAST_EFFORT, 1 / deployments.length);
    const own = { ...options, inputs, isStack, effort, workers: 1, ...(isCalled && !isStack && { called: true }) };
    // Solving for inputs would find much the same in each environment.
    const explored = deployments.find(({ name }) => PRODUCTION.test(name)) ?? deployments[0];
    return deployments.flatMap((deployment) => {
      const job = { top, directory, deployment, options: { ...own, keepsToWritten: deployment !== explored } };
      if (!changes) return job;
      const isEdited = changes.affects(subject, deployment.varFiles);
      if (!isEdited && !deployment.upstreams.some((it) => changes.reaches(it))) return [];
      return { ...job, base: baseOf(subject, deployment, changes, isEdited) };
    });
  });
}
