import { blockAddress, formatAddress, formatKey } from "@tfsim/core/addresses.js";
import { cached } from "@tfsim/core/cached.js";
import { lastKey, type MoveStatement } from "../graph/move-statements.js";
import { type Placement, placementOf } from "../placement.js";

/** The addresses in use, under the names that moves look them up by. Each name keeps them in the order added. */
export class AddressIndex {
  readonly #addresses = new Map<string, Set<string>>();

  constructor(
    addresses: Iterable<string>,
    private readonly namesOf: (placement: Placement) => readonly string[],
  ) {
    for (const address of addresses) this.#add(address);
  }

  has(name: string): boolean {
    return Boolean(this.#addresses.get(name)?.size);
  }

  under(name: string): Placement[] {
    return Array.from(this.#addresses.get(name) ?? [], placementOf);
  }

  move(from: string, to: string): void {
    for (const name of this.namesOf(placementOf(from))) this.#addresses.get(name)?.delete(from);
    this.#add(to);
  }

  #add(address: string): void {
    for (const name of this.namesOf(placementOf(address))) {
      this.#addresses.set(name, (this.#addresses.get(name) ?? new Set<string>()).add(address));
    }
  }
}

/** What a statement moves from, with no key but the last. */
export const originName = cached(
  ({ owner, from }: MoveStatement): string => owner.qualify(blockAddress(from)) + formatKey(lastKey(from)),
);

/** Each `originName` that may cover an instance. */
export const originNames = cached(({ address: { module }, block, key }: Placement): readonly string[] => [
  block,
  block + formatKey(key),
  ...module.flatMap((step, depth) => {
    const call = blockAddress({ module: module.slice(0, depth + 1) });
    return [call, call + formatKey(step.key)];
  }),
]);

/** All that an instance keeps from being empty: itself, its resource and the module instances around it. */
export const occupiedNames = cached(({ text, resource, address: { module } }: Placement): readonly string[] => [
  text,
  `${resource}[*]`,
  ...module.map((_, depth) => formatAddress({ module: module.slice(0, depth + 1) })),
]);
