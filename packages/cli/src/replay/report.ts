import type { Recorded } from "@tfsim/events/events.js";
import { type Agreement, agreementOf } from "@tfsim/events/replay/agreement.js";
import type { HistoryEntry } from "@tfsim/events/replay/history.js";
import type { ReplayEnd } from "@tfsim/events/replay/replay.js";
import type { CloudObject, TrackedObject, World } from "@tfsim/events/world.js";

/** What was asked beyond the steps. */
export interface Extras {
  readonly why: boolean;
  readonly world: boolean;
}

/** One form of `replay`'s output. */
export interface Report {
  add(recorded: Recorded): void;
  finish(end: ReplayEnd, causes: readonly HistoryEntry[] | undefined): void;
}

export interface Pairing {
  readonly tracked?: TrackedObject;
  readonly live: CloudObject | undefined;
  readonly status?: "ready" | "tainted" | "deposed";
  readonly agreement: Agreement;
}

/** Every object as the state and the cloud have it: by address, then those that only the cloud has. */
export function pairings({ state, cloud }: World): Pairing[] {
  const objects = [...state.resources.values(), ...state.deposed.valueSeq().sortBy(({ object }) => object)];
  const known = new Set(objects.map(({ object }) => object));
  const paired = objects
    .sort((a, b) => a.address.localeCompare(b.address, "en", { numeric: true }))
    .map((tracked): Pairing => {
      const live = cloud.objects.get(tracked.object);
      const status = state.deposed.has(tracked.object) ? "deposed" : tracked.status;
      return { tracked, live, status, agreement: agreementOf(tracked, live) };
    });
  const untracked = [...cloud.objects.values()]
    .filter(({ object }) => !known.has(object))
    .sort((a, b) => a.object - b.object);
  return [...paired, ...untracked.map((live): Pairing => ({ live, agreement: "untracked" }))];
}
