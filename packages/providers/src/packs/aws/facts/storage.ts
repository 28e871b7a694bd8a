import type { FactSource } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { api, holding, page, uniqueBy } from "./rules.js";

const LOGS_FILL_BUCKET: FactSource = "issue: cloudposse/terraform-aws-s3-website#21";

export const storage = (): WrittenFacts => ({
  resources: {
    aws_s3_bucket: {
      ...uniqueBy(["bucket"], api("s3 CreateBucket"), { within: ["partition"] }),
      guards: [
        {
          on: "delete",
          kind: "not-empty",
          when: { all: [{ marked: "objects" }, { not: "force_destroy" }] },
          because: "AWS has written objects to it, and force_destroy is not set",
          evidence: [api("s3 DeleteBucket"), LOGS_FILL_BUCKET],
        },
      ],
      holds_data: [{ evidence: api("s3 DeleteBucket") }],
    },
    aws_s3_bucket_logging: {
      marks: [{ type: "aws_s3_bucket", by: { bucket: "target_bucket" }, as: "objects", evidence: LOGS_FILL_BUCKET }],
    },
    aws_s3_bucket_notification: { one_per: [{ of: ["bucket"], evidence: page("s3_bucket_notification") }] },
    aws_s3_directory_bucket: uniqueBy(["bucket"], api("s3 CreateBucket")),
    aws_ebs_volume: { holds_data: [{ evidence: "issue: hashicorp/terraform#3104" }] },
    aws_efs_mount_target: {
      uses: [
        holding("file_system_id", "aws_efs_file_system", api("efs DeleteFileSystem")),
        holding("subnet_id", "aws_subnet"),
      ],
    },
    aws_db_instance: {
      names: [
        { of: ["identifier"], evidence: api("rds CreateDBInstance") },
        {
          of: ["final_snapshot_identifier"],
          space: "aws_db_snapshot",
          taken_by: "delete",
          when: { not: "skip_final_snapshot|replicate_source_db" },
          evidence: [api("rds DeleteDBInstance"), "issue: sassoftware/viya4-iac-aws#80"],
        },
      ],
      uses: [
        holding("db_subnet_group_name", "aws_db_subnet_group", api("rds DeleteDBSubnetGroup"), "name"),
        holding("parameter_group_name", "aws_db_parameter_group", api("rds DeleteDBParameterGroup"), "name"),
        holding("option_group_name", "aws_db_option_group", undefined, "name"),
        holding("vpc_security_group_ids", "aws_security_group", api("ec2 DeleteSecurityGroup")),
      ],
      guards: [
        {
          on: "delete",
          kind: "needs-argument",
          when: { not: "skip_final_snapshot|final_snapshot_identifier|replicate_source_db" },
          because: "it has neither final_snapshot_identifier nor skip_final_snapshot",
          evidence: page("db_instance"),
        },
      ],
      holds_data: [{ when: { not: "replicate_source_db" }, evidence: api("rds DeleteDBInstance") }],
    },
    aws_rds_cluster: {
      ...uniqueBy(["cluster_identifier"], api("rds CreateDBCluster")),
      uses: [
        holding(
          "db_cluster_parameter_group_name",
          "aws_rds_cluster_parameter_group",
          api("rds DeleteDBClusterParameterGroup"),
          "name",
        ),
      ],
    },
    aws_db_subnet_group: uniqueBy(["name"], api("rds CreateDBSubnetGroup")),
    aws_db_parameter_group: uniqueBy(["name"], api("rds CreateDBParameterGroup")),
    aws_db_option_group: uniqueBy(["name"], api("rds CreateOptionGroup")),
    aws_rds_cluster_parameter_group: uniqueBy(["name"], api("rds CreateDBClusterParameterGroup")),
    aws_elasticache_subnet_group: uniqueBy(["name"], api("elasticache CreateCacheSubnetGroup")),
    aws_redshift_subnet_group: uniqueBy(["name"], api("redshift CreateClusterSubnetGroup")),
    aws_dynamodb_table: {
      ...uniqueBy(["name"], api("dynamodb CreateTable")),
      replaces: [{ paths: ["name", "hash_key", "range_key", "region"] }],
      renewed: [{ paths: ["stream_arn"], when: { changed: "stream_enabled" } }],
    },
    aws_kinesis_stream: uniqueBy(["name"], api("kinesis CreateStream")),
    aws_cloudwatch_log_group: uniqueBy(["name"], api("logs CreateLogGroup")),
  },
});
