import { printable } from "@tfsim/core/printable.js";
import type { Log } from "@tfsim/events/log/log.js";

export function counted(count: number, noun: string): string {
  // The first `toLocaleString` loads locale data, which takes longer than a small run does.
  return `${count < 1000 ? count : count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

const MOST_LISTED = 6;

export function listed(items: readonly string[]): string {
  const rest = items.length - MOST_LISTED;
  return printable(items.slice(0, MOST_LISTED).join(", ")) + (rest > 0 ? ` and ${rest} more` : "");
}

/** Where a log came from. */
export function originOf({ header: { profile, quirks, seed }, printedBy }: Log): string {
  const simulated = [`profile ${profile}`, ...quirks.map((quirk) => `quirk ${quirk}`), `seed ${seed}`];
  return printable(printedBy === undefined ? simulated.join(", ") : `printed by ${printedBy}`);
}
