import { crypto } from "@tfsim/core/lazy-libraries.js";

// The state lists every indirect dependency of an object, as Terraform's does, which is quadratic in a chain. So a list
// that reaches far is spelt out only when someone reads it, and the engine goes by the lineage behind it.

/** A block and the resources that it waits for with no other in between. It outlives its configuration. */
export interface Lineage {
  readonly block: string;
  readonly parents: readonly Lineage[];
  /** The links in the longest chain that ends here. */
  readonly depth: number;
}

const DEEPEST_SPELT_OUT = 32;

const lineages = new WeakMap<readonly string[], Lineage>();
const digests = new WeakMap<Lineage, string>();

export function lineageFrom(block: string, parents: readonly Lineage[]): Lineage {
  return { block, parents, depth: parents.reduce((deepest, { depth }) => Math.max(deepest, depth + 1), 0) };
}

/** The roots and their ancestors, each after its parents. One that `isDone` is left out, and not looked behind. */
export function oldestFirst(roots: readonly Lineage[], isDone?: (lineage: Lineage) => boolean): Lineage[] {
  const found = new Set(roots.filter((root) => !isDone?.(root)));
  for (const { parents } of found) for (const parent of parents) if (!isDone?.(parent)) found.add(parent);
  return [...found].sort((a, b) => a.depth - b.depth);
}

function spelt({ parents }: Lineage): string[] {
  return [...new Set(oldestFirst(parents).map(({ block }) => block))].sort();
}

/** What the state records as the dependencies of a block's objects. */
export function dependenciesIn(lineage: Lineage): readonly string[] {
  if (lineage.depth <= DEEPEST_SPELT_OUT) return spelt(lineage);
  const filled = (list: string[]): string[] => (list.length > 0 ? list : Object.assign(list, spelt(lineage)));
  const lazy = new Proxy<string[]>([], {
    get: (list, key) => Reflect.get(filled(list), key),
    has: (list, key) => Reflect.has(filled(list), key),
    ownKeys: (list) => Reflect.ownKeys(filled(list)),
    getOwnPropertyDescriptor: (list, key) => Reflect.getOwnPropertyDescriptor(filled(list), key),
  });
  lineages.set(lazy, lineage);
  return lazy;
}

/** Nothing for a list that is spelt out already. */
export const lineageBehind = (dependencies: readonly string[]): Lineage | undefined => lineages.get(dependencies);

/** Equal for lineages of one shape, whichever configuration they come from. */
function digestOf(lineage: Lineage): string {
  for (const each of oldestFirst([lineage], (other) => digests.has(other))) {
    const shape = [each.block, ...each.parents.map((parent) => digests.get(parent)).sort()].join(" ");
    digests.set(each, crypto().createHash("sha256").update(shape).digest("base64"));
  }
  return digests.get(lineage) as string;
}

/** Two deep lineages of different shapes count as different, which at worst records an object again. */
export function sameDependencies(a: readonly string[], b: readonly string[]): boolean {
  if (a === b) return true;
  const [left, right] = [lineageBehind(a), lineageBehind(b)];
  if (left && right) return digestOf(left) === digestOf(right);
  return a.length === b.length && a.every((block, at) => block === b[at]);
}

/** The very `stored` list, if `configured` adds nothing to it. */
export function mergedDependencies(stored: readonly string[], configured: readonly string[]): readonly string[] {
  if (stored === configured) return stored;
  const [old, now] = [lineageBehind(stored), lineageBehind(configured)];
  if (old && now) {
    const known = new Set(old.parents.map(digestOf));
    const added = now.parents.filter((parent) => !known.has(digestOf(parent)));
    return added.length === 0 ? stored : dependenciesIn(lineageFrom(old.block, [...old.parents, ...added]));
  }
  const merged = new Set([...stored, ...configured]);
  return merged.size === stored.length ? stored : [...merged].sort();
}
