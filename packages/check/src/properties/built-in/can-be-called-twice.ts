// Not checked: a root stack, a module that neither takes nor generates names or that fixes many, and names that come
// from a list or a map.

import { cached } from "@tfsim/core/cached.js";
import { isConstant } from "@tfsim/core/flow/calls.js";
import type { Argument } from "@tfsim/core/flow/flow.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { Json } from "@tfsim/core/values/json.js";
import { isRootStack } from "../../inputs/callers.js";
import { type Inputs, isOff, sameData, wordsIn } from "../../inputs/data.js";
import { invent, literalStrings } from "../../inputs/invent.js";
import { neighbourOf } from "../../inputs/samples.js";
import { blocksRead, variablesReaching } from "../../lifecycle/evidence.js";
import { hasNewState } from "../../lifecycle/move.js";
import { eventsOf, isFullApply, type PlayedStep } from "../../lifecycle/played-step.js";
import type { ModuleVersion } from "../../lifecycle/version.js";
import type { Random } from "../../random.js";
import { isIdentifying, namingArguments } from "../naming.js";
import { about, type Complaint, type Property } from "../property.js";

const MOST_OVERSIGHTS = 2;
const CLUSTER = /_(?:eks|kubernetes|container)_cluster$/;

const isText = ({ space }: ModuleVersion, inputs: Inputs, name: string): boolean =>
  typeof space.valueOf(inputs, name) === "string" || space.partOf(name).type === "string";

const generatesNames = (version: ModuleVersion): boolean =>
  namingArguments(version).some(
    ({ name, trace }) =>
      name.endsWith("_prefix") || blocksRead(trace).some(({ resource }) => resource.type.startsWith("random_")),
  );

/** A module that only generates its names is meant for many calls too, which any of its inputs may tell apart. */
const namingVariables = cached((version: ModuleVersion): string[] => {
  const { variables } = version.space;
  const traces = namingArguments(version).map(({ trace }) => trace);
  const reaching = variablesReaching(traces, version).filter((name) => variables.has(name));
  return reaching.length === 0 && generatesNames(version) ? [...variables.keys()] : reaching;
});

/** An instance of the second call that meets the same instance of the first, and not some other of that name. */
interface Clash {
  readonly address: string;
  readonly verb: string;
  readonly result: string;
  readonly isGuess?: boolean | undefined;
}

function clashesIn(played: PlayedStep): Clash[] {
  const { failures, before, world } = played.outcome;
  const refused = failures.flatMap(({ address, refusal }) => {
    const first = address && before.state.resources.get(address);
    if (!first || refusal?.kind !== "exists" || !refusal.blockers.includes(first.object)) return [];
    const result = `the first call's has this ${refusal.paths.join(" and ") || "name"} already`;
    return { address, verb: "collides", result };
  });
  const overwritten = eventsOf([played], "cloud-reacted").flatMap(({ event: { rule, object, by, paths, guess } }) => {
    const address = rule === "one-owner" && before.state.resources.find((first) => first.object === object)?.address;
    if (!address || world.state.resources.get(address)?.object !== by) return [];
    const result = `both are one thing in the cloud, and each overwrites the other's ${paths?.join(" and ") ?? "settings"}`;
    return { address, verb: "fights with the first", result, isGuess: guess };
  });
  return [...refused, ...overwritten];
}

/** A name that the first call gives elsewhere may be the very one that it falls back on. */
const unusedText = (text: Json, inputs: Inputs): Json =>
  typeof text === "string" && wordsIn(inputs).includes(text) ? neighbourOf(text, 6) : text;

/** Every text that goes into a name is another. One that was left out is given, since it may be the way to choose. */
function renamed({ version, inputs }: PlayedStep, random: Random): Inputs {
  const { space } = version;
  const texts = namingVariables(version).filter((name) => isText(version, inputs, name));
  return texts.reduce((result, name) => {
    const [value, part] = [space.valueOf(inputs, name), space.partOf(name)];
    const others = space.allowed(name) ?? [
      ...literalStrings(part),
      ...(typeof value === "string" && value !== ""
        ? [3, 4].map((variant) => neighbourOf(value, variant))
        : [unusedText(invent(part, random), inputs)]),
    ];
    return space.with(result, name, others.find((other) => other !== value && other !== "") ?? value ?? null);
  }, inputs);
}

/** So many of its objects have fixed names that an account is meant to have it once. */
const isSingleton = cached((version: ModuleVersion): boolean => {
  const isFixed = ({ name, trace, declaration }: Argument): boolean =>
    !name.endsWith("_prefix") &&
    isConstant(trace) &&
    // A name within a parent, such as that of a role's policy, is told apart by the parent's.
    !version.flow.arguments.some((it) => it.declaration === declaration && isParent(it));
  const isParent = ({ name, trace, declaration }: Argument): boolean =>
    isIdentifying(version, declaration.address, name) && blocksRead(trace).length > 0;
  return (
    new Set(
      namingArguments(version)
        .filter(isFixed)
        .map(({ declaration }) => declaration),
    ).size > MOST_OVERSIGHTS
  );
});

/** What a module puts in a cluster that it creates goes to the second call's own cluster. */
function liesInOwnCluster({ version, outcome }: PlayedStep, address: string): boolean {
  const isInCluster = /^(?:helm|kubernetes|kubectl)_/.test(
    version.flow.sites.declarationOf(address)?.resource.type ?? "",
  );
  return isInCluster && outcome.before.state.resources.some(({ type }) => CLUSTER.test(type));
}

function judge(played: PlayedStep, history: readonly PlayedStep[]): Complaint[] {
  const { version, inputs } = played;
  const { space, flow } = version;
  const first = history.slice(0, -1).findLast(({ move }) => move.inputs);
  if (!first) return [];
  const isChanged = (name: string): boolean =>
    !sameData(space.valueOf(first.inputs, name), space.valueOf(inputs, name));
  const texts = namingVariables(version).filter((name) => isText(version, inputs, name));
  if (!texts.some(isChanged) || texts.some((name) => !isChanged(name) && !isOff(space.valueOf(inputs, name))))
    return [];
  return clashesIn(played).flatMap(({ address, verb, result, isGuess }): Complaint[] => {
    if (liesInOwnCluster(played, address)) return [];
    const own = flow.sites.declarationOf(address);
    const named = flow.arguments
      .filter(({ declaration, name }) => declaration === own && isIdentifying(version, address, name))
      .map(({ trace }) => trace);
    if (variablesReaching(named, version).some((name) => space.partOf(name).type !== "bool" && !isChanged(name)))
      return [];
    return [
      {
        ...about(property, played, address),
        summary: `A second call of the module ${verb} at ${withoutKeys(address)}`,
        detail: `Every input that names an object is another, yet ${result}.`,
        ...(isGuess && { assumes: [`that the cloud has only one such ${own?.resource.type}`] }),
      },
    ];
  });
}

export const property: Property = {
  name: "can-be-called-twice",
  promise: "A second call of the module, with other names, collides with nothing of the first.",
  severity: "warning",
  probes(played, random) {
    const { version } = played;
    if (!isFullApply(played) || isRootStack(version) || isSingleton(version)) return [];
    const inputs = renamed(played, random);
    return sameData(inputs, played.inputs)
      ? []
      : [{ chance: 0.06, moves: [{ step: { do: "apply", newState: true }, inputs }] }];
  },
  judges: ({ move }) => hasNewState(move),
  judge,
  advice: () =>
    "Build this name from the inputs that name the module's other objects, or let the provider generate it. Take what an account has only once as an input.",
};
