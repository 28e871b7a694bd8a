import { textOf } from "@tfsim/core/diagnostics.js";
import type { Flow } from "@tfsim/core/flow/flow.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { callsIn, type Read, readsIn, type Trace } from "@tfsim/core/flow/trace.js";
import { type Usage, WORKSPACE } from "@tfsim/core/flow/usage.js";
import type { Call } from "@tfsim/core/syntax/ast.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { unmark } from "@tfsim/core/values/marks.js";
import type { AttributeSchema } from "@tfsim/core/values/schema.js";
import { Mapping, Sequence } from "@tfsim/core/values/value.js";
import { nameOfExpression } from "@tfsim/sim/engine/guessed-values.js";
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import { changedNames } from "../inputs/data.js";
import { stateOf } from "../inputs/value-state.js";
import {
  blocksRead,
  type Evidence,
  lastReaction,
  refusedArguments,
  type TracedCulprit,
  tracedCulprits,
} from "../lifecycle/evidence.js";
import { failedCall } from "../lifecycle/failed-call.js";
import { callerIn, isSupply } from "../lifecycle/move.js";
import { eventsOf, movesIn, type PlayedStep } from "../lifecycle/played-step.js";
import { isDecided, type ModuleVersion } from "../lifecycle/version.js";
import { choicesIn } from "./far-fetched-inputs.js";
import { behindStandIns, isSwitchOfStandIn } from "./stand-ins.js";

const inferred = (type: string): string => `the schema of ${type}, which was inferred from how the module uses it`;

/** Whether a value may be the attribute that is read, or a part of it. */
function mayBe({ declaration, attribute }: Read, { usages }: Trace): boolean {
  const isPartOfIt = (usage: Usage | undefined): boolean =>
    usage !== undefined &&
    (usage.parent?.instanceOf ? usage.owner === declaration && usage.step === attribute : isPartOfIt(usage.parent));
  return usages.some(isPartOfIt);
}

/** Whether the offending value can have been made what it is by the value of this attribute. */
function canDecide(read: Read, { value: marked, trace }: TracedCulprit, schema: AttributeSchema | undefined): boolean {
  const { declaration, attribute } = read;
  const value = unmark(marked);
  if (mayBe(read, trace)) return stateOf(value) !== "null" || trace.is.length === 0;
  if (stateOf(value) === "null") return false;
  if (!(value instanceof Sequence || value instanceof Mapping)) return true;
  // How many instances there are does not depend on what their attributes hold.
  if (trace.instances.length > 0 && trace.forms.length > 0) return false;
  const isSplit = trace.forms.length === 0 && stateOf(value) === "filled";
  const isGathered = trace.held.some((usage) => usage.parent?.instanceOf === declaration && usage.step === attribute);
  const isScalar = attribute === "id" || (typeof schema?.type === "string" && schema.type !== "dynamic");
  return isSplit || !(isScalar || isGathered);
}

/** The argument is set to a computed attribute of a type that tfsim does not know, and so has a guessed form too. */
function guessCopiedTo({ declaration, attribute }: Read, version: ModuleVersion): string | undefined {
  const { flow } = version;
  const { trace } = flow.arguments.find((it) => it.declaration === declaration && it.name === attribute) ?? {};
  if (!trace) return undefined;
  const source = readsIn(trace.origins).find(
    (read) =>
      mayBe(read, trace) &&
      version.typeOf(read.declaration)?.guesses.schema &&
      !flow.writes(read.declaration, read.attribute ?? ""),
  );
  return source && inferred(source.declaration.resource.type);
}

