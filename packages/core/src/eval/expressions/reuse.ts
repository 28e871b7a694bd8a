import { unmark } from "../../values/marks.js";
import { Mapping, Sequence, type Value } from "../../values/value.js";
import type { Host } from "../scope.js";
import type { Run } from "./frame.js";

/** Below this many elements, working a result out again costs less than keeping it. */
const LARGE = 64;

function isLarge(value: Value): boolean {
  const bare = unmark(value);
  return (bare instanceof Sequence || bare instanceof Mapping) && bare.contents.size >= LARGE;
}

interface Evaluation {
  readonly host: Host;
  readonly applying: boolean;
  readonly files: Host["files"];
  readonly speculating: boolean;
  readonly inputs: readonly Value[];
  readonly result: Value;
}

/**
 * Keeps the last result of a loop or a call over large values, for as long as the slots that it reads stay the same.
 * Otherwise `[for x in r : x.id][count.index]` is quadratic. Each step has its own host, so no result outlives one.
 */
export function reusingResult(run: Run, slots: readonly number[]): Run {
  let last: Evaluation | undefined;
  return (frame) => {
    const host = frame.scope?.host;
    const speculating = frame.speculating > 0;
    if (last && last.host === host && last.applying === host.applying && last.speculating === speculating) {
      if (
        last.files === host.files &&
        last.inputs.every((input, position) => input === frame.slots[slots[position] as number])
      ) {
        frame.hasSkipped = true;
        return last.result;
      }
    }
    const before = frame.errors.length;
    const result = run(frame);
    if (host && frame.errors.length === before && (isLarge(result) || readsLarge(frame.slots, slots))) {
      const inputs = slots.map((slot) => frame.slots[slot] as Value);
      last = { host, applying: host.applying, files: host.files, speculating, inputs, result };
    }
    return result;
  };
}

function readsLarge(values: readonly Value[], slots: readonly number[]): boolean {
  for (const slot of slots) if (isLarge(values[slot] as Value)) return true;
  return false;
}
