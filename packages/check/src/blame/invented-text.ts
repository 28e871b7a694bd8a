// Whether a failure is about text that tfsim made up: it goes away, or its offending value changes, with other text.
import type { Culprit } from "@tfsim/core/diagnostics.js";
import { DEFAULT_WORKSPACE } from "@tfsim/core/eval/scope.js";
import { WORKSPACE } from "@tfsim/core/flow/usage.js";
import { isKnown } from "@tfsim/core/values/inspect.js";
import { type Json, toJsonText } from "@tfsim/core/values/json.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { Num } from "@tfsim/core/values/number.js";
import { Mapping, Sequence, type Value } from "@tfsim/core/values/value.js";
import { isList, isRecord, sameData, without, wordsIn } from "../inputs/data.js";
import { keyPart } from "../inputs/invent.js";
import { isPathSlot } from "../inputs/paths.js";
import { neighbourOf } from "../inputs/samples.js";
import { type Slot, slotsIn } from "../inputs/slots.js";
import { stateOf } from "../inputs/value-state.js";
import {
  allowedTextsOf,
  blocksRead,
  type Evidence,
  tracedCulprits,
  variablesBehind,
  variablesCounting,
} from "../lifecycle/evidence.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import type { Experiment, InputEdit } from "./experiment.js";

type Redraw = (word: string, slot: Slot) => string;

const SEPARATORS = [..."/:-._, @"];
const MOST_VARIABLES = 8;

const otherCharacter = (character: string): string =>
  /\d/.test(character) ? (character === "1" ? "2" : "1") : character === "a" ? "b" : "a";

/** Of the same form, so that it passes wherever the original did. */
const RESPELLINGS: readonly Redraw[] = [
  (word) => word.replace(/[a-z0-9](?=[^a-z0-9]*$)/i, otherCharacter),
  (word) => word.replace(/[a-z0-9]/i, otherCharacter),
];

const MORE_PARTS: readonly Redraw[] = [SEPARATORS, ...SEPARATORS.map((one) => [one])].map(
  (separators) => (word) => word + separators.map((separator) => `${separator}a`).join(""),
);

const MANY_PARTS: Redraw = (word) => word + SEPARATORS.map((separator) => `${separator}a`.repeat(12)).join("");

const OTHER_FORMS: readonly Redraw[] = [...["1", "true", "abc"].map((text) => () => text), (word) => `${word}-${word}`];

/** What people wrote in such a slot, or the module or a provider names for it. */
function writtenFor({ space }: ModuleVersion): Redraw {
  return (word, slot) => space.textsFor(slot).find((text) => text !== "") ?? word;
}

/** The inputs with each invented string of a variable, keys too, drawn otherwise. */
function redrawn({ space, starts }: ModuleVersion, variable: string, redraw: Redraw): InputEdit {
  const isInvented = (text: string): boolean => starts.isInvented(variable, text);
  return (inputs) => {
    const slots = new Map(slotsIn(space, inputs, [variable]).map((slot) => [JSON.stringify(slot.path), slot]));
    const edited = (value: Json, path: Slot["path"]): Json => {
      if (typeof value === "string")
        return isInvented(value) ? redraw(value, slots.get(JSON.stringify(path)) as Slot) : value;
      if (isList(value)) return value.map((item, index) => edited(item, [...path, index]));
      if (!isRecord(value)) return value;
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => {
          const slot = slots.get(JSON.stringify([...path, key])) as Slot;
          const name = slot.hasFreeKey && isInvented(key) ? redraw(key, { ...slot, part: keyPart(slot.part) }) : key;
          return [name, edited(item, slot.path)];
        }),
      );
    };
    return Object.hasOwn(inputs, variable)
      ? space.with(inputs, variable, edited(inputs[variable] as Json, []))
      : inputs;
  };
}

/** What of a value can make an operation fail: a text itself, a list's length, a map's keys. */
function outlineOf(marked: Value): string | number {
  const value = unmark(marked);
  if (value instanceof Sequence) return value.items.length;
  return value instanceof Mapping ? JSON.stringify(value.keys) : isKnown(value) ? toJsonText(value) : "";
}

function isAboutText(before: readonly Culprit[], after: readonly Culprit[]): boolean {
  const changed = before.map(({ value }, at) => outlineOf(value) !== outlineOf(after[at]?.value ?? value));
  const [collection] = before.map(({ value }) => unmark(value));
  if (!(collection instanceof Mapping)) return changed.some(Boolean);
  // A key that changes along with the map's own has their source, and so should have been among them.
  return collection.keys.length > 0 && (changed[0] ?? false) !== (changed[1] ?? false);
}

/** The variables that lead to a failure, and hold text that tfsim made up. */
export function madeUpVariablesOf({ breach: { failure }, last: { version, inputs } }: Evidence): string[] {
  return (failure ? variablesBehind(failure, version) : []).filter((name) =>
    wordsIn(inputs[name]).some((word) => version.starts.isInvented(name, word)),
  );
}

/** One step fails, and tfsim made up no text in the inputs that lead to the failure. */
export function failsOnWrittenText(evidence: Evidence): boolean {
  return (
    evidence.breach.failure !== undefined && evidence.history.length === 1 && madeUpVariablesOf(evidence).length === 0
  );
}

