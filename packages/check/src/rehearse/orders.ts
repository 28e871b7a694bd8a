import type { Move } from "../lifecycle/move.js";
import { eventsOf } from "../lifecycle/played-step.js";
import type { Trial } from "../search/trial.js";
import { lastOf, varied } from "./steps.js";

const ORDERS = { fewest: 3, most: 24, events: 5000 };

/** An apply on schedule 0, and then on as many others as its size makes worth while. */
export function* inManyOrders(trial: Trial, apply: Move): Generator<Trial> {
  const first = trial.after(apply);
  yield first;
  const { events, before } = lastOf(first).outcome;
  if (eventsOf([lastOf(first)], "operation-started").length < 2) return;
  const affordable = Math.floor(ORDERS.events / (events.length + before.state.resources.size));
  const count = Math.max(ORDERS.fewest, Math.min(ORDERS.most, affordable));
  for (let schedule = 1; schedule < count; schedule++) yield trial.after(varied(apply, { schedule }));
}
