import { withoutKeys } from "@tfsim/core/flow/site.js";
import { type Read, readsIn, variablesIn } from "@tfsim/core/flow/trace.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { Mapping, Sequence, Unknown } from "@tfsim/core/values/value.js";
import { wordsIn } from "../inputs/data.js";
import { exampleInputs } from "../inputs/examples.js";
import { blocksRead, type Evidence, type TracedCulprit, tracedCulprits } from "../lifecycle/evidence.js";
import { isSupply } from "../lifecycle/move.js";
import { eventsOf } from "../lifecycle/played-step.js";
import { doubtsAbout } from "./callers-mistake.js";
import { behindStandIns } from "./stand-ins.js";

const inferred = (type: string): string => `the schema of ${type}, which was inferred from how the module uses it`;

function behindRead(
  { declaration, attribute }: Read,
  { last: { version }, history }: Evidence,
  culprit?: TracedCulprit,
): string[] {
  const type = version.typeOf(declaration);
  const schema = attribute === undefined ? undefined : type?.schema.attributes.get(attribute);
  if (!type || attribute === undefined || version.configuration.answers.isGiven(declaration.address, attribute))
    return [];
  const value = culprit && unmark(culprit.value);
  // How many instances there are does not depend on what their attributes hold.
  const isCollection = value instanceof Sequence || value instanceof Mapping;
  if (isCollection && (attribute === "id" || (typeof schema?.type === "string" && schema.type !== "dynamic"))) {
    const isSplit = value instanceof Sequence && value.items.length > 0 && typeof value.items[0] === "string";
    if (!isSplit) return [];
  }
  const name = declaration.resource.type;
  // An argument may be written as null, and then the provider still computes it.
  if (version.flow.writes(declaration, attribute) && (type.guesses.schema || !schema?.computed)) return [];
  if (value instanceof Unknown) return type.guesses.schema && attribute !== "id" ? [inferred(name)] : [];
  if (type.guesses.schema) return [inferred(name)];
  const isSupplied = history.some(({ move }) => isSupply(move));
  if (isSupplied && declaration.resource.mode === "data")
    return [`the ${attribute} of the object that ${declaration.address} finds`];
  // Even a realistic value is not the one that the cloud would choose.
  const isChosenByCloud = "stateOnly" in type && !type.stateOnly && attribute !== "id";
  const isInvented = (schema?.computed ?? true) && (isChosenByCloud || type.guesses.value(attribute));
  return isInvented ? [`the value of ${name}.${attribute}, which was invented`] : [];
}

function behindFailure(evidence: Evidence): string[] {
  const { version } = evidence.last;
  const { failure } = evidence.breach;
  if (!failure || failure.cause === "refused") return [];
  if (
    failure.diagnostic.code === "output-refers-to-sensitive-values" &&
    exampleInputs(version.configuration).length > 0
  ) {
    return ["that the module is applied as a root: when it is called, as in its examples, this is allowed"];
  }
  const culprits = tracedCulprits(evidence);
  const { flow } = version;
  const { range } = failure.diagnostic;
  const whole = range && flow.enclosing(flow.sites.siteOf(failure.address), range)[0]?.trace.origins;
  if (culprits.length === 0) return readsIn(whole ?? []).flatMap((read) => behindRead(read, evidence));
  return culprits.flatMap((culprit) => readsIn(culprit.origins).flatMap((read) => behindRead(read, evidence, culprit)));
}

/** Two instances of one block collide over a name that the caller gave in two of the inputs that key it. */
function behindCollision({ breach: { address = "", failure }, last }: Evidence): string[] {
  const { flow, space } = last.version;
  const own = flow.sites.declarationOf(address);
  if (!own || failure?.refusal?.kind !== "exists") return [];
  const { blockers } = failure.refusal;
  const held = [...last.outcome.world.state.resources.values()]
    .filter((it) => blockers.includes(it.object) && it.address !== address && withoutKeys(it.address) === own.address)
    .flatMap(({ value }) => value.values.filter((attribute) => typeof attribute === "string"));
  const given = variablesIn(flow.repetition(own.site, own.resource).origins).flatMap((name) => [
    ...new Set(wordsIn(space.valueOf(last.inputs, name))),
  ]);
  const isRepeated = given.some((word, at) => given.indexOf(word) < at && held.some((text) => text.includes(word)));
  return isRepeated ? ["that callers may give one name in two inputs"] : [];
}

/** The block at fault, those that it depends on or reads, and those in its way. */
function blocksInvolved(evidence: Evidence): Set<string> {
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

/** An update that might really be a replacement. */
function behindUpdates(evidence: Evidence): string[] {
  const involved = blocksInvolved(evidence);
  const { history } = evidence;
  return history.flatMap((played) =>
    eventsOf([played], "change-planned").flatMap(({ event: { action, address, attributes = [] } }) => {
      const type =
        action === "update" && involved.has(withoutKeys(address)) ? played.version.managedAt(address) : undefined;
      const name = played.version.flow.sites.declarationOf(address)?.resource.type;
      const guessed = attributes.filter((attribute) => type?.guesses.replacement(attribute));
      return guessed.map((attribute) => `that a change of ${name}.${attribute} updates the object in place`);
    }),
  );
}

/** The guesses about providers and callers that a breach rests on. */
export function assumptionsOf(evidence: Evidence): string[] {
  const { breach, last } = evidence;
  if (breach.severity === "note") return [];
  const declaration = last.version.flow.sites.declarationOf(breach.address);
  const isAboutObject = !breach.failure || breach.failure.cause === "refused";
  const guessedSchema = isAboutObject && declaration && last.version.typeOf(declaration)?.guesses.schema;
  const own = guessedSchema ? [inferred(declaration.resource.type)] : [];
  const doubts = breach.failure ? doubtsAbout(breach.failure, last.version, last.inputs) : [];
  return [
    ...new Set([
      ...own,
      ...doubts,
      ...behindCollision(evidence),
      ...behindFailure(evidence),
      ...behindUpdates(evidence),
      ...behindStandIns(evidence, () => blocksInvolved(evidence)),
    ]),
  ];
}
