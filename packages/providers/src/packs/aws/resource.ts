import { map, withAttributes } from "@tfsim/core/values/build.js";
import { identical } from "@tfsim/core/values/equality.js";
import { isKnown, isNull, isWhollyKnown, typeOf } from "@tfsim/core/values/inspect.js";
import type { Json } from "@tfsim/core/values/json.js";
import { mapType } from "@tfsim/core/values/type.js";
import { Mapping, NULL, Unknown, type Value } from "@tfsim/core/values/value.js";
import type { ResourceModel } from "../../knowledge/model.js";
import type { PackedType, PlanContext, ResourceBehaviour } from "../../knowledge/pack.js";
import { Refusal } from "../../provider.js";
import { blocksAt, textAt } from "./attributes.js";
import type { Facts } from "./facts/facts.js";
import { DEFAULT_REGION } from "./place.js";
import { Shaper } from "./shapes.js";

const UNKNOWN_TAGS = new Unknown(mapType("string"));

/** The provider's default tags under the resource's own. */
function allTags(value: Mapping, settings: Mapping): Value {
  const layers = [blocksAt(settings, "default_tags")[0]?.get("tags") ?? NULL, value.get("tags") ?? NULL];
  if (!layers.every(isWhollyKnown)) return UNKNOWN_TAGS;
  const tags = layers.flatMap((layer) => (layer instanceof Mapping ? layer.entries() : []));
  return map(
    tags.filter(([, tag]) => !isNull(tag)),
    "string",
  );
}

function amendments(
  planned: Mapping,
  { prior, config, settings, schema }: PlanContext,
  facts: Facts,
): [string, Value][] {
  const changes: [string, Value][] = [];
  const region = schema.attributes.get("region");
  if (
    region?.optional &&
    region.computed &&
    isNull(config.get("region") ?? NULL) &&
    isKnown(settings.get("region") ?? NULL)
  ) {
    changes.push(["region", textAt(settings, "region") ?? DEFAULT_REGION]);
  }
  if (schema.attributes.has("tags_all")) changes.push(["tags_all", allTags(planned, settings)]);
  if (!prior || prior === planned || !facts.renewed) return changes;
  const changed = (name: string): boolean => !identical(prior.get(name) ?? NULL, planned.get(name) ?? NULL);
  for (const name of facts.renewed(changed)) {
    const written = config.get(name);
    if (written !== undefined && isNull(written)) changes.push([name, new Unknown(typeOf(written))]);
  }
  return changes;
}

function behaviourOf(facts: Facts): ResourceBehaviour {
  const shaper = new Shaper(facts.values ?? {});
  return {
    realistic: (attribute) => attribute === "tags_all" || shaper.knows(attribute),
    plan(planned, context) {
      const empty = facts.neverEmpty?.find((name) => context.config.get(name) === "");
      if (empty !== undefined) return new Refusal("invalid", `${empty} cannot be an empty string.`, { paths: [empty] });
      const changes = amendments(planned, context, facts).filter(
        ([name, value]) => !identical(planned.get(name) ?? NULL, value),
      );
      return changes.length > 0 ? withAttributes(planned, changes) : planned;
    },
    complete(planned, context) {
      const value = shaper.decide(planned, context);
      if (!(value.get("tags_all") instanceof Unknown)) return value;
      return withAttributes(value, { tags_all: allTags(value, context.settings) });
    },
  };
}

/** A name need be free only in its account and region. An ARN made from the name alone tells both. */
function scoped(names: readonly string[], { values }: Facts, { schema }: ResourceModel): readonly string[] {
  const arn = values?.arn;
  if (typeof arn === "string" && !/\{(id|uuid|arn_suffix|\w+:\d+)\}/.test(arn)) return [...names, "arn"];
  return schema?.attributes?.region ? [...names, "region"] : names;
}

/** A resource type, from what was learned of it and the facts that are written down. */
export function packedResource(
  learned: ResourceModel,
  facts: Facts = {},
): PackedType<ResourceModel, ResourceBehaviour> {
  const { replacedBy } = facts;
  const nested = Object.entries(facts.values ?? {}).filter((entry): entry is [string, Json] => entry[0].includes("."));
  const model: ResourceModel = {
    ...learned,
    ...(replacedBy && {
      force_new: [...(learned.force_new ?? []), ...replacedBy],
      undecided: learned.undecided?.filter((path) => !replacedBy.includes(path)),
    }),
    computed: Object.fromEntries(nested),
    unique: facts.unique && scoped(facts.unique, facts, learned),
    references: facts.holds,
  };
  return { model, behaviour: behaviourOf(facts) };
}
