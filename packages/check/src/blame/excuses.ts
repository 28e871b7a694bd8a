// Whether a breach is no finding at all.

import { EACH, type Usage } from "@tfsim/core/flow/usage.js";
import type { Json } from "@tfsim/core/values/json.js";
import { callOfAbsentFile } from "../inputs/absent-files.js";
import { isList, sameData } from "../inputs/data.js";
import type { Slot } from "../inputs/slots.js";
import { stateOf } from "../inputs/value-state.js";
import { type Evidence, tracedCulprits, variablesBehind } from "../lifecycle/evidence.js";
import { applyMove } from "../lifecycle/move.js";
import { eventsOf, movesIn } from "../lifecycle/played-step.js";
import { repeatingVariablesOf } from "./clashing-inputs.js";
import { Experiment, type Replayer } from "./experiment.js";
import { isMadeOfGuesses } from "./guesses.js";
import { isHandedOver, looksUpHandedOver, missesHandedOver } from "./handed-over.js";
import { collidesOnInventedName, followsOvertakenLookup } from "./invented-lookups.js";
import { isInventedShape } from "./invented-shape.js";
import { isInventedText, isInventedTwice } from "./invented-text.js";
import { incompleteSlotsOf, isShorterThanItsPair, wrapsAroundShortList } from "./missing-input.js";
import { lacksWhatIsSifted } from "./sifted-answers.js";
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

const isFilledList = (value: Json | undefined): boolean => isList(value) && value.length > 0;

/** The user passed every value that leads to it, and some value. */
export function isUsersOwn({ failure, version, inputs }: Experiment): boolean {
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
  if (followsOvertakenLookup(evidence) || collidesOnInventedName(evidence)) return "invented-answer";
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
