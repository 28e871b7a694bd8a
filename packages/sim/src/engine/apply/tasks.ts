import type { SourceRange } from "@tfsim/core/diagnostics.js";
import { withNeeds } from "../order.js";

/** Tries again. `isLast` says that nothing else can happen any more, so that it must end. */
export type Waiting = (isLast: boolean) => Progress;

/** Whether a task succeeded, or how it goes on. */
export type Progress = boolean | Waiting;

/** One piece of an apply. */
export interface Task {
  readonly index: number;
  readonly needs: Task[];
  /** False when it fails, which skips all that needs it. Nothing for a task that only joins others. */
  readonly run: (() => Progress) | undefined;
  /** Set when it waits on a provider, so that the schedule decides when it happens. */
  readonly operation: ProviderCall | undefined;
}

interface ProviderCall {
  /** How a cycle names it. */
  readonly label: string;
  readonly range: SourceRange | undefined;
}

export class TaskGraph {
  readonly tasks: Task[] = [];
  /** Whether some edge would be left out by a careful graph. */
  hasOptionalEdges = false;

  /** A careful graph leaves out each optional edge that would close a cycle, which is slow to find out. */
  constructor(private readonly careful: boolean) {}

  add(needs: Task[], run?: () => Progress, operation?: ProviderCall): Task {
    const task = { index: this.tasks.length, needs, run, operation };
    this.tasks.push(task);
    return task;
  }

  link(task: Task, need: Task, optional = false): void {
    this.hasOptionalEdges ||= optional;
    if (!(optional && this.careful && withNeeds([need]).has(task))) task.needs.push(need);
  }
}
