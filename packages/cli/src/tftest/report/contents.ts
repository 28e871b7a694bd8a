// What `-verbose` shows of a run: its plan, or the state after its apply.

import { mark } from "@tfsim/core/values/marks.js";
import { compareStrings } from "@tfsim/core/values/strings.js";
import { SENSITIVE, type Value } from "@tfsim/core/values/value.js";
import type { Plan } from "@tfsim/events/plan.js";
import type { Secrets } from "@tfsim/events/secrets.js";
import type { Outcome } from "@tfsim/sim/engine/outcome.js";
import type { RunResult } from "../results.js";

export interface Entry {
  readonly address: string;
  /** What the plan does to it. */
  readonly action?: string;
  readonly deposed?: boolean;
  /** Nothing for an object that leaves the state. */
  readonly value: Value | undefined;
}

export interface Contents {
  readonly kind: "plan" | "state";
  readonly resources: readonly Entry[];
  readonly outputs: readonly (readonly [string, Value])[];
}

function planOf({ changes, outputs }: Plan): Contents {
  // An object that is moved or imported is shown as the rest of the plan leaves it.
  const last = new Map(changes.flatMap((change) => (change.deposed ? [] : [[change.address, change] as const])));
  const resources = changes.map((change) => {
    const { action, before, after } = (change.deposed ? undefined : last.get(change.address)) ?? change;
    return {
      address: change.address,
      ...(change.deposed && { deposed: true }),
      action: change.action,
      value: action === "move" || action === "import" ? before : after,
    };
  });
  return {
    kind: "plan",
    resources,
    outputs: outputs.flatMap(({ name, after }) => (after === undefined ? [] : [[name, after] as const])),
  };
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

export function contentsOf({ run, outcome }: RunResult, secrets: Secrets): Contents | undefined {
  if (!outcome?.plan) return undefined;
  const { kind, resources, outputs } = run.command === "plan" ? planOf(outcome.plan) : stateOf(outcome);
  return {
    kind,
    resources: resources.map((entry) => ({ ...entry, value: entry.value && secrets.hide(entry.value) })),
    outputs: outputs.map(([name, value]) => [name, secrets.hide(value)]),
  };
}
