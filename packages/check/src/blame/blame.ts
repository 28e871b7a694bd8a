import { habitsOf, isRootStack } from "../inputs/callers.js";
import { listed } from "../inputs/data.js";
import { isCalledWithDependsOn } from "../inputs/examples.js";
import { nameOfSlot } from "../inputs/slots.js";
import { hasEnvironments } from "../inputs/stack.js";
import type { Evidence } from "../lifecycle/evidence.js";
import { callerIn } from "../lifecycle/move.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import { alternativesIn } from "./clashing-inputs.js";
import { type Doubt, doubtsAbout } from "./doubts.js";
import { type Excuse, excuseFor, isUsersOwn } from "./excuses.js";
import { Experiment, type Replayer } from "./experiment.js";
import { blameForFirstPlan } from "./first-plan.js";
import {
  guessesBehind,
  guessFailingAsWritten,
  isAboutGuessedValue,
  isGuessedRace,
  isGuessedReplacement,
  switchesOff,
} from "./guesses.js";
import { filledByOwnCallers } from "./inner-module.js";
import { variablesAsRead } from "./invented-shape.js";
import { doubtsAboutPurpose } from "./on-purpose.js";
import { outdatedVariablesOf } from "./outdated-inputs.js";
import { blameForRunningStack, doubtsAboutStack, untriedValuesOf } from "./running-stack.js";
import { behindStandIns } from "./stand-ins.js";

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

const blameForDoubts = (doubts: readonly Doubt[]): Blame & Pick<Doubt, "isCommon"> => ({
  assumes: doubts.map(({ assumes }) => assumes),
  isCommon: doubts.every(({ isCommon }) => isCommon),
  // Two things that callers seldom do hardly ever come together.
  ...((doubts.some(({ isFarFetched }) => isFarFetched) || doubts.filter(({ isCommon }) => !isCommon).length > 1) && {
    isFarFetched: true,
  }),
});

/** Modules that are called may configure a provider too. */
const isMaybeCalled = ({ configuration }: ModuleVersion): boolean =>
  isRootStack({ configuration }) && !hasEnvironments(configuration);

/** What a breach takes for granted about its callers, and whether that is more than one may. */
function blameForCallers(evidence: Evidence, replay: Replayer, isFirstPlan: boolean): Blame & Pick<Doubt, "isCommon"> {
  const { breach, last } = evidence;
  const filled = filledByOwnCallers(evidence);
  if (filled && !isUsersOwn(new Experiment(evidence, replay)))
    return {
      assumes: [`that a caller may leave out ${nameOfSlot(filled)}, as none in this repository does`],
      isFarFetched: true,
    };
  const habits = habitsOf(callerIn(last.move) ?? {});
  if (habits.length > 0) {
    const assumes = habits.map((habit) => `that callers may ${habit}`);
    const isUnshown = callerIn(last.move)?.dependsOn && !isCalledWithDependsOn(last.version.configuration);
    return { assumes, ...((isUnshown || outdatedVariablesOf(evidence).length > 0) && { isFarFetched: true }) };
  }
  if (breach.failure?.diagnostic.code === "output-refers-to-sensitive-values" && isMaybeCalled(last.version))
    return { assumes: ["that it is run as a root, which only its provider blocks suggest"], rule: "run as a root" };
  const asRead = breach.failure ? variablesAsRead(new Experiment(evidence, replay)) : [];
  if (asRead.length > 0)
    return { assumes: [`that callers may give ${listed(asRead)} this shape`], rule: `the shape of ${asRead}` };
  if (breach.failure && isFirstPlan) {
    const experiment = new Experiment(evidence, replay);
    const blame = blameForFirstPlan(experiment);
    const untried = isUsersOwn(experiment) ? [] : untriedValuesOf(evidence, replay);
    return { ...blameForDoubts(untried), ...blame };
  }
  const rivals = breach.property === "converges" ? alternativesIn(evidence, replay) : [];
  if (rivals.length > 0)
    return { assumes: [], unguarded: `set only one of ${listed(rivals.toSorted())}`, isFarFetched: true };
  return blameForDoubts([
    ...doubtsAbout(evidence, replay),
    ...doubtsAboutStack(evidence),
    ...untriedValuesOf(evidence, replay),
    ...doubtsAboutPurpose(evidence),
  ]);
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
  const misguessed = guessFailingAsWritten(evidence, guesses);
  if (misguessed) return { assumes: misguessed, isFarFetched: true };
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
