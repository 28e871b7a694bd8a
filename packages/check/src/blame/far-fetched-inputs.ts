// Inputs on which a first plan fails, and that nothing in the module invites a caller to pass.

import type { Usage } from "@tfsim/core/flow/usage.js";
import type { Json } from "@tfsim/core/values/json.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { changedNames, isOff, sameData } from "../inputs/data.js";
import { type Slot, slotsIn } from "../inputs/slots.js";
import { stateOf } from "../inputs/value-state.js";
import { blocksRead, tracedCulprits, variablesBehind } from "../lifecycle/evidence.js";
import type { Experiment } from "./experiment.js";
import { isDeclaredOptional } from "./optional-part.js";

const FILE_DIGEST = /^file(?:base64)?(?:md5|sha\d+)$/;
const OFFERS_NONE = /\b(?:empty|zero|none|0)\b|\[\]/i;

/** The variables that the caller has set otherwise than the search began. */
function choicesOf({ version: { space, starts }, inputs }: Experiment): string[] {
  return changedNames(starts.bare, inputs).filter((name) => space.variables.has(name));
}

/** The list or number that the caller made empty or zero, though no one shows or offers that. */
export function emptiedInputOf(experiment: Experiment): string | undefined {
  const { version, inputs } = experiment;
  const { space, starts } = version;
  const isNone = (value: Json | undefined): boolean => value === 0 || sameData(value, []);
  return choicesOf(experiment).find(
    (name) =>
      isNone(inputs[name]) &&
      !isOff(space.valueOf(starts.bare, name)) &&
      !space.shown(name).some(isNone) &&
      !OFFERS_NONE.test(space.variables.get(name)?.description ?? ""),
  );
}

/** The name of the function that failed by itself, and not for one of its arguments. */
export function failedFunctionOf({ failure, version: { flow } }: Experiment): string | undefined {
  const { code, range } = failure.diagnostic;
  const [around] = range ? flow.enclosing(flow.sites.siteOf(failure.address), range) : [];
  return code === "error-in-function-call" && around?.expression.kind === "call" ? around.expression.name : undefined;
}

/** What is hashed is a package that a build makes, and that a repository does not hold. */
export const lacksBuiltFile = (experiment: Experiment): boolean => FILE_DIGEST.test(failedFunctionOf(experiment) ?? "");

/** The input that a template is given unset, after a flag asked for the part of the template that reads it. */
export function unfilledTemplateInputOf(experiment: Experiment): string | undefined {
  const { failure, version, inputs } = experiment;
  if (failedFunctionOf(experiment) !== "templatefile" || choicesOf(experiment).length === 0) return undefined;
  return variablesBehind(failure, version).find((name) => sameData(version.space.valueOf(inputs, name), {}));
}

const isDoneWithout = (usage: Usage | undefined): boolean =>
  usage !== undefined && (usage.isTestedForNull || usage.names.has("coalesce"));

/** The caller has asked for a feature, in another optional input or in an optional attribute beside the one that is missing. */
function asksForFeature(experiment: Experiment, missing: Slot): boolean {
  const { space } = experiment.version;
  const slots = slotsIn(space, experiment.inputs, [missing.variable]);
  const isBeside = ({ path }: Slot): boolean => sameData(path.slice(0, -1), missing.path.slice(0, -1));
  return missing.path.length === 0
    ? choicesOf(experiment).some((name) => name !== missing.variable && space.defaultOf(name) !== undefined)
    : slots.some((slot) => isBeside(slot) && !isOff(slot.value) && isDeclaredOptional(slot, slots));
}

/** The caller has switched off what the module would create, and so has to name its own. */
function declinesModulesOwn(experiment: Experiment): boolean {
  return choicesOf(experiment).some((name) => experiment.inputs[name] === false);
}

/** Whether any caller would know to give what is missing, or is told so by the error. */
export function isPlainlyNeeded(experiment: Experiment, missing: Slot): boolean {
  const { failure, evidence } = experiment;
  if (failure.refusal || failure.diagnostic.code === "required-variable-not-set") return true;
  const [first, key] = tracedCulprits(evidence);
  const blocks = first ? blocksRead(first) : [];
  if (failedFunctionOf(experiment) === "coalesce") return blocks.every(({ resource }) => resource.mode === "data");
  if (!first) return false;
  if (stateOf(first.value) === "null" || unmark(first.value) === "") {
    if (!asksForFeature(experiment, missing)) return false;
    return missing.path.length > 0 || declinesModulesOwn(experiment) || !isDoneWithout(missing.part.usage);
  }
  const namesWhatIsMissing = key !== undefined && key.origins.size > 0 && typeof unmark(key.value) === "string";
  const looksUpCallersOwn = declinesModulesOwn(experiment) && blocks.some(({ resource }) => resource.mode === "data");
  return namesWhatIsMissing || looksUpCallersOwn;
}
