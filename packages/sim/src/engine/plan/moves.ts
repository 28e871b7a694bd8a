import {
  type Address,
  contains,
  formatAddress,
  type ModuleStep,
  type ResourceAddress,
  resourceId,
} from "@tfsim/core/addresses.js";
import type { State, TrackedObject } from "@tfsim/events/world.js";
import type { Graph } from "../graph/graph.js";
import type { MoveStatement } from "../graph/move-statements.js";
import type { ModuleNode } from "../graph/nodes.js";
import { type Placement, placementAt, placementOf } from "../placement.js";
import { append } from "../state-index.js";
import type { StepRun } from "../step-run.js";
import type { ModuleInstance } from "../walk/module-instance.js";
import type { Walk } from "../walk/walk.js";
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

/** Everything that holds an object at one of these places, in the forms that `destinationOf` gives. */
function occupiedBy(places: Iterable<Placement>): Set<string> {
  const occupied = new Set<string>();
  for (const { text, resource, address } of places) {
    occupied.add(text).add(`${resource}[*]`);
    for (let depth = 1; depth <= address.module.length; depth++) {
      occupied.add(formatAddress({ module: address.module.slice(0, depth) }));
    }
  }
  return occupied;
}

/** Adding or removing `count` moves an object between no key and `[0]`, unless a statement speaks of its resource. */
function impliedDestination(graph: Graph, { block, address, key }: Placement): ResourceAddress | undefined {
  if (key !== undefined && key !== 0) return undefined;
  const node = graph.resources.get(block);
  if (!node || node.resource.forEach || (node.resource.count !== undefined) === (key === 0)) return undefined;
  const isMentioned = graph.moves.some(({ owner, from, to }) =>
    [from, to].some(({ module, resource }) => {
      const steps = module.map(({ name }) => `module.${name}.`).join("");
      return resource && owner.qualify(steps + resourceId(resource)) === block;
    }),
  );
  if (isMentioned) return undefined;
  return { module: address.module, resource: { ...address.resource, key: key === 0 ? undefined : 0 } };
}

function objectsByAddress({ resources, deposed }: State): Map<string, TrackedObject[]> {
  const objects = new Map<string, TrackedObject[]>();
  for (const object of [...resources.values(), ...deposed.values()].sort((a, b) => a.object - b.object)) {
    append(objects, object.address, object);
  }
  return objects;
}

function hasImpliedMove(graph: Graph, { resources, deposed }: State): boolean {
  const moves = ({ address }: TrackedObject): boolean => impliedDestination(graph, placementOf(address)) !== undefined;
  return resources.some(moves) || deposed.some(moves);
}

/** Carries out `moved` blocks and implied moves. Gives the addresses moved to, or nothing on an error. */
export function carryOutMoves(run: StepRun, graph: Graph, targets: Targets | undefined): Set<string> | undefined {
  const { journal } = run;
  const origins = new Map<string, Placement>();
  if (graph.moves.length === 0 && !hasImpliedMove(graph, journal.world.state)) return new Set();
  const objects = objectsByAddress(journal.world.state);
  const move = (from: string, destination: ResourceAddress): void => {
    const to = placementAt(destination).text;
    const moving = objects.get(from) ?? [];
    for (const { object } of moving) journal.emit({ type: "resource-moved", address: from, object, to });
    origins.set(to, origins.get(from) ?? placementOf(from));
    objects.set(to, moving);
    origins.delete(from);
    objects.delete(from);
  };
  for (const statement of graph.moves) {
    const places = Array.from(objects.keys(), placementOf);
    let occupied: Set<string> | undefined;
    for (const { text, address } of places) {
      const destination = destinationOf(statement, address);
      if (!destination) continue;
      occupied ??= occupiedBy(places);
      if (!occupied.has(destination[1])) move(text, destination[0]);
    }
  }
  for (const text of [...objects.keys()]) {
    const destination = origins.has(text) ? undefined : impliedDestination(graph, placementOf(text));
    if (destination && !objects.has(formatAddress(destination))) move(text, destination);
  }
  const ends = [...origins].flatMap(([to, from]) => [from, placementOf(to)]);
  const excluded = targets ? ends.filter((end) => !targets.names(end)) : [];
  if (excluded.length === 0) return new Set(origins.keys());
  const detail = `These have moved, so they must be targeted too: ${excluded.map(({ text }) => text).join(", ")}.`;
  const diagnostic = { summary: "Moved resource instances excluded by targeting", detail };
  return void run.fail({ cause: "evaluation", origin: "core", diagnostic });
}

function stillExists(start: ModuleInstance, { from, whole }: MoveStatement): boolean {
  let module: ModuleInstance | undefined = start;
  for (const [depth, { name, key }] of from.module.entries()) {
    const child: ModuleNode | undefined = module?.node.children.get(name);
    if (whole && !from.resource && depth === from.module.length - 1) return child !== undefined;
    module = child && module?.callOf(child).instances?.get(key);
  }
  if (!module || !from.resource) return module !== undefined;
  const node = module.node.resources.get(resourceId(from.resource));
  return node !== undefined && (whole || module.slotOf(node).instances?.has(from.resource.key) === true);
}

/** Once the walk has expanded everything: nothing may be moved from an address that is still declared. */
export function checkMoveOrigins(walk: Walk): void {
  for (const statement of walk.graph.moves) {
    const module = walk.instancesOf(statement.owner).find((instance) => stillExists(instance, statement));
    if (!module) continue;
    const address = module.prefix + formatAddress(statement.from);
    const detail = `This block moves ${address} away, and the configuration still declares it.`;
    walk.fail(address, { summary: "Moved object still exists", detail, range: statement.range });
  }
}
