// Children that go with their parent, or keep it from going.
import type { RelationModel, RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { FactSource } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { BUCKET_SETTINGS, NAMED_BUCKET_SETTINGS } from "./buckets.js";
import { api, functionIn, issue, lastPart, OWN_PAGE, type Row, recording, source, table, to } from "./rules.js";
import { SCALED_SERVICE, SCALED_TABLE } from "./scaling.js";
import { deleteOf } from "./waits.js";

const goWith = (children: string, parent: RelationModel, evidence?: FactSource): Row<"parents"> => [
  children,
  { ...parent, evidence },
];

function keep(children: string, parent: RelationModel, evidence: FactSource, force?: string): Row<"parents"> {
  const keeps: RuleCondition = force === undefined || { not: `other.${force}` };
  return [children, { ...parent, keeps, evidence }];
}

const named = (type: string, name: Term): RelationModel => to(type, { name });
const withId = (type: string, id: Term): RelationModel => to(type, { id });

const BUCKET = to("s3_bucket", { bucket: "bucket" });
const FUNCTION = to("lambda_function", { function_name: functionIn("function_name") });
const EKS_CLUSTER = named("eks_cluster", "cluster_name");
const LOG_GROUP: RelationModel = {
  ...named("cloudwatch_log_group", "log_group_name"),
  where: { not: "other.skip_destroy" },
};
const METHOD = ["resource_id", "http_method", "rest_api_id"];
const onBus = (term: Term): Term => ({ of: lastPart(term), else: { value: "default" } });

export const parents = (): WrittenFacts =>
  table("parents", [
    goWith(`${BUCKET_SETTINGS} ${NAMED_BUCKET_SETTINGS}`, BUCKET, api("s3 DeleteBucket")),
    keep("s3_object s3_bucket_object s3_object_copy", BUCKET, api("s3 DeleteBucket"), "force_destroy"),

    // The provider empties a role before it deletes it.
    goWith("iam_role_policy_attachment", named("iam_role", "role"), issue(46270)),
    goWith("iam_role_policy", named("iam_role", "role"), source("iam/role.go")),
    keep(
      "iam_user_policy iam_user_policy_attachment iam_access_key iam_user_login_profile iam_user_group_membership",
      named("iam_user", "user"),
      api("iam DeleteUser"),
      "force_destroy",
    ),
    keep("iam_group_policy iam_group_policy_attachment", named("iam_group", "group"), api("iam DeleteGroup")),
    goWith(
      "secretsmanager_secret_version secretsmanager_secret_rotation",
      to("secretsmanager_secret", { "arn|name": "secret_id" }),
      api("secretsmanager DeleteSecret"),
    ),
    keep("cognito_user_pool_domain", withId("cognito_user_pool", "user_pool_id"), issue(16479)),

    goWith("lambda_permission", FUNCTION, issue(20598)),
    goWith("lambda_alias", FUNCTION, api("lambda DeleteFunction")),
    goWith("lambda_function_url lambda_function_event_invoke_config lambda_provisioned_concurrency_config", FUNCTION),
    goWith("lambda_permission", to("lambda_alias", { name: "qualifier", function_name: "function_name" })),
    goWith(
      "autoscaling_policy",
      named("autoscaling_group", "autoscaling_group_name"),
      api("autoscaling DeleteAutoScalingGroup"),
    ),
    goWith("autoscaling_schedule", named("autoscaling_group", "autoscaling_group_name"), issue(6717)),
    goWith(
      "autoscaling_lifecycle_hook autoscaling_attachment autoscaling_traffic_source_attachment autoscaling_group_tag",
      named("autoscaling_group", "autoscaling_group_name"),
    ),
    goWith("appautoscaling_target", SCALED_SERVICE, issue(10432)),
    goWith("appautoscaling_target", SCALED_TABLE),
    goWith(
      "appautoscaling_policy appautoscaling_scheduled_action",
      { ...to("appautoscaling_target"), same: ["resource_id", "scalable_dimension"] },
      api("application-autoscaling DeregisterScalableTarget"),
    ),
    keep(
      "ecs_service",
      { ...named("ecs_cluster", lastPart("cluster")), ...deleteOf("ecs_cluster") },
      api("ecs DeleteCluster"),
    ),
    goWith("ecs_cluster_capacity_providers", named("ecs_cluster", "cluster_name"), api("ecs DeleteCapacityProvider")),
    keep("eks_node_group eks_fargate_profile", EKS_CLUSTER, api("eks DeleteCluster")),
    goWith("eks_addon eks_access_entry eks_pod_identity_association eks_identity_provider_config", EKS_CLUSTER),
    goWith("eks_access_policy_association", { ...to("eks_access_entry"), same: ["principal_arn", "cluster_name"] }),
    goWith("ecr_lifecycle_policy", named("ecr_repository", "repository"), recording("relations")),
    goWith("ecr_repository_policy", named("ecr_repository", "repository")),
    goWith("codedeploy_deployment_group", named("codedeploy_app", "app_name")),
    goWith("codebuild_webhook", named("codebuild_project", "project_name")),

    goWith("lb_listener", to("lb", { arn: "load_balancer_arn" }), api("elbv2 DeleteLoadBalancer")),
    goWith("lb_listener_rule lb_listener_certificate", to("lb_listener", { arn: "listener_arn" })),
    goWith("elb_attachment", named("elb", "elb")),
    goWith(
      "security_group_rule vpc_security_group_ingress_rule vpc_security_group_egress_rule",
      withId("security_group", "security_group_id"),
      recording("relations"),
    ),
    goWith("route", withId("route_table", "route_table_id")),
    [
      "route_table_association",
      {
        ...withId("route_table", "route_table_id"),
        revived: true,
        evidence: [recording("relations"), "source: internal/service/ec2/vpc_route_table_association.go"],
      },
    ],
    goWith("network_acl_rule", withId("network_acl", "network_acl_id")),
    [
      "route53_record",
      {
        ...to("route53_zone", { zone_id: "zone_id" }),
        keeps: { not: { any: ["other.force_destroy", { at: "type", in: ["NS", "SOA"] }] } },
        evidence: api("route53 DeleteHostedZone"),
      },
    ],
    keep(
      "service_discovery_service",
      withId(
        "service_discovery_private_dns_namespace service_discovery_public_dns_namespace service_discovery_http_namespace",
        "namespace_id|dns_config.namespace_id",
      ),
      api("servicediscovery DeleteNamespace"),
    ),
    keep(
      "globalaccelerator_listener",
      withId("globalaccelerator_accelerator", "accelerator_arn"),
      api("globalaccelerator DeleteAccelerator"),
    ),
    goWith("api_gateway_integration api_gateway_method_response", { ...to("api_gateway_method"), same: METHOD }),
    goWith("api_gateway_integration_response", { ...to("api_gateway_integration"), same: METHOD }),
    goWith("api_gateway_method_settings", { ...to("api_gateway_stage"), same: ["stage_name", "rest_api_id"] }),
    goWith("api_gateway_base_path_mapping", to("api_gateway_domain_name", { domain_name: "domain_name" })),

    keep(
      "rds_cluster_instance",
      to("rds_cluster", { cluster_identifier: "cluster_identifier" }),
      api("rds DeleteDBCluster"),
    ),
    goWith("db_proxy_default_target_group db_proxy_target", named("db_proxy", "db_proxy_name"), OWN_PAGE),
    goWith("db_instance_role_association", to("db_instance", { identifier: "db_instance_identifier" })),
    goWith("dynamodb_table_item", named("dynamodb_table", "table_name"), api("dynamodb DeleteTable")),
    goWith("glue_catalog_table", named("glue_catalog_database", "database_name"), api("glue DeleteDatabase")),
    goWith(
      "opensearch_domain_policy elasticsearch_domain_policy",
      to("opensearch_domain elasticsearch_domain", { domain_name: "domain_name" }),
    ),
    keep("athena_named_query", named("athena_workgroup", "workgroup"), "docs: r/athena_workgroup", "force_destroy"),
    keep(
      "kinesis_stream_consumer",
      to("kinesis_stream", { arn: "stream_arn" }),
      "docs: r/kinesis_stream",
      "enforce_consumer_deletion",
    ),
    keep(
      "backup_selection",
      { ...withId("backup_plan", "plan_id"), ...deleteOf("backup_plan") },
      api("backup DeleteBackupPlan"),
    ),
    goWith(
      "backup_vault_policy backup_vault_notifications backup_vault_lock_configuration",
      named("backup_vault", "backup_vault_name"),
    ),

    goWith("sns_topic_subscription", to("sns_topic", { arn: "topic_arn" }), api("sns DeleteTopic")),
    goWith("sns_topic_policy", to("sns_topic", { arn: "arn" })),
    goWith(
      "sqs_queue_policy sqs_queue_redrive_policy sqs_queue_redrive_allow_policy",
      to("sqs_queue", { url: "queue_url" }),
    ),
    goWith("cloudwatch_log_stream", LOG_GROUP, recording("relations")),
    goWith("cloudwatch_log_metric_filter cloudwatch_log_subscription_filter", LOG_GROUP),
    keep(
      "cloudwatch_event_target",
      {
        ...named("cloudwatch_event_rule", "rule"),
        ...deleteOf("cloudwatch_event_rule"),
        where: { at: onBus("event_bus_name"), equals: onBus("other.event_bus_name") },
      },
      api("events DeleteRule"),
    ),
    keep(
      "cloudwatch_event_rule",
      named("cloudwatch_event_bus", lastPart("event_bus_name")),
      api("events DeleteEventBus"),
    ),
    goWith("scheduler_schedule", named("scheduler_schedule_group", "group_name"), api("scheduler DeleteScheduleGroup")),
    goWith(
      "ses_receipt_rule",
      to("ses_receipt_rule_set", { rule_set_name: "rule_set_name" }),
      api("ses DeleteReceiptRuleSet"),
    ),
  ]);
