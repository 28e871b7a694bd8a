// The last resort when no inputs apply: to pass over what stops the first apply, so that the rest can be checked.
// The attempt that failed is judged like any other, so a failure that is the module's is still a finding.

import type { SourceRange } from "@tfsim/core/diagnostics.js";
import { readsFiles } from "@tfsim/core/flow/calls.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { variablesIn } from "@tfsim/core/flow/trace.js";
import type { Usage } from "@tfsim/core/flow/usage.js";
import { freeTraversals } from "@tfsim/core/syntax/walk.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { nameOfExpression } from "@tfsim/sim/engine/guessed-values.js";
import { type Failure, isDeclining } from "@tfsim/sim/engine/outcome.js";
import { mayBeMadeUp } from "@tfsim/sim/engine/walk/invented-answers.js";
import { guessesBehind, isMadeOfGuesses } from "../blame/guesses.js";
import { lacksWhatIsSifted } from "../blame/sifted-answers.js";
import { callOfAbsentFile } from "../inputs/absent-files.js";
import { isRootStack } from "../inputs/callers.js";
import { ABSENT, GROWN, GUESSED, WAIVED, withEntry } from "../inputs/circumstances.js";
import { type Inputs, sameData, wordsIn } from "../inputs/data.js";
import { isFile } from "../inputs/paths.js";
import { blocksRead, type Evidence, tracedCulprits, variablesBehind } from "../lifecycle/evidence.js";
import { failedCall } from "../lifecycle/failed-call.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import { complaintOf } from "../properties/step-failure.js";
import { targetsFor } from "./groundwork.js";

/** One round passes over all that fails at one depth of the graph. */
const MOST_ROUNDS = 16;

/** An inferred schema has what the module's own text reads, and may lack what a template does. */
function rendersInferred({ diagnostic }: Failure, evidence: Evidence): boolean {
  const { version } = evidence.last;
  if (diagnostic.code !== "error-in-function-call" || failedCall(diagnostic, version.flow)?.name !== "templatefile")
    return false;
  return tracedCulprits(evidence)
    .flatMap(blocksRead)
    .some((block) => version.typeOf(block)?.guesses.schema);
}

function isAboutGuess(failure: Failure, last: PlayedStep): boolean {
  const breach = { property: "apply-succeeds", severity: "error", ...complaintOf(failure) } as const;
  const evidence = { breach, history: [last], last };
  if (failure.refusal) return failure.refusal.isGuess || isMadeOfGuesses(evidence);
  return guessesBehind(evidence).length > 0 || lacksWhatIsSifted(evidence) || rendersInferred(failure, evidence);
}

/** The call that failed, the traversal up to the step that did, or the key that came twice. */
function failedExpression({ diagnostic }: Failure, { version }: PlayedStep): SourceRange | undefined {
  const { range, culprits: [source] = [] } = diagnostic;
  if (diagnostic.code === "duplicate-object-key") return range;
  if (range && source?.range.end === range.start) return { ...range, start: source.range.start };
  return failedCall(diagnostic, version.flow)?.range;
}

/** The path of a file that is not there has a text in it that tfsim made up for an input. */
function namesInventedFile({ diagnostic, address }: Failure, { version, inputs }: PlayedStep): boolean {
  const { flow, starts } = version;
  const call = failedCall(diagnostic, flow);
  const [culprit] = diagnostic.culprits ?? [];
  const path = culprit && unmark(culprit.value);
  if (!call || !readsFiles(call.name) || !culprit || typeof path !== "string") return false;
  if (isFile(version.configuration.files, path)) return false;
  const { origins } = flow.traceOf(flow.sites.siteOf(address), culprit.range);
  return variablesIn(origins).some((name) =>
    wordsIn(inputs[name]).some((word) => path.includes(word) && starts.isInvented(name, word)),
  );
}

