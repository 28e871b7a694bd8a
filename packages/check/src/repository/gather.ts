// From the results of jobs to one for each folder, in which a bug that several reach is told once.
import { join, posix } from "node:path";
import type { Ignore } from "../accept/settle.js";
import type { CheckResult } from "../check.js";
import { type Finding, hasLifecycle } from "../findings/finding.js";
import { fileNameOf } from "../findings/merge.js";
import { gravityOf } from "../lifecycle/breach.js";
import type { Coverage } from "../search/coverage.js";
import type { Done } from "./check-repository.js";
import { pathFrom, Relocation } from "./paths.js";
import type { Tree } from "./survey/tree.js";

/** Every path in it is from the folder that was given. */
export interface FolderResult extends CheckResult, Pick<Done, "change" | "inherited" | "isObstacleOld"> {
  readonly directory: string;
  readonly kind: "module" | "stack";
  readonly environments?: readonly { readonly name: string; readonly varFiles: readonly string[] }[];
  readonly accepted: readonly Finding[];
  readonly cached?: true;
}

interface Occurrence {
  readonly done: Done;
  readonly finding: Finding;
}

const distinct = <T>(items: readonly T[]): T[] => [...new Map(items.map((it) => [JSON.stringify(it), it])).values()];
const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0);

/** What one environment reaches is reached. */
function jointCoverage(results: readonly CheckResult[]): Coverage {
  // One environment has the proofs, and one that does not load has nothing.
  const loaded = results
    .filter(({ obstacle }) => obstacle?.loads !== false)
    .sort((a, b) => b.coverage.references - a.coverage.references);
  const [first, ...others] = (loaded.length > 0 ? loaded : results).map((it) => it.coverage) as [
    Coverage,
    ...Coverage[],
  ];
  const most = (key: "replaced" | "destroyed"): number => Math.max(first[key], ...others.map((it) => it[key]));
  const neverCreated = first.neverCreated.filter((name) => others.every((it) => it.neverCreated.includes(name)));
  const neverTaken = first.neverTaken.filter(({ file, line, when }) =>
    others.every((other) => other.neverTaken.some((it) => it.file === file && it.line === line && it.when === when)),
  );
  return {
    ...first,
    created: first.created + first.neverCreated.length - neverCreated.length,
    replaced: most("replaced"),
    destroyed: most("destroyed"),
    branchesTaken: first.branchesTaken + first.neverTaken.length - neverTaken.length,
    neverCreated,
    whyNeverCreated: Object.fromEntries(
      Object.entries(first.whyNeverCreated).filter(([it]) => neverCreated.includes(it)),
    ),
    neverTaken,
  };
}

function jointStats(results: readonly CheckResult[]): CheckResult["stats"] {
  const total = (key: "runs" | "steps" | "events"): number => sum(results.map(({ stats }) => stats[key]));
  const excused: Record<string, number> = {};
  for (const [reason, count] of results.flatMap(({ stats }) => Object.entries(stats.excused))) {
    excused[reason] = Math.max(excused[reason] ?? 0, count);
  }
  return { runs: total("runs"), steps: total("steps"), events: total("events"), excused };
}

const isHome = (folder: string, { file }: Finding): boolean => file === null || posix.dirname(file) === folder;

/** The gravest occurrence leads, and among equals that of the folder which holds the line. */
function grouped(all: readonly Done[], folderOf: (done: Done) => string): Occurrence[][] {
  const isForeign = ({ done, finding }: Occurrence): number => Number(!isHome(folderOf(done), finding));
  const occurrences = all.flatMap((done) => done.result.findings.map((finding) => ({ done, finding })));
  const groups: Occurrence[][] = [];
  const byName = new Map<string, Occurrence[]>();
  for (const occurrence of occurrences.sort(
    (a, b) => gravityOf(a.finding) - gravityOf(b.finding) || isForeign(a) - isForeign(b),
  )) {
    const { done, finding } = occurrence;
    const names = finding.spots.flatMap(({ folder, fingerprint, file, line }) => [
      `${folder} ${fingerprint}`,
      ...(file && hasLifecycle(finding) ? [`${file}:${line} ${finding.property} ${finding.code}`] : []),
    ]);
    // Its own line decides, since another finding may hold only some of its lines.
    const earlier = names.slice(0, hasLifecycle(finding) ? 2 : 1).map((name) => byName.get(name));
    const group = earlier.find((it) => it && it[0]?.done !== done) ?? [];
    if (group.push(occurrence) === 1) groups.push(group);
    for (const name of names) if (!byName.has(name)) byName.set(name, group);
  }
  return groups;
}

