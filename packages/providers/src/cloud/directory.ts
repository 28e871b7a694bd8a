import { identical } from "@tfsim/core/values/equality.js";
import { toJsonText } from "@tfsim/core/values/json.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { type Mapping, Null, type Value } from "@tfsim/core/values/value.js";
import { objectsUnder } from "@tfsim/events/cloud.js";
import type { Cloud, ObjectId } from "@tfsim/events/world.js";

/** Attributes whose values together find an object. */
export type Index = readonly string[];

export const BY_ID: Index = ["id"];

/** The key of a link to the objects whose attribute holds this text. */
export const keyFor = (type: string, attribute: string, text: string): string => `${type} ${attribute}=${text}`;

export const textOf = (value: Value): string => (typeof value === "string" ? value : toJsonText(value));

/** The key of an object under an index, or nothing if one of those attributes is null. */
export function keyOf(type: string, index: Index, value: Mapping): string | undefined {
  const texts: string[] = [];
  for (const name of index) {
    const part = value.get(name);
    const bare = part === undefined ? part : unmarkDeep(part);
    if (bare === undefined || bare instanceof Null) return undefined;
    texts.push(textOf(bare));
  }
  return keyFor(type, index.join(), texts.length === 1 ? (texts[0] as string) : JSON.stringify(texts));
}

/** The oldest live object of a type that has these attributes. `indexes` are those that its links have keys for. */
export function findObject(
  cloud: Cloud,
  type: string,
  indexes: readonly Index[],
  wanted: Mapping,
): ObjectId | undefined {
  const key = indexes.map((index) => keyOf(type, index, wanted)).find((found) => found !== undefined);
  const candidates = key === undefined ? [...cloud.objects.keys()].sort((a, b) => a - b) : objectsUnder(cloud, key);
  return candidates.find((candidate) => {
    const live = cloud.objects.get(candidate);
    if (live?.type !== type) return false;
    return wanted.keys.every((name, position) => {
      const held = live.value.get(name);
      return held !== undefined && identical(unmarkDeep(held), wanted.values[position] as Value);
    });
  });
}
