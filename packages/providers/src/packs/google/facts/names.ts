// Which objects cannot exist twice, which names outlive their object, and which types are one setting under many names.
import type { Term } from "../../../knowledge/rule-language.js";
import type { FactSource, FamilyModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { api, byType, issue, nameIn, page, reallyDeleted, source, types } from "./rules.js";

/** An id that is a path in Google's tree of resources, and ends in a collection and a name. */
const PATH: Term = { of: "id", match: "^(?:projects|organizations|folders|locations)/(?:[^/]+/){2,}[^/]+$" };

/** These are created by a write to something that is always there. The id says which. */
const SETTINGS = `
  *_access_approval_settings apigee_control_plane_access app_engine_service_network_settings
  app_engine_service_split_traffic apphub_boundary bigquery_bi_reservation binary_authorization_policy
  billing_project_info compute_instance_settings compute_network_peering_routes_config compute_preview_feature
  data_lineage_config dialogflow_cx_generative_settings discovery_engine_acl_config discovery_engine_cmek_config
  discovery_engine_serving_config discovery_engine_user_store discovery_engine_widget_config
  eventarc_google_channel_config firebase_app_check_*_config firebase_app_hosting_default_domain
  firebase_app_hosting_traffic iap_settings kms_autokey_config kms_project_autokey_config logging_folder_settings
  logging_organization_settings model_armor_floorsetting network_connectivity_group resource_manager_capability
  storage_control_*_intelligence_config vertex_ai_cache_config vertex_ai_rag_engine_config vmwareengine_subnet`;

/** The id of these is another object's, or a create takes over what it finds, or they have a rule of their own. */
const NOT_NAMED_BY_ID = `${SETTINGS}
  *_iam_member *_iam_binding *_iam_policy *_iam_audit_config *_signed_url_key *_secret_version app_engine_*_version
  apigee_* bigquery_dataset_access chronicle_rule_deployment compute_attached_disk container_node_pool dns_record_set
  firestore_field gke_hub_feature_membership logging_*_bucket_config logging_*_sink service_account
  *_user_created_connections *_user_created_endpoints`;

const heldName = (names: string, evidence?: FactSource, of: Term = "id"): FamilyModel => ({
  types: types(names),
  names: [{ of: [of], within: [], held: true }],
  ...(evidence && { evidence }),
});

const uniqueBy = (names: string, of: readonly Term[], evidence?: FactSource): FamilyModel => ({
  types: types(names),
  names: [{ of }],
  ...(evidence && { evidence }),
});

const onePer = (names: string, of: readonly Term[], evidence: FactSource): FamilyModel => ({
  types: types(names),
  one_per: [{ of }],
  evidence,
});

const BUILT_IN_LOGGING = ["_Default", "_Required"];

export const names = (): WrittenFacts => ({
  families: [
    { types: "google_*", has: ["project"], scope: ["account"] },
    { types: "google_compute_*", has: ["project", "region"], scope: ["account", "region"] },
    { types: "google_compute_*", has: ["project", "zone"], scope: ["account", "region", "zone"] },
    {
      types: ["google_*", ...types(NOT_NAMED_BY_ID).map((type) => `!${type}`)],
      names: [{ of: [PATH], within: [], evidence: [issue(139), issue(17884), issue(12002)] }],
    },
    { types: types(SETTINGS), one_per: [{ of: ["id"], within: [], outlasts: true }], evidence: source("*") },
    {
      types: types("compute_ssl_certificate compute_managed_ssl_certificate"),
      names: [{ of: ["id"], space: "google_compute_ssl_certificate", within: [] }],
      evidence: page("compute_managed_ssl_certificate"),
    },
    {
      types: "google_logging_*_sink",
      names: [{ of: [PATH], within: [], when: { not: { at: "name", in: BUILT_IN_LOGGING } } }],
      evidence: "issue: terraform-google-modules/terraform-example-foundation#478",
    },

    heldName("kms_key_ring", page("kms_key_ring")),
    heldName("kms_crypto_key", page("kms_crypto_key")),
    heldName("kms_key_ring_import_job kms_ekm_connection kms_key_handle", page("kms_*")),
    heldName("iam_workload_identity_pool iam_workload_identity_pool_*", page("iam_workload_identity_pool*")),
    heldName("iam_workforce_pool iam_workforce_pool_provider*", page("iam_workforce_pool*")),
    heldName("iam_oauth_client", api("iam oauthClients.create")),
    heldName("cloud_tasks_queue", api("cloudtasks queues.delete")),
    heldName("apikeys_key", api("apikeys keys.delete")),
    heldName("project", api("cloudresourcemanager projects.delete"), "project_id"),
    heldName("endpoints_service", api("servicemanagement services.create"), "service_name"),
    heldName("app_engine_application", page("app_engine_application")),
    heldName("iap_brand", page("iap_brand"), "place.account"),
    heldName("identity_platform_config", page("identity_platform_config")),
    heldName("bigquery_job", source("bigquery", "bigquery_job")),
    heldName("privateca_ca_pool privateca_certificate_authority"),

    uniqueBy("sql_database_instance", ["name"], page("sql_database_instance")),
    uniqueBy("spanner_instance cloudfunctions_function", ["name", "region|config"], source("*")),
    uniqueBy("spanner_database", ["name", nameIn("instance")], page("spanner_database")),
    uniqueBy("container_node_pool", ["name", "cluster", "location"], page("container_node_pool")),
    uniqueBy("compute_router_nat compute_router_peer compute_router_interface", ["name", "router"], source("compute")),
    uniqueBy("compute_network_peering", ["name", "network"]),
    uniqueBy("compute_project_metadata_item", ["key"]),
    uniqueBy("tags_tag_key tags_tag_value", ["short_name", "parent"], page("tags_tag_*")),
    uniqueBy("folder", ["display_name", "parent"], page("google_folder")),
    uniqueBy("cloudbuild_trigger", ["name", "location"], page("cloudbuild_trigger")),
    uniqueBy("compute_shared_vpc_service_project", ["service_project"]),

    onePer("dns_record_set", ["name", "type", nameIn("managed_zone")], page("dns_record_set")),
    onePer("compute_project_metadata", ["place.account"], page("compute_project_metadata")),
    onePer("project_usage_export_bucket", ["place.account"], page("project_usage_export_bucket")),
    onePer("compute_network_endpoints", [nameIn("network_endpoint_group")], page("compute_network_endpoints")),
    onePer("storage_bucket_acl storage_default_object_acl", ["bucket"], page("storage_*_acl")),
    onePer("storage_object_acl", ["object", "bucket"], page("storage_object_acl")),
    onePer("*organization_policy", ["id"], source("resourcemanager", "google_*organization_policy")),
  ],
  resources: byType({
    storage_bucket: { names: [{ of: ["name"], within: [] }], evidence: "issue: percona/mongo_terraform_ansible#24" },
    service_account: {
      names: [{ of: ["account_id"], when: { not: "create_ignore_already_exists" } }],
      evidence: page("google_service_account"),
    },
    firestore_database: {
      names: [{ of: ["name"], held: { not: reallyDeleted() } }],
      evidence: page("firestore_database"),
    },
    logging_project_bucket_config: {
      // A second create takes the bucket over, which fails only while it waits to be purged.
      names: [{ of: ["bucket_id", "location"], held: true, when: { not: { at: "bucket_id", in: BUILT_IN_LOGGING } } }],
    },
    service_networking_connection: {
      names: [{ of: ["network", "service"], when: { not: "update_on_creation_fail" } }],
      evidence: page("service_networking_connection"),
    },
  }),
});
