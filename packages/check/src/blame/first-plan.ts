// What callers would have to do for a first plan to pass, or which declarations are at fault.

import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { isOff, listed } from "../inputs/data.js";
import { nameOfSlot } from "../inputs/slots.js";
import { stateOf, type ValueState } from "../inputs/value-state.js";
import { tracedCulprits } from "../lifecycle/evidence.js";
import type { Blame } from "./blame.js";
import { alternativesIn, contradictionOf, describedDemandOf, repeatingVariablesOf } from "./clashing-inputs.js";
import { defaultsInTheWay } from "./defaults-in-the-way.js";
import { isUsersOwn } from "./excuses.js";
import type { Experiment } from "./experiment.js";
import {
  choicesIn,
  crashingValidationOf,
  isPlainlyIncomplete,
  isPlainlyNeeded,
  lacksCallersFile,
  patternInputOf,
  prerequisiteOf,
  tooFewOf,
  undefiningInputOf,
  unfilledTemplateInputOf,
} from "./far-fetched-inputs.js";
import { madeUpVariablesOf } from "./invented-text.js";
import { incompleteSlotsOf, missingFlagOf, missingInputOf } from "./missing-input.js";
import { mistypedVariables } from "./mistyped.js";
import { isOptionalPart } from "./optional-part.js";
import { outdatedVariablesOf } from "./outdated-inputs.js";
import { particularInputOf, takenValueOf } from "./particular-values.js";
import { isReckonedWith, withheldSlotOf } from "./withheld.js";

/** A text where a collection belongs stays one, whatever else the caller sets. Another input could only bypass it. */
const isOfWrongKind = ({ failure }: Experiment, state: ValueState | undefined): boolean =>
  state === "filled" && failure.diagnostic.code === "invalid-dynamic-for-each-value";

type FirstPlanBlame = Omit<Blame, "excuse" | "assumes">;

const mustDo = (unguarded: string, isFarFetched: boolean): FirstPlanBlame => ({
  unguarded,
  ...(isFarFetched && { isFarFetched }),
});

function blameForMissing(experiment: Experiment, state: ValueState | undefined): FirstPlanBlame | undefined {
  const { cause, refusal } = experiment.failure;
  const isLacking = cause === "evaluation" ? state !== "unknown" : ["invalid", "exists"].includes(refusal?.kind ?? "");
  if (!isLacking) return undefined;
  const missing = missingInputOf(experiment);
  if (missing) return mustDo(`set ${nameOfSlot(missing)}`, isPlainlyNeeded(experiment, missing));
  const flag = missingFlagOf(experiment);
  if (flag) return { unguarded: `set ${flag}` };
  const mode = prerequisiteOf(experiment);
  if (mode) return mustDo(`set var.${mode} to what the feature needs`, true);
  const unfilled = unfilledTemplateInputOf(experiment);
  return unfilled === undefined ? undefined : mustDo(`fill var.${unfilled} with what the template reads`, true);
}

/** A refusal of what takes several choices, or of a value that nobody wrote, shows only that a validation is lacking. */
function blameForRefusal(experiment: Experiment): FirstPlanBlame | undefined {
  const { failure, evidence } = experiment;
  const { kind, flaw } = failure.refusal ?? {};
  const choices = choicesIn(experiment);
  if (kind === "exists" && choices.length > 1) return mustDo(`avoid this combination of ${listed(choices)}`, false);
  const [madeUp] = kind === "invalid" && !flaw ? madeUpVariablesOf(evidence) : [];
  return madeUp === undefined ? undefined : mustDo(`fit var.${madeUp} to what the provider takes`, false);
}

function blameForClash(experiment: Experiment): FirstPlanBlame | undefined {
  const { evidence, failure, inputs, replay } = experiment;
  const contradiction = contradictionOf(experiment);
  if (contradiction) {
    const [off, on] = contradiction;
    const areFlags = contradiction.every((name) => typeof inputs[name] === "boolean");
    const how = isOff(inputs[off]) ? "on" : "at its default";
    return mustDo(`leave var.${off} ${how} when they set var.${on}`, !areFlags);
  }
  const rivals = failure.refusal && failure.refusal.kind !== "exists" ? [] : alternativesIn(evidence, replay);
  return rivals.length > 0 ? mustDo(`set only one of ${listed(rivals.toSorted())}`, true) : undefined;
}

export function blameForFirstPlan(experiment: Experiment): FirstPlanBlame {
  const mistyped = mistypedVariables(experiment.evidence);
  if (mistyped.length > 0) return { declarations: mistyped };
  const [first] = tracedCulprits(experiment.evidence);
  const state = first && stateOf(first.value);
  const isLeftOut = state === "null" && experiment.failedFunction === undefined;
  const validated = isLeftOut || isUsersOwn(experiment) ? undefined : crashingValidationOf(experiment);
  if (validated) return mustDo(`pass only what the validation of var.${validated} is meant to let through`, true);
  if (
    isUsersOwn(experiment) ||
    (first && !isWhollyKnown(first.value) && state !== "filled") ||
    isOfWrongKind(experiment, state) ||
    isOptionalPart(experiment)
  )
    return {};
  if (lacksCallersFile(experiment)) return mustDo("provide the file that is read", true);
  const pattern = patternInputOf(experiment);
  if (pattern && Object.hasOwn(experiment.inputs, pattern))
    return mustDo(`fit var.${pattern} to what it formats`, true);
  const declarations = defaultsInTheWay(experiment);
  const nullable = declarations.find((name) => experiment.after((it) => ({ ...it, [name]: null })) === "gone");
  if (nullable) return { unguarded: `set var.${nullable} to null`, declarations: [nullable] };
  if (declarations.length > 0) return { declarations };
  const outdated = outdatedVariablesOf(experiment.evidence);
  if (outdated.length > 0) return mustDo(`stop using ${listed(outdated)}`, true);
  const [demanding, demanded] = describedDemandOf(experiment) ?? [];
  if (demanding) return mustDo(`leave var.${demanded} on when they set var.${demanding}`, true);
  const repeating = repeatingVariablesOf(experiment);
  if (repeating.length > 0) return mustDo(`give no name twice in ${listed(repeating)}`, true);
  const taken = takenValueOf(experiment);
  if (taken) return mustDo(`give var.${taken} a value that is not taken`, true);
  const withheld = withheldSlotOf(experiment);
  if (withheld)
    return mustDo(
      `${withheld.value === null ? "pass no null for" : "leave nothing out of"} ${nameOfSlot(withheld)}`,
      !isReckonedWith(experiment, withheld),
    );
  const tooFew = tooFewOf(experiment);
  if (tooFew) return mustDo(`ask for more in var.${tooFew}`, true);
  const undefining = undefiningInputOf(experiment);
  if (undefining) return mustDo(`name only what var.${undefining} defines`, true);
  const [incomplete] = incompleteSlotsOf(experiment);
  if (incomplete)
    return mustDo(`put this element in ${nameOfSlot(incomplete)}`, isPlainlyIncomplete(experiment, incomplete));
  const particular = particularInputOf(experiment);
  if (particular) return mustDo(`fit var.${particular} to what the module does with it`, true);
  return blameForMissing(experiment, state) ?? blameForClash(experiment) ?? blameForRefusal(experiment) ?? {};
}
