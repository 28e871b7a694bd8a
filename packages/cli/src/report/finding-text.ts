import {
  type Excerpt,
  type Finding,
  hasLifecycle,
  type Recovery,
  type Verdict,
} from "@tfsim/check/findings/finding.js";
import { printable } from "@tfsim/core/printable.js";
import { shortened } from "@tfsim/core/values/strings.js";
import { type Colors, NO_COLORS } from "../text/colors.js";
import { counted, listed } from "../text/wording.js";
import type { LeadingFinding } from "./causes.js";
import { remedyLines } from "./remedy-text.js";

const HEADING_WIDTH = 88;
const EXCERPT_WIDTH = 110;
export const STYLES = { error: ["✗", "red"], warning: ["!", "yellow"], note: ["·", "cyan"] } as const;

export const placeOf = ({ file, line }: Pick<Finding, "file" | "line">): string =>
  file === null ? "" : `${file}:${line}`;

/** An address keeps its case. */
function sentence(text: string): string {
  return text.replace(/^[a-z]+ /, (word) => word.charAt(0).toUpperCase() + word.slice(1)).replace(/[^.?!]$/, "$&.");
}

function heading(finding: Finding, colors: Colors): string {
  const { steps, shrunkFrom } = finding.explanation;
  const [symbol, color] = STYLES[finding.severity];
  const [title, place] = [`${symbol} ${printable(finding.property)}`, printable(placeOf(finding))];
  if (!hasLifecycle(finding)) return `${colors.bold(colors[color](title))}  ${place}`;
  const size = counted(steps.length, "step") + (shrunkFrom > steps.length ? `, shrunk from ${shrunkFrom}` : "");
  const gap = " ".repeat(Math.max(2, HEADING_WIDTH - title.length - place.length - size.length - 2));
  return `${colors.bold(colors[color](title))}  ${place}${gap}${colors.dim(size)}`;
}

function stepLines({ summary, explanation: { steps, fails } }: Finding): string[] {
  return steps.flatMap(({ action, notes }, index) => {
    const [first = "", ...rest] = fails && index === steps.length - 1 ? [...notes, `fails: ${summary}`] : notes;
    const label = `${index + 1}. ${action.padEnd(9)}`;
    return [`${label}${first}`.trimEnd(), ...rest.map((note) => " ".repeat(label.length) + note)].map(printable);
  });
}

/** A long line is cut down to the part around its first mark. */
function excerptLines({ text, marks }: Excerpt, line: number, colors: Colors): string[] {
  const from = text.length > EXCERPT_WIDTH ? Math.max(0, (marks[0]?.start ?? 0) - EXCERPT_WIDTH / 3) | 0 : 0;
  const to = from + EXCERPT_WIDTH;
  const shown = (start: number, end: number): string => printable(text.slice(start, Math.min(end, to)));
  const lead = from > 0 ? "…" : "";
  const margin = " ".repeat(String(line).length);
  const underlines = marks
    .filter(({ start }) => start >= from && start < to)
    .map(({ start, end, label }) => {
      const carets = "^".repeat(Math.max(1, shown(start, end).length));
      const indent = " ".repeat(lead.length + shown(from, start).length);
      return `${colors.dim(`${margin} │`)} ${indent}${colors.red(`${carets} ${printable(label)}`.trimEnd())}`;
    });
  return [`${colors.dim(`${line} │`)} ${lead}${shown(from, to)}${text.length > to ? "…" : ""}`, ...underlines];
}

const verdictLine = ({ confirmed, binary, reason }: Verdict): string =>
  confirmed ? `Confirmed on ${binary}.` : `Not confirmed on ${binary}: ${reason}.`;

