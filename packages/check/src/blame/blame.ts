import { EACH, type Usage } from "@tfsim/core/flow/usage.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import type { Json } from "@tfsim/core/values/json.js";
import { habitsOf } from "../inputs/callers.js";
import { isList, sameData } from "../inputs/data.js";
import { nameOfSlot, type Slot } from "../inputs/slots.js";
import { stateOf, type ValueState } from "../inputs/value-state.js";
import { type Evidence, tracedCulprits, variablesBehind } from "../lifecycle/evidence.js";
import { applyMove, callerIn } from "../lifecycle/move.js";
import { eventsOf, movesIn } from "../lifecycle/played-step.js";
import { alternativesIn, contradictionOf, emptiedVariablesOf, repeatingVariablesOf } from "./clashing-inputs.js";
import { defaultsInTheWay } from "./defaults-in-the-way.js";
import { Experiment, type Replayer } from "./experiment.js";
import { guessesBehind, isMadeOfGuesses } from "./guesses.js";
import { isHandedOver, looksUpHandedOver, missesHandedOver } from "./handed-over.js";
import { isInventedShape, variablesAsRead } from "./invented-shape.js";
import { isInventedText, isInventedTwice } from "./invented-text.js";
import { incompleteSlotsOf, isShorterThanItsPair, missingFlagOf, missingInputOf } from "./missing-input.js";
import { mistypedVariables } from "./mistyped.js";
import { isOptionalPart } from "./optional-part.js";
import { behindStandIns } from "./stand-ins.js";
import { switchedTwinsOf } from "./twin-blocks.js";
import { isIncompleteChange, isRenamedKey, relocatingVariablesOf, reversedVariablesOf } from "./unlikely-changes.js";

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
}

const isFilledList = (value: Json | undefined): boolean => isList(value) && value.length > 0;

const listed = (names: readonly string[]): string => names.map((name) => `var.${name}`).join(" and ");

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
  return repeatingVariablesOf(experiment).length > 0 || isInventedTwice(experiment);
}

/** Whether what tfsim made up is all that is wrong. It is cheap beside shrinking, and so is asked before that too. */
export function excuseFor(evidence: Evidence, replay: Replayer): Excuse | undefined {
  const { failure } = evidence.breach;
  if (needsForcedReplacement(evidence, replay)) return "forced-replacement";
  if (isHandedOver(evidence) || missesHandedOver(evidence) || looksUpHandedOver(evidence)) return "handed-over";
  if (!failure) return undefined;
  if (failure.diagnostic.isLimit || failure.diagnostic.code === "too-many-instances") return "simulator-limit";
  if (isRenamedKey(evidence)) return "renamed-key";
  if (isIncompleteChange(evidence, replay)) return "incomplete-change";
  if (failure.refusal?.kind === "exists") return isRepeatedName(evidence, replay) ? "repeated-name" : undefined;
  if (failure.refusal ? failure.refusal.kind !== "invalid" : failure.diagnostic.code === "cycle") return undefined;
  if (isMadeOfGuesses(evidence)) return "invented-answer";
  const experiment = experimentOnInputs(evidence, replay);
  if (!experiment || isUsersOwn(experiment)) return undefined;
  if (isInventedShape(experiment)) return "invented-shape";
  if (failure.diagnostic.code !== "duplicate-object-key" && isInventedText(experiment)) return "invented-text";
  if (isShorterThanItsPair(experiment)) return "incomplete-input";
  const incomplete = incompleteSlotsOf(experiment);
  return incomplete.length > 0 && !isSpeltOut(experiment, incomplete) ? "incomplete-input" : undefined;
}

/**
 * The module spells out the index or key, of a variable itself or of one of its attributes. Nobody empties a required
 * variable, though, or a list that has elements by default.
 */
function isSpeltOut({ evidence, version }: Experiment, slots: readonly Slot[]): boolean {
  const [collection, key] = tracedCulprits(evidence);
  const isEmpty = collection !== undefined && stateOf(collection.value) === "empty";
  const isWithinElement = (usage: Usage | undefined): boolean =>
    usage !== undefined && (usage.step === EACH || isWithinElement(usage.parent));
  const isDemanded = ({ variable, path }: Slot): boolean =>
    path.length === 0 &&
    isEmpty &&
    (version.space.defaultOf(variable) === undefined || isFilledList(version.space.defaultOf(variable)));
  return !key?.origins.size && !slots.every((slot) => isWithinElement(slot.part.usage) || isDemanded(slot));
}