/** What was guessed of a value that is read, if anything. */
function guessOf(
  read: Read,
  { breach, last: { version }, history }: Evidence,
  culprit: TracedCulprit,
): string | undefined {
  const { declaration, attribute } = read;
  const type = version.typeOf(declaration);
  if (!type || attribute === undefined || version.configuration.answers.isGiven(declaration.address, attribute))
    return undefined;
  if (isSwitchOfStandIn(read, version.flow)) return undefined;
  const schema = type.schema.attributes.get(attribute);
  const { type: name, mode } = declaration.resource;
  // A block that is left out may be one that the provider then computes.
  const isLeftOut =
    stateOf(culprit.value) === "empty" && version.flow.usageOf(declaration).fields.get(attribute)?.written.has("block");
  // It may add attributes to an object that is written, too.
  const lacksAttribute =
    breach.failure?.diagnostic.code === "unsupported-attribute" && unmark(culprit.value) instanceof Mapping;
  if (type.guesses.schema && (isLeftOut || lacksAttribute) && mayBe(read, culprit.trace)) return inferred(name);
  // An argument may be written as null, and then the provider still computes it.
  if (version.flow.writes(declaration, attribute) && (type.guesses.schema || !schema?.computed))
    return stateOf(culprit.value) === "filled" && mayBe(read, culprit.trace) ? guessCopiedTo(read, version) : undefined;
  if (stateOf(culprit.value) === "unknown")
    return type.guesses.schema && attribute !== "id" ? inferred(name) : undefined;
  if (!canDecide(read, culprit, schema)) return undefined;
  if (type.guesses.schema) return inferred(name);
  if (mode === "data" && history.some(({ move }) => isSupply(move)))
    return `the ${attribute} of the object that ${declaration.address} finds`;
  // Even a realistic value is not the one that the cloud would choose.
  const isChosenByCloud = "stateOnly" in type ? !type.stateOnly && attribute !== "id" : schema?.type !== "string";
  const isInvented = (schema?.computed ?? true) && (isChosenByCloud || type.guesses.value(attribute));
  return isInvented ? `the value of ${name}.${attribute}, which was invented` : undefined;
}

/** A function blames one argument, such as an index, that may be wrong only beside an answer that it was given too. */
function otherArguments(
  {
    breach: { failure },
    last: {
      version: { flow },
    },
  }: Evidence,
  [first]: readonly TracedCulprit[],
): TracedCulprit[] {
  if (failure?.diagnostic.code !== "invalid-function-argument" || !first || stateOf(first.value) !== "filled")
    return [];
  const site = flow.sites.siteOf(failure.address);
  const call = flow
    .enclosing(site, first.range)
    .find(({ expression }) => expression.kind === "call" && expression.range.start < first.range.start);
  return (call?.expression.kind === "call" ? call.expression.args : []).flatMap(({ range }) => {
    const trace = flow.traceOf(site, range);
    const origins = new Set(
      readsIn(trace.origins).filter((read) => mayBe(read, trace) || read.declaration.resource.mode === "data"),
    );
    return { range, value: true, trace, origins };
  });
}

/** A module call has no instances for what its `count` or `for_each` reads, whatever else it is given. */
function asCounted(culprit: TracedCulprit, { breach, last: { version } }: Evidence): TracedCulprit {
  const own = version.flow.sites.siteOf(breach.address);
  // An argument of a call fails under the address of the variable that it sets.
  const site = own.caller?.call.range.file === culprit.range.file ? own.caller.site : own;
  const [, name = ""] = /^module\.([\w-]+)$/.exec(textOf(culprit.range)) ?? [];
  const call = site.module.calls.get(name);
  return call ? { ...culprit, origins: version.flow.repetition(site, call).origins } : culprit;
}

/** A template reads a name that is not among those written out for it, whatever their values are. */
function lacksTemplateVariable({ diagnostic }: Failure, flow: Flow): boolean {
  const call = failedCall(diagnostic, flow);
  const variables = call?.name === "templatefile" ? call.args[1] : undefined;
  return variables?.kind === "object" && variables.range.start === diagnostic.range?.start;
}

