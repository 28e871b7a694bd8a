// One subject under `--since`: what its check finds that the base lacks, and what the change itself does to it.
import { basename, join, posix } from "node:path";
import { InputError, ifUsable } from "@tfsim/core/diagnostics.js";
import { isConfigurationFile } from "@tfsim/core/files/kinds.js";
import type { Settled } from "../../accept/settle.js";
import { type CheckResult, check } from "../../check.js";
import type { Finding } from "../../findings/finding.js";
import { proven } from "../../findings/proven.js";
import { isAt } from "../../findings/spots.js";
import { changedNames } from "../../inputs/data.js";
import { gravityOf } from "../../lifecycle/breach.js";
import { loadLeniently } from "../../load-leniently.js";
import { loadOldVersion } from "../../load-old-version.js";
import { setupOf } from "../../load-setup.js";
import type { CheckOptions } from "../../options.js";
import type { TimeLimit } from "../../search/deadline.js";
import type { Setup } from "../../search/setup.js";
import type { Base, Checked, Job } from "../job.js";
import { inEnvironment, withUpstreams } from "../upstream/reading.js";
import { Inheritance, type Mark, marksOf } from "./inherited.js";
import { rehearseStack } from "./rehearsals.js";

type News = Pick<Checked, "result" | "change" | "inherited" | "isObstacleOld">;

type Tried = Settled & Pick<Checked, "change"> & Pick<CheckResult, "unfinished">;

interface Compared {
  readonly fresh: readonly Finding[];
  /** How many findings may be old or new, since a search of the base was cut short. */
  readonly undecided: number;
  readonly isObstacleOld: boolean;
}

/** What a search of the base has found. */
interface Searched extends Pick<CheckResult, "obstacle"> {
  readonly marks: readonly Mark[];
  readonly isCutShort: boolean;
}

/** The part of the time left that a search gets, when another may follow it. */
export const SHARE_OF_A_SEARCH = 0.5;

/** The search of an upgrade needs fewer runs, since the plain search has looked at the rest. */
const UPGRADE_EFFORT = 0.5;

