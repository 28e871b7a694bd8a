import { type Address, contains, formatAddress, type ModuleStep, type ResourceAddress } from "@tfsim/core/addresses.js";
import { diagnose } from "@tfsim/core/diagnostics.js";
import type { State, TrackedObject } from "@tfsim/events/world.js";
import type { Graph } from "../graph/graph.js";
import type { MoveStatement } from "../graph/move-statements.js";
import { type Placement, placementAt, placementOf } from "../placement.js";
import { append } from "../state-index.js";
import type { StepRun } from "../step-run.js";
import { AddressIndex, occupiedNames, originName, originNames } from "./address-index.js";
import { hasImpliedMove, impliedDestination, impliedModuleMoves } from "./implied-moves.js";
import type { Targets } from "./targets.js";

const within = (base: readonly ModuleStep[], { module, resource }: Address): Address => ({
  module: [...base, ...module],
  ...(resource && { resource }),
});

/** Where a statement takes an object, and what must be empty for it to go: an instance, resource or module. */
function destinationOf(statement: MoveStatement, address: ResourceAddress): [ResourceAddress, string] | undefined {
  const { owner, from, to, whole } = statement;
  if (!owner.names.every((name, depth) => address.module[depth]?.name === name)) return undefined;
  const base = address.module.slice(0, owner.names.length);
  const origin = within(base, from);
  if (!contains(origin, address)) return undefined;
  if (to.resource) {
    if (!whole && address.resource.key !== from.resource?.key) return undefined;
    const resource = { ...to.resource, key: whole ? address.resource.key : to.resource.key };
    const place = formatAddress(within(base, to));
    return [{ module: [...base, ...to.module], resource }, whole ? `${place}[*]` : place];
  }
  const { key } = address.module[origin.module.length - 1] as ModuleStep;
  if (!whole && key !== from.module.at(-1)?.key) return undefined;
  const module = [...base, ...to.module];
  if (whole) module.push({ ...(module.pop() as ModuleStep), key });
  const rest = address.module.slice(origin.module.length);
  return [{ module: [...module, ...rest], resource: address.resource }, formatAddress({ module })];
}

function objectsByAddress({ resources, deposed }: State): Map<string, TrackedObject[]> {
  const objects = new Map<string, TrackedObject[]>();
  for (const object of [...resources.values(), ...deposed.values()].sort((a, b) => a.object - b.object)) {
    append(objects, object.address, object);
  }
  return objects;
}

/** Carries out `moved` blocks and implied moves. Gives the origin of each address moved to, or nothing on an error. */
export function carryOutMoves(
  run: StepRun,
  graph: Graph,
  targets: Targets | undefined,
): Map<string, Placement> | undefined {
  const { journal } = run;
  const origins = new Map<string, Placement>();
  const statements = run.rules.impliesModuleMoves ? [...impliedModuleMoves(graph), ...graph.moves] : graph.moves;
  if (statements.length === 0 && !hasImpliedMove(graph, journal.world.state)) return origins;
  const objects = objectsByAddress(journal.world.state);
  const byOrigin = new AddressIndex(objects.keys(), originNames);
  let occupied: AddressIndex | undefined;
  const move = (from: string, destination: ResourceAddress): void => {
    const to = placementAt(destination).text;
    const moving = objects.get(from) ?? [];
    for (const { object } of moving) journal.emit({ type: "resource-moved", address: from, object, to });
    origins.set(to, origins.get(from) ?? placementOf(from));
    objects.set(to, moving);
    origins.delete(from);
    objects.delete(from);
    byOrigin.move(from, to);
    occupied?.move(from, to);
  };
  for (const statement of statements) {
    const found = byOrigin.under(originName(statement)).flatMap(({ text, address }) => {
      const destination = destinationOf(statement, address);
      if (!destination) return [];
      occupied ??= new AddressIndex(objects.keys(), occupiedNames);
      return occupied.has(destination[1]) ? [] : { text, to: destination[0] };
    });
    for (const { text, to } of found) move(text, to);
  }
  for (const text of [...objects.keys()]) {
    const place = placementOf(text);
    const destination = (origins.get(text) ?? place).block === place.block && impliedDestination(graph, place);
    if (destination && !objects.has(formatAddress(destination))) move(text, destination);
  }
  const ends = [...origins].flatMap(([to, from]) => [from, placementOf(to)]);
  const excluded = targets ? ends.filter((end) => !targets.names(end)) : [];
  if (excluded.length === 0) return origins;
  const detail = `These have moved, so they must be targeted too: ${excluded.map(({ text }) => text).join(", ")}.`;
  const diagnostic = diagnose("moved-resource-instances-excluded-by-targeting", detail);
  return void run.fail({ cause: "evaluation", origin: "core", diagnostic });
}
