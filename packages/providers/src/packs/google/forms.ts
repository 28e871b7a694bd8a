import { type Attributes, textAt } from "../../forms/attributes.js";
import type { CloudForms, CloudPlace } from "../../forms/cloud-forms.js";

const ZONE = /^([a-z]+-[a-z]+\d+)-[a-z]$/;

/** A zone, a region or a project may be given as a link to it. */
const nameAt = (value: Attributes, name: string): string | undefined => textAt(value, name)?.split("/").at(-1);

function placeOf(value: Attributes, settings: Attributes): CloudPlace {
  const location = nameAt(value, "location");
  const ownZone = nameAt(value, "zone") ?? (ZONE.test(location ?? "") ? location : undefined);
  const zone = ownZone ?? nameAt(settings, "zone");
  const ownRegion = nameAt(value, "region") ?? ZONE.exec(ownZone ?? "")?.[1] ?? location;
  const region = ownRegion ?? nameAt(settings, "region") ?? ZONE.exec(zone ?? "")?.[1] ?? "us-central1";
  return {
    account: nameAt(value, "project") ?? nameAt(settings, "project") ?? "simulated-project",
    region,
    zone: zone ?? `${region}-b`,
    partition: "public",
    dns: textAt(settings, "universe_domain") ?? "googleapis.com",
  };
}

export const GOOGLE_FORMS: CloudForms = {
  placeOf,
  byName: [
    [/(^|_)project(_id)?$/, ["{place.account}", "bravo-project", "charlie-project", "delta-project"]],
    [/(^|_)(region|location)$/, ["{place.region}", "europe-west1", "us-east1"]],
    [/(?<!dns|time|managed)(^|_)zone$/, ["{place.zone}", "{place.region}-c", "{place.region}-a", "{place.region}-f"]],
  ],
};
