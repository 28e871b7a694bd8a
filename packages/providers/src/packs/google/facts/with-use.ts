// What fills an object, or moves one of its settings, once it is in service.
import type { RuleCondition } from "../../../knowledge/rule-language.js";
import type { FactSource, UsageModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { byType, nameIn, page, types } from "./rules.js";

const moves = (
  changes: string,
  because: string,
  when: readonly RuleCondition[],
  evidence?: FactSource,
): UsageModel => ({
  changes,
  because,
  when: { all: when },
  evidence,
});

const fills = (because: string, when: RuleCondition, evidence?: FactSource, flag = "force_destroy"): UsageModel => ({
  emptied_by: flag,
  because,
  when,
  evidence,
});

/** Some object of these types has this one's `own` at a path, alone or as the first group of `match`. */
const namedBy = (names: string, path: string, own = "name", match = "([^/]+)$"): RuleCondition => ({
  exists: { type: types(names), anywhere: true, where: { at: { of: `other.${path}`, match }, equals: own } },
});

const SCALED = "an autoscaler changes it";

const pool = (at: string): UsageModel[] => [
  moves(`${at}node_count`, SCALED, [`${at}node_count`, `${at}autoscaling.#`], page("container_node_pool")),
  moves(
    `${at}version`,
    "the nodes are upgraded automatically",
    [`${at}version`, { not: { at: `${at}management.auto_upgrade`, is: false } }],
    page("container_node_pool"),
  ),
];

const IS_SCALED: RuleCondition = {
  exists: {
    type: types("compute_autoscaler compute_region_autoscaler"),
    where: {
      all: [
        { at: nameIn("other.target"), equals: "name" },
        { at: "other.autoscaling_policy.min_replicas", below: "other.autoscaling_policy.max_replicas" },
        { not: { at: "other.autoscaling_policy.mode", is: "OFF" } },
      ],
    },
  },
};

/** By type, where it names a bucket that it writes to when it is used. */
const BUCKET_WRITERS = {
  dataproc_cluster: "cluster_config.staging_bucket",
  dataflow_job: "temp_gcs_location",
  cloudbuild_trigger: "build.logs_bucket",
  pubsub_subscription: "cloud_storage_config.bucket",
  storage_insights_report_config: "object_metadata_report_options.storage_destination_options.bucket",
};

export const withUse = (): WrittenFacts => ({
  families: [
    {
      types: types("compute_instance_group_manager compute_region_instance_group_manager"),
      with_use: [moves("target_size", SCALED, [IS_SCALED], page("compute_instance_group_manager"))],
    },
  ],
  resources: byType({
    container_node_pool: {
      with_use: pool(""),
    },
    container_cluster: {
      with_use: [
        ...pool("node_pool."),
        moves("node_version", "the release channel upgrades the nodes", [
          "node_version",
          { at: "release_channel.channel", in: ["RAPID", "REGULAR", "STABLE"] },
        ]),
      ],
    },
    sql_database_instance: {
      with_use: [
        moves(
          "settings.disk_size",
          "the disk grows by itself",
          ["settings.disk_size", "settings.disk_autoresize"],
          page("sql_database_instance"),
        ),
      ],
    },
    bigtable_instance: {
      with_use: [
        fills("its tables are backed up", {
          exists: {
            type: "google_bigtable_table",
            by: { instance_name: "name" },
            where: "other.automated_backup_policy.frequency",
          },
        }),
      ],
    },
    spanner_instance: {
      with_use: [
        fills(
          "a schedule makes backups in it",
          namedBy("spanner_backup_schedule", "instance"),
          page("spanner_instance"),
        ),
      ],
    },
    backup_dr_backup_vault: {
      with_use: [
        fills(
          "a plan stores backups in it",
          {
            all: [
              namedBy("backup_dr_backup_plan", "backup_vault", "backup_vault_id"),
              { not: "ignore_inactive_datasources" },
            ],
          },
          undefined,
          "force_delete",
        ),
      ],
    },
    dns_managed_zone: {
      with_use: [
        fills(
          "a controller adds records to it",
          { exists: { type: "helm_release", anywhere: true, where: { at: "other.chart", matches: "external-dns" } } },
          page("dns_managed_zone"),
        ),
      ],
    },
    storage_bucket: {
      with_use: Object.entries(BUCKET_WRITERS).map(([type, path]) =>
        fills(`a google_${type} writes to it`, namedBy(type, path, "name", "^(?:gs://)?([^/]+)")),
      ),
    },
    bigquery_dataset: {
      with_use: Object.entries({
        bigquery_data_transfer_config: "destination_dataset_id",
        container_cluster: "resource_usage_export_config.bigquery_destination.dataset_id",
      }).map(([type, path]) =>
        fills(
          `a google_${type} makes tables in it`,
          namedBy(type, path, "dataset_id"),
          undefined,
          "delete_contents_on_destroy",
        ),
      ),
    },
  }),
});
