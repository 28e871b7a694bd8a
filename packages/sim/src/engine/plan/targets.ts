import { type Address, blockAddress, contains, parseAddress } from "@tfsim/core/addresses.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import type { Graph } from "../graph/graph.js";
import { isResource, type Node, type ResourceNode } from "../graph/nodes.js";
import { withNeeds } from "../order.js";
import type { Placement } from "../placement.js";

/** What `target` names. */
export class Targets {
  readonly #addresses: readonly Address[];
  readonly #blocks: readonly string[];

  private constructor(written: readonly string[]) {
    this.#addresses = written.map((text) => {
      const address = parseAddress(text);
      if (!address) throw new InputError(`the target ${JSON.stringify(text)} is not an address`);
      return address;
    });
    this.#blocks = this.#addresses.map(blockAddress);
  }

  static from(written: readonly string[] | undefined): Targets | undefined {
    return written?.length ? new Targets(written) : undefined;
  }

  names({ address }: Placement): boolean {
    return this.#addresses.some((target) => contains(target, address));
  }

  /** Whether some instance of a block may be named. */
  namesBlock({ block }: ResourceNode): boolean {
    return this.#blocks.some((target) => block === target || block.startsWith(`${target}.`));
  }

  /** A block that is only there because a target needs it is planned whole. */
  admits(node: ResourceNode, placement: Placement): boolean {
    return !this.namesBlock(node) || this.names(placement);
  }

  /** The targets and all that they need, with the root outputs that read nothing else. */
  nodesIn({ order, resources, root }: Graph, alsoNeeded: Iterable<Node>): ReadonlySet<Node> {
    const kept = withNeeds<Node>([...[...resources.values()].filter((node) => this.namesBlock(node)), ...alsoNeeded]);
    const [anyResource, anyLeftOut] = [new Set<Node>(), new Set<Node>()];
    for (const node of order) {
      if (isResource(node) || node.needs.some((need) => anyResource.has(need))) anyResource.add(node);
      if (isResource(node) ? !kept.has(node) : node.needs.some((need) => anyLeftOut.has(need))) anyLeftOut.add(node);
    }
    const outputs = [...root.outputs.values()].filter((node) => anyResource.has(node) && !anyLeftOut.has(node));
    return withNeeds([...kept, ...outputs]);
  }
}