export function recoveryLines(recovery: Recovery | undefined): string[] {
  if (!recovery) return [];
  const { steps, commands, deletes, abandons, importBlock, beforeRetry } = recovery;
  const way = beforeRetry ? "Do not apply again first. The way out" : "The way out";
  const lines = [
    importBlock ? "To take it in, add this block and apply:" : `${way}, tried in the simulation:`,
    ...(importBlock?.split("\n") ?? commands).map((line) => `  ${line}`),
    ...(steps.some((step) => step.do === "import" && step.id === null)
      ? ["For ID, put the id that the cloud shows."]
      : []),
    ...(steps.some((step) => step.do === "untaint") ? ["Untaint only what you have seen to be whole."] : []),
    ...(deletes.length > 0 ? [`It also deletes ${listed(deletes)}.`] : []),
    ...(abandons.length > 0
      ? [`It leaves the object of ${listed(abandons)} in the cloud, to be deleted by hand.`]
      : []),
  ];
  return lines.map(printable);
}

function reachLines({ reachedFrom, environments }: Finding): string[] {
  return [
    ...(reachedFrom ? [`Reached from ${listed(reachedFrom)}.`] : []),
    ...(environments ? [`Found in ${listed(environments)}.`] : []),
  ];
}

/** For a service that shows the line itself. Users' text in it is yet to be escaped. */
export function messageLines(finding: Finding): string[] {
  const { summary, detail, assumes, recovery, remedy, explanation } = finding;
  const { steps, causes, advice } = explanation;
  return [
    [`${summary}.`, detail].join(" ").trim(),
    ...steps.map(({ action, notes }, index) => `${index + 1}. ${action} ${notes.join("; ")}`.trim()),
    ...causes,
    ...reachLines(finding),
    ...assumes.map((assumption) => `Assumes ${assumption}.`),
    ...recoveryLines(recovery),
    ...(remedy ? remedyLines(remedy, NO_COLORS) : advice ? [advice] : []),
  ];
}

/** Why it came about, where else it shows, and what it rests on. */
export function reasonsOf(finding: Finding): string[] {
  const { detail, also, assumes } = finding;
  const failing = also.filter(({ declares }) => !declares);
  return [
    ...(detail ? [sentence(detail)] : []),
    ...finding.explanation.causes,
    ...(failing.length > 0
      ? [`${hasLifecycle(finding) ? "The same fails at" : "See also"} ${failing.map(placeOf).join(", ")}.`]
      : []),
    ...also.flatMap((place) => (place.declares ? `The fault may be in ${place.declares}, at ${placeOf(place)}.` : [])),
    ...reachLines(finding),
    ...assumes.map((assumption) => `Assumes ${assumption}.`),
    ...(finding.confirmation ? [verdictLine(finding.confirmation)] : []),
  ];
}

/** The lines of one finding. Each holds users' text only as plain text. */
function findingLines(finding: Finding, command: string | undefined, colors: Colors): string[] {
  const { summary, line, explanation } = finding;
  const { excerpt, advice, fails } = explanation;
  const account = [...(fails ? [] : [`${summary}.`]), ...reasonsOf(finding)];
  const paragraphs = [
    stepLines(finding),
    [...(excerpt && line !== null ? excerptLines(excerpt, line, colors) : []), ...account.map(printable)],
    recoveryLines(finding.recovery),
    finding.remedy ? remedyLines(finding.remedy, colors) : [],
    [
      ...(advice && !finding.remedy ? [advice] : []),
      ...(command && hasLifecycle(finding) ? [colors.dim(printable(command))] : []),
    ],
  ].filter(({ length }) => length > 0);
  return [
    heading(finding, colors),
    ...paragraphs.flatMap((lines) => ["", ...lines.map((text) => text && `  ${text}`)]),
  ];
}

function variationLine(finding: Finding): string {
  // The steps of a rehearsal are all alike, and only the detail names the instance.
  const notes = finding.moves ? finding.explanation.steps.flatMap((step) => step.notes) : [finding.detail];
  return printable(
    `    ${placeOf(finding)}  ${hasLifecycle(finding) ? shortened(notes.join(", "), 99) : finding.summary}`,
  );
}

/** A finding in full, and a line for each other of its cause. */
export function causeLines({ finding, variations }: LeadingFinding, command: string, colors: Colors): string[] {
  const more = variations.length > 0 ? ["", "  Likewise:", ...variations.map(variationLine)] : [];
  return [...findingLines(finding, command, colors), ...more];
}
