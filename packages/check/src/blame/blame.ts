import { EACH, type Usage } from "@tfsim/core/flow/usage.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import type { Json } from "@tfsim/core/values/json.js";
import { callOfAbsentFile } from "../inputs/absent-files.js";
import { habitsOf } from "../inputs/callers.js";
import { isList, listed, sameData } from "../inputs/data.js";
import { nameOfSlot, type Slot } from "../inputs/slots.js";
import { stateOf, type ValueState } from "../inputs/value-state.js";
import { type Evidence, tracedCulprits, variablesBehind } from "../lifecycle/evidence.js";
import { applyMove, callerIn } from "../lifecycle/move.js";
import { eventsOf, movesIn } from "../lifecycle/played-step.js";
import { alternativesIn, contradictionOf, repeatingVariablesOf } from "./clashing-inputs.js";
import { defaultsInTheWay } from "./defaults-in-the-way.js";
import { type Doubt, doubtsAbout } from "./doubts.js";
import { Experiment, type Replayer } from "./experiment.js";
import {
  emptiedInputOf,
  isPlainlyIncomplete,
  isPlainlyNeeded,
  lacksCallersFile,
  tooFewOf,
  undefiningInputOf,
  unfilledTemplateInputOf,
} from "./far-fetched-inputs.js";
import {
  guessesBehind,
  isAboutGuessedValue,
  isGuessedRace,
  isGuessedReplacement,
  isMadeOfGuesses,
  switchesOff,
} from "./guesses.js";
import { isHandedOver, looksUpHandedOver, missesHandedOver } from "./handed-over.js";
import { isInventedShape, variablesAsRead } from "./invented-shape.js";
import { isInventedText, isInventedTwice } from "./invented-text.js";
import {
  incompleteSlotsOf,
  isShorterThanItsPair,
  missingFlagOf,
  missingInputOf,
  wrapsAroundShortList,
} from "./missing-input.js";
import { mistypedVariables } from "./mistyped.js";
import { isOptionalPart } from "./optional-part.js";
import { outdatedVariablesOf } from "./outdated-inputs.js";
import { blameForRunningStack, needsValuesOfNoEnvironment } from "./running-stack.js";
import { lacksWhatIsSifted } from "./sifted-answers.js";
import { behindStandIns } from "./stand-ins.js";
import { isIncompleteChange, isRenamedKey } from "./unlikely-changes.js";

/** Why a failure is no finding. */
export type Excuse =
  | "invented-text"
  | "invented-shape"
  | "invented-answer"
  | "incomplete-input"
  | "repeated-name"
  | "incomplete-change"
  | "renamed-key"
  | "forced-replacement"
  | "handed-over"
  | "passed-to-provider"
  | "simulator-limit";

/** Whose fault a breach is. */
export interface Blame {
  /** Set when it is no finding at all. */
  readonly excuse?: Excuse;
  /** Set when the module should refuse the inputs: what the caller would have to do, as in "set var.name". */
  readonly unguarded?: string;
  /** The variables whose type or default is as much at fault as the line that fails. */
  readonly declarations?: readonly string[];
  /** The guesses that it rests on. */
  readonly assumes: readonly string[];
  /** Set when few maintainers would act on it, which makes it a note. */
  readonly isFarFetched?: true;
  /** Set when all breaches of one rule of the cloud are to be told as one: a name for that rule. */
  readonly rule?: string;
}

const isFilledList = (value: Json | undefined): boolean => isList(value) && value.length > 0;

/** The user passed every value that leads to it, and some value. */
function isUsersOwn({ failure, version, inputs }: Experiment): boolean {
  const { given, bare } = version.starts;
  const behind = variablesBehind(failure, version).filter(
    (name) => Object.hasOwn(inputs, name) || Object.hasOwn(given, name),
  );
  const isGiven = (name: string): boolean => Object.hasOwn(given, name) && sameData(inputs[name], bare[name]);
  return behind.length > 0 && behind.every(isGiven);
}

/**
 * `-replace` can single out any object, and no module is ready for each to be replaced under those that use it. A name
 * that collides with the object's own is another matter: that object can never be replaced.
 */
function needsForcedReplacement({ breach, history }: Evidence, replay: Replayer): boolean {
  const moves = movesIn(history);
  const replaced = moves.flatMap(({ step }) => (step.do !== "drift" && step.replace) || []);
  const isCloudsDoing = breach.failure
    ? ["in-use", "not-found", "forbidden"].includes(breach.failure.refusal?.kind ?? "")
    : eventsOf(history, "cloud-reacted").some(({ event }) => !replaced.includes(event.address ?? ""));
  if (!isCloudsDoing || replaced.length === 0) return false;
  const plain = moves.map((move) =>
    move.step.do === "drift" ? move : { ...move, step: { ...move.step, replace: undefined } },
  );
  return !replay(plain)?.breaches.some(({ key }) => key === breach.key);
}

