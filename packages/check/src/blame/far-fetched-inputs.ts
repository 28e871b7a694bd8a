// Inputs on which a first plan fails, and that nothing in the module invites a caller to pass.

import { variablesIn } from "@tfsim/core/flow/trace.js";
import type { Usage } from "@tfsim/core/flow/usage.js";
import type { Json } from "@tfsim/core/values/json.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { isList, isOff, isRecord, sameData, wordsIn } from "../inputs/data.js";
import { literalStrings } from "../inputs/invent.js";
import { isFile, isPathSlot } from "../inputs/paths.js";
import { neighbourOf } from "../inputs/samples.js";
import { type Slot, slotsIn, withSlot } from "../inputs/slots.js";
import { stateOf } from "../inputs/value-state.js";
import { blocksRead, gatesOf, tracedCulprits, variablesBehind, variablesCounting } from "../lifecycle/evidence.js";
import { failedCall } from "../lifecycle/failed-call.js";
import type { Experiment } from "./experiment.js";

const SELF_EXPLAINING = ["required-variable-not-set", "missing-required-argument"];
const SAYS_WHEN_NEEDED = /\b(?:required|mandatory|must be \w+)(?: only)? (?:if|when|unless)\b/i;
const A_FEW_MORE = 2;
const FILE_DIGEST = /^file(?:base64)?(?:md5|sha\d+)$/;

/** The changed variables that ask for something, as another value for a required text does not. */
export function choicesIn({ version, inputs }: Pick<Experiment, "version" | "inputs">): string[] {
  return version
    .changedIn(inputs)
    .filter((name) => !version.starts.invented.includes(name) || typeof inputs[name] === "boolean");
}

/** Those of them that decide whether there is the failing block, or that its expression reads and are no mere text. */
function featuresOf(experiment: Experiment): string[] {
  const { failure, version } = experiment;
  const flags = variablesBehind(failure, version).filter((name) => typeof experiment.inputs[name] !== "string");
  const read = [...flags, ...variablesCounting(failure, version)];
  return choicesIn(experiment).filter((name) => read.includes(name));
}

/** The caller wrote a map without a key that is read, a required list too short, or a list in place of a fuller default. */
export function isPlainlyIncomplete(experiment: Experiment, slot: Slot): boolean {
  const { space } = experiment.version;
  if (!isList(slot.value)) return !isOff(slot.value);
  if (space.defaultOf(slot.variable) === undefined) return true;
  return slot.path.length > 0 && experiment.after((it) => withSlot(space, it, slot, null)) === "gone";
}

/** The input whose keys a block's instances have, when another input names one that it does not define. */
export function undefiningInputOf({ evidence, version, inputs }: Experiment): string | undefined {
  const { space } = version;
  const [collection, key] = tracedCulprits(evidence);
  const name = key && unmark(key.value);
  if (!collection || !key || typeof name !== "string" || key.trace.is.length === 0) return undefined;
  const [block, another] = blocksRead(collection);
  if (!block?.resource.forEach || another) return undefined;
  const sources = gatesOf(block, version);
  const isDefining = (variable: string): boolean => typeof space.valueOf(inputs, variable) === "object";
  const holdsName = (variable: string): boolean => wordsIn(space.valueOf(inputs, variable)).includes(name);
  return sources.some(holdsName) || !variablesIn(key.origins).some(holdsName) ? undefined : sources.find(isDefining);
}

/** With more in each list, which repeats none. */
function fuller(value: Json): Json {
  if (isRecord(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fuller(item)]));
  const [last] = isList(value) ? value.slice(-1) : [];
  if (!isList(value) || last === undefined) return value;
  return [...value, ...Array.from({ length: A_FEW_MORE }, (_, at) => neighbourLike(last, at + 4))];
}

function neighbourLike(value: Json, variant: number): Json {
  if (!isRecord(value)) return typeof value === "string" ? neighbourOf(value, variant) : value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, neighbourLike(item, variant)]));
}

