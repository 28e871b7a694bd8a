import type { Event } from "@tfsim/events/events.js";
import type { PageStep, Problem, TimelinePoint } from "./page-data.js";
import type { PageSubject } from "./subject.js";

/** With no finding, a reader came for a broken invariant, else for the last error, else for the end. */
export function openingOfLog(problems: readonly Problem[], end: number): TimelinePoint {
  const problem =
    problems.find(({ kind }) => kind === "invariant") ?? problems.findLast(({ kind }) => kind === "error");
  return problem ?? { position: end };
}

/** The finding's own error, else a problem or the plan at its address, else the end of its step. */
export function openingOfFinding(
  { address, file, line }: PageSubject["focus"],
  lane: number | undefined,
  { first, last }: PageStep,
  events: readonly Event[],
  problems: readonly Problem[],
): TimelinePoint {
  const inStep = problems.filter(({ position }) => first <= position && position <= last);
  const onLine = inStep.filter(({ position }) => {
    const event = events[position - 1];
    return event?.type === "error-raised" && event.error.file === file && event.error.line === line;
  });
  const isInLane = (problem: Problem): boolean => lane !== undefined && problem.lane === lane;
  const problem = onLine.find(isInLane) ?? onLine[0] ?? inStep.find(isInLane);
  if (problem) return problem;
  const planned = events
    .slice(first - 1, last)
    .findLastIndex((event) => event.type === "change-planned" && event.address === address);
  return { position: planned < 0 ? last : first + planned, lane };
}
