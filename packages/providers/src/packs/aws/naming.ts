// Computed values that are made from a name, where a template cannot say how.
import { withAttributes } from "@tfsim/core/values/build.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { type Mapping, Unknown } from "@tfsim/core/values/value.js";
import { objectsUnder } from "@tfsim/events/cloud.js";
import type { Cloud } from "@tfsim/events/world.js";
import { keyFor } from "../../cloud/directory.js";
import { textAt } from "../../forms/attributes.js";

const bare = (domain: string): string => domain.replace(/\.$/, "").toLowerCase();

function domainOfZone(id: string, cloud: Cloud): string | undefined {
  const [zone] = objectsUnder(cloud, keyFor("aws_route53_zone", "id", id)).map((object) => cloud.objects.get(object));
  return zone && textAt(unmarkDeep(zone.value) as Mapping, "name");
}

/** A record's `fqdn` is its name inside its zone. A zone outside the simulation has no known domain to add. */
export function withFullName(record: Mapping, cloud: Cloud): Mapping {
  if (!(record.get("fqdn") instanceof Unknown)) return record;
  const name = bare(textAt(record, "name") ?? "");
  const domain = bare(domainOfZone(textAt(record, "zone_id") ?? "", cloud) ?? "");
  const isWhole = `.${name}`.endsWith(`.${domain}`);
  return withAttributes(record, { fqdn: isWhole ? name : [name, domain].filter(Boolean).join(".") });
}

const PRINCIPAL = { names: ["name", "path"], followers: ["id", "arn"] };

const RENAMED_IN_PLACE: ReadonlyMap<string, typeof PRINCIPAL> = new Map([
  ["aws_iam_user", PRINCIPAL],
  ["aws_iam_group", PRINCIPAL],
  ["aws_db_instance", { names: ["identifier"], followers: ["arn"] }],
]);

/** The plan of a rename still shows the old values, and the apply decides them anew. */
export function withNameFollowed(type: string, planned: Mapping, prior: Mapping | undefined): Mapping {
  const renaming = RENAMED_IN_PLACE.get(type);
  if (!prior || !renaming?.names.some((name) => textAt(prior, name) !== textAt(planned, name))) return planned;
  return withAttributes(
    planned,
    renaming.followers.map((name) => [name, new Unknown("string")]),
  );
}
