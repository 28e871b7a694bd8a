import { InputError } from "@tfsim/core/diagnostics.js";
import { printable } from "@tfsim/core/printable.js";
import type { Event, Recorded } from "@tfsim/events/events.js";
import type { Violation } from "@tfsim/events/invariants/violation.js";
import { type Log, logOf } from "@tfsim/events/log/log.js";
import { describeEvent } from "@tfsim/events/replay/describe.js";
import { foldLog } from "@tfsim/events/replay/replay.js";
import { Secrets } from "@tfsim/events/secrets.js";
import { EMPTY_WORLD } from "@tfsim/events/world.js";
import { isRemarkable } from "../text/print-steps.js";
import { counted, originOf } from "../text/wording.js";
import { differencesOf } from "./differences.js";
import { LaneBuilder } from "./lanes.js";
import { openingOfFinding, openingOfLog } from "./opening.js";
import type { Lane, Mark, PageData, PageEvent, PageStep, Problem } from "./page-data.js";
import { StepBuilder } from "./steps.js";
import type { PageSubject } from "./subject.js";

const MOST_EVENTS = 200_000;

/** The keys of `PageData` whose values the script switches on. */
const FIXED_WORDS = ["action", "condition", "kind", "mark", "outcome", "severity"];

const MARKS: Partial<Record<Event["type"], Mark>> = {
  "change-planned": "planned",
  "resource-created": "created",
  "resource-imported": "created",
  "output-set": "created",
  "data-read": "created",
  "resource-updated": "changed",
  "resource-refreshed": "changed",
  "resource-moved": "changed",
  "resource-tainted": "changed",
  "resource-deposed": "changed",
  "resource-restored": "changed",
  "resource-destroyed": "removed",
  "resource-forgotten": "removed",
  "resource-found-missing": "removed",
  "data-removed": "removed",
  "output-withdrawn": "removed",
  "provisioner-ran": "ran",
  "cloud-drifted": "drift",
  "cloud-reacted": "drift",
  "provisioner-failed": "fault",
  "resource-failed": "fault",
  "error-raised": "error",
};

/** Keeps the events of a log that is to become a page. */
export function keepForPage(events: Event[], event: Event): void {
  if (events.push(event) > MOST_EVENTS) {
    throw new InputError(`a page holds up to ${counted(MOST_EVENTS, "event")}: give --until for the start of this log`);
  }
}

/** An object's number means nothing outside its own lane. */
function textOf(event: Event, lanes: LaneBuilder): string {
  const other =
    event.type === "cloud-reacted" && !event.remnant && event.by !== event.object && lanes.addressOf(event.by);
  return printable(describeEvent(event) + (other ? ` (${other})` : ""));
}

function detailOf(event: Event): string | undefined {
  if (event.type === "error-raised") return event.error.detail;
  const warnings = event.type === "step-finished" ? event.warnings : undefined;
  return warnings?.map(({ summary, detail }) => `Warning: ${summary}\n${detail}`).join("\n\n");
}

/** An output is a problem from when its lane shows it, which for an object that was never created is its step's end. */
function problemOf(
  { invariant, severity, position, message }: Violation,
  lane: number | undefined,
  of?: Lane,
): Problem {
  const absence = of?.absences?.find(({ from }) => from >= position);
  return {
    position: absence?.from ?? position,
    lane,
    kind: severity === "error" ? "invariant" : "note",
    text: printable(`${invariant}: ${message}`),
  };
}

/** The terminal leaves out the steps that lead up to a rehearsal, so the two lists are matched from their ends. */
function withNotes(steps: readonly PageStep[], told: PageSubject["steps"]): PageStep[] {
  const left = [...told];
  const noted = steps.toReversed().map((step) => {
    return step.action === left.at(-1)?.action ? { ...step, notes: left.pop()?.notes.map(printable) } : step;
  });
  return noted.reverse();
}

/** `secrets` are those that are known beside the log's own. */
export function buildPageData(log: Log, title: string, subject?: PageSubject, secrets = new Secrets()): PageData {
  // A secret may show itself only after the event that holds a copy of it.
  const kept: Event[] = [];
  for (let event = log.next(); event; event = log.next()) {
    keepForPage(kept, event);
    secrets.add(event);
  }

  const [laneBuilder, stepBuilder] = [new LaneBuilder(secrets), new StepBuilder(secrets)];
  const events: PageEvent[] = [];
  const problems: Problem[] = [];
  const violations: Violation[] = [];
  let before = EMPTY_WORLD;
  function onEvent(recorded: Recorded): void {
    const { position, event, world } = recorded;
    const [lane, text] = [laneBuilder.add(recorded), textOf(event, laneBuilder)];
    const mark = isRemarkable(event) ? MARKS[event.type] : undefined;
    const detail = detailOf(event)?.split("\n").map(printable).join("\n");
    events.push({ text, lane, mark, detail, differences: differencesOf(event, before, secrets) });
    stepBuilder.add(recorded);
    if (mark === "fault" || mark === "error") problems.push({ position, lane, kind: mark, text });
    before = world;
  }
  foldLog(logOf(log.header, kept), { onEvent, onViolation: (violation) => violations.push(violation) });

  const { lanes, moves, tables } = laneBuilder;
  for (const violation of violations) {
    const lane = laneBuilder.indexOf(violation.address) ?? events[violation.position - 1]?.lane;
    problems.push(problemOf(violation, lane, violation.address === undefined ? undefined : lanes[lane ?? -1]));
  }
  problems.sort((a, b) => a.position - b.position);
  const steps = withNotes(stepBuilder.steps, subject?.steps ?? []);
  const focused = subject?.focus.step === "first" ? steps.find(({ notes }) => notes) : steps.at(-1);

  const data: PageData = {
    title: printable(title),
    facts: [originOf(log), counted(steps.length, "step"), counted(events.length, "event")],
    warnings: [
      ...(log.cutShort ? ["This log is cut short: it stops before its run did."] : []),
      ...(log.limits.length > 0 ? [`This record cannot tell ${log.limits.join("; ")}.`] : []),
    ],
    account: subject?.account,
    opening:
      subject && focused
        ? openingOfFinding(subject.focus, laneBuilder.indexOf(subject.focus.address), focused, kept, problems)
        : openingOfLog(problems, events.length),
    steps,
    events,
    lanes,
    moves,
    tables,
    problems,
  };
  return secrets.concealAll(data, FIXED_WORDS);
}
