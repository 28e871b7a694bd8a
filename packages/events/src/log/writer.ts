import type { Observer } from "rxjs";
import type { Recorded } from "../events.js";
import { OutputFile } from "../output-file.js";
import { LogEncoder } from "./encoder.js";
import type { LogHeader } from "./header.js";

/** An observer must not throw, so a failed write waits for `close`: always call it. */
export interface LogWriter extends Observer<Recorded> {
  /** Ends the log, unless `complete` or `error` already has. Throws an `InputError` if any write failed. */
  close(): void;
}

/** Starts a log, and writes each event as it comes. After `error` the log has no end line, and so reads as cut short. */
export function openLog(path: string, header: LogHeader): LogWriter {
  const encoder = new LogEncoder();
  const file = new OutputFile(path, "owner");
  file.write(`${encoder.start(header)}\n`);
  let open = true;
  let failure: unknown;

  function attempt(action: () => void): void {
    try {
      if (open) action();
    } catch (error) {
      [open, failure] = [false, error];
    }
  }

  function finish(lastLine: string): void {
    file.write(lastLine);
    file.close();
    open = false;
  }

  const complete = (): void => attempt(() => finish(`${encoder.end()}\n`));
  return {
    next: ({ event }) => attempt(() => file.write(`${encoder.event(event)}\n`)),
    error: () => attempt(() => finish("")),
    complete,
    close() {
      complete();
      if (failure) throw failure;
    },
  };
}
