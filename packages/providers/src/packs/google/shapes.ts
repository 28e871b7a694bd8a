// From the documentation and the source of hashicorp/google 7.33.0.
import { toPlain } from "@tfsim/core/values/json.js";
import { blocksAt, textAt, textsAt } from "../../forms/attributes.js";
import { guess, type ShapeContext, type Shapes, type ShapesByType } from "../../forms/shapes.js";
import { numberOf, zonesOf } from "./place.js";

export const COMPUTE = "https://www.googleapis.com/compute/v1";

const MEMBER: Shapes = { member: "serviceAccount:{email}" };
const VERSION = "1.33.0-gke.1000";

function serviceAccountEmail({ value, account }: ShapeContext): string | undefined {
  const name = textAt(value, "account_id")?.split("/").at(-1);
  return name?.includes("@") ? name : name && `${name}@${account}.iam.gserviceaccount.com`;
}

const serviceAgent =
  (domain: string) =>
  ({ account }: ShapeContext): string =>
    `service-${numberOf(account)}@${domain}.iam.gserviceaccount.com`;

/** A name that is left out is made from a prefix and 26 digits. */
const generatedName = ({ value, text }: ShapeContext): string =>
  (textAt(value, "name_prefix") ?? "terraform-") + text("{digits:26}");

const LOCATED: Shapes = { location: "{provider.zone|place.region}" };

/** A data source has these too, if it has the name of the type. */
export const RESOURCES: ShapesByType = {
  google_bigquery_dataset: { self_link: "https://bigquery.googleapis.com/bigquery/v2/{id}" },
  google_bigquery_table: { self_link: "https://bigquery.googleapis.com/bigquery/v2/{id}" },
  google_compute_instance_group_manager: {
    instance_group: `${COMPUTE}/projects/{place.account}/zones/{place.zone}/instanceGroups/{name}`,
  },
  google_compute_instance_template: { name: generatedName, self_link_unique: "{self_link}?uniqueId=1{digits:18}" },
  google_compute_region_instance_group_manager: {
    instance_group: `${COMPUTE}/projects/{place.account}/regions/{place.region}/instanceGroups/{name}`,
  },
  google_compute_region_instance_template: { name: generatedName },
  google_compute_region_ssl_certificate: { name: generatedName },
  google_compute_ssl_certificate: { name: generatedName },
  google_container_cluster: {
    ...LOCATED,
    self_link: "https://container.googleapis.com/v1/{id}",
    endpoint: "203.0.113.1{digits:2}",
    master_version: guess(VERSION),
  },
  google_container_node_pool: { ...LOCATED, name: generatedName, version: guess(VERSION) },
  google_folder: { folder_id: "1{digits:11}" },
  google_logging_project_sink: { writer_identity: (sink) => `serviceAccount:${serviceAgent("gcp-sa-logging")(sink)}` },
  google_project: { number: ({ value, account }) => numberOf(textAt(value, "project_id") ?? account) },
  google_project_service_identity: { ...MEMBER, email: guess(serviceAgent("gcp-sa-service")) },
  google_secret_manager_secret_version: { version: guess("1{digits:4}") },
  google_service_account: { ...MEMBER, email: serviceAccountEmail, unique_id: "1{digits:20}" },
  google_sql_database_instance: {
    name: generatedName,
    connection_name: "{place.account}:{place.region}:{name}",
    self_link: "https://sqladmin.googleapis.com/sql/v1beta4/projects/{place.account}/instances/{name}",
  },
  google_storage_bucket: { url: "gs://{name}", self_link: "https://www.googleapis.com/storage/v1/b/{name}" },
  google_storage_bucket_object: { output_name: "{name}" },
};

/** The provider sorts the bindings by role, and the members of each. */
function policyData({ value }: ShapeContext): string {
  const bindings = blocksAt(value, "binding").map((binding) => {
    const [condition] = blocksAt(binding, "condition");
    const members = textsAt(binding, "members").sort();
    return { ...(condition && { condition: toPlain(condition) }), members, role: textAt(binding, "role") ?? "" };
  });
  bindings.sort((a, b) => Number(a.role > b.role) - Number(a.role < b.role));
  return JSON.stringify(bindings.length > 0 ? { bindings } : {});
}

const CHANNELS = guess({ RAPID: VERSION, REGULAR: VERSION, STABLE: VERSION, EXTENDED: VERSION });
const IMAGE = "projects/{place.account}/global/images/{name}";

export const LOOKUPS: ShapesByType = {
  google_client_config: { access_token: "ya29.{letters:64}" },
  google_client_openid_userinfo: { id: "{email}", email: guess("terraform@{place.account}.iam.gserviceaccount.com") },
  google_compute_default_service_account: {
    ...MEMBER,
    email: ({ account }) => `${numberOf(account)}-compute@developer.gserviceaccount.com`,
    id: "projects/{place.account}/serviceAccounts/{email}",
    name: "{id}",
  },
  google_compute_image: { id: IMAGE, self_link: `${COMPUTE}/${IMAGE}` },
  google_compute_regions: { names: guess(["europe-west1", "us-central1", "us-east1"]) },
  google_compute_subnetwork: {
    name: "{self_link:last}",
    network: guess(`${COMPUTE}/projects/{place.account}/global/networks/{letters:8}`),
  },
  google_compute_zones: {
    id: "projects/{place.account}/regions/{place.region}",
    names: ({ region }) => zonesOf(region),
  },
  google_container_engine_versions: {
    default_cluster_version: guess(VERSION),
    latest_master_version: guess(VERSION),
    latest_node_version: guess(VERSION),
    valid_master_versions: guess([VERSION]),
    valid_node_versions: guess([VERSION]),
    release_channel_default_version: CHANNELS,
    release_channel_latest_version: CHANNELS,
  },
  google_folder: { folder_id: "{folder:last}" },
  google_iam_policy: { policy_data: policyData },
  google_organization: {
    org_id: ({ value, text }) => textAt(value, "organization")?.split("/").at(-1) ?? text("1{digits:11}"),
    name: "organizations/{org_id}",
    id: "{name}",
  },
  google_project: { project_id: "{place.account}" },
  google_secret_manager_secret_version: { name: "projects/{place.account}/secrets/{secret:last}/versions/{version}" },
  google_storage_project_service_account: {
    email_address: serviceAgent("gs-project-accounts"),
    member: "serviceAccount:{email_address}",
  },
};
