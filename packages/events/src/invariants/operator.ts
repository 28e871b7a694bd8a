import { defer, mergeMap, type OperatorFunction } from "rxjs";
import type { Recorded } from "../events.js";
import type { World } from "../world.js";
import { InvariantMonitor } from "./monitor.js";
import type { Violation } from "./violation.js";

/** Turns a live run's events into its broken invariants: `simulation.events.pipe(violations("sound"))`. */
export function violations(profile: string, start?: World): OperatorFunction<Recorded, Violation> {
  return (events) =>
    defer(() => {
      const monitor = new InvariantMonitor(profile, start);
      return events.pipe(mergeMap((recorded) => monitor.check(recorded)));
    });
}
