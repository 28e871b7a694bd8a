/** Thrown through a lifecycle that is played past its deadline. */
export class OutOfTime {}

/** A moment by the system's clock, which all threads share. Infinity is none. */
export type Deadline = number;

/** When each phase of a check must end. */
export interface Deadlines {
  readonly warmUp: Deadline;
  /** The runs end here once there is a failure to judge. */
  readonly runsWithFailures: Deadline;
  /** The end of the runs otherwise, and of shrinking. */
  readonly runs: Deadline;
  readonly blame: Deadline;
}

export function deadlinesFor(time = Number.POSITIVE_INFINITY): Deadlines {
  const after = (share: number): Deadline => Date.now() + share * time;
  return { warmUp: after(0.5), runsWithFailures: after(0.75), runs: after(1), blame: after(1.12) };
}

export const hasPassed = (deadline: Deadline): boolean =>
  deadline !== Number.POSITIVE_INFINITY && Date.now() > deadline;

export function stopIfPassed(deadline: Deadline): void {
  if (hasPassed(deadline)) throw new OutOfTime();
}

/** Nothing if the work ran out of time. */
export function inTime<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof OutOfTime) return undefined;
    throw error;
  }
}

/** One time limit for several searches, which are made in turn. */
export class TimeLimit {
  readonly #end: Deadline;

  constructor(time = Number.POSITIVE_INFINITY) {
    this.#end = Date.now() + time;
  }

  get isOver(): boolean {
    return Date.now() >= this.#end;
  }

  /** The `time` of a search that may use this part of what is left. */
  share(part: number): number | undefined {
    return Number.isFinite(this.#end) ? Math.max(1, Math.floor(part * (this.#end - Date.now()))) : undefined;
  }
}
