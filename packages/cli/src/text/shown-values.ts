import { printable } from "@tfsim/core/printable.js";
import { display } from "@tfsim/core/values/display.js";
import { isNull } from "@tfsim/core/values/inspect.js";
import { deepMarks, mark } from "@tfsim/core/values/marks.js";
import { Mapping, SENSITIVE, Sequence, type Value } from "@tfsim/core/values/value.js";
import type { Secrets } from "@tfsim/events/secrets.js";

const LONGEST = 400;
export const IN_FULL = Number.POSITIVE_INFINITY;

/** Real objects have dozens of attributes that are null or empty, which would bury the rest. */
export function isBlank(value: Value): boolean {
  return isNull(value) || ((value instanceof Sequence || value instanceof Mapping) && value.contents.size === 0);
}

/** A value as one harmless line, with what is sensitive left out. */
export function shown(value: Value, sensitive: boolean, secrets: Secrets, room = LONGEST): string {
  return printable(display(sensitive ? mark(value, SENSITIVE) : secrets.hide(value), room));
}

/** What is sensitive in `counterpart`, the same thing elsewhere or at another time, is hidden here too. */
export function shownBeside(value: Value, counterpart: Value | undefined, secrets: Secrets, room?: number): string {
  return shown(value, deepMarks(value) === 0 && deepMarks(counterpart ?? false) !== 0, secrets, room);
}

/** An attribute of `value`, beside that of `counterpart`. */
export function shownAttribute(
  name: string,
  value: Mapping,
  counterpart: Mapping | undefined,
  secrets: Secrets,
  room?: number,
): string {
  const attribute = value.get(name);
  return attribute === undefined ? "" : shownBeside(attribute, counterpart?.get(name), secrets, room);
}
