import { append } from "../state-index.js";
import { type DeletingTask, isSameProvider, OperationGroups, type WritingTask } from "./operation-groups.js";
import type { Task, TaskGraph } from "./tasks.js";

/** Which edges between deletes give way to a cycle: those between two providers, as in an apply, all or none. */
export type Yielding = "between-providers" | "all" | "none";

export function addDestroyEdges(
  graph: TaskGraph,
  writers: readonly WritingTask[],
  deleters: readonly DeletingTask[],
  yielding: Yielding,
): void {
  if (deleters.length === 0) return;
  const link = (task: Task | undefined, need: Task | undefined, optional = false): void => {
    if (task && need) graph.link(task, need, optional);
  };
  const groups = new OperationGroups(graph);
  const deletersAt = new Map<string, DeletingTask[]>();
  for (const writer of writers) groups.add(writer);
  for (const deleter of deleters) {
    groups.add(deleter);
    append(deletersAt, deleter.placement.text, deleter);
  }
  for (const writer of writers) {
    for (const { task, goesLast } of deletersAt.get(writer.placement.text) ?? []) {
      if (goesLast) link(task, writer.task);
      else link(writer.task, task);
    }
    for (const group of groups.neededBy(writer)) {
      link(writer.task, group.join("after", "early"));
      link(group.join("before", "late"), writer.task);
    }
  }
  for (const deleter of deleters) {
    for (const group of groups.neededBy(deleter)) {
      const optional = yielding === "all" || (yielding !== "none" && !isSameProvider(group.provider, deleter.provider));
      link(group.join("before", "deleters"), deleter.task, optional);
      if (deleter.goesLast) link(deleter.task, group.join("after", "writers"), optional);
      else link(group.join("before", "writers"), deleter.task, optional);
    }
  }
}