/** Names are made unique in the whole repository, so that one folder can hold the files of all. */
function sharedFindings(all: readonly Done[], folderOf: (done: Done) => string): Map<string, Finding[]> {
  const byFolder = new Map(all.map((done): [string, Finding[]] => [folderOf(done), []]));
  const counts = new Map<string, number>();
  const names = new Map(all.map((done) => [done, new Map<string, string>()]));
  for (const group of grouped(all, folderOf)) {
    const { done, finding } = group[0] as Occurrence;
    const stem = fileNameOf(finding.property);
    counts.set(stem, (counts.get(stem) ?? 0) + 1);
    const name = `${stem}-${counts.get(stem)}`;
    const like = names.get(done)?.get(finding.like ?? finding.name);
    if (!like) names.get(done)?.set(finding.like ?? finding.name, name);
    const reachedFrom = distinct(group.map((it) => folderOf(it.done))).filter((it) => !isHome(it, finding));
    const own = group.filter((it) => folderOf(it.done) === folderOf(done));
    const environments = distinct(own.map((it) => it.done.job.deployment.name)).filter(Boolean);
    byFolder.get(folderOf(done))?.push({
      ...finding,
      name,
      like,
      ...(reachedFrom.length > 0 && { reachedFrom: reachedFrom.sort() }),
      ...(environments.length > 0 && { environments }),
    });
  }
  return byFolder;
}

export function gather(jobs: readonly (Done & Pick<FolderResult, "accepted">)[], { top, start }: Tree): FolderResult[] {
  const fromStart = (path: string): string => pathFrom(join(top, start), join(top, path));
  const folderOf = ({ job }: Done): string => fromStart(job.directory);
  const all = jobs.map((done) => {
    const relocation = new Relocation(join(top, done.job.directory), join(top, start));
    return {
      ...done,
      result: relocation.result(done.result),
      accepted: done.accepted.map((it) => relocation.finding(it)),
    };
  });
  const placeOf = ({ file, line }: Ignore): string => `${file}:${line}`;
  const used = new Set(
    all.flatMap(({ result }) => result.ignores ?? []).flatMap((it) => (it.status === "used" ? placeOf(it) : [])),
  );

  return Array.from(sharedFindings(all, folderOf), ([directory, findings]) => {
    const own = all.filter((done) => folderOf(done) === directory);
    const results = own.map(({ result }) => result);
    const blocked = own.filter(({ result }) => result.obstacle);
    const stopped = blocked.find(({ isObstacleOld }) => !isObstacleOld) ?? blocked[0];
    const environment = stopped && blocked.length < own.length ? stopped.job.deployment.name : undefined;
    const environments = own
      .map(({ job: { deployment } }) => ({ name: deployment.name, varFiles: deployment.varFiles.map(fromStart) }))
      .filter(({ name, varFiles }) => name !== "" || varFiles.length > 0);
    const remarks = distinct(results.flatMap((it) => it.remarks ?? []));
    const ignores = distinct(
      results
        .flatMap((it) => it.ignores ?? [])
        .map((it): Ignore => (used.has(placeOf(it)) ? { ...it, status: "used" } : it)),
    );
    return {
      directory,
      kind: own[0]?.job.options.isStack ? "stack" : "module",
      ...(environments.length > 0 && { environments }),
      findings,
      accepted: [...new Map(own.flatMap(({ accepted }) => accepted).map((it) => [it.fingerprint, it])).values()],
      stats: jointStats(results),
      coverage: jointCoverage(results),
      ...(stopped?.result.obstacle && {
        obstacle: { ...stopped.result.obstacle, environment },
        isObstacleOld: stopped.isObstacleOld,
      }),
      ...(remarks.length > 0 && { remarks }),
      ...(ignores.length > 0 && { ignores }),
      switchedOff: results.find(({ switchedOff }) => switchedOff)?.switchedOff,
      unfinished: results.find(({ unfinished }) => unfinished)?.unfinished,
      change: own.find(({ change }) => change)?.change,
      inherited: own[0]?.job.base && Math.max(...own.map(({ inherited = 0 }) => inherited)),
      ...(own.every(({ isCached }) => isCached) && { cached: true }),
    };
  });
}
