import { blockAddress } from "@tfsim/core/addresses.js";
import type { Provisioner, Removed } from "@tfsim/core/config/module.js";
import { diagnose, type SourceRange } from "@tfsim/core/diagnostics.js";
import type { TrackedObject } from "@tfsim/events/world.js";
import type { Graph } from "../graph/graph.js";
import type { ManagedNode, ModuleNode, ProviderNode } from "../graph/nodes.js";
import { rewrite } from "../objects/record.js";
import type { Placement } from "../placement.js";
import type { Placed } from "../state-index.js";
import type { StepRun } from "../step-run.js";
import type { Instance } from "../walk/instance.js";
import type { Walk } from "../walk/walk.js";
import type { Planner } from "./planner.js";
import { readObject } from "./refresh.js";
import type { Removal } from "./walked-plan.js";

export function managedNodeAt({ resources }: Graph, { block }: Placement): ManagedNode | undefined {
  const node = resources.get(block);
  return node?.kind === "managed" ? node : undefined;
}

/** The innermost `removed` block that covers a resource, and its module. */
function removedBlockFor(
  { modules }: Graph,
  { block }: Placement,
  fromRoot: boolean,
): [Removed, ModuleNode] | undefined {
  let best: [Removed, ModuleNode] | undefined;
  let longest = 0;
  for (const owner of modules.values()) {
    for (const removed of owner.module.removed) {
      const from = fromRoot ? blockAddress(removed.from) : owner.qualify(blockAddress(removed.from));
      if (from.length <= longest || (block !== from && !block.startsWith(`${from}.`))) continue;
      [best, longest] = [[removed, owner], from.length];
    }
  }
  return best;
}

function destroyProvisioners(all: readonly Provisioner[], owner: ModuleNode): Removal["provisioners"] {
  return all.length === 0 ? undefined : { blocks: all.filter(({ when }) => when === "destroy"), owner };
}

/** How an object leaves the state, going by its resource block, or else by a `removed` block. */
export function removalOf(
  { graph, run }: Walk,
  { placement, item: object }: Placed<TrackedObject>,
  deposed: boolean,
  storedProvider?: ProviderNode,
  instance?: Instance,
): Removal {
  const node = managedNodeAt(graph, placement);
  if (node) {
    const provisioners = destroyProvisioners(node.resource.provisioners, node.owner);
    const { provider, range } = node;
    return { action: "delete", object, placement, deposed, provider, range, provisioners, instance };
  }
  const [removed] = removedBlockFor(graph, placement, false) ?? [];
  const [provisioning, owner] = removedBlockFor(graph, placement, run.rules.misplacesRemovedProvisioners) ?? [];
  const provisioners = provisioning && owner && destroyProvisioners(provisioning.provisioners, owner);
  const action = removed?.destroy === false ? "forget" : "delete";
  return {
    action,
    object,
    placement,
    deposed,
    provider: storedProvider,
    range: removed?.range,
    provisioners,
    instance,
  };
}

export function refuseDestroy(run: StepRun, address: string, range: SourceRange | undefined): false {
  const detail = `The plan would delete ${address}, which has lifecycle.prevent_destroy set.`;
  const diagnostic = diagnose("instance-cannot-be-destroyed", detail, range);
  return run.fail({ cause: "prevent-destroy", origin: "core", diagnostic, address });
}

/** Plans the end of an object that the configuration no longer asks for, or that is deposed. */
export function planRemoval(
  planner: Planner,
  { placement, item: stored }: Placed<TrackedObject>,
  deposed: boolean,
  storedProvider?: ProviderNode,
): boolean {
  const { run, graph } = planner.walk;
  const node = managedNodeAt(graph, placement);
  const value = readObject(run, stored, node?.type, node?.range);
  if (value === "failed" || value === "missing") return value === "missing";
  const item = rewrite(run, stored, { ...stored, value });
  if (!deposed && node?.resource.preventDestroy && !run.ignoresPreventDestroy)
    return refuseDestroy(run, stored.address, node.range);
  planner.remove(removalOf(planner.walk, { placement, item }, deposed, storedProvider));
  return true;
}
