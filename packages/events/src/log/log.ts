import type { Event } from "../events.js";
import type { LogHeader } from "./header.js";

/** A log that `replay` or `foldLog` can read, once, from start to end. */
export interface Log {
  readonly header: LogHeader;
  /** @internal The real binary that printed it, such as `Terraform 1.15.5`. Nothing for tfsim's own. */
  readonly printedBy?: string;
  /** @internal The next event. Throws an `InputError` that names the line when the log is damaged there. */
  next(): Event | undefined;
  /** @internal Known after the last event: the log stops before its run did. */
  readonly cutShort: boolean;
  /** @internal What this log cannot tell. Empty for tfsim's own. */
  readonly limits: readonly string[];
  /** @internal Releases the file, for a reader that stops early. */
  close(): void;
}

/** Events that are already in memory, as a log. */
export function logOf(header: LogHeader, events: Iterable<Event>): Log {
  const rest = events[Symbol.iterator]();
  return { header, next: () => rest.next().value, cutShort: false, limits: [], close: () => void rest.return?.() };
}
