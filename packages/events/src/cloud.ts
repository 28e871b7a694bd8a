import { Set as ImmutableSet } from "immutable";
import { type Cloud, type CloudObject, type LinkIndex, NO_LINKS, type ObjectId } from "./world.js";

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

/** The cloud with an object added, changed or (with no `now`) deleted. Only `evolve` calls this. */
export function withObject(cloud: Cloud, object: ObjectId, now: CloudObject | undefined): Cloud {
  const existing = cloud.objects.get(object);
  if (!existing && !now) return cloud;
  const before = existing?.links ?? NO_LINKS;
  const after = now?.links ?? NO_LINKS;
  return {
    objects: now ? cloud.objects.set(object, now) : cloud.objects.delete(object),
    found: reindex(cloud.found, object, before.keys, after.keys),
    holders: reindex(cloud.holders, object, before.holds, after.holds),
  };
}

const oldestFirst = (a: ObjectId, b: ObjectId): number => a - b;

/** The live objects found under a key, oldest first. */
export function objectsUnder(cloud: Cloud, key: string): ObjectId[] {
  return [...cloud.found.get(key, NOBODY)].sort(oldestFirst);
}

/** The other live objects that keep this one from being deleted, oldest first. */
export function holdersOf(cloud: Cloud, object: ObjectId): ObjectId[] {
  const keys = cloud.objects.get(object)?.links.keys ?? [];
  const holders = new Set(keys.flatMap((key) => cloud.holders.get(key)?.toArray() ?? []));
  holders.delete(object);
  return [...holders].sort(oldestFirst);
}
