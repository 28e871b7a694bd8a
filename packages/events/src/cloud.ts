import { Map as ImmutableMap, Set as ImmutableSet } from "immutable";
import type { CloudReacted } from "./events.js";
import { type Cloud, type CloudObject, NO_LINKS, type ObjectId } from "./world.js";

type LinkIndex = ImmutableMap<string, ImmutableSet<ObjectId>>;

interface Indexes {
  /** For each key, the objects found under it. */
  readonly found: LinkIndex;
  /** For each key, the objects that hold it. */
  readonly holders: LinkIndex;
  /** For each key, the remnants found under it. */
  readonly left: LinkIndex;
}

const NO_INDEXES: Indexes = { found: ImmutableMap(), holders: ImmutableMap(), left: ImmutableMap() };
const NOBODY: ImmutableSet<ObjectId> = ImmutableSet();

function reindex(index: LinkIndex, object: ObjectId, before: readonly string[], after: readonly string[]): LinkIndex {
  let result = index;
  for (const key of before) {
    if (after.includes(key)) continue;
    const rest = result.get(key, NOBODY).delete(object);
    result = rest.size === 0 ? result.delete(key) : result.set(key, rest);
  }
  for (const key of after) {
    if (!before.includes(key)) result = result.set(key, result.get(key, NOBODY).add(object));
  }
  return result;
}

function relinked({ found, holders, left }: Indexes, object: ObjectId, before = NO_LINKS, after = NO_LINKS): Indexes {
  return {
    found: reindex(found, object, before.keys, after.keys),
    holders: reindex(holders, object, before.holds, after.holds),
    left,
  };
}

function withRemnantIndexed(indexes: Indexes, { object, links }: CloudObject): Indexes {
  return { ...indexes, left: reindex(indexes.left, object, [], links.keys) };
}

function indexesFor({ objects, remnants }: Cloud): Indexes {
  const live = objects.reduce((indexes, { object, links }) => relinked(indexes, object, NO_LINKS, links), NO_INDEXES);
  return remnants?.reduce(withRemnantIndexed, live) ?? live;
}

/** Its indexes follow from its objects. They are kept up only once someone has asked for them, as no replay does. */
class IndexedCloud implements Cloud {
  #indexes: Indexes | undefined;

  constructor(
    readonly objects: Cloud["objects"],
    readonly remnants: Cloud["remnants"],
    indexes: Indexes | undefined,
  ) {
    this.#indexes = indexes;
  }

  static knownIndexes(cloud: Cloud): Indexes | undefined {
    return #indexes in cloud ? cloud.#indexes : undefined;
  }

  static indexes(cloud: Cloud): Indexes {
    if (!(#indexes in cloud)) return indexesFor(cloud);
    cloud.#indexes ??= indexesFor(cloud);
    return cloud.#indexes;
  }
}

/** The cloud with an object added, changed or (with no `now`) deleted. */
export function withObject(cloud: Cloud, object: ObjectId, now: CloudObject | undefined): Cloud {
  const objects = now ? cloud.objects.set(object, now) : cloud.objects.delete(object);
  if (objects === cloud.objects) return cloud;
  const indexes = IndexedCloud.knownIndexes(cloud);
  return new IndexedCloud(
    objects,
    cloud.remnants,
    indexes && relinked(indexes, object, cloud.objects.get(object)?.links, now?.links),
  );
}

/** For a cloud whose drafts will be asked about. Without this, each of them would build its indexes from nothing. */
export function indexed(cloud: Cloud): Cloud {
  IndexedCloud.indexes(cloud);
  return cloud;
}

export function afterReaction(cloud: Cloud, { object, now, remnant }: CloudReacted): Cloud {
  if (!remnant) return withObject(cloud, object, now);
  const remnants = (cloud.remnants ?? ImmutableMap<ObjectId, CloudObject>()).set(object, remnant);
  const indexes = IndexedCloud.knownIndexes(cloud);
  return new IndexedCloud(cloud.objects, remnants, indexes && withRemnantIndexed(indexes, remnant));
}

export function isKeyInUse(cloud: Cloud, key: string): boolean {
  return IndexedCloud.indexes(cloud).found.has(key);
}

const oldestFirst = (a: ObjectId, b: ObjectId): number => a - b;

/** The live objects found under a key, oldest first. */
export function objectsUnder(cloud: Cloud, key: string): ObjectId[] {
  return [...IndexedCloud.indexes(cloud).found.get(key, NOBODY)].sort(oldestFirst);
}

/** The remnants found under a key, oldest first. */
export function remnantsUnder(cloud: Cloud, key: string): CloudObject[] {
  const { remnants } = cloud;
  if (!remnants) return [];
  return [...IndexedCloud.indexes(cloud).left.get(key, NOBODY)]
    .sort(oldestFirst)
    .flatMap((object) => remnants.get(object) ?? []);
}

/** The other live objects that hold one of this one's keys, and so may keep it from being deleted, oldest first. */
export function holdersOf(cloud: Cloud, object: ObjectId): ObjectId[] {
  const keys = cloud.objects.get(object)?.links.keys;
  if (!keys) return [];
  const index = IndexedCloud.indexes(cloud).holders;
  const holders = new Set(keys.flatMap((key) => index.get(key)?.toArray() ?? []));
  holders.delete(object);
  return [...holders].sort(oldestFirst);
}
