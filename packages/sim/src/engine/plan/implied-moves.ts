import { blockAddress, type ResourceAddress } from "@tfsim/core/addresses.js";
import { cached } from "@tfsim/core/cached.js";
import type { State, TrackedObject } from "@tfsim/events/world.js";
import type { Graph } from "../graph/graph.js";
import type { MoveStatement } from "../graph/move-statements.js";
import { type Placement, placementOf } from "../placement.js";

// Adding or removing `count` moves an instance between no key and `[0]`, unless a `moved` block speaks of its block.

const blocksMentioned = cached(
  ({ moves }: Graph): ReadonlySet<string> =>
    new Set(moves.flatMap(({ owner, from, to }) => [from, to].map((end) => owner.qualify(blockAddress(end))))),
);

export function impliedDestination(graph: Graph, { block, address, key }: Placement): ResourceAddress | undefined {
  if (key !== undefined && key !== 0) return undefined;
  const node = graph.resources.get(block);
  if (!node || node.resource.forEach || (node.resource.count !== undefined) === (key === 0)) return undefined;
  if (blocksMentioned(graph).has(block)) return undefined;
  return { module: address.module, resource: { ...address.resource, key: key === 0 ? undefined : 0 } };
}

export function hasImpliedMove(graph: Graph, { resources, deposed }: State): boolean {
  const moves = ({ address }: TrackedObject): boolean =>
    (!address.endsWith("]") || address.endsWith("[0]")) &&
    impliedDestination(graph, placementOf(address)) !== undefined;
  return resources.some(moves) || deposed.some(moves);
}

/** Under `impliesModuleMoves`. */
export const impliedModuleMoves = cached((graph: Graph): readonly MoveStatement[] =>
  [...graph.modules.values()].flatMap(({ parent: owner, call, path }) => {
    if (!owner || !call || call.forEach || blocksMentioned(graph).has(path)) return [];
    const [keyless, first] = [
      { module: [{ name: call.name, key: undefined }] },
      { module: [{ name: call.name, key: 0 }] },
    ];
    const [from, to] = call.count ? [keyless, first] : [first, keyless];
    return { owner, from, to, whole: false, range: call.range };
  }),
);
