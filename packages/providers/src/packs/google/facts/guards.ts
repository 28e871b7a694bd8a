// What an object refuses by its own settings or its contents, and what is lost with it.
import type { RelationModel, RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { FactSource, FamilyModel, GuardModel, MarkModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { byType, page, reallyDeleted, source, types } from "./rules.js";

const protectedBy = (when: RuleCondition): GuardModel[] => [
  { on: "delete", kind: "protection", when: { all: [when, reallyDeleted()] } },
];

const protection = (names: string, when: RuleCondition, evidence: FactSource): FamilyModel => ({
  types: types(names),
  guards: protectedBy(when),
  evidence,
});

const notEmpty = (override: string): GuardModel => ({
  on: "delete",
  kind: "not-empty",
  when: { all: [{ marked: "contents" }, { not: override }, reallyDeleted()] },
  because: `something has written into it, and ${override} is not set`,
});

const filling = (relation: RelationModel): MarkModel => ({ ...relation, as: "contents", anywhere: true });

const bucketAt = (name: Term): RelationModel => ({ type: "google_storage_bucket", by: { name } });

const oneWay = (when: RuleCondition, because: string): GuardModel => ({ on: "update", kind: "one-way", when, because });

const switchedOff = (path: string): RuleCondition => ({ all: [`prior.${path}`, { at: path, is: false }] });

const NEEDS_A_STOP = [
  "machine_type",
  "min_cpu_platform",
  "enable_display",
  "service_account.email",
  "service_account.scopes",
  "shielded_instance_config",
  "advanced_machine_features",
  "network_interface.network",
  "network_interface.subnetwork",
];

const HOLDING_DATA = `storage_bucket sql_database_instance sql_database spanner_instance spanner_database
  bigquery_dataset bigtable_instance bigtable_table alloydb_cluster firestore_database filestore_instance compute_disk
  compute_region_disk redis_instance redis_cluster memorystore_instance kms_crypto_key
  secret_manager_secret secret_manager_regional_secret netapp_volume managed_kafka_cluster managed_kafka_topic
  healthcare_dataset healthcare_*_store sourcerepo_repository lustre_instance parallelstore_instance`;

const SERVING = `compute_instance compute_instance_from_template compute_*instance_group_manager compute_*forwarding_rule
  compute_router_nat compute_vpn_tunnel container_cluster container_node_pool cloud_run_service cloud_run_v2_service
  cloudfunctions_function cloudfunctions2_function sql_database_instance alloydb_instance redis_instance redis_cluster
  memcache_instance memorystore_instance dns_record_set`;

export const guards = (): WrittenFacts => ({
  families: [
    {
      types: "google_*",
      has: ["deletion_policy"],
      guards: [{ on: "delete", kind: "protection", when: { at: "deletion_policy", is: "PREVENT" } }],
      evidence: source("*"),
    },
    {
      types: "google_*",
      has: ["deletion_protection"],
      guards: protectedBy({ at: "deletion_protection", in: [true, "PROTECTED"] }),
      evidence: source("*"),
    },
    protection(
      "redis_cluster memorystore_instance filestore_instance",
      "deletion_protection_enabled",
      page("redis_cluster"),
    ),
    protection("sql_database_instance", "settings.deletion_protection_enabled", page("sql_database_instance")),
    protection("spanner_database", "enable_drop_protection", page("spanner_database")),
    protection(
      "firestore_database",
      { at: "delete_protection_state", is: "DELETE_PROTECTION_ENABLED" },
      page("firestore_database"),
    ),
    {
      types: types("compute_instance compute_instance_from_template"),
      guards: [
        {
          on: "update",
          kind: "needs-argument",
          when: {
            all: [
              { changed: NEEDS_A_STOP },
              { not: "allow_stopping_for_update" },
              { not: { at: "desired_status", is: "TERMINATED" } },
              { not: { at: "prior.desired_status", in: ["TERMINATED", "SUSPENDED"] } },
            ],
          },
          because: "this change stops the instance, and allow_stopping_for_update is not set",
        },
      ],
      evidence: source("compute", "compute_instance"),
    },
    {
      types: "google_logging_*_sink",
      marks: [
        filling(bucketAt({ of: "destination", match: "^storage\\.googleapis\\.com/(.+)" })),
        filling({
          type: "google_bigquery_dataset",
          by: { id: { of: "destination", match: "^bigquery\\.googleapis\\.com/(.+)" } },
        }),
      ],
      evidence: page("logging_project_sink"),
    },
    { types: types(HOLDING_DATA), holds_data: [{ when: reallyDeleted() }], evidence: page("*") },
    { types: types(SERVING), serves: [{}], evidence: page("*") },
  ],
  resources: byType({
    storage_bucket: {
      guards: [notEmpty("force_destroy")],
      marks: [filling(bucketAt("logging.log_bucket"))],
      evidence: page("storage_bucket"),
    },
    storage_bucket_object: {
      // Its delete names no generation, so a bucket with versions keeps an old one.
      marks: [{ ...filling(bucketAt("bucket")), where: "other.versioning.enabled" }],
      evidence: [source("storage", "storage_bucket_object"), source("storage", "storage_bucket")],
    },
    storage_transfer_job: { marks: [filling(bucketAt("transfer_spec.gcs_data_sink.bucket_name"))] },
    project_usage_export_bucket: { marks: [filling(bucketAt("bucket_name"))] },
    bigquery_dataset: { guards: [notEmpty("delete_contents_on_destroy")], evidence: page("bigquery_dataset") },
    artifact_registry_repository: {
      // The other modes only cache, or pass on, what lies elsewhere.
      holds_data: [
        { when: { all: [reallyDeleted(), { not: { at: "mode", in: ["REMOTE_REPOSITORY", "VIRTUAL_REPOSITORY"] } }] } },
      ],
      evidence: page("artifact_registry_repository"),
    },
    bigquery_table: {
      holds_data: [{ when: { not: "view|materialized_view|external_data_configuration" } }],
      evidence: page("bigquery_table"),
    },
    logging_project_bucket_config: {
      guards: [
        oneWay(switchedOff("enable_analytics"), "analytics cannot be switched off again"),
        oneWay({ all: ["prior.cmek_settings", { not: "cmek_settings" }] }, "its own key cannot be given up"),
      ],
      evidence: page("logging_project_bucket_config"),
    },
    iam_workload_identity_pool: {
      guards: [oneWay({ all: ["prior.mode", "mode", { changed: "mode" }] }, "its mode is fixed")],
      evidence: page("iam_workload_identity_pool"),
    },
    netapp_storage_pool: {
      guards: [oneWay(switchedOff("allow_auto_tiering"), "tiering cannot be switched off again")],
      evidence: page("netapp_storage_pool"),
    },
    alloydb_cluster: {
      guards: [oneWay({ at: "database_version", below: "prior.database_version" }, "an upgrade cannot be undone")],
      evidence: page("alloydb_cluster"),
    },
  }),
});
