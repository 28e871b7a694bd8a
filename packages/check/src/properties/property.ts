import type { SourceRange } from "@tfsim/core/diagnostics.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { Event, Recorded } from "@tfsim/events/events.js";
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import type { Played } from "../lifecycle/trial.js";

export type Severity = "error" | "warning" | "note";

/** One way in which the last step of a lifecycle broke a property. */
export interface Violation {
  readonly property: string;
  readonly severity: Severity;
  /** The same for all violations that one change to the module would mend, whatever led to them. */
  readonly cause: string;
  readonly summary: string;
  readonly detail?: string;
  readonly range?: SourceRange | undefined;
  /** The instance or output that it is about. */
  readonly address?: string | undefined;
  readonly failure?: Failure;
}

/** Judges a step. `history` ends with that step. */
export type Property = (played: Played, history: readonly Played[]) => readonly Violation[];

export type RecordedOf<T extends Event["type"]> = Recorded & { readonly event: Extract<Event, { type: T }> };

export function eventsOf<T extends Event["type"]>(steps: readonly Played[], ...types: readonly T[]): RecordedOf<T>[] {
  const found: RecordedOf<T>[] = [];
  for (const { outcome } of steps) {
    for (const recorded of outcome.events)
      if (types.includes(recorded.event.type as T)) found.push(recorded as RecordedOf<T>);
  }
  return found;
}

/** Successful, refreshed and not targeted. */
export function isFullApply({ move: { step }, verdict }: Played): boolean {
  return step.do === "apply" && verdict === "succeeded" && step.refresh !== false && step.target === undefined;
}

/** Where a violation about a resource instance or a root output lies, and its cause as one of that block. */
export function about(
  property: string,
  { version }: Played,
  address: string,
): Pick<Violation, "property" | "cause" | "range" | "address"> {
  const { sites } = version.flow;
  const output = address.startsWith("output.") ? sites.root.module.outputs.get(address.slice(7)) : undefined;
  const range = (output ?? sites.declarationOf(address)?.resource)?.range;
  const place = range ? `${range.file.name}:${range.start}` : withoutKeys(address);
  return { property, cause: `${property} ${place}`, range, address };
}