/** The values that a failure is about. Where it names none, that is the expression, or what a provider refused. */
function offendersOf(evidence: Evidence): TracedCulprit[] {
  const { failure } = evidence.breach;
  const { version } = evidence.last;
  const culprits = tracedCulprits(evidence);
  const range = failure?.diagnostic.range;
  if (!failure || !range) return culprits;
  if (lacksTemplateVariable(failure, version.flow)) return [];
  // No index fits an empty collection, so only the collection matters.
  if (culprits[0] && stateOf(culprits[0].value) === "empty" && failure.diagnostic.code === "invalid-index")
    return [asCounted(culprits[0], evidence)];
  if (culprits.length > 0) return [...culprits, ...otherArguments(evidence, culprits)];
  // Which arguments are set, and which elements null, does not depend on the text that is in the others.
  if (failure.refusal && (failure.refusal.kind !== "invalid" || failure.refusal.flaw)) return [];
  const { flow } = version;
  const traces = failure.refusal
    ? refusedArguments(failure, version)
    : flow
        .enclosing(flow.sites.siteOf(failure.address), range)
        .slice(0, 1)
        .map(({ trace }) => trace);
  return traces.map((trace) => ({ range, value: true, trace, origins: trace.origins }));
}

function guessesIn(
  evidence: Evidence,
  isWanted: (read: Read, culprit: TracedCulprit) => boolean = () => true,
): string[] {
  const { functions, rules } = evidence.last.version.configurationFor(evidence.last.inputs);
  const isGuess = (call: Call): boolean =>
    functions(call)?.isGuess || [rules.guessed, rules.absent].some((it) => it?.includes(nameOfExpression(call.range)));
  return offendersOf(evidence).flatMap((culprit) => [
    ...readsIn(culprit.origins).flatMap((read) => (isWanted(read, culprit) && guessOf(read, evidence, culprit)) || []),
    ...callsIn(culprit.origins).flatMap((call) => (isGuess(call) ? `the result of ${call.name}` : [])),
  ]);
}

/**
 * The failure is about a lookup's invented answer, or about the form of an invented value, and so shows nothing. Something
 * empty that an answer only has a say in may be a flag's doing instead.
 */
export function isMadeOfGuesses(evidence: Evidence): boolean {
  const { inputs, version } = evidence.last;
  const flipsFlags = changedNames(version.starts.bare, inputs).some((name) => typeof inputs[name] === "boolean");
  const showsNothing = (read: Read, { value, trace }: TracedCulprit): boolean =>
    isWhollyKnown(value) &&
    (stateOf(value) === "filled" || (read.declaration.resource.mode === "data" && (mayBe(read, trace) || !flipsFlags)));
  return guessesIn(evidence, showsNothing).length > 0;
}

/** The caller switches a part off, and what is then missing is the flag's doing, whatever was guessed beside it. */
export const switchesOff = ({ last: { inputs, version } }: Evidence): boolean =>
  changedNames(version.starts.bare, inputs).some((name) => inputs[name] === false);

/** The offending value may be what it is only because tfsim made up a part of it, such as a computed list. */
export function isAboutGuessedValue(evidence: Evidence): boolean {
  if (switchesOff(evidence)) return false;
  const isMadeUp = ({ declaration }: Read, { value }: TracedCulprit): boolean =>
    !declaration.site.guessed && isWhollyKnown(value);
  return guessesIn(evidence, isMadeUp).length > 0;
}

/** It is a workspace that nobody named, the answer of a lookup, or comes from a type that tfsim does not know. */
function isMadeUp({ origins }: TracedCulprit, { last: { version, inputs } }: Evidence): boolean {
  const isGuessed = ({ declaration, attribute }: Read): boolean =>
    attribute !== undefined &&
    !version.configuration.answers.isGiven(declaration.address, attribute) &&
    (declaration.resource.mode === "data" || version.typeOf(declaration)?.guesses.schema === true);
  return (origins.has(WORKSPACE) && inputs[WORKSPACE] === undefined) || readsIn(origins).some(isGuessed);
}

