import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { Event } from "@tfsim/events/events.js";
import { append } from "@tfsim/sim/engine/state-index.js";
import type { CommandStep } from "@tfsim/sim/engine/step.js";
import type { PlayedStep } from "../../lifecycle/played-step.js";
import { possibleFaults } from "../../search/disturbances.js";

/** One way in which an apply can die: the options that make it so. */
export interface CrashPoint {
  /** The instance whose operation fails, or is the last to finish. */
  readonly address: string;
  /** The same for all points that differ only in the instance of a block. */
  readonly kind: string;
  readonly options: Pick<CommandStep, "faults" | "interruptAfter">;
}

/** The instance whose operation this event completes. */
export function completedBy(event: Event): string | undefined {
  if (event.type === "resource-destroyed") return event.address;
  return event.type === "resource-created" || event.type === "resource-updated" ? event.resource.address : undefined;
}

function interruptions({ outcome: { events } }: PlayedStep): CrashPoint[] {
  return events.flatMap(({ event }, index) => {
    const address = completedBy(event);
    if (address === undefined) return [];
    let end = index;
    while (events[end + 1]?.event.type === "cloud-reacted") end++;
    return { address, kind: `after ${event.type} ${withoutKeys(address)}`, options: { interruptAfter: end } };
  });
}

/** Every crash point of an apply that succeeded. A read that fails ends the plan, and so leaves nothing behind. */
export function crashPointsOf(applied: PlayedStep): CrashPoint[] {
  const faults = new Map(
    possibleFaults(applied).map((fault) => [`${fault.on} ${fault.leaves} ${fault.address}`, fault]),
  );
  const failures = [...faults.values()].flatMap((fault): CrashPoint[] => {
    const { address, on, leaves } = fault;
    return on === "read"
      ? []
      : [{ address, kind: `${on} ${leaves} ${withoutKeys(address)}`, options: { faults: [fault] } }];
  });
  return [...failures, ...interruptions(applied)];
}

export const nameOf = ({ kind, address }: CrashPoint): string => `${kind} ${address}`;

/** In an order in which any beginning is a fair sample: one of each kind comes before a second of any. */
export function inSamplingOrder(points: readonly CrashPoint[]): CrashPoint[] {
  const kinds = new Map<string, CrashPoint[]>();
  for (const point of points) append(kinds, point.kind, point);
  const ranked = spread([...kinds.values()]).flatMap((kind) => spread(kind).map((point, rank) => ({ point, rank })));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ point }) => point);
}

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Any beginning of the result covers the whole list evenly. */
function spread<T>(items: readonly T[]): T[] {
  const byPlace = items.map((_, turn) => turn).sort((a, b) => ((a * GOLDEN_RATIO) % 1) - ((b * GOLDEN_RATIO) % 1));
  const result: T[] = [];
  for (const [place, turn] of byPlace.entries()) result[turn] = items[place] as T;
  return result;
}
