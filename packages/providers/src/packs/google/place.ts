import { type Attributes, textAt } from "../../forms/attributes.js";
import type { CloudPlace } from "../../forms/cloud-forms.js";
import { Draws } from "../../generic/draws.js";

const ZONE = /^([a-z]+-[a-z]+\d+)-[a-z]$/;

/** A zone, a region or a project may be given as a link to it. */
const nameAt = (value: Attributes, name: string): string | undefined => textAt(value, name)?.split("/").at(-1);

export function placeOf(value: Attributes, settings: Attributes): CloudPlace {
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

/** The regions that do not have just the zones a, b and c. */
const ZONE_LETTERS: ReadonlyMap<string, string> = new Map([
  ["us-central1", "abcf"],
  ["us-east1", "bcd"],
  ["europe-west1", "bcd"],
]);

export const zonesOf = (region: string): string[] =>
  Array.from(ZONE_LETTERS.get(region) ?? "abc", (letter) => `${region}-${letter}`);

/** Whatever names a project finds the same number. */
export const numberOf = (project: string): string =>
  /^\d+$/.test(project) ? project : `1${new Draws(0, 0, () => project).characters("0123456789", 11)}`;
