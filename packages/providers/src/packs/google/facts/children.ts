// What lives inside another object, and either goes with it or keeps it from going.
import type { RelationModel, RuleCondition } from "../../../knowledge/rule-language.js";
import type { FactSource, FamilyModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { above, api, childOf, issue, linkedAt, nameIn, page, source, types } from "./rules.js";

const named = (path: string, names: string): RelationModel => ({ type: types(names), by: { name: nameIn(path) } });

const inFolder = (path: string): RelationModel => ({ type: "google_folder", by: { folder_id: nameIn(path) } });

const child = (names: string, parent: RelationModel, evidence?: FactSource, keeps?: RuleCondition): FamilyModel => ({
  types: types(`${names} !*_iam_member !*_iam_binding !*_iam_policy`),
  parents: [childOf(parent, evidence, keeps)],
});

/** Services in which a child's id starts with its parent's, and nothing was found on what a delete does. */
const OTHER_SERVICES = `apigee apphub bigquery_analytics_hub biglake chronicle clouddeploy cloudbuildv2 dialogflow_cx dns
  firestore gke_hub healthcare logging managed_kafka netapp network_connectivity parameter_manager vertex_ai`;

const INSTANCES = "compute_instance compute_instance_from_template";
const DISKS = "compute_disk compute_region_disk";

const goingWithParents = (): FamilyModel[] => [
  child("sql_database sql_user sql_ssl_cert", named("instance", "sql_database_instance"), issue(7362)),
  child("container_node_pool", above("container_cluster"), api("container clusters.delete")),
  child("container_node_pool", linkedAt("cluster", "container_cluster"), api("container clusters.delete")),
  child("bigtable_*", above("bigtable_instance bigtable_table"), page("bigtable_table")),
  child("spanner_backup_schedule", named("database", "spanner_database"), page("spanner_backup_schedule")),
  child("firestore_backup_schedule", above("firestore_database"), page("firestore_backup_schedule")),
  child("service_directory_*", above("service_directory_*"), api("servicedirectory namespaces.delete")),
  child("secret_manager_*secret_version", linkedAt("secret", "secret_manager_*secret"), issue(7362)),
  // It is only cut off from the topic, for good, which the next plan mends in the same way.
  child("pubsub_subscription", linkedAt("topic", "pubsub_topic"), api("pubsub topics.delete")),
  child("pubsub_subscription", { type: "google_pubsub_topic", by: { name: "topic" } }, api("pubsub topics.delete")),
  child("storage_notification storage_*_acl storage_*_access_control", named("bucket", "storage_bucket"), issue(7362)),
  child(
    "compute_router_nat compute_router_peer compute_router_interface",
    named("router", "compute_router"),
    source("compute", "compute_router_*"),
  ),
  child(
    "compute_attached_disk compute_*disk_resource_policy_attachment",
    named("disk", DISKS),
    source("compute", "compute_disk"),
  ),
  child(
    "compute_attached_disk compute_resource_policy_attachment",
    named("instance", INSTANCES),
    page("compute_attached_disk"),
  ),
  child(
    "compute_instance_group_membership compute_network_endpoint",
    named("instance", INSTANCES),
    page("compute_instance_group_membership"),
  ),
  child("compute_instance_group_membership", named("instance_group", "compute_instance_group"), issue(7362)),
  child(
    "compute_*network_endpoint compute_network_endpoints",
    named(
      "network_endpoint_group|global_network_endpoint_group|region_network_endpoint_group",
      "compute_*network_endpoint_group",
    ),
    page("compute_network_endpoint"),
  ),
  child("compute_*_rule compute_*_signed_url_key", above("compute_*_policy compute_backend_*"), issue(7362)),
  child(
    "compute_*per_instance_config",
    named("instance_group_manager|region_instance_group_manager", "compute_*instance_group_manager"),
  ),
  ...OTHER_SERVICES.split(/\s+/).map((service) => child(`${service}_*`, above(`${service}_*`))),
];

const keepingParents = (): FamilyModel[] => [
  child("storage_bucket_object", named("bucket", "storage_bucket"), page("storage_bucket"), {
    not: "other.force_destroy",
  }),
  child("bigquery_table", above("bigquery_dataset"), page("bigquery_dataset"), {
    not: "other.delete_contents_on_destroy",
  }),
  child(
    "bigquery_routine bigquery_dataset_access",
    { type: "google_bigquery_dataset", same: ["dataset_id"] },
    issue(7362),
  ),
  child("dns_record_set", above("dns_managed_zone"), page("dns_managed_zone"), {
    all: [{ not: "other.force_destroy" }, { not: { at: "type", in: ["NS", "SOA"] } }],
  }),
  child(
    "spanner_database",
    named("instance", "spanner_instance"),
    api("spanner instances.delete"),
    "enable_drop_protection",
  ),
  child("alloydb_instance", above("alloydb_cluster"), page("alloydb_cluster"), {
    not: { at: "other.deletion_policy", is: "FORCE" },
  }),
  child(
    "certificate_manager_certificate_map_entry",
    above("certificate_manager_certificate_map"),
    api("certificatemanager certificateMaps.delete"),
    true,
  ),
  child(
    "bigquery_reservation_assignment",
    above("bigquery_reservation"),
    api("bigqueryreservation reservations.delete"),
    true,
  ),
  child("dataplex_zone dataplex_asset dataplex_glossary_*", above("dataplex_*"), api("dataplex *.delete"), true),
  child("workstations_*", above("workstations_*"), api("workstations *.delete"), true),
  child("filestore_snapshot", above("filestore_instance"), api("file instances.delete"), true),
  child(
    "tags_tag_value",
    { type: "google_tags_tag_key", by: { id: "parent" } },
    api("cloudresourcemanager tagKeys.delete"),
    true,
  ),
  child("folder", inFolder("parent"), api("cloudresourcemanager folders.delete"), true),
  child("project", inFolder("folder_id"), api("cloudresourcemanager folders.delete"), true),
  child("privateca_certificate_authority", above("privateca_ca_pool"), undefined, true),
  child("compute_*firewall_policy_association", above("compute_*firewall_policy"), undefined, true),
];

export const children = (): WrittenFacts => ({ families: [...goingWithParents(), ...keepingParents()] });
