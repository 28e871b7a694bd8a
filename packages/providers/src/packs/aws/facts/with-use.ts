// What fills an object, or moves one of its settings, once it is in service.
import type { RelationModel, RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { FactSource } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { api, OWN_PAGE, type Row, table, to } from "./rules.js";

const fills = (
  types: string,
  flag: string,
  because: string,
  evidence?: FactSource,
  when?: RuleCondition,
): Row<"with_use"> => [types, { emptied_by: flag, because, evidence, when }];

const moves = (
  types: string,
  changes: string,
  because: string,
  when: readonly RuleCondition[],
  evidence?: FactSource,
): Row<"with_use"> => [types, { changes, because, when: { all: when }, evidence }];

const some = (relation: RelationModel, ...where: RuleCondition[]): RuleCondition => ({
  exists: { ...relation, where: { all: where } },
});

const chart = (matches: string): RuleCondition =>
  some({ type: "helm_release", anywhere: true }, { at: "other.chart", matches });

/** By type, where it names a bucket that it writes to when it is used: as a name, an ARN or a URL. */
const BUCKET_WRITERS = {
  athena_workgroup: "configuration.result_configuration.output_location",
  athena_database: "bucket",
  codebuild_project: "artifacts.location",
  cur_report_definition: "s3_bucket",
  dms_s3_endpoint: "bucket_name",
  emr_cluster: "log_uri",
  guardduty_publishing_destination: "destination_arn",
  s3_bucket_inventory: "destination.bucket.bucket_arn",
  s3_bucket_replication_configuration: "rule.destination.bucket",
  ses_receipt_rule: "s3_action.bucket_name",
  ssm_resource_data_sync: "s3_destination.bucket_name",
  synthetics_canary: "artifact_s3_location",
  wafv2_web_acl_logging_configuration: "log_destination_configs",
};

const bucketIn = (of: string): Term => ({ of, match: "^(?:s3n?://|arn:[^:]+:s3:::)?([^/]+)" });

const contents = (): Row<"with_use">[] => [
  fills("athena_workgroup", "force_destroy", "queries are run and saved in it", OWN_PAGE),
  fills("athena_database", "force_destroy", "queries make tables in it", OWN_PAGE),
  fills("ecr_repository", "force_delete", "images are pushed to it", api("ecr DeleteRepository")),
  fills("ecrpublic_repository", "force_destroy", "images are pushed to it"),
  fills("backup_vault", "force_destroy", "recovery points are stored in it", OWN_PAGE, { not: { marked: "contents" } }),
  fills("codebuild_report_group", "delete_reports", "builds add reports to it", OWN_PAGE),
  fills(
    "iam_user",
    "force_destroy",
    "its owner adds keys or an MFA device",
    OWN_PAGE,
    some(to("iam_user_login_profile", { user: "name" })),
  ),
  fills("route53_zone", "force_destroy", "a controller adds records to it", OWN_PAGE, chart("external-dns")),
  ...Object.entries(BUCKET_WRITERS).map(([type, path]) =>
    fills(
      "s3_bucket",
      "force_destroy",
      `an aws_${type} writes to it`,
      undefined,
      some({ ...to(type), anywhere: true }, { at: bucketIn(`other.${path}`), equals: "bucket" }),
    ),
  ),
];

const SCALED = "an autoscaler changes it";

function scaled(type: string, path: string, dimension: string, id: Term, evidence?: FactSource): Row<"with_use"> {
  const target = some(
    to("appautoscaling_target", { resource_id: id }),
    { at: "other.scalable_dimension", matches: `:${dimension}$` },
    { at: "other.min_capacity", below: "other.max_capacity" },
  );
  return moves(type, path, SCALED, [target], evidence);
}

const SERVICE_ID = "service/{cluster}/{name}";
const CACHE_ID = "replication-group/{replication_group_id}";

const sizes = (): Row<"with_use">[] => [
  scaled("ecs_service", "desired_count", "DesiredCount", { of: SERVICE_ID, replace: ["arn:[^/]+/", ""] }, OWN_PAGE),
  scaled("dynamodb_table", "read_capacity", "ReadCapacityUnits", "table/{name}", OWN_PAGE),
  scaled("dynamodb_table", "write_capacity", "WriteCapacityUnits", "table/{name}", OWN_PAGE),
  scaled(
    "dynamodb_table",
    "global_secondary_index",
    "(Read|Write)CapacityUnits",
    "table/{name}/index/{global_secondary_index.name}",
  ),
  scaled("elasticache_replication_group", "num_node_groups", "NodeGroups", CACHE_ID),
  scaled("elasticache_replication_group", "replicas_per_node_group", "Replicas", CACHE_ID),
  scaled("msk_cluster", "broker_node_group_info.storage_info.ebs_storage_info.volume_size", "VolumeSize", "arn"),
  scaled("spot_fleet_request", "target_capacity", "TargetCapacity", "spot-fleet-request/{id}"),
  scaled(
    "lambda_provisioned_concurrency_config",
    "provisioned_concurrent_executions",
    "ProvisionedConcurrency",
    "function:{function_name}:{qualifier}",
  ),
  moves(
    "autoscaling_group",
    "desired_capacity",
    SCALED,
    [
      { at: "min_size", below: "max_size" },
      {
        any: [
          some(to("autoscaling_policy autoscaling_schedule", { autoscaling_group_name: "name" })),
          some(to("ecs_capacity_provider", { "auto_scaling_group_provider.auto_scaling_group_arn": "arn" }), {
            at: "other.auto_scaling_group_provider.managed_scaling.status",
            is: "ENABLED",
          }),
          { at: "tag.key", matches: "cluster-autoscaler" },
        ],
      },
    ],
    api("autoscaling PutScalingPolicy"),
  ),
  moves(
    "eks_node_group",
    "scaling_config.desired_size",
    SCALED,
    [
      { at: "scaling_config.min_size", below: "scaling_config.max_size" },
      { any: [{ at: "tags", matches: "cluster-autoscaler" }, chart("cluster-autoscaler")] },
    ],
    OWN_PAGE,
  ),
  moves("emr_instance_group", "instance_count", SCALED, ["autoscaling_policy"]),
];

const UPGRADED = "AWS upgrades the engine by itself";

/** PostgreSQL's full versions have two parts, and the others' have three. A shorter one follows the upgrades. */
const IS_FULL_VERSION: RuleCondition = {
  any: [
    { at: "engine_version", matches: "^\\d+\\.\\d+\\.\\w" },
    {
      all: [
        { at: "engine", matches: "postgres" },
        { at: "engine_version", matches: "^\\d\\d\\.\\d" },
      ],
    },
  ],
};

const DEPLOYED = "CodeDeploy switches it with each deployment";

const settings = (): Row<"with_use">[] => [
  moves("db_instance", "engine_version", UPGRADED, ["auto_minor_version_upgrade", IS_FULL_VERSION], OWN_PAGE),
  moves(
    "rds_cluster",
    "engine_version",
    UPGRADED,
    [
      IS_FULL_VERSION,
      some(
        to("rds_cluster_instance", { cluster_identifier: "cluster_identifier" }),
        "other.auto_minor_version_upgrade",
      ),
    ],
    OWN_PAGE,
  ),
  moves(
    "mq_broker dms_replication_instance",
    "engine_version",
    UPGRADED,
    ["auto_minor_version_upgrade", { at: "engine_version", matches: "^\\d+\\.\\d+\\.\\d" }],
    OWN_PAGE,
  ),
  moves("elastic_beanstalk_environment", "solution_stack_name", "managed updates change the platform", [
    { at: "setting.name", is: "UpdateLevel" },
  ]),
  ...["task_definition", "load_balancer"].map((path) =>
    moves("ecs_service", path, DEPLOYED, [path, { at: "deployment_controller.type", is: "CODE_DEPLOY" }]),
  ),
  moves("lb_listener", "default_action", DEPLOYED, [
    some(
      to("codedeploy_deployment_group", {
        "load_balancer_info.target_group_pair_info.prod_traffic_route.listener_arns": "arn",
      }),
    ),
    { at: "default_action.type", is: "forward" },
  ]),
  moves("ecs_service", "task_definition", "a pipeline deploys new revisions", [
    some(to("codepipeline", { "stage.action.configuration.ServiceName": "name" })),
    { not: some(to("ecs_task_definition", { arn: "task_definition" }), "other.track_latest") },
  ]),
  moves("instance", "associate_public_ip_address", "an elastic address makes it read as true", [
    { at: "associate_public_ip_address", is: false },
    { any: [some(to("eip", { instance: "id" })), some(to("eip_association", { instance_id: "id" }))] },
  ]),
  moves(
    "rds_cluster",
    "replication_source_identifier",
    "a secondary cluster is given its primary as its source",
    [
      { not: "replication_source_identifier|source_region|master_password|snapshot_identifier" },
      some({ ...to("rds_cluster"), same: ["global_cluster_identifier"], anywhere: true }, "other.master_password"),
    ],
    OWN_PAGE,
  ),
  moves(
    "rds_cluster",
    "global_cluster_identifier",
    "the cluster joins the global cluster that is made from it",
    [
      { not: "global_cluster_identifier" },
      some({ ...to("rds_global_cluster", { source_db_cluster_identifier: "arn" }), anywhere: true }),
    ],
    "docs: r/rds_global_cluster",
  ),
  moves(
    "secretsmanager_secret_version",
    "version_stages",
    "the only version is labelled AWSCURRENT",
    [
      "version_stages",
      { not: { at: "version_stages", is: "AWSCURRENT" } },
      { not: some({ ...to("secretsmanager_secret_version"), same: ["secret_id"] }) },
    ],
    OWN_PAGE,
  ),
  ...["association", "propagation"].map((tie) =>
    moves(
      "ec2_transit_gateway_vpc_attachment",
      `transit_gateway_default_route_table_${tie}`,
      `a separate ${tie} writes it too`,
      [
        { at: `transit_gateway_default_route_table_${tie}`, is: false },
        some(
          to(`ec2_transit_gateway_route_table_${tie}`, { transit_gateway_attachment_id: "id" }),
          some(
            to("ec2_transit_gateway", { [`${tie}_default_route_table_id`]: "other.transit_gateway_route_table_id" }),
          ),
        ),
      ],
      OWN_PAGE,
    ),
  ),
];

export const withUse = (): WrittenFacts => table("with_use", [...contents(), ...sizes(), ...settings()]);
