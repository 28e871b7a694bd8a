import type { StepRun } from "../step-run.js";
import type { Task, Waiting } from "./tasks.js";
import { markCloseCalls } from "./waiting.js";

/**
 * Runs each task whose needs all succeeded, and gives those that failed or were skipped. What waits is left for the
 * next round, with all that needs it. After a round in which nothing changes, it has its last try.
 */
export function runTasks(run: StepRun, order: readonly Task[]): ReadonlySet<Task> {
  const failed = new Set<Task>();
  const waiting = new Map<Task, Waiting>();
  const needsAny = ({ needs }: Task, among: ReadonlySet<Task>): boolean =>
    among.size > 0 && needs.some((need) => among.has(need));
  for (let round = order, isLast = false; round.length > 0; ) {
    const left = new Set<Task>();
    const waited = waiting.size;
    for (const task of round) {
      if (needsAny(task, failed)) failed.add(task);
      else if (needsAny(task, left)) left.add(task);
      else {
        const resume = waiting.get(task);
        const progress = resume ? resume(isLast) : task.run?.();
        if (typeof progress === "function") {
          waiting.set(task, progress);
          left.add(task);
        } else if (progress === false) {
          failed.add(task);
          run.publishFailures();
        }
      }
    }
    isLast = left.size === round.length && waiting.size === waited;
    round = [...left];
  }
  markCloseCalls(run);
  return failed;
}
