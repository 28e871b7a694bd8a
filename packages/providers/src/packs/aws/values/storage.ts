import { blocksAt, textAt } from "../../../forms/attributes.js";
import { guess, type ShapeContext, type Shapes, type ShapesByType } from "../../../forms/shapes.js";
import { arn, blank, ec2Id, HOSTED_ZONE, named, none } from "./vocabulary.js";

const BUCKET_SETTINGS = [
  "accelerate_configuration",
  "cors_configuration",
  "lifecycle_configuration",
  "logging",
  "notification",
  "ownership_controls",
  "policy",
  "public_access_block",
  "server_side_encryption_configuration",
  "versioning",
];

const port = ({ value }: ShapeContext): number => {
  const engine = textAt(value, "engine") ?? "";
  if (engine.includes("postgres")) return 5432;
  if (engine.includes("sqlserver")) return 1433;
  return engine.includes("oracle") ? 1521 : 3306;
};

const DATABASE: Shapes = {
  port,
  engine_version_actual: guess(({ value }) => textAt(value, "engine_version")),
  hosted_zone_id: HOSTED_ZONE,
  master_user_secret: ({ value, text }) =>
    value.get("manage_master_user_password") === true
      ? [
          {
            secret_arn: text(arn("secretsmanager", "secret:rds!db-{uuid}-{letters:6}")),
            kms_key_id: text(arn("kms", "key/{uuid}")),
            secret_status: "active",
          },
        ]
      : [],
};

const THREE_ZONES = ["a", "b", "c"].map((letter) => `{place.region}${letter}`);

const group = (service: string, kind: string): Shapes => named(service, `${kind}:`);

/** In cluster mode, which older versions of the provider write as a block, it reads only the configuration endpoint. */
const UNLESS_SHARDED = guess(({ value }) =>
  textAt(value, "cluster_mode") === "enabled" || blocksAt(value, "cluster_mode").length > 0 ? null : undefined,
);

export const STORAGE: ShapesByType = {
  aws_s3_bucket: {
    id: "{bucket}",
    arn: "arn:{place.partition}:s3:::{bucket}",
    bucket_domain_name: "{bucket}.s3.{place.dns}",
    bucket_regional_domain_name: "{bucket}.s3.{place.region}.{place.dns}",
    bucket_region: "{place.region}",
    hosted_zone_id: HOSTED_ZONE,
    object_lock_enabled: false,
    request_payer: "BucketOwner",
    versioning: [{ enabled: false, mfa_delete: false }],
    ...blank("policy", "acceleration_status"),
    ...none(
      "cors_rule",
      "lifecycle_rule",
      "logging",
      "object_lock_configuration",
      "replication_configuration",
      "website",
    ),
  },
  ...Object.fromEntries(BUCKET_SETTINGS.map((setting) => [`aws_s3_bucket_${setting}`, { id: "{bucket}" }])),
  aws_s3_bucket_website_configuration: {
    id: "{bucket}",
    website_domain: "s3-website-{place.region}.{place.dns}",
    website_endpoint: "{bucket}.{website_domain}",
  },
  aws_s3_directory_bucket: named("s3express", "bucket/", "bucket"),
  aws_s3_object: { id: "{bucket}/{key}", arn: "arn:{place.partition}:s3:::{id}", etag: "{hex:32}" },
  aws_efs_file_system: {
    id: ec2Id("fs"),
    arn: arn("elasticfilesystem", "file-system/{id}"),
    dns_name: "{id}.efs.{place.region}.{place.dns}",
  },
  aws_efs_access_point: { id: ec2Id("fsap"), arn: arn("elasticfilesystem", "access-point/{id}") },
  aws_efs_mount_target: { id: ec2Id("fsmt") },
  aws_db_instance: {
    ...DATABASE,
    id: "db-{upper:26}",
    resource_id: "{id}",
    arn: arn("rds", "db:{identifier}"),
    address: "{identifier}.{letters:12}.{place.region}.rds.{place.dns}",
    endpoint: (database) => `${database.text("{address}")}:${database.value.get("port")}`,
    availability_zone: "{place.region}a",
    status: "available",
    ...none("replicas", "listener_endpoint"),
  },
  aws_rds_cluster: {
    ...DATABASE,
    ...named("rds", "cluster:", "cluster_identifier"),
    cluster_resource_id: "cluster-{upper:26}",
    availability_zones: THREE_ZONES,
    endpoint: "{id}.cluster-{letters:12}.{place.region}.rds.{place.dns}",
    reader_endpoint: "{id}.cluster-ro-{letters:12}.{place.region}.rds.{place.dns}",
  },
  aws_docdb_cluster: { availability_zones: THREE_ZONES },
  aws_db_subnet_group: group("rds", "subgrp"),
  aws_db_parameter_group: group("rds", "pg"),
  aws_db_option_group: group("rds", "og"),
  aws_rds_cluster_parameter_group: group("rds", "cluster-pg"),
  aws_elasticache_subnet_group: group("elasticache", "subnetgroup"),
  aws_elasticache_replication_group: {
    primary_endpoint_address: UNLESS_SHARDED,
    reader_endpoint_address: UNLESS_SHARDED,
    transit_encryption_mode: guess(({ value }) => (value.get("transit_encryption_enabled") === true ? undefined : "")),
  },
  aws_redshift_subnet_group: group("redshift", "subnetgroup"),
  aws_dynamodb_table: {
    ...named("dynamodb", "table/"),
    stream_label: ({ value, text }) => (value.get("stream_enabled") === true ? text("{time}") : ""),
    stream_arn: ({ value, text }) => (value.get("stream_enabled") === true ? text("{arn}/stream/{stream_label}") : ""),
  },
  aws_sqs_queue: {
    arn: arn("sqs", "{name}"),
    url: "https://sqs.{place.region}.{place.dns}/{place.account}/{name}",
    id: "{url}",
    ...blank("policy", "redrive_policy", "redrive_allow_policy"),
  },
  aws_sns_topic: { arn: arn("sns", "{name}"), id: "{arn}", owner: "{place.account}" },
  aws_sns_topic_subscription: { arn: "{topic_arn}:{uuid}", id: "{arn}" },
  aws_kinesis_stream: { arn: arn("kinesis", "stream/{name}"), id: "{arn}" },
  aws_cloudwatch_log_group: { ...named("logs", "log-group:"), log_group_class: "STANDARD" },
  aws_cloudwatch_event_rule: named("events", "rule/"),
  aws_cloudwatch_metric_alarm: named("cloudwatch", "alarm:", "alarm_name"),
};