async function checkIfUsable(...args: Parameters<typeof check>): Promise<CheckResult | undefined> {
  try {
    return await check(...args);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

const ownOptionsOnBase = ({ top, options, deployment }: Job, { varFiles }: Base): CheckOptions =>
  inEnvironment({ ...options, isOldVersion: true }, { ...deployment, varFiles }, top);

function optionsOnBase(job: Job, base: Base): CheckOptions {
  const place = { top: job.top, directory: base.directory ?? job.directory, revision: base.commit };
  return withUpstreams(ownOptionsOnBase(job, base), place, job.deployment.upstreams);
}

/** For a folder that cannot be loaded: whether that was so on the base too. */
export function wasUnloadable(job: Job, base: Base, { file = "" }: InputError): boolean {
  // The base is loaded with today's model, so a model that the change breaks fails there too.
  const mayBeModel = base.isModelChanged && !isConfigurationFile(basename(file));
  if (base.directory === undefined || mayBeModel) return false;
  const place = { directory: join(job.top, base.directory), revision: base.commit };
  const options = optionsOnBase(job, base);
  return [false, true].every(
    (called) => !ifUsable(() => setupOf(loadLeniently(place, { ...options, called }), options)),
  );
}

/** It fails with the stack's own inputs. The base's search may have tried the same ones, but the base never used them. */
function failsAsUsed({ moves, needsLifecycle }: Finding, { versions: { current } }: Setup): boolean {
  const { bare, invented } = current.starts;
  const inputs = moves?.[0]?.inputs;
  return !needsLifecycle && inputs !== undefined && changedNames(inputs, bare).every((name) => invented.includes(name));
}

async function searchOf({ versions }: Setup, options: CheckOptions, limit: TimeLimit): Promise<Searched> {
  if (options.signal?.aborted || limit.isOver) return { marks: [], isCutShort: true };
  const time = limit.share(SHARE_OF_A_SEARCH);
  const result = await checkIfUsable(versions.current.configuration, { ...options, time, remedies: false });
  const { findings = [], obstacle, interrupted, unfinished } = result ?? {};
  return { marks: findings.flatMap(marksOf), obstacle, isCutShort: Boolean(interrupted || unfinished) };
}

const calledFoldersOf = ({ spots }: Finding): string[] => spots.map(({ folder }) => folder).filter((it) => it !== ".");

/** What the called modules that these findings lie in had by themselves, for a call that the base did not make. */
async function searchesOfCalled(
  { top, directory, options }: Job,
  { commit }: Base,
  findings: readonly Finding[],
  limit: TimeLimit,
): Promise<Map<string, Searched>> {
  const own = { ...options, inputs: [], isStack: false, called: true, effort: 1, keepsToWritten: false };
  const searches = new Map<string, Searched>();
  for (const folder of new Set(findings.flatMap(calledFoldersOf))) {
    const place = { directory: join(top, directory, folder), revision: commit };
    const setup = ifUsable(() => setupOf(loadLeniently(place, own), own));
    if (!setup) continue;
    const needsSearch = findings.some((it) => it.moves && calledFoldersOf(it).includes(folder));
    const searched = needsSearch ? await searchOf(setup, own, limit) : undefined;
    const marks = [...(searched?.marks ?? []), ...proven(setup, own).flatMap(marksOf)];
    searches.set(folder, {
      marks: marks.map((it) => ({ ...it, folder: posix.join(folder, it.folder) })),
      isCutShort: searched?.isCutShort === true,
    });
  }
  return searches;
}

function baseSetupOf({ commit, directory }: Base, now: Setup, options: CheckOptions): Setup | undefined {
  if (directory === undefined) return undefined;
  const { configuration } = now.versions.current;
  return ifUsable(() => setupOf(loadOldVersion(`${commit}:${directory}`, configuration, options), options));
}

/** A stack's change is rehearsed. A module's, and that of a stack that cannot be, is searched as an upgrade. */
async function triedChange(job: Job, base: Base, plain: CheckResult, limit: TimeLimit): Promise<Tried | undefined> {
  // Both versions get invented answers: the ids of two simulations of another stack would differ for no reason.
  const options = inEnvironment(job.options, job.deployment, job.top);
  const home = join(job.top, job.directory);
  const now = setupOf(home, options);
  const old = baseSetupOf(base, now, ownOptionsOnBase(job, base));
  if (!old) return undefined;
  const risks = options.isStack ? rehearseStack(now.versions.current, old.versions.current, options) : undefined;
  if (risks) return { ...risks, change: "rehearsed" };
  const effort = (options.effort ?? 1) * UPGRADE_EFFORT;
  const from = old.versions.current.configuration;
  const time = limit.share(1);
  const upgrade = plain.obstacle ? undefined : await checkIfUsable(home, { ...options, from, effort, time });
  if (!upgrade || upgrade.obstacle) return undefined;
  const inheritance = new Inheritance(now, old, []);
  const own = upgrade.findings.filter(
    ({ moves, fingerprint }) =>
      moves?.some(({ version }) => version === "previous") &&
      !plain.findings.some((it) => it.fingerprint === fingerprint),
  );
  const findings = own.flatMap((finding) => inheritance.beyond(finding, inheritance.replayed(finding)) ?? []);
  return { findings, ignores: upgrade.ignores, unfinished: upgrade.unfinished, change: "upgraded" };
}

/** `result` is that of the plain check, with `options`. The base is searched only if a replay leaves a finding in doubt. */
async function comparedWithBase(
  job: Job,
  base: Base,
  result: CheckResult,
  options: CheckOptions,
  limit: TimeLimit,
): Promise<Compared> {
  if (result.findings.length === 0 && !result.obstacle) return { fresh: [], undecided: 0, isObstacleOld: false };
  const now = setupOf(join(job.top, job.directory), options);
  const oldOptions = optionsOnBase(job, base);
  const old = baseSetupOf(base, now, oldOptions);
  const inheritance = new Inheritance(now, old, result.findings);
  const written = old ? proven(old, oldOptions).flatMap(marksOf) : [];
  let fresh = result.findings.flatMap(
    (it) => inheritance.beyond(it, it.moves ? inheritance.replayed(it) : written) ?? [],
  );
  const isInDoubt = (finding: Finding): boolean => !options.isStack || !failsAsUsed(finding, now);
  const drop = (marks: readonly Mark[]): void => {
    fresh = fresh.flatMap((finding) => (isInDoubt(finding) ? (inheritance.beyond(finding, marks) ?? []) : finding));
  };
  const needsSearch = result.obstacle || fresh.some((it) => it.moves && isInDoubt(it));
  const theirs = old && needsSearch ? await searchOf(old, oldOptions, limit) : undefined;
  drop(theirs?.marks ?? []);
  const called = await searchesOfCalled(job, base, fresh.filter(isInDoubt), limit);
  drop([...called.values()].flatMap(({ marks }) => marks));
  const isUndecided = (finding: Finding): boolean =>
    finding.moves !== undefined &&
    isInDoubt(finding) &&
    [theirs, ...calledFoldersOf(finding).map((it) => called.get(it))].some((it) => it?.isCutShort);
  return {
    fresh: fresh.filter((it) => !isUndecided(it)),
    undecided: fresh.filter(isUndecided).length,
    isObstacleOld: result.obstacle !== undefined && theirs?.obstacle !== undefined,
  };
}

/** All its searches end within `limit`. */
export async function newsOf(
  job: Job,
  base: Base,
  result: CheckResult,
  options: CheckOptions,
  limit: TimeLimit,
): Promise<News> {
  const { fresh, undecided, isObstacleOld } = await comparedWithBase(job, base, result, options, limit);
  const isInterrupted = options.signal?.aborted === true;
  const tried = base.isUpgraded && !isInterrupted ? await triedChange(job, base, result, limit) : undefined;
  const isTold = (risk: Finding): boolean =>
    fresh.some((it) => it.property === risk.property && isAt(it, risk) && gravityOf(it) <= gravityOf(risk));
  // A name is unique only within one check.
  const risks = (tried?.findings ?? [])
    .filter((it) => !isTold(it))
    .map((it) => ({ ...it, name: `+${it.name}`, like: it.like && `+${it.like}` }));
  const ignores = [...(result.ignores ?? []), ...(tried?.ignores ?? []).filter(({ status }) => status === "used")];
  const inherited = result.findings.length - fresh.length - undecided;
  const warmUp = Boolean(result.unfinished?.warmUp || tried?.unfinished?.warmUp);
  // An interruption is told as such, and not as a lack of time.
  const failures =
    (result.unfinished?.failures ?? 0) + (tried?.unfinished?.failures ?? 0) + (isInterrupted ? 0 : undecided);
  const unfinished = (warmUp || failures > 0) && { unfinished: { warmUp, failures } };
  return {
    result: { ...result, findings: [...fresh, ...risks], ignores, ...unfinished },
    change: tried?.change,
    inherited,
    isObstacleOld,
  };
}
