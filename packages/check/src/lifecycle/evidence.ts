import type { Culprit } from "@tfsim/core/diagnostics.js";
import type { Declaration } from "@tfsim/core/flow/site.js";
import { readsIn, type Trace, variablesIn } from "@tfsim/core/flow/trace.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import type { Breach } from "./breach.js";
import { eventsOf, type PlayedStep, type RecordedOf } from "./played-step.js";
import type { ModuleVersion } from "./version.js";

/** A breach with the steps that led to it. */
export interface Evidence {
  readonly breach: Breach;
  readonly history: readonly PlayedStep[];
  readonly last: PlayedStep;
}

export interface TracedCulprit extends Culprit {
  readonly trace: Trace;
  readonly origins: Trace["origins"];
}

/** The offending values of a failure, each with where it may have come from. For an index, the collection is first. */
export function tracedCulprits({ breach: { failure }, last }: Evidence): TracedCulprit[] {
  const { flow } = last.version;
  const site = flow.sites.siteOf(failure?.address);
  return (failure?.diagnostic.culprits ?? []).map((culprit) => {
    const trace = flow.traceOf(site, culprit.range);
    return { ...culprit, trace, origins: trace.origins };
  });
}

/** The `count` or `for_each` that a plan fails on for not knowing it. */
export function unknownRepetitionIn({ diagnostic }: Failure): Culprit | undefined {
  const { code, culprits: [culprit] = [] } = diagnostic;
  const isRepetition = code === "invalid-count-argument" || code === "invalid-for-each-argument";
  return isRepetition && culprit && !isWhollyKnown(culprit.value) ? culprit : undefined;
}

/** A name collides with the object's own, which is replaced only for a taint or by `-replace`. */
export function collidesWhenForced({ breach: { failure }, last }: Evidence): boolean {
  const change = last.outcome.plan?.changes.find(({ address, reason }) => address === failure?.address && reason);
  return failure?.refusal?.kind === "exists" && (change?.reason === "tainted" || change?.reason === "requested");
}

export function blocksRead({ origins }: Pick<Trace, "origins">): Declaration[] {
  return [...new Set(readsIn(origins).map(({ declaration }) => declaration))];
}

/** The arguments that a refusal is about, or all of them if it names none. */
export function refusedArguments({ address, refusal }: Failure, { flow }: ModuleVersion): Trace[] {
  const own = flow.sites.declarationOf(address);
  // An id that is taken was built from arguments that the refusal does not name.
  const isAboutId = refusal?.kind === "exists" && refusal.paths.includes("id");
  const names = isAboutId ? [] : (refusal?.paths.flatMap((path) => path.split(".")) ?? []);
  return flow.arguments
    .filter(({ declaration, name }) => declaration === own && (names.length === 0 || names.includes(name)))
    .map(({ trace }) => trace);
}

/** For each argument that a provider refuses, the first of the few texts that it takes there. */
export function allowedTextsOf({ address = "", refusal }: Failure, version: ModuleVersion): string[] {
  if (refusal?.kind !== "invalid" || refusal.flaw) return [];
  const firsts = refusal.paths.map((path) => version.managedAt(address)?.accepts(path)?.one_of?.find(Boolean));
  return firsts.filter((choice) => typeof choice === "string");
}

/** The root variables that reach these values, also by way of the blocks that they read. The nearest come first. */
export function variablesReaching(traces: readonly Trace[], { flow }: ModuleVersion): string[] {
  const reads = traces.flatMap(({ origins }) => readsIn(origins));
  const counts = reads.map(({ declaration: { site, resource } }) => flow.repetition(site, resource));
  const written = (reads.length > 0 ? flow.arguments : [])
    .filter(({ declaration, name }) => reads.some((it) => it.declaration === declaration && it.attribute === name))
    .map(({ trace }) => trace);
  return [...new Set([...traces, ...counts, ...written].flatMap(({ origins }) => variablesIn(origins)))];
}

/** The root variables that a block's own `count` or `for_each` reads. */
export function gatesOf({ site, resource }: Declaration, { flow }: ModuleVersion): string[] {
  return variablesIn(flow.repetition(site, resource).origins);
}

/** The root variables that decide which instances the failing block has. */
export function variablesCounting({ address }: Failure, version: ModuleVersion): string[] {
  const own = version.flow.sites.declarationOf(address);
  return own ? variablesReaching([version.flow.repetition(own.site, own.resource)], version) : [];
}

/** The root variables that a failure may be about. */
export function variablesBehind(failure: Failure, version: ModuleVersion): string[] {
  const { flow, space } = version;
  const {
    address,
    refusal,
    diagnostic: { range, culprits = [] },
  } = failure;
  const site = flow.sites.siteOf(address);
  const near = culprits.flatMap((culprit) => flow.enclosing(site, culprit.range)[0] ?? []);
  const whole = range && flow.enclosing(site, { ...range, start: Math.max(range.start, range.end - 1) }).at(-1);
  const traces = refusal
    ? refusedArguments(failure, version)
    : [...near, ...(whole ? [whole] : [])].map(({ trace }) => trace);
  const names = [address?.replace(/^var\./, "") ?? "", ...variablesReaching(traces, version)];
  return [...new Set(names)].filter((name) => space.variables.has(name));
}

/** The last thing that the cloud did by itself to the object at the breach's address. */
export function lastReaction({ history, breach }: Evidence): RecordedOf<"cloud-reacted"> | undefined {
  return eventsOf(history, "cloud-reacted").findLast(
    ({ event }) => event.address !== undefined && event.address === breach.address && !event.remnant,
  );
}
