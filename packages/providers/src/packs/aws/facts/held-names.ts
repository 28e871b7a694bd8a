// Names that stay taken after a delete.
import type { RuleCondition } from "../../../knowledge/rule-language.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { api, OWN_PAGE, page, type Row, table } from "./rules.js";

function finalSnapshot(types: string, space: string, operation: string, when?: RuleCondition): Row<"names"> {
  const of = [types === "memorydb_cluster" ? "final_snapshot_name" : "final_snapshot_identifier"];
  return [types, { of, space, taken_by: "delete", when, evidence: api(operation) }];
}

/** With `skip_destroy` the provider only forgets the object. */
const forgotten = (type: string, name: string, operation: string): Row<"names"> => [
  type,
  { of: [name], held: "skip_destroy", evidence: [api(operation), page(type)] },
];

const NOT_SKIPPED: RuleCondition = { not: "skip_final_snapshot" };

export const heldNames = (): WrittenFacts =>
  table("names", [
    [
      "secretsmanager_secret",
      {
        of: ["name"],
        held: "recovery_window_in_days",
        evidence: [page("secretsmanager_secret"), "issue: scribd/terraform-aws-datadog#12"],
      },
    ],
    finalSnapshot("db_instance", "aws_db_snapshot", "rds DeleteDBInstance", {
      not: "skip_final_snapshot|replicate_source_db",
    }),
    finalSnapshot(
      "rds_cluster docdb_cluster neptune_cluster",
      "aws_db_cluster_snapshot",
      "rds DeleteDBCluster",
      NOT_SKIPPED,
    ),
    finalSnapshot("redshift_cluster", "aws_redshift_cluster_snapshot", "redshift DeleteCluster", NOT_SKIPPED),
    finalSnapshot("elasticache_cluster", "ElastiCache snapshot", "elasticache DeleteCacheCluster"),
    finalSnapshot("elasticache_replication_group", "ElastiCache snapshot", "elasticache DeleteReplicationGroup"),
    finalSnapshot("memorydb_cluster", "aws_memorydb_snapshot", "memorydb DeleteCluster"),
    ["db_snapshot", { of: ["db_snapshot_identifier"] }],
    ["db_cluster_snapshot", { of: ["db_cluster_snapshot_identifier"] }],
    ["redshift_cluster_snapshot", { of: ["snapshot_identifier"], evidence: OWN_PAGE }],
    forgotten("cloudwatch_log_group", "name", "logs CreateLogGroup"),
    forgotten("db_option_group", "name", "rds CreateOptionGroup"),
    forgotten("db_parameter_group", "name", "rds CreateDBParameterGroup"),
    forgotten("lambda_function", "function_name", "lambda CreateFunction"),
    forgotten("imagebuilder_component", "{name}/{version}", "imagebuilder CreateComponent"),
    // A delete only removes the account from its organization, or starts to close it.
    ["organizations_account", { of: ["email"], within: [], fold: true, held: true }],
  ]);
