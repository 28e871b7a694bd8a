import type { Module } from "@tfsim/core/config/module.js";
import type { Diagnostic, SourceRange } from "@tfsim/core/diagnostics.js";
import { referencesIn } from "@tfsim/core/eval/references.js";
import type { Reference } from "@tfsim/core/eval/scope.js";
import { cycleError } from "@tfsim/sim/engine/graph/graph.js";
import { ordered } from "@tfsim/sim/engine/order.js";
import type { RunBlock } from "./test-file.js";

/** A variable, a provider or a run of a test file. */
export interface Task {
  /** `var.NAME`, `provider.NAME` or `run.NAME`. */
  readonly name: string;
  readonly range: SourceRange;
  /** The names of the tasks that it waits for. Others are passed over. */
  readonly needs: readonly string[];
  /** False when whatever needs it must be skipped. */
  perform(): boolean;
  skip?(): void;
}

export function namesIn(references: readonly Reference[]): string[] {
  return references.flatMap((each) => (each.kind === "var" || each.kind === "run" ? `${each.kind}.${each.name}` : []));
}

/** Parallel runs wait for each other only when they share a state. A run that is not parallel waits for all before it. */
function awaitedRuns(run: RunBlock, earlier: readonly RunBlock[]): readonly RunBlock[] {
  const since = earlier.slice(
    Math.max(
      earlier.findLastIndex(({ parallel }) => !parallel),
      0,
    ),
  );
  return run.parallel ? since.filter(({ parallel, stateKey }) => !parallel || stateKey === run.stateKey) : since;
}

export function needsOfRun(run: RunBlock, earlier: readonly RunBlock[], module: Module): string[] {
  const expressions = [
    ...Array.from(run.variables.values(), ({ value }) => value),
    ...run.asserts.flatMap(({ condition, errorMessage }) => [condition, errorMessage]),
  ];
  return [
    ...awaitedRuns(run, earlier).map(({ name }) => `run.${name}`),
    ...namesIn(expressions.flatMap(referencesIn)),
    ...[...module.variables.keys()].filter((name) => !run.variables.has(name)).map((name) => `var.${name}`),
  ];
}

interface Node {
  readonly index: number;
  readonly task: Task;
  readonly needs: Node[];
}

/** Performs each task after those that it needs. If some wait for each other, none is performed. */
export function performAll(tasks: readonly Task[], diagnostics: Diagnostic[]): void {
  const nodes = new Map(tasks.map((task, index): [string, Node] => [task.name, { index, task, needs: [] }]));
  for (const { task, needs } of nodes.values()) needs.push(...task.needs.flatMap((name) => nodes.get(name) ?? []));
  const ordering = ordered([...nodes.values()]);
  if ("cycle" in ordering) {
    const members = ordering.cycle.map(({ task }) => task);
    diagnostics.push(
      cycleError(
        members.map(({ name }) => name),
        members[0]?.range,
      ),
    );
    return;
  }
  const done = new Set<Node>();
  for (const node of ordering.order) {
    if (!node.needs.every((need) => done.has(need))) node.task.skip?.();
    else if (node.task.perform()) done.add(node);
  }
}
