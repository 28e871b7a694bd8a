// Whether a first plan passes once the caller stops repeating a key, or stops contradicting itself.

import { cached } from "@tfsim/core/cached.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { changedNames, type Inputs, isList, isOff, sameData, without } from "../inputs/data.js";
import { neighbourOf } from "../inputs/samples.js";
import { type Slot, slotsIn, withSlot } from "../inputs/slots.js";
import { type Evidence, variablesBehind, variablesCounting } from "../lifecycle/evidence.js";
import { applyMove } from "../lifecycle/move.js";
import { movesIn } from "../lifecycle/played-step.js";
import type { Experiment, InputEdit, Replayer } from "./experiment.js";
import { choicesIn } from "./far-fetched-inputs.js";
import { NAMES_OUTSIDE_OBJECT } from "./last-change.js";

/** The variables that give one text twice, if the failure goes away when they do not. */
export function repeatingVariablesOf(experiment: Experiment): string[] {
  const { failure, version, inputs, evidence } = experiment;
  // A set of blocks is too small once two of them are the same.
  const isRefused = failure.refusal?.kind === "exists" || failure.refusal?.kind === "invalid";
  if (failure.diagnostic.code !== "duplicate-object-key" && !isRefused) return [];
  const { space } = version;
  const rivals = evidence.last.outcome.world.state.resources.filter(
    ({ object }) => failure.refusal?.blockers.includes(object) ?? false,
  );
  const failures = [failure, ...rivals.keySeq().map((address) => ({ ...failure, address }))];
  const variables = [
    ...new Set([
      ...failures.flatMap((it) => variablesBehind(it, version)),
      ...failures.flatMap((it) => variablesCounting(it, version)),
      // The flow does not follow a text through the blocks of a resource.
      ...(isRefused ? [] : experiment.changed),
    ]),
  ];
  // Two elements that leave their names out get the same one too.
  const texts = slotsIn(space, inputs, variables).flatMap((slot) => {
    const isUnnamed =
      isOff(slot.value) && slot.part.type === "string" && /(?:^|_)name(?:_|$)/.test(String(slot.path.at(-1)));
    return isUnnamed
      ? { ...slot, value: `unset-${slot.path.at(-1)}` }
      : typeof slot.value === "string" && slot.value !== ""
        ? slot
        : [];
  });
  const repeats = texts.filter((slot, at) => texts.slice(0, at).some(({ value }) => value === slot.value));
  const taken = texts.map(({ value }) => value);
  const respelt = repeats.map((slot, at) => {
    const others = [0, 1, 2, 3].map((variant) => neighbourOf(slot.value as string, (at + variant) % 8));
    const value = others.find((other) => !taken.includes(other)) ?? `${slot.value}${at}`;
    taken.push(value);
    return { ...slot, value };
  });
  const distinct = (inputs: Inputs): Inputs =>
    respelt.reduce((it, slot) => withSlot(space, it, slot, slot.value), inputs);
  // A validation may take no other text, but it takes a list without the repeat.
  const shortened = (inputs: Inputs): Inputs =>
    slotsIn(space, inputs, variables).reduce(
      (it, slot) => (isList(slot.value) ? withSlot(space, it, slot, [...new Set(slot.value)]) : it),
      inputs,
    );
  const respelling = repeats.length > 0 && experiment.after(distinct);
  const seen = respelling === "declined" ? experiment.after(shortened) : respelling;
  if (seen !== "gone" && seen !== "masked") return [];
  return [
    ...new Set(texts.filter(({ value }) => repeats.some((it) => it.value === value)).map(({ variable }) => variable)),
  ];
}

const MOST_REPEATS = 6;

/** The variable with a text that the caller gives elsewhere too, if the lifecycle passes with another text there. */
export function variableRepeatingText({ breach, history, last }: Evidence, replay: Replayer): string | undefined {
  const { space } = last.version;
  const moves = movesIn(history);
  const repeats = moves.flatMap(({ inputs }) => {
    const slots = inputs ? slotsIn(space, inputs, last.version.changedIn(inputs)) : [];
    const words = slots.flatMap(({ value, path, hasFreeKey }) => [value, hasFreeKey && path.at(-1)]);
    return slots.filter(({ value }) => typeof value === "string" && words.indexOf(value) < words.lastIndexOf(value));
  });
  const passesWithout = (slot: Slot): boolean => {
    const other = neighbourOf(slot.value as string, 5);
    // To put it in the other moves too would undo their change.
    const holdsIt = (inputs: Inputs): boolean =>
      slotsIn(space, inputs, [slot.variable]).some(
        ({ path, value }) => value === slot.value && sameData(path, slot.path),
      );
    const tried = replay(
      moves.map((move) =>
        move.inputs && holdsIt(move.inputs) ? { ...move, inputs: withSlot(space, move.inputs, slot, other) } : move,
      ),
    );
    return tried?.last?.ending === "succeeded" && !tried.breaches.some(({ key }) => key === breach.key);
  };
  return repeats.slice(0, MOST_REPEATS).find(passesWithout)?.variable;
}

