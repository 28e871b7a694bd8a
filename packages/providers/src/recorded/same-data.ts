// What `terraform show -json` prints has lost its types, and an inferred schema never had them.
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { toJsonText } from "@tfsim/core/values/json.js";
import { Num } from "@tfsim/core/values/number.js";
import { Mapping, NULL, Null, Sequence, type Value } from "@tfsim/core/values/value.js";
import { isZero } from "../generic/values.js";

/** Whether two values are known, and would be the same JSON. */
export const isSameData = (a: Value, b: Value): boolean =>
  isWhollyKnown(a) && isWhollyKnown(b) && (a === b || toJsonText(a) === toJsonText(b));

const isScalar = (value: Value): boolean => typeof value !== "object" || value instanceof Num;

/** Whether a value is the recorded one, but for attributes that the version of the provider which wrote that lacked. */
export function agreesWithRecord(value: Value, recorded: Value | undefined): boolean {
  if (recorded === undefined || isSameData(value, recorded) || (isZero(value) && isZero(recorded))) return true;
  if (value instanceof Mapping && value.kind === "object" && recorded instanceof Mapping)
    return value.entries().every(([key, item]) => agreesWithRecord(item, recorded.get(key)));
  if (!(value instanceof Sequence && recorded instanceof Sequence)) return false;
  const partners = (at: number): readonly Value[] =>
    value.kind === "set" ? recorded.items : recorded.items.slice(at, at + 1);
  return (
    value.items.length === recorded.items.length &&
    value.items.every((item, at) => partners(at).some((other) => agreesWithRecord(item, other)))
  );
}

/**
 * Whether a provider may have stored `held` for `written`: it fills in what is left out, converts what is written, and
 * keeps no order in a set. With `mayAdd`, a map may have gained keys. Neither value has marks.
 */
export function mayBeStoredAs(written: Value, held: Value, mayAdd = false): boolean {
  if (written instanceof Null || (isZero(written) && isZero(held))) return true;
  if (isScalar(written)) return isScalar(held) && String(written) === String(held);
  if (written instanceof Sequence) {
    if (!(held instanceof Sequence) || held.items.length !== written.items.length) return false;
    const fitsInPlace = (item: Value, at: number): boolean => mayBeStoredAs(item, held.items[at] as Value);
    return written.items.every((item, at) => fitsInPlace(item, at) || held.items.some((it) => mayBeStoredAs(item, it)));
  }
  if (!(written instanceof Mapping && held instanceof Mapping)) return false;
  return (
    written.entries().every(([key, item]) => mayBeStoredAs(item, held.get(key) ?? NULL)) &&
    (mayAdd || held.entries().every(([key, item]) => written.get(key) !== undefined || isZero(item)))
  );
}
