// Operations that an object refuses by its own settings or its contents.
import type { RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { FactSource } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { api, issue, lastPart, OWN_PAGE, type Row, table, to } from "./rules.js";

const unlessForced = (when: RuleCondition, force = "force_destroy"): RuleCondition => ({ all: [when, { not: force }] });

const protectedBy = (types: string, when: RuleCondition): Row<"guards"> => [
  types,
  { on: "delete", kind: "protection", when, evidence: OWN_PAGE },
];

function wantsSnapshotName(types: string, others: string, name: string, evidence?: FactSource): Row<"guards"> {
  const because = `it has neither ${name} nor skip_final_snapshot`;
  return [types, { on: "delete", kind: "needs-argument", when: { not: `${name}|${others}` }, because, evidence }];
}

function notEmpty(types: string, force: string, what: string, evidence: FactSource): Row<"guards"> {
  const when = unlessForced({ marked: "contents" }, force);
  return [types, { on: "delete", kind: "not-empty", when, because: `${what}, and ${force} is not set`, evidence }];
}

function onlyUp(types: string, path: string, evidence?: FactSource, also: RuleCondition = true): Row<"guards"> {
  const when = { all: [{ at: path, below: `prior.${path}` }, also] };
  return [types, { on: "update", kind: "one-way", when, because: `its ${path} cannot go down`, evidence }];
}

const major = (of: string): Term => ({ of, match: "^(\\d+)" });

const wantsLeaveToUpgrade = (type: string, operation: string): Row<"guards"> => [
  type,
  {
    on: "update",
    kind: "needs-argument",
    when: unlessForced(
      { at: major("engine_version"), above: major("prior.engine_version") },
      "allow_major_version_upgrade",
    ),
    because: "a new major engine_version takes allow_major_version_upgrade",
    evidence: api(operation),
  },
];

export const guards = (): WrittenFacts =>
  table("guards", [
    protectedBy(
      `db_instance rds_cluster rds_global_cluster docdb_cluster docdb_global_cluster neptune_cluster
        neptune_global_cluster neptunegraph_graph eks_cluster qldb_ledger`,
      "deletion_protection",
    ),
    protectedBy(
      "dynamodb_table dynamodb_table_replica cloudwatch_log_group pinpointsmsvoicev2_phone_number",
      "deletion_protection_enabled",
    ),
    protectedBy("dsql_cluster", unlessForced("deletion_protection_enabled")),
    protectedBy("instance", unlessForced("disable_api_termination")),
    protectedBy("lb", "enable_deletion_protection"),
    protectedBy("networkfirewall_firewall", "delete_protection"),
    protectedBy("emr_cluster", "termination_protection"),
    protectedBy("cloudtrail_event_data_store", "termination_protection_enabled"),
    protectedBy("cognito_user_pool", { at: "deletion_protection", is: "ACTIVE" }),
    protectedBy("verifiedpermissions_policy_store", { at: "deletion_protection", is: "ENABLED" }),

    wantsSnapshotName("db_instance", "skip_final_snapshot|replicate_source_db", "final_snapshot_identifier", OWN_PAGE),
    wantsSnapshotName(
      "rds_cluster docdb_cluster neptune_cluster",
      "skip_final_snapshot",
      "final_snapshot_identifier",
      "source: the delete function of each cluster",
    ),
    wantsSnapshotName("redshift_cluster", "skip_final_snapshot", "final_snapshot_identifier"),
    wantsSnapshotName("lightsail_database", "skip_final_snapshot", "final_snapshot_name", OWN_PAGE),

    notEmpty("s3_bucket", "force_destroy", "AWS has written objects to it", api("s3 DeleteBucket")),
    notEmpty("backup_vault", "force_destroy", "it holds recovery points", api("backup DeleteBackupVault")),
    notEmpty("ecr_repository", "force_delete", "it holds images", api("ecr DeleteRepository")),

    // The replicas go some time after their distribution, so a delete that waits long enough may succeed.
    [
      "lambda_function",
      {
        on: "delete",
        kind: "not-empty",
        when: unlessForced({ marked: "replicas" }, "skip_destroy"),
        because: "CloudFront still has replicas of it",
        evidence: issue(5818),
        guess: true,
      },
    ],

    onlyUp("ebs_volume", "size", api("ec2 ModifyVolume")),
    onlyUp("instance", "root_block_device.volume_size", api("ec2 ModifyVolume")),
    onlyUp("db_instance", "allocated_storage", api("rds ModifyDBInstance"), { not: "max_allocated_storage" }),
    onlyUp("eks_cluster", "version", OWN_PAGE),
    onlyUp("memorydb_cluster", "engine_version", OWN_PAGE),
    onlyUp("db_instance rds_cluster", "engine_version"),
    onlyUp("msk_cluster", "broker_node_group_info.storage_info.ebs_storage_info.volume_size"),
    wantsLeaveToUpgrade("db_instance", "rds ModifyDBInstance"),
    wantsLeaveToUpgrade("rds_cluster", "rds ModifyDBCluster"),
    [
      "cognito_user_pool",
      {
        on: "update",
        kind: "one-way",
        when: { at: "schema.#", below: "prior.schema.#" },
        because: "an attribute cannot be removed from its schema",
        evidence: issue(38096),
      },
    ],
  ]);

const fills = (writer: string, bucket: Term, evidence?: FactSource, when?: RuleCondition): Row<"marks"> => [
  writer,
  { ...to("s3_bucket", { bucket }), anywhere: true, as: "contents", when, evidence },
];

const bucketInArn = (of: Term): Term => ({ of, match: "^arn:[^:]+:s3:::([^/]+)" });

/** What makes AWS put something into another object, which Terraform does not manage. */
export const contents = (): WrittenFacts =>
  table("marks", [
    fills("s3_bucket_logging", "target_bucket", "issue: cloudposse/terraform-aws-s3-website#21"),
    fills("s3_bucket", "logging.target_bucket", "issue: cloudposse/terraform-aws-s3-website#21"),
    fills("lb elb", "access_logs.bucket", OWN_PAGE, "access_logs.enabled"),
    fills("cloudtrail", "s3_bucket_name", OWN_PAGE, "enable_logging"),
    fills("config_delivery_channel", "s3_bucket_name", OWN_PAGE),
    fills("flow_log", bucketInArn("log_destination"), OWN_PAGE),
    fills("cloudfront_distribution", { of: "logging_config.bucket", match: "^(.+)\\.s3\\." }, OWN_PAGE),
    fills("kinesis_firehose_delivery_stream", bucketInArn("extended_s3_configuration.bucket_arn")),
    fills("codepipeline", lastPart("artifact_store.location")),
    ["backup_plan", { ...to("backup_vault", { name: "rule.target_vault_name" }), as: "contents", evidence: OWN_PAGE }],
    [
      "cloudfront_distribution",
      {
        ...to("lambda_function", {
          qualified_arn:
            "default_cache_behavior.lambda_function_association.lambda_arn|ordered_cache_behavior.lambda_function_association.lambda_arn",
        }),
        anywhere: true,
        as: "replicas",
        evidence: issue(5818),
      },
    ],
    // A function is made from an image only once that has been pushed.
    [
      "lambda_function",
      { ...to("ecr_repository", { repository_url: { of: "image_uri", match: "^([^:@]+)" } }), as: "contents" },
    ],
  ]);