/** The blocks that an apply of these inputs creates or reads. None if it creates nothing. */
function blocksOf(replay: Replayer, inputs: Inputs): Set<string> {
  const { state } = replay([applyMove(inputs, 0)])?.last?.outcome.world ?? {};
  const addresses = state && state.resources.size > 0 ? [...state.resources.keys(), ...state.data.keys()] : [];
  return new Set(addresses.map(withoutKeys));
}

/**
 * Two variables, of which one only switches a part off, while the other asks for something that needs that part. It is
 * no contradiction to switch the whole module off, or to choose another of its modes.
 */
export function contradictionOf(experiment: Experiment): [off: string, on: string] | undefined {
  const {
    version: { space, starts },
    inputs,
    changed,
  } = experiment;
  const isTurnedOff = (name: string): boolean =>
    isOff(space.valueOf(inputs, name)) && !isOff(space.valueOf(starts.bare, name));
  const onBeside = (off: string): string | undefined => {
    const others = changed.filter((name) => name !== off);
    return others.find((name) => inputs[name] === true) ?? others.find((name) => !isTurnedOff(name));
  };
  const restoring =
    (name: string): InputEdit =>
    (it) =>
      space.with(it, name, space.valueOf(starts.bare, name) ?? null);
  // A flag such as `disable_network`, or a plainer mode, switches a part off too.
  const choices = choicesIn(experiment);
  const others = choices.length > 1 ? choices.filter((name) => !isTurnedOff(name)) : [];
  const usualBlocks = cached((bare: Inputs) => blocksOf(experiment.replay, bare));
  for (const off of [...changed.filter(isTurnedOff), ...others]) {
    const on = onBeside(off);
    // It may be off only to get past another failure, and may itself work only with those that are.
    if (on === undefined || typeof experiment.after(restoring(off)) !== "string") continue;
    const alone = blocksOf(experiment.replay, space.with(starts.bare, off, space.valueOf(inputs, off) ?? null));
    const left = alone.size > 0 ? alone : blocksOf(experiment.replay, restoring(on)(inputs));
    const usual = usualBlocks(starts.bare);
    const isLess = isTurnedOff(off) || left.size < usual.size;
    if (left.size > 0 && isLess && [...left].every((block) => usual.has(block))) return [off, on];
  }
  return undefined;
}

const DEMANDS = /\b(?:requires?|must)\b/i;

/** Two variables that the caller has changed, where the description of the first makes a demand on the second. */
export function describedDemandOf({ version: { space, starts }, inputs }: Experiment): [string, string] | undefined {
  const changed = changedNames(starts.bare, inputs).filter((name) => !starts.invented.includes(name));
  for (const name of changed) {
    const sentences = space.variables.get(name)?.description?.split(/\.\W*\s/) ?? [];
    const words = sentences.filter((sentence) => DEMANDS.test(sentence)).flatMap((it) => it.match(/\w+/g) ?? []);
    const other = changed.find((it) => it !== name && it.includes("_") && words.includes(it) && isOff(inputs[it]));
    if (other && !isOff(inputs[name])) return [name, other];
  }
  return undefined;
}

/** Two optional settings, and no flags, that each work alone and are both given. */
export function alternativesIn({ history, last }: Evidence, replay: Replayer): string[] {
  const { space } = last.version;
  const moves = movesIn(history);
  const given = last.version
    .changedIn(last.inputs)
    .filter(
      (name) =>
        space.defaultOf(name) !== undefined &&
        isOff(space.defaultOf(name)) &&
        typeof last.inputs[name] !== "boolean" &&
        !isOff(last.inputs[name]),
    );
  if (given.length !== 2 || moves.some(({ inputs = last.inputs }) => !sameData(inputs, last.inputs))) return [];
  const worksWithout = (name: string): boolean => {
    const tried = replay(moves.map((move) => (move.inputs ? { ...move, inputs: without(move.inputs, [name]) } : move)));
    return tried?.last?.ending === "succeeded" && tried.breaches.every(({ severity }) => severity !== "error");
  };
  const usual = blocksOf(replay, without(last.inputs, given));
  const addsBlocks = (other: string): boolean =>
    [...blocksOf(replay, without(last.inputs, [other]))].some((block) => !usual.has(block));
  return given.every(worksWithout) && given.every(addsBlocks) ? given : [];
}

/** The variables that a later move empties, though every example fills them, such as the subnets of a live database. */
export function emptiedVariablesOf({ history, last }: Evidence): string[] {
  const { space } = last.version;
  const applies = movesIn(history).filter(({ inputs, version }) => inputs && version === last.move.version);
  const [before, after] = applies.slice(-2).map(({ inputs }) => inputs as Inputs);
  const changed = before && after ? changedNames(before, after) : [];
  const isEmptied = (name: string): boolean => {
    const { type, names } = space.partOf(name);
    const namesOthers = type !== "bool" && names.some((it) => NAMES_OUTSIDE_OBJECT.test(it));
    return namesOthers && isOff(space.valueOf(after ?? {}, name)) && space.isAlwaysSet(name);
  };
  return changed.every(isEmptied) ? changed : [];
}