/**
 * Nothing when it takes a change of inputs that each apply by themselves: any edit of them might undo the change, and so
 * would prove nothing.
 */
function experimentOnInputs(evidence: Evidence, replay: Replayer): Experiment | undefined {
  const { breach, history, last } = evidence;
  const moves = movesIn(history);
  const alone = moves.length > 1 ? replay([applyMove(last.inputs, 0)]) : undefined;
  const again = alone?.breaches.find(({ key }) => key === breach.key);
  if (again && alone?.last) return new Experiment({ breach: again, history: [alone.last], last: alone.last }, replay);
  return moves.every(({ inputs = last.inputs }) => sameData(inputs, last.inputs))
    ? new Experiment(evidence, replay)
    : undefined;
}

/** The caller asks in one apply for two objects of one name, which the cloud refuses as well as a `validation` would. */
function isRepeatedName(evidence: Evidence, replay: Replayer): boolean {
  const experiment = experimentOnInputs(evidence, replay);
  if (!experiment || movesIn(experiment.evidence.history).length > 1 || isUsersOwn(experiment)) return false;
  return repeatingVariablesOf(experiment).length > 0 || isInventedTwice(experiment) || wrapsAroundShortList(experiment);
}

/** Whether what tfsim made up is all that is wrong. It is cheap beside shrinking, and so is asked before that too. */
export function excuseFor(evidence: Evidence, replay: Replayer): Excuse | undefined {
  const { failure } = evidence.breach;
  if (needsForcedReplacement(evidence, replay)) return "forced-replacement";
  if (isHandedOver(evidence) || missesHandedOver(evidence) || looksUpHandedOver(evidence)) return "handed-over";
  if (isRenamedKey(evidence)) return "renamed-key";
  if (!failure) return undefined;
  if (failure.diagnostic.isLimit || failure.diagnostic.code === "too-many-instances") return "simulator-limit";
  if (callOfAbsentFile(failure.diagnostic, evidence.last.version.configuration)) return "simulator-limit";
  if (isIncompleteChange(evidence, replay)) return "incomplete-change";
  if (failure.refusal?.kind === "exists") return isRepeatedName(evidence, replay) ? "repeated-name" : undefined;
  if (failure.refusal ? failure.refusal.kind !== "invalid" : failure.diagnostic.code === "cycle") return undefined;
  if (isMadeOfGuesses(evidence) || lacksWhatIsSifted(evidence)) return "invented-answer";
  const experiment = experimentOnInputs(evidence, replay);
  if (!experiment || isUsersOwn(experiment)) return undefined;
  // Two arguments clash whatever is in them.
  if (failure.refusal?.flaw !== "clash" && isInventedShape(experiment)) return "invented-shape";
  if (failure.diagnostic.code !== "duplicate-object-key" && isInventedText(experiment)) return "invented-text";
  if (isShorterThanItsPair(experiment)) return "incomplete-input";
  const incomplete = incompleteSlotsOf(experiment);
  return incomplete.length > 0 && !isSpeltOut(experiment, incomplete) ? "incomplete-input" : undefined;
}

/**
 * The module spells out the index or key, of a variable itself or of one of its attributes. Nobody empties a required
 * variable, though, or a list that has elements by default. Deep within `any`, reading a key is the way to demand it.
 */
function isSpeltOut({ evidence, version }: Experiment, slots: readonly Slot[]): boolean {
  const [collection, key] = tracedCulprits(evidence);
  const isEmpty = collection !== undefined && stateOf(collection.value) === "empty";
  const isWithinElement = (usage: Usage | undefined): boolean =>
    usage !== undefined && (usage.step === EACH || isWithinElement(usage.parent));
  const isDemanded = ({ variable, path, part }: Slot): boolean =>
    path.length > 0
      ? part.type === "dynamic"
      : isEmpty && (version.space.defaultOf(variable) === undefined || isFilledList(version.space.defaultOf(variable)));
  return !key?.origins.size && !slots.every((slot) => isWithinElement(slot.part.usage) || isDemanded(slot));
}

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
  const unfilled = unfilledTemplateInputOf(experiment);
  return unfilled === undefined ? undefined : mustDo(`fill var.${unfilled} with what the template reads`, true);
}

function blameForClash(experiment: Experiment): FirstPlanBlame {
  const { evidence, failure, inputs, replay } = experiment;
  const contradiction = contradictionOf(experiment);
  if (contradiction) {
    const [off, on] = contradiction;
    const areFlags = contradiction.every((name) => typeof inputs[name] === "boolean");
    return mustDo(`leave var.${off} on when they set var.${on}`, !areFlags);
  }
  const rivals = failure.refusal ? [] : alternativesIn(evidence, replay);
  return rivals.length > 0 ? mustDo(`set only one of ${listed(rivals.toSorted())}`, true) : {};
}