/** Two variables name one thing only because tfsim invented the same text for both. */
export function isInventedTwice(experiment: Experiment): boolean {
  const { failure, version, inputs } = experiment;
  const isShared = (variable: string, word: string): boolean =>
    Object.entries(inputs).some(([other, value]) => other !== variable && wordsIn(value).includes(word));
  const variables = [...new Set([...variablesBehind(failure, version), ...variablesCounting(failure, version)])];
  return variables.slice(0, MOST_VARIABLES).some((variable) => {
    const edit = redrawn(version, variable, (word) => (isShared(variable, word) ? neighbourOf(word, 5) : word));
    return !sameData(edit(inputs), inputs) && experiment.after(edit) === "gone";
  });
}

/** Nobody chose the workspace `default`, and a table of a module's workspaces need not list it. */
function isUnlistedWorkspace({ evidence, version, inputs }: Experiment): boolean {
  const [, key] = tracedCulprits(evidence);
  const isVaried = Object.hasOwn(version.starts.bare, WORKSPACE);
  const isKey = key?.trace.is.some(({ owner }) => owner === WORKSPACE) ?? false;
  return isVaried && isKey && inputs[WORKSPACE] === DEFAULT_WORKSPACE;
}

/** The module reads a file that tfsim chose for it, and so may find anything there. */
function readsChosenFile({ failure, version, inputs }: Experiment): boolean {
  return slotsIn(version.space, inputs, variablesBehind(failure, version)).some(
    (slot) => isPathSlot(slot) && version.starts.isInvented(slot.variable, slot.value as string),
  );
}

/** A text with a default is the key of a table, in which any other gives null. */
function isOutsideItsTable(experiment: Experiment): boolean {
  const { failure, version, inputs } = experiment;
  return variablesBehind(failure, version).some((name) => {
    const [given, usual] = [inputs[name], version.space.defaultOf(name)];
    if (typeof given !== "string" || typeof usual !== "string" || usual === "") return false;
    return version.starts.isInvented(name, given) && experiment.after((it) => without(it, [name])) === "gone";
  });
}

/** Any text that no condition names may switch a block off. Callers do pass such text, but not where several are named. */
function isOutsideItsChoices(experiment: Experiment): boolean {
  const { failure, version, inputs } = experiment;
  return variablesBehind(failure, version).some((name) => {
    const [given, choices] = [inputs[name], version.space.literalsOf(name).filter(Boolean)];
    if (typeof given !== "string" || choices.length < 2 || !version.starts.isInvented(name, given)) return false;
    return choices
      .slice(0, MOST_VARIABLES)
      .some((choice) => typeof experiment.after((it) => version.space.with(it, name, choice)) === "string");
  });
}

export function isInventedText(experiment: Experiment): boolean {
  const { evidence, failure, version, inputs } = experiment;
  if (isUnlistedWorkspace(experiment) || readsChosenFile(experiment)) return true;
  const culprits = tracedCulprits(evidence);
  const [first] = culprits;
  const state = first ? stateOf(first.value) : "filled";
  if (state === "unknown") return false;
  if (state === "null") return isOutsideItsTable(experiment);
  if (experiment.failedFunction === "try" && isOutsideItsChoices(experiment)) return true;
  if (state === "empty" && first && blocksRead(first).some(({ resource }) => resource.count ?? resource.forEach))
    return isOutsideItsChoices(experiment);
  const isParsed = ["invalid-function-argument", "error-in-function-call", "invalid-index"].includes(
    failure.diagnostic.code,
  );
  const isSequence = first !== undefined && unmark(first.value) instanceof Sequence;
  // A function such as `slice` blames the index, and not the list that is too short.
  const isIndex = first !== undefined && unmark(first.value) instanceof Num;
  const redraws = [
    ...(state === "filled" && isSequence ? MORE_PARTS : RESPELLINGS),
    ...(isIndex ? [MANY_PARTS] : []),
    writtenFor(version),
    ...allowedTextsOf(failure, version).map((text) => () => text),
    ...(isParsed ? [] : OTHER_FORMS),
  ];

  // Other strings of the variable may matter elsewhere, so a value that is an input as it was given is redrawn alone.
  const given = culprits.filter(({ value }) => typeof unmark(value) === "string").flatMap(({ trace }) => trace.is);
  const isGivenIn = (variable: string): boolean => given.some(({ owner }) => owner === variable);
  const within =
    (redraw: Redraw): Redraw =>
    (word, slot) =>
      !isGivenIn(slot.variable) || given.some((usage) => usage === slot.part.usage) ? redraw(word, slot) : word;
  const variables = variablesBehind(failure, version);
  const changes = (edit: InputEdit): boolean => !sameData(edit(inputs), inputs);
  const invented = variables.filter((variable) => changes(redrawn(version, variable, (word) => `${word}+`)));
  return invented.slice(0, MOST_VARIABLES).some((variable) => {
    let hasMoreParts = false;
    return redraws.some((redraw) => {
      const edit = redrawn(version, variable, within(redraw));
      if (!changes(edit) || (hasMoreParts && MORE_PARTS.includes(redraw))) return false;
      const seen = experiment.after(edit);
      if (typeof seen === "string") return seen === "gone" || (seen === "masked" && isGivenIn(variable));
      hasMoreParts ||= redraw === MORE_PARTS[0];
      return isParsed && isAboutText(culprits, seen.remains.diagnostic.culprits ?? []);
    });
  });
}