/** A required number, or a list in a required input, that tfsim made too small for what the module takes of it. */
export function tooFewOf(experiment: Experiment): string | undefined {
  const { failure, version, inputs } = experiment;
  const isIndex = failure.diagnostic.code === "invalid-index";
  if (!isIndex && failedCall(failure.diagnostic, version.flow)?.name !== "slice") return undefined;
  return variablesBehind(failure, version).find((name) => {
    const given = inputs[name] ?? null;
    const more = typeof given === "number" ? given + A_FEW_MORE : isIndex ? given : fuller(given);
    if (sameData(more, given) || !version.starts.invented.includes(name)) return false;
    const seen = experiment.after((it) => version.space.with(it, name, more));
    return seen === "gone" || seen === "masked";
  });
}

/** The input that would have to be otherwise for there to be the block that a chosen feature reads. */
export function prerequisiteOf(experiment: Experiment): string | undefined {
  const { evidence, version, changed } = experiment;
  const [first] = tracedCulprits(evidence);
  if (!first || stateOf(first.value) !== "empty" || featuresOf(experiment).length === 0) return undefined;
  const gates = blocksRead(first).flatMap((block) => gatesOf(block, version));
  const isMode = (name: string): boolean => typeof version.space.valueOf(experiment.inputs, name) === "string";
  return gates.every((name) => isMode(name) && !changed.includes(name)) ? gates[0] : undefined;
}

/** The variable whose own validation fails on text that nobody wrote, and so refuses it all the same. */
export function crashingValidationOf({ failure, version, inputs, changed }: Experiment): string | undefined {
  const isUnwritten = (name: string): boolean =>
    wordsIn(inputs[name]).some((word) => word === "" || version.starts.isInvented(name, word));
  const isAboutText = failedCall(failure.diagnostic, version.flow) !== undefined;
  return changed.find((name) => isAboutText && failure.address === `var.${name}` && isUnwritten(name));
}

/** The input that is itself the pattern of a `format` which fails. */
export function patternInputOf({ failure, version: { flow } }: Experiment): string | undefined {
  const call = failedCall(failure.diagnostic, flow);
  const [pattern] = call?.name === "format" || call?.name === "formatlist" ? call.args : [];
  if (!pattern || failure.diagnostic.culprits?.some(({ value }) => stateOf(value) === "null")) return undefined;
  const { is } = flow.traceOf(flow.sites.siteOf(failure.address), pattern.range);
  return is.map(({ owner }) => owner).find((owner) => typeof owner === "string");
}

/** A package that a build makes, or a file of the caller's own such as a key, is not in the repository. */
export function lacksCallersFile(experiment: Experiment): boolean {
  const { evidence, failure, version, inputs } = experiment;
  const given = tracedCulprits(evidence).flatMap(({ trace }) => trace.is);
  const isAbsent = (slot: Slot): boolean =>
    given.some((usage) => usage === slot.part.usage) &&
    isPathSlot(slot) &&
    !isFile(version.configuration.files, slot.value as string);
  const slots = slotsIn(version.space, inputs, variablesBehind(failure, version));
  return FILE_DIGEST.test(experiment.failedFunction ?? "") || slots.some(isAbsent);
}

/** The input that a template is given unset, after a flag asked for the part of the template that reads it. */
export function unfilledTemplateInputOf(experiment: Experiment): string | undefined {
  const { failure, version, inputs } = experiment;
  if (experiment.failedFunction !== "templatefile" || choicesIn(experiment).length === 0) return undefined;
  return variablesBehind(failure, version).find((name) => sameData(version.space.valueOf(inputs, name), {}));
}

const isDoneWithout = (usage: Usage | undefined): boolean =>
  usage !== undefined && (usage.isTestedForNull || usage.names.has("coalesce"));

