// The parts of a rehearsal's report, as plain lines that the terminal and Markdown share.

import type { Finding } from "@tfsim/check/findings/finding.js";
import type { Rehearsal, Replacement } from "@tfsim/check/rehearse/result.js";
import { printable } from "@tfsim/core/printable.js";
import type { ChangeAction } from "@tfsim/events/events.js";
import { SIGNS } from "../../text/print-steps.js";
import { remarkLines } from "../../text/remarks.js";
import { counted, listed } from "../../text/wording.js";
import { recoveryLines } from "../finding-text.js";
import { usedAmong } from "../ignores.js";
import type { FindingsReport } from "../report.js";
import { acceptedCounts, severityCounts } from "../terminal.js";

export interface RehearsalReport extends Rehearsal, FindingsReport {
  /** The file that `--write-moved` names. */
  readonly movedFile: string | undefined;
}

const MOST_CHANGES = 30;
const MOST_MOVES = 12;

/** The gravest first. */
const VERBS: Readonly<Record<ChangeAction, string>> = {
  delete: "delete",
  replace: "replace",
  "replace-create-first": "replace",
  forget: "forget",
  update: "update",
  create: "create",
  import: "import",
  move: "move",
  read: "read",
};

/** What is so when the gravest finding is of this property. */
const VERDICTS: Readonly<Record<string, string>> = {
  "keeps-data": "deletes data",
  "apply-succeeds": "fails",
  "no-needless-replacement": "replaces what it could move",
  "no-dead-references": "leaves the id of a deleted object in use",
  converges: "does not converge",
  "stays-available": "has an outage",
  recovers: "can get stuck half way",
  "rolls-back": "is hard to take back",
};

export const gravestOf = ({ findings }: Pick<Rehearsal, "findings">): Finding["severity"] =>
  findings[0]?.severity ?? "note";

export function verdictOf(report: RehearsalReport): string {
  const { findings, accepted, ignores, changes, applies } = report;
  const severity = gravestOf(report);
  const gravest = findings.filter((finding) => finding.severity === severity);
  const faults = [...new Set(gravest.map(({ property }) => VERDICTS[property] ?? `breaks ${property}`))];
  const what = new Intl.ListFormat("en-GB").format(faults);
  const hasKnownRisk = !applies || usedAmong(ignores).length > 0 || accepted.some((it) => it.severity !== "note");
  const calm = hasKnownRisk ? "✓ No new risk found" : "✓ No risk found";
  const headline = {
    error: `✗ Do not apply: the change ${what}`,
    warning: `! Apply with care: the change ${what}`,
    note: changes.length === 0 && applies ? "✓ No object changes" : calm,
  }[severity];
  const counts = [
    ...severityCounts(findings.filter((finding) => finding.severity !== "note")),
    ...acceptedCounts(report),
  ];
  return `${headline}${counts.length > 0 ? ` (${counts.join(", ")})` : ""}.`;
}

function tally(changes: Rehearsal["changes"]): string {
  const counts = [...new Set(Object.values(VERBS))].flatMap((verb) => {
    const { length } = changes.filter(({ action }) => VERBS[action] === verb);
    return length > 0 ? `${length} to ${verb}` : [];
  });
  return counts.join(", ") || "nothing to change";
}

function whyReplaced({ reason, attributes, chain }: Replacement): string {
  const own = {
    attributes: attributes.join(", "),
    tainted: "tainted",
    requested: "-replace",
    triggered: "replace_triggered_by",
  };
  return [own[reason], ...chain].join(" ← ");
}

export function planLines({ changes, replacements, applies }: Rehearsal): string[] {
  if (changes.length === 0) return applies ? [] : ["There is no plan, since planning fails."];
  const reasons = new Map(replacements.map((replacement) => [replacement.address, whyReplaced(replacement)]));
  const order = Object.keys(VERBS);
  const rows = changes
    .toSorted((a, b) => order.indexOf(a.action) - order.indexOf(b.action))
    .slice(0, MOST_CHANGES)
    .map(({ address, action, deposed }) => {
      const note = deposed ? "deposed object" : VERBS[action] === "replace" ? reasons.get(address) : "";
      return printable(`  ${SIGNS[action].padStart(3)} ${address}  ${note}`.trimEnd());
    });
  const rest = changes.length - rows.length;
  return [`The plan has ${tally(changes)}:`, ...rows, ...(rest > 0 ? [`      and ${rest} more`] : [])];
}

export function leftoverLines({ leftovers }: Rehearsal): string[] {
  if (!leftovers) return [];
  const { tainted, deposed, missing, staleOutputs } = leftovers;
  const rows = Object.entries({ tainted, deposed, missing, "stale outputs": staleOutputs });
  return [
    "An earlier apply did not finish. This rehearsal is the way out of what it left:",
    ...rows.flatMap(([label, items]) => (items.length > 0 ? `  ${label.padEnd(15)}${listed(items)}` : [])),
  ];
}

export function movedLines({ moved, movedFile }: RehearsalReport): string[] {
  if (moved.length === 0) return movedFile === undefined ? [] : ["No moved block is needed, so none was written."];
  const how = movedFile === undefined ? "--write-moved FILE writes" : `${movedFile} now holds`;
  return [
    `${how} ${counted(moved.length, "moved block")}, with which these are kept:`,
    ...moved.slice(0, MOST_MOVES).map(({ from, to }) => `  ${from} → ${to}`),
    ...(moved.length > MOST_MOVES ? [`  and ${moved.length - MOST_MOVES} more`] : []),
  ].map(printable);
}

/** Any create can leave an object untracked, so one stands for all. */
export function noteLines({ findings }: Rehearsal): string[] {
  const notes = findings.filter(({ severity }) => severity === "note");
  const [first, ...alike] = notes.filter(({ recovery }) => recovery?.importBlock);
  const others = alike.flatMap(
    ({ recovery }) => recovery?.steps.flatMap((step) => ("address" in step ? step.address : [])) ?? [],
  );
  const line = ({ summary, detail }: Finding): string => printable(`· ${summary}. ${detail}`.trimEnd());
  return [
    ...notes.filter(({ recovery }) => !recovery?.importBlock).map(line),
    ...(first ? [line(first), ...recoveryLines(first.recovery).map((text) => `  ${text}`)] : []),
    ...(others.length > 0 ? [`  The same goes for ${listed(others)}.`] : []),
  ];
}

function crashLine({ crashPoints: { tried, stuck, sampledFrom }, applies }: Rehearsal): string[] {
  if (tried === 0) return applies ? [] : ["No crash point was tried, since the change fails by itself."];
  const points = sampledFrom
    ? `a sample of ${tried} of the ${counted(sampledFrom, "crash point")}`
    : `all ${counted(tried, "crash point")}`;
  return [`Tried ${tried === 1 && !sampledFrom ? "the one crash point" : points}: ${stuck || "none"} stuck.`];
}

export function closingLines(rehearsal: Rehearsal): string[] {
  const { rollback, assumes, remarks } = rehearsal;
  const back =
    rollback &&
    `Going back ${rollback.ok ? "works" : "is not safe"}${rollback.changes.length > 0 ? `, with ${tally(rollback.changes)}` : ""}.`;
  return [
    ...crashLine(rehearsal),
    back ?? "Going back was not tried. Give the old version with --from.",
    ...(assumes.length > 0 ? [`The plan assumes ${listed(assumes)}. With --plan, the provider decides.`] : []),
    ...remarkLines(remarks),
  ];
}
