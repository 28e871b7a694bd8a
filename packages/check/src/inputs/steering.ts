import type { Flow } from "@tfsim/core/flow/flow.js";
import type { Declaration, Site } from "@tfsim/core/flow/site.js";
import { type Origin, readsIn, variablesIn } from "@tfsim/core/flow/trace.js";
import type { Weighted } from "../random.js";

/** Which variables are worth changing, and which together. */
export interface Steering {
  readonly weights: Weighted<string>;
  /** The variables that decide how many instances some block has. */
  readonly gates: readonly string[];
  /** For each block that reads a repeated one, the variables on which the two could disagree. */
  readonly clusters: readonly (readonly string[])[];
}

const WEIGHTS = { gate: 10, condition: 4, argument: 1, other: 0.3 };

export function steeringOf(flow: Flow): Steering {
  const callGates = ({ caller }: Site): string[] =>
    caller ? [...variablesIn(flow.repetition(caller.site, caller.call).origins), ...callGates(caller.site)] : [];
  const gatesOf = ({ site, resource }: Declaration): string[] => [
    ...variablesIn(flow.repetition(site, resource).origins),
    ...callGates(site),
  ];
  const gates = new Set([...flow.sites.declarations.values()].flatMap(gatesOf));

  const conditions = new Set<Origin>();
  const clusters = new Map<string, string[]>();
  for (const site of flow.sites.all.values()) {
    const traces = flow.tracesAt(site);
    for (const [expression, trace] of traces) {
      if (expression.kind !== "conditional") continue;
      const deciders = variablesIn(traces.get(expression.condition)?.origins ?? []);
      for (const name of deciders) conditions.add(name);
      addClusters(trace.origins, deciders);
    }
  }
  for (const { declaration, trace } of flow.arguments) addClusters(trace.origins, gatesOf(declaration));

  function addClusters(origins: Iterable<Origin>, deciders: readonly string[]): void {
    for (const { declaration, attribute } of readsIn(origins)) {
      const theirs = attribute === undefined ? gatesOf(declaration) : [];
      // Variables that switch both sides alike cannot set them apart.
      const differs = theirs.some((name) => !deciders.includes(name));
      const cluster = [...new Set([...theirs, ...deciders])].sort();
      if (differs) clusters.set(cluster.join(), cluster);
    }
  }

  const passed = new Set(flow.arguments.flatMap(({ trace }) => variablesIn(trace.origins)));
  const weightOf = (name: string): number => {
    if (gates.has(name)) return WEIGHTS.gate;
    if (conditions.has(name)) return WEIGHTS.condition;
    return passed.has(name) ? WEIGHTS.argument : WEIGHTS.other;
  };
  return {
    weights: [...flow.usages.keys()].map((name) => [weightOf(name), name]),
    gates: [...gates],
    clusters: [...clusters.values()],
  };
}
