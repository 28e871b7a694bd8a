// What a module meets when another calls it, and never as a root with its values in a file.

import { cached } from "@tfsim/core/cached.js";
import { satisfies } from "@tfsim/core/config/remote/versions.js";
import { readsIn, variablesIn } from "@tfsim/core/flow/trace.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { OLDER_RELEASES } from "@tfsim/sim/engine/rules.js";
import type { Caller } from "@tfsim/sim/engine/step.js";
import type { ModuleVersion } from "../lifecycle/version.js";
import { isNaming } from "../properties/naming.js";
import type { Random } from "../random.js";
import { type Inputs, isOff, isRecord } from "./data.js";
import { type Slot, slotsIn } from "./slots.js";

/** A bare `id` is mostly a label that the caller chooses. */
const ID = /(?:_id|(?:^|_)(?:arn|self_link))s?$/;
/** These are there before the stack that calls the module is. */
const STANDING_ID =
  /(?:^|_)(?:account|project|tenant|tenancy|subscription|org|organization|folder|management_group|billing|ami|image|az|availability_zone)_ids?$|(?:^|_)existing_/;
/** What fails for one reason hides what lies behind it, so each is sometimes left out. */
const CHANCE_OF_EACH = 0.7;

/** It keeps a state of its own, or configures a provider, as a module that is meant to be called does not. */
export const isRootStack = ({ configuration: { module } }: Pick<ModuleVersion, "configuration">): boolean =>
  (module.hasBackend ?? false) || module.providers.size > 0;

/** The variables that have a say in some `count` or `for_each`, also by way of the blocks that it reads. */
const countingVariables = cached(({ flow }: ModuleVersion): ReadonlySet<string> => {
  const counts = [...flow.sites.all.values()].flatMap((site) =>
    [...site.module.resources.values(), ...site.module.calls.values()].map((block) => flow.repetition(site, block)),
  );
  const read = new Set(counts.flatMap(({ origins }) => readsIn(origins).map(({ declaration }) => declaration)));
  const written = flow.arguments.flatMap(({ declaration, trace }) => (read.has(declaration) ? trace : []));
  return new Set([...counts, ...written].flatMap(({ origins }) => variablesIn(origins)));
});

const isVersionBound = (expression: Expression): boolean =>
  expression.kind === "binary"
    ? expression.operator === "&&" || expression.operator === "||"
    : expression.kind === "call" && (expression.name === "try" || expression.name === "can");

/** The oldest release that the module says it works on, if that could evaluate it otherwise. */
const olderRelease = cached(({ configuration: { module, rules }, flow }: ModuleVersion): string | undefined => {
  const { versionConstraint } = module;
  if (versionConstraint === undefined || rules.dialect !== "terraform") return undefined;
  const mayDiffer = [...flow.sites.all.values()].some((site) => [...flow.tracesAt(site).keys()].some(isVersionBound));
  return mayDiffer ? OLDER_RELEASES.findLast((release) => satisfies(release, versionConstraint)) : undefined;
});

/** Only a root has to declare its outputs sensitive, so a called module that declares some means to serve as one. */
function marksItsSecrets({ configuration: { module, rules } }: ModuleVersion): boolean {
  const outputs = [...module.outputs.values()];
  return (
    rules.rootIsCalled && outputs.some(({ sensitive }) => sensitive) && !outputs.some(({ ephemeral }) => ephemeral)
  );
}

/** It is the id of an object that the caller may make, and no name that the caller chooses. */
function isId({ variable, path, value, part: { names, usage } }: Slot, version: ModuleVersion): boolean {
  if (typeof value !== "string" || value === "") return false;
  if (!names.some((name) => ID.test(name))) return false;
  if ([variable, ...path, ...names].some((name) => STANDING_ID.test(String(name)))) return false;
  // What is only looked up is there already.
  if (usage?.feeds.length && usage.feeds.every(({ declaration }) => declaration.resource.mode === "data")) return false;
  return !usage?.feeds.some(
    ({ declaration: { address }, path: [argument = ""] }) =>
      version.managedAt(address)?.isReference(argument) === false && isNaming(version, address, argument),
  );
}

/** It has no declared type, and the caller chooses its keys. */
const isOpenTable = ({ value, part: { type, usage } }: Slot): boolean =>
  type === "dynamic" && isRecord(value) && !isOff(value) && usage?.element !== undefined;

function pathsOf(slots: readonly Slot[], all: readonly Slot[]): string[] {
  const free = new Set(all.flatMap(({ hasFreeKey, variable, path }) => (hasFreeKey ? `${variable} ${path}` : [])));
  const isFree = (variable: string, path: Slot["path"]): boolean =>
    typeof path.at(-1) === "number" || free.has(`${variable} ${path}`);
  const paths = slots.map(({ variable, path }) =>
    [variable, ...path.map((step, at) => (isFree(variable, path.slice(0, at + 1)) ? "*" : step))].join("."),
  );
  return [...new Set(paths)];
}

/** Another way in which these same inputs could arrive. Flags and keys stay known, since no module could take less. */
export function callerOf(version: ModuleVersion, inputs: Inputs, random: Random): Caller | undefined {
  if (isRootStack(version)) return undefined;
  const { space } = version;
  const given = Object.keys(inputs).filter((name) => space.variables.has(name));
  const slots = slotsIn(space, inputs, given);
  const ids = slots.filter((slot) => countingVariables(version).has(slot.variable) && isId(slot, version));
  const [unknown, maps] = [pathsOf(ids, slots), pathsOf(slots.filter(isOpenTable), slots)];
  const terraform = olderRelease(version);
  const ways: Caller[] = [
    ...(unknown.length > 0 ? [{ unknown }] : []),
    ...(maps.length > 0 ? [{ maps }] : []),
    ...(terraform ? [{ terraform }] : []),
    ...(marksItsSecrets(version) ? [{ asRoot: true }] : []),
  ];
  const taken = ways.filter(() => random.chance(CHANCE_OF_EACH));
  return ways.length > 0 ? Object.assign({}, ...(taken.length > 0 ? taken : ways)) : undefined;
}

/** Each caller that differs in one respect less. */
export function* plainerCallers(caller: Caller): Generator<Caller> {
  const ways = Object.entries(caller);
  for (const [way] of ways.length > 1 ? ways : []) yield Object.fromEntries(ways.filter(([other]) => other !== way));
  for (const way of ["unknown", "maps"] as const) {
    const paths = caller[way] ?? [];
    for (const path of paths.length > 1 ? paths : []) yield { ...caller, [way]: [path] };
    for (const at of paths.length > 2 ? paths.keys() : []) yield { ...caller, [way]: paths.toSpliced(at, 1) };
  }
}

const shown = (path: string): string => `var.${path.replaceAll(".*", "[*]")}`;

/** What such a caller does, as it ends "callers may …". */
export function habitsOf({ unknown = [], maps = [], dependsOn, asRoot, terraform }: Caller): string[] {
  return [
    ...unknown.map((path) => `take ${shown(path)} from an object of the same apply`),
    ...maps.map((path) => `pass ${shown(path)} as a map`),
    ...(dependsOn ? ["call the module with depends_on, on something that changes"] : []),
    ...(asRoot ? ["run the module as a root, as Terragrunt does"] : []),
    ...(terraform ? [`run Terraform ${terraform}, which required_version allows`] : []),
  ];
}
