import type { Json } from "@tfsim/core/values/json.js";
import { plainerCallers } from "../inputs/callers.js";
import { CIRCUMSTANCES } from "../inputs/circumstances.js";
import { type Inputs, isList, isOff, isRecord, sameData, without } from "../inputs/data.js";
import { replacedAt, type Slot, slotsOf } from "../inputs/slots.js";
import type { Lifecycle, Move } from "../lifecycle/move.js";
import { type Setup, versionOf } from "./setup.js";

/** Lifecycles that are simpler in one respect, the boldest first. */
export type Simplifier = (moves: Lifecycle, setup: Setup) => Iterable<Lifecycle>;

/** All of the items, then halves, then quarters, and so on down to each alone. */
function* portions<T>(items: readonly T[]): Generator<readonly T[]> {
  for (let size = items.length; size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
  }
}

function* fewerMoves(moves: Lifecycle): Generator<Lifecycle> {
  for (const dropped of portions([...moves.keys()].slice(0, -1))) {
    const kept = moves.filter((_, index) => !dropped.includes(index));
    if (kept[0]?.inputs) yield kept;
    // The inputs of a dropped apply may be all that it was needed for.
    const inputs = dropped.map((index) => moves[index]?.inputs).findLast((given) => given !== undefined);
    const next = dropped[0] as number;
    const heir = kept[next];
    if (inputs && heir?.step.do === "apply" && !heir.inputs) yield kept.with(next, { ...heir, inputs });
  }
}

function* plainerMoves(moves: Lifecycle, setup: Setup): Generator<Lifecycle> {
  if (moves.some(({ version }) => version !== "current")) {
    const declared = (inputs: Inputs): Inputs =>
      without(
        inputs,
        Object.keys(inputs).filter((name) => !setup.versions.current.space.variables.has(name)),
      );
    yield moves.map(({ step, inputs }) => ({ step, version: "current", inputs: inputs && declared(inputs) }));
  }
  for (const [index, move] of moves.entries()) {
    const { step, inputs } = move;
    const as = (other: Move["step"]): Lifecycle => moves.with(index, { ...move, step: other });
    if (step.do === "drift") continue;
    const earlier = moves.slice(0, index).findLast((other) => other.inputs);
    if (inputs && earlier && earlier.version === move.version) yield moves.with(index, { step, version: move.version });
    for (const option of ["faults", "interruptAfter", "target", "replace", "refresh", "caller"] as const) {
      if (step[option] !== undefined) yield as({ ...step, [option]: undefined });
    }
    for (const caller of step.caller ? plainerCallers(step.caller) : []) yield as({ ...step, caller });
    for (const [at, fault] of step.faults?.entries() ?? []) {
      if (step.faults?.length !== 1) yield as({ ...step, faults: [fault] });
      if (fault.leaves) yield as({ ...step, faults: step.faults?.with(at, { address: fault.address, on: fault.on }) });
    }
    if (index < moves.length - 1) continue;
    // One cause is told by one command, whichever met it first.
    if (step.do !== "apply") yield as({ ...step, do: "apply" });
    if (step.do === "refresh") yield as({ ...step, do: "destroy" });
    if (step.do === "apply" && inputs && earlier)
      yield moves.with(index, { step: { ...step, do: "destroy" }, version: move.version });
  }
}

export function withSchedule(moves: Lifecycle, schedule: number): Lifecycle {
  return moves.map((move) => (move.step.do === "drift" ? move : { ...move, step: { ...move.step, schedule } }));
}

function* plainSchedule(moves: Lifecycle): Generator<Lifecycle> {
  if (moves.some(({ step }) => step.do !== "drift" && step.schedule !== 0)) yield withSchedule(moves, 0);
}

function copied(into: Inputs, names: readonly string[], from: Inputs): Inputs {
  const kept = Object.entries(from).filter(([name]) => names.includes(name));
  return { ...without(into, names), ...Object.fromEntries(kept) };
}