/** The conditions that may have declined a step, and that test a lookup's invented answer or a stand-in's output. */
function conditionsOnGuesses({ cause, address = "", diagnostic }: Failure, { version }: PlayedStep): SourceRange[] {
  const { flow, starts, configuration } = version;
  const site = flow.sites.siteOf(address);
  // A validation is reported where its variable is set.
  const variable = cause === "validation" && site.module.variables.get(address.slice(address.lastIndexOf(".") + 1));
  const ranges = variable ? variable.validations.map(({ condition }) => condition.range) : [];
  if (cause === "precondition" && diagnostic.range) ranges.push(diagnostic.range);
  const isUsers = ({ owner }: Usage): boolean => typeof owner === "string" && Object.hasOwn(starts.given, owner);
  return ranges.filter((range) => {
    const [{ expression, trace } = {}] = flow.enclosing(site, range);
    if (!expression || !trace || !mayBeMadeUp(configuration, trace.origins)) return false;
    return !freeTraversals(expression).some((read) => flow.tracesAt(site).get(read)?.is.some(isUsers));
  });
}

function guessing(inputs: Inputs, failure: Failure, played: PlayedStep): Inputs {
  if (isDeclining(failure)) {
    const names = conditionsOnGuesses(failure, played).map(nameOfExpression);
    return names.reduce((result, name) => withEntry(result, GUESSED, name), inputs);
  }
  const range = failure.cause === "evaluation" ? failedExpression(failure, played) : undefined;
  if (!range) return inputs;
  const name = nameOfExpression(range);
  if (callOfAbsentFile(failure.diagnostic, played.version.configuration)) return withEntry(inputs, ABSENT, name);
  return namesInventedFile(failure, played) || isAboutGuess(failure, played)
    ? withEntry(inputs, GUESSED, name)
    : inputs;
}

/** A stack with a backend runs already, so whatever would refuse its objects today once let them be made. */
function isWaivable(failure: Failure, played: PlayedStep): boolean {
  const { refusal, diagnostic } = failure;
  const { starts, configuration } = played.version;
  const isRunning = configuration.module.hasBackend === true;
  if (!refusal) return isRootStack(played.version) && diagnostic.code === "output-refers-to-sensitive-values";
  if (refusal.kind !== "invalid")
    return (isRunning || refusal.isGuess) && (refusal.rule === "guards" || refusal.rule === "needs");
  const isUsers = variablesBehind(failure, played.version).some((name) => Object.hasOwn(starts.given, name));
  return (isRunning && !isUsers) || isAboutGuess(failure, played);
}

function passingOver(inputs: Inputs, failure: Failure, played: PlayedStep): Inputs {
  const { version } = played;
  if (failure.address && isWaivable(failure, played)) return withEntry(inputs, WAIVED, withoutKeys(failure.address));
  if (isRootStack(version) && targetsFor([failure], version).length > 0) return { ...inputs, [GROWN]: true };
  return guessing(inputs, failure, played);
}

function furthest(
  attempt: (inputs: Inputs) => PlayedStep,
  first: PlayedStep,
  pass: typeof passingOver = passingOver,
): PlayedStep {
  let played = first;
  for (let round = 0; round < MOST_ROUNDS && played.ending !== "succeeded"; round++) {
    const last = played;
    const inputs = last.outcome.failures.reduce((sofar, failure) => pass(sofar, failure, last), last.inputs);
    if (sameData(inputs, last.inputs)) break;
    played = attempt(inputs);
  }
  return played;
}

/** An attempt that goes on past all that may be passed over. */
export function conceding(attempt: (inputs: Inputs) => PlayedStep): (inputs: Inputs) => PlayedStep {
  return (inputs) => furthest(attempt, attempt(inputs));
}

/** The same inputs, with a guess for each expression that fails only for what tfsim lacks or made up. */
export function withGuesses(attempt: (inputs: Inputs) => PlayedStep, inputs: Inputs): Inputs {
  return furthest(attempt, attempt(inputs), guessing).inputs;
}