/** An expression fails on inputs that the authors have surely run, so a guess behind it is more likely what is wrong. */
export function guessFailingAsWritten(evidence: Evidence, guesses: readonly string[]): string[] | undefined {
  const { breach, history, last } = evidence;
  const isPlain = movesIn(history).length === 1 && !callerIn(last.move) && choicesIn(last).length === 0;
  if (!isPlain || breach.failure?.cause !== "evaluation") return undefined;
  if (guesses.length > 0) return [...guesses];
  const isSuspect = (culprit: TracedCulprit): boolean =>
    stateOf(culprit.value) === "filled" && isMadeUp(culprit, evidence);
  return tracedCulprits(evidence).some(isSuspect) ? ["a value that tfsim made up"] : undefined;
}

/** A destroy deletes the users of an object at the same time as the object, and most providers wait for that. */
export function isGuessedRace({ breach: { failure }, last }: Evidence): boolean {
  return last.move.step.do === "destroy" && failure?.refusal?.kind === "in-use" && failure.refusal.isGuess;
}

/** A stand-in's outputs go unknown with any of its inputs, which those of the real module seldom do. */
export function isGuessedReplacement(evidence: Evidence): boolean {
  const { property, address = "" } = evidence.breach;
  const isAboutChange = property === "no-needless-replacement" || property === "converges";
  if (!isAboutChange || lastReaction(evidence) || callerIn(evidence.last.move)) return false;
  return behindStandIns(evidence, () => new Set([withoutKeys(address)])).length > 0;
}

/** The block at fault, those that it depends on or reads, and those in its way. */
export function blocksInvolved(evidence: Evidence): Set<string> {
  const { address = "", failure } = evidence.breach;
  const { before, world } = evidence.last.outcome;
  const tracked = [...before.state.resources.values(), ...world.state.resources.values()];
  return new Set([
    withoutKeys(address),
    ...tracked.flatMap((it) => (it.address === address ? it.dependencies : [])),
    ...tracked.flatMap((it) => (failure?.refusal?.blockers.includes(it.object) ? withoutKeys(it.address) : [])),
    ...tracedCulprits(evidence)
      .flatMap(blocksRead)
      .map((it) => it.address),
  ]);
}

/** The updates of a step that might really be replacements. */
export function guessedUpdatesIn(played: PlayedStep, blocks?: ReadonlySet<string>): string[] {
  const { version } = played;
  const guesses = eventsOf([played], "change-planned").flatMap(({ event: { action, address, attributes = [] } }) => {
    if (action !== "update" || blocks?.has(withoutKeys(address)) === false || isDecided(version, address)) return [];
    const name = version.flow.sites.declarationOf(address)?.resource.type;
    const guessed = attributes.filter((attribute) => version.managedAt(address)?.guesses.replacement(attribute));
    return guessed.map((attribute) => `that a change of ${name}.${attribute} updates the object in place`);
  });
  return [...new Set(guesses)];
}

/** The guesses about providers that a breach depends on. */
export function guessesBehind(evidence: Evidence): string[] {
  const { breach, last } = evidence;
  if (breach.severity === "note") return [];
  const declaration = last.version.flow.sites.declarationOf(breach.address);
  const refusal = breach.failure?.refusal;
  // A deferral counts only where it is known what replaces the object, whatever else of its schema was inferred.
  const isKnown = callerIn(last.move)?.dependsOn || isDecided(last.version, breach.address);
  const isAboutObject = (!breach.failure || refusal !== undefined) && !isKnown;
  const own =
    isAboutObject && declaration && last.version.typeOf(declaration)?.guesses.schema
      ? [inferred(declaration.resource.type)]
      : [];
  const rule =
    refusal?.isGuess || lastReaction(evidence)?.event.guess
      ? [`a rule of the cloud about ${declaration?.resource.type} for which there is no evidence`]
      : [];
  const involved = blocksInvolved(evidence);
  return [
    ...new Set([
      ...(breach.assumes ?? []),
      ...own,
      ...rule,
      ...guessesIn(evidence),
      ...evidence.history.flatMap((played) => guessedUpdatesIn(played, involved)),
      ...behindStandIns(evidence, () => involved),
    ]),
  ];
}
