import type { Event } from "../events.js";
import type { LogHeader } from "./header.js";

/** A log being read, once, from start to end. */
export interface Log {
  readonly header: LogHeader;
  /** The real binary that printed it, such as `Terraform 1.15.5`. Nothing for tfsim's own. */
  readonly printedBy?: string;
  /** The next event. Throws an `InputError` that names the line when the log is damaged there. */
  next(): Event | undefined;
  /** Known after the last event: the log stops before its run did. */
  readonly cutShort: boolean;
  /** What this log cannot tell. Empty for tfsim's own. */
  readonly limits: readonly string[];
  /** Releases the file, for a reader that stops early. */
  close(): void;
}

/** Events that are already in memory, as a log. */
export function logOf(header: LogHeader, events: Iterable<Event>): Log {
  const rest = events[Symbol.iterator]();
  return { header, next: () => rest.next().value, cutShort: false, limits: [], close: () => void rest.return?.() };
}
