import { identical } from "@tfsim/core/values/equality.js";
import { isNull, isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { mark } from "@tfsim/core/values/marks.js";
import { SENSITIVE, UNKNOWN, type Value } from "@tfsim/core/values/value.js";
import type { PlannedOutput } from "@tfsim/events/events.js";
import type { TrackedOutput } from "@tfsim/events/world.js";
import { isRootOutput, type Node, type OutputNode } from "../graph/nodes.js";
import { isSensitiveOutput, storedValue, storeOutput } from "../objects/outputs.js";
import type { Walk } from "../walk/walk.js";
import type { Planner } from "./planner.js";

const shown = (value: Value, sensitive: boolean): Value => (sensitive ? mark(value, SENSITIVE) : value);

export const byName = (a: PlannedOutput, b: PlannedOutput): number => (a.name < b.name ? -1 : 1);

export function goneOutput({ name, value, sensitive }: TrackedOutput): PlannedOutput {
  return { name, before: shown(value, sensitive) };
}

/** Nothing when the output's value is the stored one. */
function changedOutput(walk: Walk, node: OutputNode): PlannedOutput | undefined {
  const { name } = node.output;
  const value = storedValue(walk, node);
  const sensitive = isSensitiveOutput(walk, node);
  const stored = walk.run.journal.world.state.outputs.get(name);
  if (!stored) return isNull(value) ? undefined : { name, after: shown(value, sensitive) };
  if (stored.sensitive === sensitive && identical(stored.value, value)) return undefined;
  // As in Terraform's plan, an output that is sensitive on either side is hidden on both.
  const hidden = sensitive || stored.sensitive;
  return { name, before: shown(stored.value, hidden), after: shown(value, hidden) };
}

/** Stores the root outputs that are already known, as Terraform does. Gives those that change. */
export function planOutputs({ walk, targets }: Planner, nodes: readonly Node[]): PlannedOutput[] {
  const changed: PlannedOutput[] = [];
  for (const node of nodes) {
    if (!isRootOutput(node)) continue;
    const change = changedOutput(walk, node);
    if (change) changed.push(change);
    if (isWhollyKnown(walk.root.values[node.slot] ?? UNKNOWN)) storeOutput(walk, node);
  }
  for (const stored of targets ? [] : walk.run.journal.world.state.outputs.values()) {
    if (!walk.graph.root.outputs.has(stored.name)) changed.push(goneOutput(stored));
  }
  return changed.sort(byName);
}
