import type { Recorded } from "../events.js";
import { evolve } from "../evolve.js";
import { InvariantMonitor } from "../invariants/monitor.js";
import type { Violation } from "../invariants/violation.js";
import type { LogHeader } from "../log/header.js";
import type { Log } from "../log/log.js";
import { type StepResult, StepSummariser } from "../step-results.js";
import { EMPTY_WORLD, type World } from "../world.js";

export interface ReplayOptions {
  /** Stop after this event, counted from 1. */
  readonly until?: number;
  readonly onEvent?: (recorded: Recorded) => void;
  readonly onViolation?: (violation: Violation) => void;
}

/** Where a replay ended. */
export interface ReplayEnd {
  readonly header: LogHeader;
  /** How many events were replayed. */
  readonly events: number;
  readonly world: World;
  /** The earliest broken invariant. */
  readonly broken: Violation | undefined;
  /** The earliest output left dangling by a step, under a profile in which that is no error. */
  readonly note: Violation | undefined;
  /** The log stops before its run did. */
  readonly cutShort: boolean;
  /** What this log cannot tell. Empty for tfsim's own. */
  readonly limits: readonly string[];
}

export interface Replay extends ReplayEnd {
  /** One result for each finished step, as the run gave them. */
  readonly steps: readonly StepResult[];
}

/** Folds a log and checks its invariants. It keeps the world and nothing else, however long the log is. */
export function foldLog(log: Log, options: ReplayOptions = {}): ReplayEnd {
  const { until = Number.POSITIVE_INFINITY, onEvent, onViolation } = options;
  const monitor = new InvariantMonitor(log.header.profile);
  let world = EMPTY_WORLD;
  let position = 0;
  const earliest: Partial<Record<Violation["severity"], Violation>> = {};
  try {
    while (position < until) {
      const event = log.next();
      if (!event) break;
      world = evolve(world, event);
      const recorded = { position: ++position, event, world };
      for (const violation of monitor.check(recorded)) {
        const known = earliest[violation.severity];
        if (!known || violation.position < known.position) earliest[violation.severity] = violation;
        onViolation?.(violation);
      }
      onEvent?.(recorded);
    }
  } finally {
    log.close();
  }
  const { header, cutShort, limits } = log;
  return { header, events: position, world, broken: earliest.error, note: earliest.note, cutShort, limits };
}

/** `foldLog`, with the result of every step: `replay(readLog("run.jsonl")).steps`. */
export function replay(log: Log, options: ReplayOptions = {}): Replay {
  const summariser = new StepSummariser();
  const steps: StepResult[] = [];
  const end = foldLog(log, {
    ...options,
    onEvent(recorded) {
      const step = summariser.add(recorded.event, recorded.world);
      if (step) steps.push(step);
      options.onEvent?.(recorded);
    },
  });
  return { ...end, steps };
}