/** A text where a collection belongs stays one, whatever else the caller sets. Another input could only bypass it. */
const isOfWrongKind = ({ failure }: Experiment, state: ValueState | undefined): boolean =>
  state === "filled" && failure.diagnostic.code === "invalid-dynamic-for-each-value";

function blameForFirstPlan(experiment: Experiment): Pick<Blame, "unguarded" | "declarations"> {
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
  const declarations = defaultsInTheWay(experiment);
  const nullable = declarations.find((name) => experiment.after((it) => ({ ...it, [name]: null })) === "gone");
  if (nullable) return { unguarded: `set var.${nullable} to null`, declarations: [nullable] };
  if (declarations.length > 0) return { declarations };
  const repeating = repeatingVariablesOf(experiment);
  if (repeating.length > 0) return { unguarded: `give no name twice in ${listed(repeating)}` };
  const incomplete = incompleteSlotsOf(experiment);
  if (incomplete[0]) return { unguarded: `put this element in ${nameOfSlot(incomplete[0])}` };
  const isLacking =
    experiment.failure.cause === "evaluation"
      ? state !== "unknown"
      : ["invalid", "exists"].includes(experiment.failure.refusal?.kind ?? "");
  const missing = isLacking ? (missingInputOf(experiment) ?? missingFlagOf(experiment)) : undefined;
  if (missing) return { unguarded: `set ${missing}` };
  const contradiction = contradictionOf(experiment);
  if (contradiction) return { unguarded: `leave var.${contradiction[0]} on when they set var.${contradiction[1]}` };
  const rivals = experiment.failure.refusal ? [] : alternativesIn(experiment.evidence, experiment.replay);
  return rivals.length > 0 ? { unguarded: `set only one of ${listed(rivals.toSorted())}` } : {};
}

/** No input replaces the object, so its name stands in its own way only after a failed create or with `-replace`. */
function needsForcedCollision({ breach: { failure }, last }: Evidence): boolean {
  const change = last.outcome.plan?.changes.find(({ address, reason }) => address === failure?.address && reason);
  return failure?.refusal?.kind === "exists" && (change?.reason === "tainted" || change?.reason === "requested");
}

/** Changes that few would make to a running stack. */
function doubtsAboutChange(evidence: Evidence): string[] {
  const emptied = evidence.breach.failure ? emptiedVariablesOf(evidence) : [];
  const twins = evidence.breach.severity === "error" ? switchedTwinsOf(evidence) : undefined;
  const reversed = reversedVariablesOf(evidence);
  const relocating = evidence.breach.severity === "error" ? relocatingVariablesOf(evidence) : [];
  return [
    ...(needsForcedCollision(evidence) ? ["that the object comes to be tainted, or replaced by hand"] : []),
    ...(relocating.length > 0 ? [`that callers may change ${listed(relocating)} on a running stack`] : []),
    ...(reversed.length > 0 ? [`that callers may not know that ${listed(reversed)} cannot be changed back`] : []),
    ...(emptied.length > 0 ? [`that callers may empty ${listed(emptied)} on a running stack`] : []),
    ...(twins ? [`that callers may switch from ${twins[0]} to ${twins[1]} on a running stack`] : []),
  ];
}

/** `isFirstPlan` says that the shrunk lifecycle is one command, from an empty state. */
export function blameFor(evidence: Evidence, replay: Replayer, isFirstPlan: boolean): Blame {
  const excuse = excuseFor(evidence, replay);
  if (excuse) return { excuse, assumes: [] };
  // A stand-in that gives two objects one name or address tells nothing of the module that it stands for.
  if (isFirstPlan && evidence.breach.failure?.refusal && behindStandIns(evidence, () => new Set()).length > 0) {
    return { excuse: "invented-answer", assumes: [] };
  }
  const assumes = guessesBehind(evidence);
  const habits = habitsOf(callerIn(evidence.last.move) ?? {});
  if (habits.length > 0) return { assumes: [...assumes, ...habits.map((habit) => `that callers may ${habit}`)] };
  const asRead = evidence.breach.failure ? variablesAsRead(new Experiment(evidence, replay)) : [];
  if (asRead.length > 0) return { assumes: [...assumes, `that callers may give ${listed(asRead)} this shape`] };
  if (evidence.breach.failure && isFirstPlan)
    return { assumes, ...blameForFirstPlan(new Experiment(evidence, replay)) };
  const rivals = evidence.breach.property === "converges" ? alternativesIn(evidence, replay) : [];
  if (rivals.length > 0) return { assumes, unguarded: `set only one of ${listed(rivals.toSorted())}` };
  return { assumes: [...assumes, ...doubtsAboutChange(evidence)] };
}