function blameForFirstPlan(experiment: Experiment): FirstPlanBlame {
  const mistyped = mistypedVariables(experiment.evidence);
  if (mistyped.length > 0) return { declarations: mistyped };
  const [first] = tracedCulprits(experiment.evidence);
  const state = first && stateOf(first.value);
  if (
    isUsersOwn(experiment) ||
    (first && !isWhollyKnown(first.value) && state !== "filled") ||
    isOfWrongKind(experiment, state) ||
    isOptionalPart(experiment)
  )
    return {};
  if (lacksCallersFile(experiment)) return mustDo("provide the file that is read", true);
  const declarations = defaultsInTheWay(experiment);
  const nullable = declarations.find((name) => experiment.after((it) => ({ ...it, [name]: null })) === "gone");
  if (nullable) return { unguarded: `set var.${nullable} to null`, declarations: [nullable] };
  if (declarations.length > 0) return { declarations };
  const outdated = outdatedVariablesOf(experiment.evidence);
  if (outdated.length > 0) return mustDo(`stop using ${listed(outdated)}`, true);
  const repeating = repeatingVariablesOf(experiment);
  if (repeating.length > 0) return mustDo(`give no name twice in ${listed(repeating)}`, true);
  const emptied = emptiedInputOf(experiment);
  if (emptied) return mustDo(`ask for at least one in var.${emptied}`, true);
  const tooFew = tooFewOf(experiment);
  if (tooFew) return mustDo(`ask for more in var.${tooFew}`, true);
  const undefining = undefiningInputOf(experiment);
  if (undefining) return mustDo(`name only what var.${undefining} defines`, true);
  const [incomplete] = incompleteSlotsOf(experiment);
  if (incomplete)
    return mustDo(`put this element in ${nameOfSlot(incomplete)}`, isPlainlyIncomplete(experiment, incomplete));
  return blameForMissing(experiment, state) ?? blameForClash(experiment);
}

/** What a breach takes for granted about its callers, and whether that is more than one may. */
function blameForCallers(evidence: Evidence, replay: Replayer, isFirstPlan: boolean): Blame & Pick<Doubt, "isCommon"> {
  const { breach, last } = evidence;
  const habits = habitsOf(callerIn(last.move) ?? {});
  if (habits.length > 0) {
    const assumes = habits.map((habit) => `that callers may ${habit}`);
    return { assumes, ...(outdatedVariablesOf(evidence).length > 0 && { isFarFetched: true }) };
  }
  const asRead = breach.failure ? variablesAsRead(new Experiment(evidence, replay)) : [];
  if (asRead.length > 0) return { assumes: [`that callers may give ${listed(asRead)} this shape`] };
  if (breach.failure && isFirstPlan) {
    const blame = blameForFirstPlan(new Experiment(evidence, replay));
    const isUntried = blame.unguarded === undefined && needsValuesOfNoEnvironment(evidence, replay);
    return { assumes: isUntried ? ["that this stack will be given values which none of its files has"] : [], ...blame };
  }
  const rivals = breach.property === "converges" ? alternativesIn(evidence, replay) : [];
  if (rivals.length > 0) return { assumes: [], unguarded: `set only one of ${listed(rivals.toSorted())}` };
  const doubts = doubtsAbout(evidence, replay);
  return {
    assumes: doubts.map(({ assumes }) => assumes),
    isCommon: doubts.every(({ isCommon }) => isCommon),
    ...(doubts.some(({ isFarFetched }) => isFarFetched) && { isFarFetched: true }),
  };
}

/** `isFirstPlan` says that the shrunk lifecycle is one command, from an empty state. */
export function blameFor(evidence: Evidence, replay: Replayer, isFirstPlan: boolean): Blame {
  const excuse = excuseFor(evidence, replay);
  if (excuse) return { excuse, assumes: [] };
  // A stand-in that gives two objects one name or address tells nothing of the module that it stands for.
  if (isFirstPlan && evidence.breach.failure?.refusal && behindStandIns(evidence, () => new Set()).length > 0) {
    return { excuse: "invented-answer", assumes: [] };
  }
  const guesses = guessesBehind(evidence);
  const running = isFirstPlan ? blameForRunningStack(evidence) : undefined;
  if (running) return { ...running, assumes: [...guesses, ...running.assumes] };
  const { isCommon, ...blame } = blameForCallers(evidence, replay, isFirstPlan);
  // A default that is in the way is the module's own, and says nothing doubtful of the caller.
  const doubtsCaller =
    (blame.assumes.length > 0 && !isCommon) ||
    (blame.unguarded !== undefined && !blame.declarations && !switchesOff(evidence));
  const isDoubtedTwice = guesses.length > 0 && doubtsCaller;
  return {
    ...blame,
    assumes: [...guesses, ...blame.assumes],
    ...((isDoubtedTwice ||
      isAboutGuessedValue(evidence) ||
      isGuessedRace(evidence) ||
      isGuessedReplacement(evidence)) && { isFarFetched: true }),
  };
}
