import { printable } from "@tfsim/core/printable.js";
import { display } from "@tfsim/core/values/display.js";
import { isNull } from "@tfsim/core/values/inspect.js";
import { deepMarks, mark } from "@tfsim/core/values/marks.js";
import { Mapping, SENSITIVE, Sequence, type Value } from "@tfsim/core/values/value.js";
import type { Secrets } from "@tfsim/events/secrets.js";

const LONGEST = 400;

/** Real objects have dozens of attributes that are null or empty, which would bury the rest. */
export function isBlank(value: Value): boolean {
  return isNull(value) || ((value instanceof Sequence || value instanceof Mapping) && value.contents.size === 0);
}

/** A value as one harmless line, with what is sensitive left out. */
export function shown(value: Value, sensitive: boolean, secrets: Secrets): string {
  return printable(display(sensitive ? mark(value, SENSITIVE) : secrets.hide(value), LONGEST));
}

/** An attribute of `value`. What is sensitive in `counterpart`, the same object elsewhere, is hidden here too. */
export function shownAttribute(
  name: string,
  value: Mapping,
  counterpart: Mapping | undefined,
  secrets: Secrets,
): string {
  const attribute = value.get(name);
  if (attribute === undefined) return "";
  return shown(attribute, deepMarks(attribute) === 0 && deepMarks(counterpart?.get(name) ?? false) !== 0, secrets);
}
