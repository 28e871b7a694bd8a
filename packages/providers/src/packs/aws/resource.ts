import { map, withAttributes } from "@tfsim/core/values/build.js";
import { identical } from "@tfsim/core/values/equality.js";
import { isKnown, isNull, isWhollyKnown } from "@tfsim/core/values/inspect.js";
import type { Json } from "@tfsim/core/values/json.js";
import { mapType } from "@tfsim/core/values/type.js";
import { Mapping, NULL, Unknown, type Value } from "@tfsim/core/values/value.js";
import type { ResourceModel } from "../../knowledge/model.js";
import type { PackedType, PlanContext, ResourceBehaviour } from "../../knowledge/pack.js";
import { blocksAt, textAt } from "./attributes.js";
import { DEFAULT_REGION } from "./place.js";
import { Shaper } from "./shapes.js";
import type { Shapes } from "./values/vocabulary.js";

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

function amendments(planned: Mapping, { config, settings, schema }: PlanContext): [string, Value][] {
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
  return changes;
}

function behaviourOf(shapes: Shapes): ResourceBehaviour {
  const shaper = new Shaper(shapes);
  return {
    realistic: (attribute) => attribute === "tags_all" || shaper.knows(attribute),
    plan(planned, context) {
      const changes = amendments(planned, context).filter(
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

/** A learned resource type, with code for what data cannot say: its region, its tags and the forms of its values. */
export function packedResource(
  learned: ResourceModel,
  shapes: Shapes = {},
): PackedType<ResourceModel, ResourceBehaviour> {
  const nested = Object.entries(shapes).filter((entry): entry is [string, Json] => entry[0].includes("."));
  return { model: { ...learned, computed: Object.fromEntries(nested) }, behaviour: behaviourOf(shapes) };
}
