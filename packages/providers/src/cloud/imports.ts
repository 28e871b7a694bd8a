import { object as objectOf } from "@tfsim/core/values/build.js";
import { type Mapping, Null } from "@tfsim/core/values/value.js";
import { objectsUnder } from "@tfsim/events/cloud.js";
import type { CloudObject, ObjectId } from "@tfsim/events/world.js";
import { entryOf } from "../knowledge/model.js";
import { Refusal, type Request } from "../provider.js";
import type { CloudRules } from "./cloud-rules.js";
import { keyFor, textOf } from "./directory.js";
import { importPrefix } from "./keys.js";
import { type Situation, sharePlace, situationOf } from "./situation.js";
import { valuesOf } from "./terms.js";

function objectsCalled(id: string, { type, cloud }: Situation): CloudObject[] {
  const keys = [keyFor(type, "id", id), importPrefix(type) + id];
  return keys.flatMap((key) => objectsUnder(cloud, key)).flatMap((object) => cloud.objects.get(object) ?? []);
}

/** A part that the type does not have is passed over, unless it is the only one: that stands for the id. */
function withIdentity(rules: CloudRules, identity: Mapping, here: Situation): CloudObject[] {
  const { type, layout, lists } = rules;
  const given = identity.entries().filter(([, value]) => !(value instanceof Null));
  const parts = given.flatMap(([name, value]) => {
    const renamed = lists.imports?.flatMap((rule) => entryOf(rule.identity, name) ?? []) ?? [];
    const term = renamed.length > 0 ? renamed : layout.keys.includes(name) ? name : undefined;
    return term === undefined ? [] : { name, term, value, text: textOf(value) };
  });
  if (parts.length === 0) return given.slice(0, 1).flatMap(([, value]) => objectsCalled(textOf(value), here));
  const fits = (live: CloudObject): boolean =>
    live.type === type &&
    parts.every(({ term, text }) => valuesOf(term, situationOf(live, here)).some((value) => textOf(value) === text));
  const likely = parts.flatMap(({ text }) => objectsCalled(text, here)).filter(fits);
  return likely.length > 0 ? likely : [...here.cloud.objects.values()].filter(fits).sort((a, b) => a.object - b.object);
}

/** The live object that an import names. Of namesakes, it is the one in the provider's own place. */
export function findImported(rules: CloudRules, named: string | Mapping, request: Request): ObjectId | Refusal {
  const { type, layout } = rules;
  const isId = typeof named === "string";
  const attributes = isId ? objectOf({ id: named }) : named;
  const here = rules.placed(rules.situation(attributes, { ...request, object: 0 }), attributes);
  const found = isId ? objectsCalled(named, here) : withIdentity(rules, named, here);
  const chosen = found.find(({ links }) => sharePlace(links, here.links)) ?? found[0];
  if (chosen) return chosen.object;
  // Where the id stands for a name, the missing object is the one with that name.
  const name = rules.lists.imports?.map(({ ids }) => ids).find((ids) => layout.keys.includes(ids as string));
  const known = isId && typeof name === "string" ? objectOf({ [name]: named }) : attributes;
  const held = known.entries().filter(([key, value]) => layout.keys.includes(key) && !(value instanceof Null));
  const wanted = objectOf(held.length > 0 ? held : attributes.values.slice(0, 1).map((id) => ["id", id] as const));
  const detail = `There is no ${type} with this ${isId ? "id" : "identity"} to import.`;
  return new Refusal("not-found", detail, { paths: wanted.keys, missing: { type, attributes: wanted } });
}
