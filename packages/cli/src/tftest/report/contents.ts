// What `-verbose` shows of a run: its plan, or the state after its apply.

import { mark } from "@tfsim/core/values/marks.js";
import { compareStrings } from "@tfsim/core/values/strings.js";
import { SENSITIVE, UNKNOWN, type Value } from "@tfsim/core/values/value.js";
import type { Outcome } from "@tfsim/sim/engine/outcome.js";
import type { RunResult } from "../results.js";
import { secretsOf } from "../secrets.js";

export interface Entry {
  readonly address: string;
  /** What the plan does to it. */
  readonly action?: string;
  /** Nothing for an object that leaves the state. */
  readonly value: Value | undefined;
}

export interface Contents {
  readonly kind: "plan" | "state";
  readonly resources: readonly Entry[];
  readonly outputs: readonly (readonly [string, Value])[];
}

function plannedValues({ reached }: Outcome): Map<string, Value> {
  const values = new Map<string, Value>();
  if (!reached) return values;
  const { walk } = reached;
  for (const node of walk.graph.resources.values()) {
    for (const module of walk.instancesOf(node.owner)) {
      for (const { source, value } of module.slotOf(node).entries.values()) values.set(source.address, value);
    }
  }
  return values;
}

function planOf(outcome: Outcome): Contents {
  const { events, reached, changedOutputs } = outcome;
  const values = plannedValues(outcome);
  const resources = events.flatMap(({ event }) =>
    event.type === "change-planned"
      ? { address: event.address, action: event.action, value: values.get(event.address) }
      : [],
  );
  const outputs = changedOutputs.flatMap((name) => {
    const node = reached?.node.outputs.get(name);
    return node ? [[name, reached?.values[node.slot] ?? UNKNOWN] as const] : [];
  });
  return { kind: "plan", resources, outputs };
}

function stateOf({ world: { state } }: Outcome): Contents {
  const resources = [...state.data.values(), ...state.resources.values()]
    .map(({ address, value }) => ({ address, value }))
    .sort((a, b) => compareStrings(a.address, b.address));
  const outputs = [...state.outputs.values()]
    .sort((a, b) => compareStrings(a.name, b.name))
    .map(({ name, value, sensitive }) => [name, mark(value, sensitive ? SENSITIVE : 0)] as const);
  return { kind: "state", resources, outputs };
}

export function contentsOf({ run, outcome }: RunResult): Contents | undefined {
  if (!outcome?.planned) return undefined;
  const { kind, resources, outputs } = run.command === "plan" ? planOf(outcome) : stateOf(outcome);
  const secrets = secretsOf(outcome);
  return {
    kind,
    resources: resources.map((entry) => ({ ...entry, value: entry.value && secrets.hide(entry.value) })),
    outputs: outputs.map(([name, value]) => [name, secrets.hide(value)]),
  };
}
