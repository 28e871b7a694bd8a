import { map, object, set, withAttributes } from "@tfsim/core/values/build.js";
import { identical } from "@tfsim/core/values/equality.js";
import { isKnown, isNull, isWhollyKnown, typeOf } from "@tfsim/core/values/inspect.js";
import { mapType } from "@tfsim/core/values/type.js";
import { Mapping, NULL, Unknown, type Value } from "@tfsim/core/values/value.js";
import { blocksAt, textAt } from "../../forms/attributes.js";
import type { PlanContext, ResourceBehaviour } from "../../knowledge/pack.js";
import { withFullName, withNameFollowed } from "./naming.js";
import { DEFAULT_REGION } from "./place.js";
import { domainsOf } from "./values/security.js";

const UNKNOWN_TAGS = new Unknown(mapType("string"));

/** The provider's default tags under the resource's own. */
function allTags(value: Mapping, settings: Mapping): Value {
  const layers = [blocksAt(settings, "default_tags")[0]?.get("tags") ?? NULL, value.get("tags") ?? NULL];
  if (!layers.every(isWhollyKnown)) return UNKNOWN_TAGS;
  const [shared = NULL, own] = layers;
  if (isNull(shared) && own instanceof Mapping && own.kind === "map" && !own.values.some(isNull)) return own;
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

const OPTIONS = "domain_validation_options";

/** The plan knows which domains need a record, so that `for_each` can go over them. */
function plannedOptions(planned: Mapping): [string, Value][] {
  const isByDns = planned.get("validation_method") === "DNS" && textAt(planned, "domain_name") !== undefined;
  if (!isByDns || !(planned.get(OPTIONS) instanceof Unknown)) return [];
  const record = ["name", "type", "value"].map((part) => [`resource_record_${part}`, new Unknown("string")] as const);
  const elements = domainsOf(planned).map((name) => object([["domain_name", name], ...record]));
  return [[OPTIONS, set(elements, typeOf(elements[0] as Value))]];
}

/** What data cannot say of a type: its region and its tags, which come from the provider's settings. */
export function resourceBehaviour(type: string): ResourceBehaviour {
  const isCertificate = type === "aws_acm_certificate";
  return {
    realistic: (attribute) => attribute === "tags_all",
    plan(planned, context) {
      const isOpen = isCertificate && isWhollyKnown(context.config.get("subject_alternative_names") ?? NULL);
      const changes = [...amendments(planned, context), ...(isOpen ? plannedOptions(planned) : [])].filter(
        ([name, value]) => !identical(planned.get(name) ?? NULL, value),
      );
      return changes.length > 0 ? withAttributes(planned, changes) : planned;
    },
    complete(given, { settings, cloud }, prior) {
      const renamed = withNameFollowed(type, given, prior);
      const planned = type === "aws_route53_record" ? withFullName(renamed, cloud) : renamed;
      const [options = NULL, tags] = [planned.get(OPTIONS), planned.get("tags_all")];
      const open = isWhollyKnown(options)
        ? planned
        : withAttributes(planned, { [OPTIONS]: new Unknown(typeOf(options)) });
      return tags instanceof Unknown ? withAttributes(open, { tags_all: allTags(open, settings) }) : open;
    },
  };
}
