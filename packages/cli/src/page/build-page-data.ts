import { InputError } from "@tfsim/core/diagnostics.js";
import { printable } from "@tfsim/core/printable.js";
import type { Event, Recorded } from "@tfsim/events/events.js";
import type { Violation } from "@tfsim/events/invariants/violation.js";
import { type Log, logOf } from "@tfsim/events/log/log.js";
import { describeEvent } from "@tfsim/events/replay/describe.js";
import { foldLog } from "@tfsim/events/replay/replay.js";
import { Secrets } from "@tfsim/events/secrets.js";
import { shown } from "../text/shown-values.js";
import { counted, originOf } from "../text/wording.js";
import { LaneBuilder } from "./lanes.js";
import type { Mark, PageData, PageEvent, PageStep, Problem } from "./page-data.js";

const MOST_EVENTS = 200_000;

/** The keys of `PageData` whose values the script switches on. */
const FIXED_WORDS = ["action", "condition", "kind", "mark", "outcome"];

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

function extendSteps(steps: PageStep[], { position, event }: Recorded, secrets: Secrets): void {
  if (event.type === "step-started") {
    const inputs = (event.inputs?.entries() ?? []).map(
      ([name, value]) => `${printable(name)} = ${shown(value, false, secrets)}`,
    );
    steps.push({ action: event.action, first: position, last: position, outcome: "unfinished", inputs });
  }
  const step = steps.pop();
  if (!step) return;
  const outcome =
    event.type !== "step-finished"
      ? step.outcome
      : event.interrupted
        ? "interrupted"
        : event.ok
          ? "succeeded"
          : "failed";
  steps.push({ ...step, last: position, outcome });
}

function detailOf(event: Event): string | undefined {
  if (event.type === "error-raised") return event.error.detail;
  const warnings = event.type === "step-finished" ? event.warnings : undefined;
  return warnings?.map(({ summary, detail }) => `Warning: ${summary}\n${detail}`).join("\n\n");
}

function violationsByPosition(log: Log): Map<number, Violation[]> {
  const found = new Map<number, Violation[]>();
  foldLog(log, {
    onViolation: (violation) => found.set(violation.position, [...(found.get(violation.position) ?? []), violation]),
  });
  return found;
}

export function buildPageData(log: Log, title: string): PageData {
  // A secret, or an output that is left dangling, may show itself only after the event that it matters to.
  const kept: Event[] = [];
  const secrets = new Secrets();
  for (let event = log.next(); event; event = log.next()) {
    keepForPage(kept, event);
    secrets.add(event);
  }
  const violations = violationsByPosition(logOf(log.header, kept));

  const lanes = new LaneBuilder(secrets);
  const events: PageEvent[] = [];
  const steps: PageStep[] = [];
  const problems: Problem[] = [];
  function onEvent(recorded: Recorded): void {
    const { position, event, world } = recorded;
    const [lane, text] = [lanes.add(recorded), printable(describeEvent(event))];
    const mark = event.type === "cloud-drifted" && event.discovered ? undefined : MARKS[event.type];
    const detail = detailOf(event)?.split("\n").map(printable).join("\n");
    events.push({ text, lane, mark, detail });
    extendSteps(steps, recorded, secrets);
    if (mark === "fault" || mark === "error") problems.push({ position, lane, kind: mark, text });
    for (const { invariant, severity, address, message } of violations.get(position) ?? []) {
      problems.push({
        position,
        lane: address === undefined ? lane : lanes.update(address, position, world),
        kind: severity === "error" ? "invariant" : "note",
        text: printable(`${invariant}: ${message}`),
      });
    }
  }
  foldLog(logOf(log.header, kept), { onEvent });

  const data: PageData = {
    title: printable(title),
    facts: [originOf(log), counted(steps.length, "step"), counted(events.length, "event")],
    warnings: [
      ...(log.cutShort ? ["This log is cut short: it stops before its run did."] : []),
      ...(log.limits.length > 0 ? [`This record cannot tell ${log.limits.join("; ")}.`] : []),
    ],
    steps,
    events,
    lanes: lanes.lanes,
    tables: lanes.tables,
    problems,
  };
  return secrets.concealAll(data, FIXED_WORDS);
}
