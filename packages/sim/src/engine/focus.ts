import type { InstanceKey } from "@tfsim/core/addresses.js";
import { cached } from "@tfsim/core/cached.js";
import type { Graph } from "./graph/graph.js";
import type { Node } from "./graph/nodes.js";
import { withNeeds } from "./order.js";
import { type Placement, placementOf } from "./placement.js";

const NO_KEYS: ReadonlySet<InstanceKey> = new Set();

/**
 * The only managed instances that a plan looks at. Expressions see the others as the state has them. Unlike `-target`,
 * it is no command of Terraform's: it changes no order and no rule, and only makes one part of a large stack cheap.
 */
export class Focus {
  readonly #blocks = new Set<string>();
  readonly #keys = new Map<string, Set<InstanceKey>>();
  /** Their blocks, and all that those need. */
  readonly nodesIn: (graph: Graph) => ReadonlySet<Node> = cached((graph) =>
    withNeeds<Node>([...this.#blocks].flatMap((block) => graph.resources.get(block) ?? [])),
  );

  constructor(addresses: Iterable<string>) {
    for (const address of addresses) {
      const { block, resource, key } = placementOf(address);
      this.#blocks.add(block);
      this.#keys.set(resource, (this.#keys.get(resource) ?? new Set<InstanceKey>()).add(key));
    }
  }

  /** Those of a resource in one module instance. */
  keysOf(resource: string): ReadonlySet<InstanceKey> {
    return this.#keys.get(resource) ?? NO_KEYS;
  }

  has({ resource, key }: Placement): boolean {
    return this.keysOf(resource).has(key);
  }
}
