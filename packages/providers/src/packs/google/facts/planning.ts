// What the provider's plans do that its binary did not show: replacement that depends on a value, and equal texts.
import type { RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { ReplacementModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { byType, source, types } from "./rules.js";

const isLower = (path: string): RuleCondition => ({ at: path, below: `prior.${path}` });

const whenLowered = (path: string): ReplacementModel => ({ paths: [path], when: isLower(path) });

const whenCleared = (path: string): ReplacementModel => ({
  paths: [path],
  when: { all: [`prior.${path}`, { not: path }] },
});

/** Close to "the new range contains the old": its prefix is shorter, and it starts with the same two numbers. */
function isWidened(path: string): RuleCondition {
  const part = (match: string): [Term, Term] => [
    { of: path, match },
    { of: `prior.${path}`, match },
  ];
  const [[length, priorLength], [start, priorStart]] = [part("/(\\d+)$"), part("^(\\d+\\.\\d+)")];
  return {
    all: [
      { at: length, below: priorLength },
      { at: start, equals: priorStart },
    ],
  };
}

/** These learn their project only when they are created. */
const WITH_LATE_PROJECT = `!bigtable_gc_policy !container_cluster !dataflow_job !endpoints_service !storage_bucket
  !gke_hub_feature_membership !logging_project_sink !os_login_ssh_public_key !project_access_approval_settings
  !secret_manager_secret_version !service_networking_vpc_service_controls`;

export const planning = (): WrittenFacts => ({
  families: [
    {
      types: types(`* ${WITH_LATE_PROJECT}`),
      // The second tells a schema of the provider's from one that was inferred.
      has: ["project", "deletion_policy"],
      known_at_plan: [{ path: "project", value: { of: "provider.project", else: "place.account" } }],
      evidence: source("*"),
    },
    {
      types: types("compute_disk compute_region_disk"),
      replaces: [whenLowered("size")],
      evidence: source("compute", "compute_*disk"),
    },
  ],
  resources: byType({
    compute_subnetwork: {
      replaces: [{ paths: ["ip_cidr_range"], when: { not: isWidened("ip_cidr_range") } }],
      evidence: source("compute", "compute_subnetwork"),
    },
    compute_forwarding_rule: {
      replaces: [
        {
          paths: ["target"],
          when: { all: ["target", "prior.target"].map((at) => ({ at, matches: "/serviceAttachments/" })) },
        },
      ],
      evidence: source("compute", "compute_forwarding_rule"),
    },
    container_cluster: {
      replaces: [whenCleared("enable_l4_ilb_subsetting"), whenCleared("enable_fqdn_network_policy")],
      evidence: source("container", "container_cluster"),
    },
    sql_database_instance: {
      replaces: [
        {
          paths: ["settings.disk_size"],
          when: { all: [isLower("settings.disk_size"), { not: "settings.disk_autoresize" }] },
        },
        whenCleared("settings.ip_configuration.private_network"),
        whenCleared("settings.auto_upgrade_enabled"),
      ],
      evidence: source("sql", "sql_database_instance"),
    },
    redis_instance: { replaces: [whenLowered("redis_version")], evidence: source("redis", "redis_instance") },
    spanner_database: {
      replaces: [{ paths: ["ddl"], when: isLower("ddl.#") }],
      evidence: source("spanner", "spanner_database"),
    },
    vpc_access_connector: {
      replaces: [whenLowered("min_instances"), whenLowered("max_instances")],
      evidence: source("vpcaccess", "vpc_access_connector"),
    },
    storage_bucket: {
      replaces: [whenCleared("retention_policy.is_locked")],
      equivalent: [{ paths: "location", fold: true }],
      evidence: source("storage", "storage_bucket"),
    },
    bigquery_dataset: {
      equivalent: [{ paths: "location", fold: true }],
      evidence: source("bigquery", "bigquery_dataset"),
    },
    bigquery_table: { equivalent: [{ paths: "schema", form: "json" }], evidence: source("bigquery", "bigquery_table") },
    monitoring_dashboard: {
      equivalent: [{ paths: "dashboard_json", form: "json" }],
      evidence: source("monitoring", "monitoring_dashboard"),
    },
  }),
});