function reset(move: Move, names: readonly string[], setup: Setup): Move {
  const { starts, space } = versionOf(move, setup);
  const plainest = copied(
    {},
    names.filter((name) => !space.permits(name, undefined)),
    starts.bare,
  );
  return move.inputs ? { ...move, inputs: copied(move.inputs, names, plainest) } : move;
}

/** Every other variable goes back to its default. */
export function keepingOnly(moves: Lifecycle, kept: readonly string[], setup: Setup): Lifecycle {
  return moves.map((move) => reset(move, Object.keys(without(move.inputs ?? {}, [...kept, ...CIRCUMSTANCES])), setup));
}

/** Variables go back to their defaults throughout; then each apply changes fewer of them. */
function* fewerVariables(moves: Lifecycle, setup: Setup): Generator<Lifecycle> {
  const resetAll = (names: readonly string[]): Lifecycle => moves.map((move) => reset(move, names, setup));
  const set = [...new Set(moves.flatMap(({ inputs }) => Object.keys(inputs ?? {})))];
  const loose = set.filter((name) => !sameData(valuesOf(resetAll([name]), name), valuesOf(moves, name)));
  for (const names of portions(loose)) yield resetAll(names);

  const applies = [...moves.entries()].filter(([, { inputs }]) => inputs);
  for (const [order, [index, move]] of applies.slice(1).entries()) {
    const [earlierIndex, earlier] = applies[order] as [number, Move];
    const [before, after] = [earlier.inputs ?? {}, move.inputs ?? {}];
    const isShared = (name: string): boolean =>
      [earlier, move].every((it) => versionOf(it, setup).space.variables.has(name));
    for (const names of portions(set.filter((name) => isShared(name) && !sameData(before[name], after[name])))) {
      yield moves.with(index, { ...move, inputs: copied(after, names, before) });
      yield moves.with(earlierIndex, { ...earlier, inputs: copied(before, names, after) });
    }
  }
}

const valuesOf = (moves: Lifecycle, name: string): unknown[] => moves.map(({ inputs }) => [inputs?.[name]]);

/** Never empty where it was not, since being empty is a case of its own. */
function* smaller(value: Json, isOpen: boolean): Generator<Json> {
  if (typeof value === "number" && value > 1 && isOpen) yield value > 4 ? 2 : value - 1;
  if (isList(value) && value.length > 1) {
    yield value.slice(0, 1);
    for (const index of value.keys()) yield value.toSpliced(index, 1);
  }
  if (isRecord(value) && isOpen && Object.keys(value).length > 1) {
    for (const key of Object.keys(value)) yield without(value, [key]);
  }
}

/** The value with fewer of the optional attributes that are set within it, the outer ones first. */
function* shallower(slots: readonly Slot[], whole: Json): Generator<Json> {
  for (const { path, part, value } of slots) {
    const { type, usage } = part;
    const isOptional = (name: string): boolean =>
      typeof type === "object" && type.kind === "object"
        ? type.optional?.has(name) === true
        : usage?.fields.has(name) === true;
    if (!isRecord(value)) continue;
    for (const names of portions(Object.keys(value).filter(isOptional))) {
      const less = without(value, names);
      if (!isOff(less)) yield replacedAt(whole, path, less);
    }
  }
}

function* smallerValues(moves: Lifecycle, setup: Setup): Generator<Lifecycle> {
  for (const move of moves) {
    const { space } = versionOf(move, setup);
    for (const [name, value] of Object.entries(move.inputs ?? {})) {
      const { type, counts } = space.partOf(name);
      const isOpen = typeof value === "number" ? counts : type !== "dynamic";
      for (const less of [...smaller(value, isOpen), ...shallower(slotsOf(space, name, value), value)]) {
        if (!space.permits(name, less)) continue;
        const edit = (other: Move): Move =>
          other.inputs && sameData(other.inputs[name], value)
            ? { ...other, inputs: space.with(other.inputs, name, less) }
            : other;
        yield moves.map(edit);
      }
    }
  }
}

export const SIMPLIFIERS: readonly Simplifier[] = [
  plainSchedule,
  fewerMoves,
  plainerMoves,
  fewerVariables,
  smallerValues,
];
