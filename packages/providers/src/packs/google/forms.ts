import type { CloudForms } from "../../forms/cloud-forms.js";
import { IdTable } from "../../forms/id-table.js";
import type { Shapes } from "../../forms/shapes.js";
import { entryOf } from "../../knowledge/model.js";
import { placeOf } from "./place.js";
import { COMPUTE, LOOKUPS, RESOURCES } from "./shapes.js";

const IDS = new IdTable("google");

const PROJECT = "projects/{place.account}";
const NETWORK = `${PROJECT}/global/networks/{letters:8}`;
const SUBNETWORK = `${PROJECT}/regions/{place.region}/subnetworks/{letters:8}`;
const KEY_RING = `${PROJECT}/locations/{place.region}/keyRings/{letters:8}`;
const SERVICE_ACCOUNT = "{letters:8}-account@{place.account}.iam.gserviceaccount.com";

/** What each of the three kinds of IAM resource adds to the id of what it is about. */
const IAM_ENDINGS: ReadonlyMap<string, string> = new Map([
  ["policy", ""],
  ["binding", "/{role}"],
  ["member", "/{role}/{member}"],
]);

function idOf(type: string): string | undefined {
  const [, about = "", kind = ""] = /^(.*_iam)_(\w+)$/.exec(type) ?? [];
  const [resource, ending] = [IDS.idOf(about), IAM_ENDINGS.get(kind)];
  if (resource === undefined || ending === undefined) return IDS.idOf(type);
  return resource + ending;
}

/** What every type has that has the attribute at all. */
function usualShapes(type: string): Shapes {
  const [id, name] = [idOf(type), IDS.nameOf(type)];
  return {
    project: "{place.account}",
    region: "{place.region}",
    zone: "{place.zone}",
    ...(id && { id }),
    ...(name && { name }),
    ...(type.startsWith("google_compute_") && id?.startsWith("projects/") && { self_link: `${COMPUTE}/{id}` }),
  };
}

/** Such an input may be a plain name, unless the module looks for the parts of a link in it. */
const whenTakenApart =
  (link: string) =>
  (names: readonly string[]): string | undefined =>
    names.some((name) => /^(split|regex|basename|provider::)/.test(name)) ? link : undefined;

export const GOOGLE_FORMS: CloudForms = {
  placeOf,
  settingsApart: (alias) => ({ project: `${alias.toLowerCase().replaceAll("_", "-")}-project` }),
  byName: [
    [/(^|_)project(_id)?$/, ["{place.account}", "bravo-project", "charlie-project", "delta-project"]],
    [/(^|_)(project_number|org_id|organization_id|folder_id)$/, "1{digits:11}"],
    [/billing_account(_id)?$/, "01A1B2-C3D4E5-F6000{digits:1}"],
    [/(^|_)(region|location)$/, ["{place.region}", "europe-west1", "us-east1"]],
    [/(?<!dns|time|managed)(^|_)zone$/, ["{place.zone}", "{place.region}-c", "{place.region}-a", "{place.region}-f"]],
    [/subnet(work)?_(self_link|link|url)$/, `${COMPUTE}/${SUBNETWORK}`],
    [/subnet(work)?_id$/, SUBNETWORK],
    [/(network|vpc)_(self_link|link|url)$|(peer|private|local)_network$/, `${COMPUTE}/${NETWORK}`],
    [/(network|vpc)_id$/, NETWORK],
    [/^subnet(work)?$/, whenTakenApart(SUBNETWORK), "given"],
    [/^(network|vpc)$/, whenTakenApart(NETWORK), "given"],
    [/^(folder|parent)$/, "folders/1{digits:11}"],
    [/^ip_range_(pod|service)$|range_name$/, "{letters:8}-range"],
    [/self_link/, `${COMPUTE}/${PROJECT}/global/$s/{letters:8}`],
    [/(kms|crypto|encryption)_key(_name|_id)?$/, `${KEY_RING}/cryptoKeys/{letters:8}`],
    [/^key_ring(_id)?$/, KEY_RING],
    [/^service_account_id$/, `${PROJECT}/serviceAccounts/${SERVICE_ACCOUNT}`],
    [/service_account(_email)?$|(^|_)sa_email$/, SERVICE_ACCOUNT],
    [/(^|_)member$/, "user:{letters:8}@example.com"],
    [/(^|_)role$/, ["roles/viewer", "roles/editor", "roles/browser", "roles/logging.viewer"], "given"],
    [/^account_id$/, "{letters:8}-account", "given"],
    // Most ids that a caller gives, such as `dataset_id`, are plain names.
    [/_id$/, "{letters:8}", "given"],
    [/machine_type$/, ["e2-medium", "e2-standard-2", "n2-standard-4"]],
  ],
  shapesOf: ({ type, section }) => ({
    ...usualShapes(type),
    ...entryOf(RESOURCES, type),
    ...(section === "data" && entryOf(LOOKUPS, type)),
  }),
};
