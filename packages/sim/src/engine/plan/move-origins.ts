import { formatAddress, resourceId } from "@tfsim/core/addresses.js";
import { diagnose } from "@tfsim/core/diagnostics.js";
import type { MoveStatement } from "../graph/move-statements.js";
import type { ModuleNode } from "../graph/nodes.js";
import type { ModuleInstance } from "../walk/module-instance.js";
import type { Walk } from "../walk/walk.js";

function stillExists({ expansions }: Walk, start: ModuleInstance, { from, whole }: MoveStatement): boolean {
  let module: ModuleInstance | undefined = start;
  for (const [depth, { name, key }] of from.module.entries()) {
    const child: ModuleNode | undefined = module?.node.children.get(name);
    if (whole && !from.resource && depth === from.module.length - 1) return child !== undefined;
    module = child && module?.callOf(child).instances?.get(key);
  }
  if (!module || !from.resource) return module !== undefined;
  const node = module.node.resources.get(resourceId(from.resource));
  return node !== undefined && (whole || expansions.get(module.slotOf(node))?.has(from.resource.key) === true);
}

/** Once the walk has expanded everything: nothing may be moved from an address that is still declared. */
export function checkMoveOrigins(walk: Walk): void {
  for (const statement of walk.graph.moves) {
    const module = walk.instancesOf(statement.owner).find((instance) => stillExists(walk, instance, statement));
    if (!module) continue;
    const address = module.prefix + formatAddress(statement.from);
    const detail = `This block moves ${address} away, and the configuration still declares it.`;
    walk.fail(address, diagnose("moved-object-still-exists", detail, statement.range));
  }
}
