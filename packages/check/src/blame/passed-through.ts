import { NOTHING, readsIn, type Trace, variablesIn } from "@tfsim/core/flow/trace.js";
import type { Usage } from "@tfsim/core/flow/usage.js";
import { unmark } from "@tfsim/core/values/marks.js";
import type { Failure } from "@tfsim/sim/engine/outcome.js";
import { type Inputs, isOff, sameData } from "../inputs/data.js";
import { refusedArguments } from "../lifecycle/evidence.js";
import type { ModuleVersion } from "../lifecycle/version.js";

/** A provider wants blocks together, or one of several, and inputs decide on two or more of them. */
function areCallersBlocks(
  { address, refusal }: Failure,
  version: ModuleVersion,
  isCallers: (name: string) => boolean,
): boolean {
  const own = version.flow.sites.declarationOf(address);
  const blocks = version.managedAt(address ?? "")?.schema.blocks;
  const decided = version.flow.arguments.filter(
    ({ declaration, name, trace }) =>
      declaration === own &&
      blocks?.has(name) &&
      refusal?.paths.includes(name) &&
      variablesIn(trace.origins).length > 0,
  );
  const isChosen = decided.some(({ trace }) => variablesIn(trace.origins).some(isCallers));
  return isChosen && new Set(decided.map(({ name }) => name)).size > 1;
}

/** A block is made for each key of an input, whose keys the block itself reads as its settings. */
function repeatsForEachSetting({ address, diagnostic: { range } }: Failure, { flow }: ModuleVersion): boolean {
  const own = flow.sites.declarationOf(address);
  // The error is at the block's content, which follows its `for_each`.
  const [repetition] = [...flow.tracesAt(flow.sites.siteOf(address))]
    .filter(([{ range: at }]) => at.file.name === range?.file.name && at.end <= range.start)
    .sort(([a], [b]) => b.range.end - a.range.end || a.range.start - b.range.start);
  const isReadByKey = ({ fields }: Usage): boolean =>
    [...fields.values()].some((it) => it.feeds[0]?.declaration === own);
  return repetition?.[1].is.some(isReadByKey) ?? false;
}

/** The caller has a hand in each of the arguments that do not go together, where a default has none. */
function isCallersClash(failure: Failure, { flow }: ModuleVersion, inputs: Inputs): boolean {
  const own = flow.sites.declarationOf(failure.address);
  return (failure.refusal?.paths ?? []).every((path) =>
    flow.arguments.some(
      ({ declaration, name, trace }) =>
        declaration === own &&
        path.split(".").includes(name) &&
        variablesIn(trace.origins).some((variable) => Object.hasOwn(inputs, variable)),
    ),
  );
}

/**
 * An input goes straight to a provider, which finds it missing or malformed and says so itself. That is as good as a
 * `validation`. It is frequent and needs no experiment, so the search goes on as if the module had declined.
 */
export function isPassedThrough(failure: Failure, version: ModuleVersion, inputs: Inputs): boolean {
  const { flow, space } = version;
  const {
    address,
    refusal,
    diagnostic: { code, range, culprits: [culprit] = [] },
  } = failure;
  if (code === "too-many-blocks" && repeatsForEachSetting(failure, version)) return false;
  if (code === "insufficient-blocks" || code === "too-many-blocks") {
    const declaration = flow.sites.declarationOf(address);
    return flow.arguments.some((it) => it.declaration === declaration && variablesIn(it.trace.origins).length > 0);
  }
  const isUnset = (name: string): boolean => isOff(space.valueOf(inputs, name)) && space.partOf(name).type !== "bool";
  // A default that the provider refuses is the module's, and the user is told of a value of their own.
  const isCallers = (name: string): boolean =>
    isUnset(name) || (Object.hasOwn(inputs, name) && !sameData(inputs[name], version.starts.given[name]));
  if (refusal?.kind === "invalid") {
    const refused = refusal.paths.length > 0 ? refusedArguments(failure, version) : [];
    if (refusal.flaw === "clash" && !isCallersClash(failure, version, inputs)) return false;
    const isGiven = ({ is, holds }: Trace): boolean =>
      [...(refusal.flaw === "null-element" ? [] : is), ...holds].some(({ owner }) => isCallers(owner as string));
    return refused.some(isGiven) || areCallersBlocks(failure, version, isCallers);
  }
  if (code === "incorrect-attribute-value-type" && culprit && typeof unmark(culprit.value) === "string") {
    const { is } = flow.traceOf(flow.sites.siteOf(address), culprit.range);
    // A text that is one element among others, and no variable of its own, has no type that could have said more.
    return is.some(({ owner, parent }) => parent !== undefined && isCallers(owner as string));
  }
  if (code !== "missing-required-argument" || !range) return false;
  const site = flow.sites.siteOf(address);
  const { origins, is } = flow.enclosing(site, { ...range, start: range.end - 1 }).at(-1)?.trace ?? NOTHING;
  if (readsIn(origins).length === 0) return variablesIn(origins).length > 0;
  return is.length > 0 && variablesIn(origins).some(isUnset);
}