/** An attribute beside it asks for this part, as `type = "redirect"` does, since another value there does without it. */
export function isAskedForBeside(experiment: Experiment, missing: Slot): boolean {
  const { space } = experiment.version;
  const within = missing.path.slice(0, -1);
  const beside = slotsIn(space, experiment.inputs, [missing.variable]).filter(
    ({ path, value }) => path.length > 0 && sameData(path.slice(0, -1), within) && (value ?? null) !== null,
  );
  const othersFor = ({ value, part }: Slot): Json[] =>
    typeof value === "boolean"
      ? [!value]
      : literalStrings(part).includes(value as string)
        ? [...literalStrings(part), "other"]
        : [];
  return beside.some((slot) =>
    othersFor(slot).some((other) => {
      const seen = other !== slot.value && experiment.after((it) => withSlot(space, it, slot, other));
      return seen === "gone" || seen === "masked";
    }),
  );
}

/** The caller has switched off what the module would create, and so has to name its own. */
function declinesModulesOwn(experiment: Experiment): boolean {
  const behind = variablesBehind(experiment.failure, experiment.version);
  return choicesIn(experiment).some((name) => experiment.inputs[name] === false && behind.includes(name));
}

/** Its description says when it is needed, or that of what the caller chose names it. */
function isDescribedNeed(experiment: Experiment, missing: string): boolean {
  const descriptionOf = (name: string): string => experiment.version.space.variables.get(name)?.description ?? "";
  const namesIt = (name: string): boolean =>
    missing.includes("_") && descriptionOf(name).split(/\W+/).includes(missing);
  return choicesIn(experiment).some(
    (name) => name !== missing && (SAYS_WHEN_NEEDED.test(descriptionOf(missing)) || namesIt(name)),
  );
}

/** The failing block has a switch of its own, which is on by default, so the feature is meant to work without it. */
function isSidePart({ failure, version }: Experiment, gatesOfRead: readonly string[]): boolean {
  const own = version.flow.sites.declarationOf(failure.address);
  const isOwnSwitch = (name: string): boolean => version.space.defaultOf(name) === true && !gatesOfRead.includes(name);
  return own !== undefined && gatesOf(own, version).some(isOwnSwitch);
}

/** Whether any caller would know to give what is missing, or is told so by the error. */
export function isPlainlyNeeded(experiment: Experiment, missing: Slot): boolean {
  const { failure, evidence } = experiment;
  if (failure.refusal || SELF_EXPLAINING.includes(failure.diagnostic.code)) return true;
  if (missing.path.length === 0 && isDescribedNeed(experiment, missing.variable)) return true;
  if (experiment.inputs[missing.variable] === null && experiment.version.starts.invented.includes(missing.variable))
    return true;
  // A validation that fails on what its own variable lacks refuses it all the same.
  const isValidation = failure.address === `var.${missing.variable}`;
  if (isValidation && experiment.changed.includes(missing.variable)) return true;
  if (experiment.failedFunction === "templatefile" && missing.path.length > 0)
    return isAskedForBeside(experiment, missing);
  const [first, key] = tracedCulprits(evidence);
  const blocks = first ? blocksRead(first) : [];
  if (experiment.failedFunction === "coalesce") return blocks.every(({ resource }) => resource.mode === "data");
  if (!first) return false;
  if (stateOf(first.value) === "null" || unmark(first.value) === "") {
    if (missing.path.length > 0) return isAskedForBeside(experiment, missing);
    const asksForFeature = choicesIn(experiment).some((name) => name !== missing.variable);
    return asksForFeature && (declinesModulesOwn(experiment) || !isDoneWithout(missing.part.usage));
  }
  const namesWhatIsMissing = key !== undefined && key.origins.size > 0 && typeof unmark(key.value) === "string";
  const gates = blocks.flatMap((block) => gatesOf(block, experiment.version));
  const isPrerequisite =
    gates.includes(missing.variable) && featuresOf(experiment).some((name) => name !== missing.variable);
  return namesWhatIsMissing || (isPrerequisite && !isSidePart(experiment, gates));
}
