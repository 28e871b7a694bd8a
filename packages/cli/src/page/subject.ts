// What a page is about, where that is more than its log: a finding, or a rehearsal.

import { basename, relative, resolve, sep } from "node:path";
import type { Excerpt, Explanation, Finding } from "@tfsim/check/findings/finding.js";
import { movedBlock } from "@tfsim/check/rehearse/moves/moves.js";
import type { MovedBlock } from "@tfsim/check/rehearse/result.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { printable } from "@tfsim/core/printable.js";
import { placeOf, reasonsOf, recoveryLines } from "../report/finding-text.js";
import {
  closingLines,
  gravestOf,
  leftoverLines,
  noteLines,
  planLines,
  type RehearsalReport,
  verdictOf,
} from "../report/rehearsal/account.js";
import { diffLines } from "../report/remedy-text.js";
import type { FindingsReport } from "../report/report.js";
import type { Account, PageFinding, SourceLine } from "./page-data.js";

export interface PageSubject {
  readonly account: Account;
  /** How the terminal tells the last steps of the log. */
  readonly steps: Explanation["steps"];
  /** Where the timeline opens: at this place, in the first or the last of those steps. */
  readonly focus: Partial<Pick<Finding, "file" | "line"> & Pick<Explanation, "address">> & {
    readonly step: "first" | "last";
  };
}

type Context = Pick<FindingsReport, "suite" | "directory" | "properties"> & Partial<Pick<RehearsalReport, "moved">>;

const MOVES = "The moved blocks that keep these objects";
const CRASH_POINT =
  "A crash point is one way for the apply to die half way. It is stuck if applying again, or going back, then goes wrong.";

/** The reader is elsewhere, so the folders above the one that the command ran in are left out. */
function moduleName(directory: string): string {
  const parts = relative(".", directory).split(sep);
  return printable(parts[0] === "" || parts[0] === ".." ? basename(resolve(directory)) : parts.join("/"));
}

function sourceLine({ text, marks }: Excerpt, number: number, indent: number): SourceLine {
  const cuts = [...new Set([indent, ...marks.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return {
    number,
    pieces: cuts.map((cut, at) => [
      printable(text.slice(cut, cuts[at + 1])),
      marks.some(({ start, end }) => start <= cut && cut < end),
    ]),
    values: marks.flatMap(({ start, end, label }) =>
      label === "" ? [] : [[printable(text.slice(start, end)), printable(label)] as const],
    ),
  };
}

function sourceOf({ line, explanation: { excerpt } }: Finding): SourceLine[] {
  if (!excerpt || line === null) return [];
  const lines = [excerpt, ...(excerpt.following ?? [])];
  const indent = Math.min(...lines.map(({ text }) => text.search(/\S/)).filter((column) => column >= 0));
  // A mark with no value only says where the expression starts.
  const hasValues = lines.some(({ marks }) => marks.some(({ label }) => label !== ""));
  return lines.map(({ text, marks }, at) =>
    sourceLine({ text, marks: marks.filter(({ label }) => !hasValues || label !== "") }, line + at, indent),
  );
}

function pageFinding(finding: Finding, { properties }: Context): PageFinding {
  const { name, severity, property, summary, remedy, explanation } = finding;
  const { address, advice } = explanation;
  return {
    name: printable(name),
    severity,
    property: printable(property),
    promise: properties.find((each) => each.name === property)?.promise,
    summary: printable(summary),
    address: address && printable(address),
    place: printable(placeOf(finding)),
    source: sourceOf(finding),
    reasons: reasonsOf(finding).map(printable),
    advice: remedy ? printable(remedy.description) : advice && printable(advice),
    diff: remedy && diffLines(remedy),
    wayOut: recoveryLines(finding.recovery),
  };
}

const placeOfFinding = ({ file, line, explanation: { address } }: Finding): Omit<PageSubject["focus"], "step"> => ({
  file,
  line,
  address,
});

/** The reader has no `--write-moved` at hand, so the blocks are written out. */
function movedBlocks(moved: readonly MovedBlock[]): string[] {
  const lines = moved.flatMap((move) => movedBlock(move).trimEnd().split("\n"));
  return lines.map((line) => `  ${printable(line)}`);
}

const sectionsOf = (linesByTitle: Readonly<Record<string, readonly string[]>>): Account["sections"] =>
  Object.entries(linesByTitle).flatMap(([title, lines]) => (lines.length > 0 ? { title, lines } : []));

export function findingSubject(finding: Finding, context: Context): PageSubject {
  const { suite, directory, moved = [] } = context;
  const block = withoutKeys(finding.explanation.address ?? "");
  const own = moved.filter(({ from, to }) => [from, to].some((end) => `${block}.`.startsWith(`${withoutKeys(end)}.`)));
  const sections = sectionsOf({ [MOVES]: movedBlocks(own) });
  return {
    account: { command: suite, module: moduleName(directory), findings: [pageFinding(finding, context)], sections },
    steps: finding.explanation.steps,
    focus: { ...placeOfFinding(finding), step: "last" },
  };
}

export function rehearsalSubject(report: RehearsalReport): PageSubject {
  const risks = report.findings.filter(({ severity }) => severity !== "note");
  const sections = {
    "What an earlier apply left": leftoverLines(report),
    "The plan": planLines(report),
    [MOVES]: movedBlocks(report.moved),
    Notes: noteLines(report),
    "Failing half way, and going back": [
      ...(report.crashPoints.tried > 0 ? [CRASH_POINT] : []),
      ...closingLines(report),
    ],
  };
  const applies = ["the change", ...(report.rollback ? ["going back to the old version"] : [])];
  return {
    account: {
      command: report.suite,
      module: moduleName(report.directory),
      verdict: { severity: gravestOf(report), text: verdictOf(report) },
      findings: risks.map((finding) => pageFinding(finding, report)),
      sections: sectionsOf(sections),
    },
    steps: applies.map((note) => ({ action: "apply", notes: [note] })),
    focus: { ...(risks[0] && placeOfFinding(risks[0])), step: "first" },
  };
}
