// Objects whose create overwrites: two with the same key are one thing in the cloud.
import type { Term } from "../../../knowledge/rule-language.js";
import type { FactSource, SingletonModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { BUCKET_SETTINGS, NAMED_BUCKET_SETTINGS } from "./buckets.js";
import { api, functionIn, issue, OWN_PAGE, page, type Row, recording, table, words } from "./rules.js";

function one(
  types: string,
  key: string | readonly Term[],
  evidence?: FactSource,
  more?: Partial<SingletonModel>,
): Row<"one_per"> {
  return [types, { of: typeof key === "string" ? words(key) : key, evidence, ...more }];
}

/** For each account and, if the type has a region, each region. */
const PLACE: readonly Term[] = [{ value: "the only one" }];

const BUCKET_EVIDENCE: Readonly<Record<string, FactSource>> = {
  s3_bucket_cors_configuration: OWN_PAGE,
  s3_bucket_lifecycle_configuration: OWN_PAGE,
  s3_bucket_notification: OWN_PAGE,
  s3_bucket_policy: OWN_PAGE,
  s3_bucket_replication_configuration: OWN_PAGE,
  s3_bucket_website_configuration: api("s3 PutBucketWebsite"),
  s3_bucket_object_lock_configuration: api("s3 PutObjectLockConfiguration"),
};

const principals = (): Row<"one_per">[] =>
  ["Role", "User", "Group"].flatMap((kind) => {
    const holder = kind.toLowerCase();
    return [
      one(`iam_${holder}_policy_attachment`, `policy_arn ${holder}`, issue(3420)),
      one(`iam_${holder}_policy`, `name ${holder}`, api(`iam Put${kind}Policy`)),
      one(`iam_${holder}_policies_exclusive iam_${holder}_policy_attachments_exclusive`, `${holder}_name`, OWN_PAGE, {
        outlasts: true,
      }),
    ];
  });

export const oneEach = (): WrittenFacts =>
  table("one_per", [
    ...words(BUCKET_SETTINGS).map((type) =>
      one(type, "bucket", BUCKET_EVIDENCE[type], { outlasts: type === "s3_bucket_acl" }),
    ),
    one(NAMED_BUCKET_SETTINGS, "name bucket"),
    one("s3_object", "key bucket", api("s3 PutObject"), { paths: ["etag", "content_type", "tags"] }),
    one("s3control_access_point_policy", "access_point_arn", OWN_PAGE),
    one("s3control_bucket_lifecycle_configuration", "bucket", OWN_PAGE),

    ...principals(),
    one("iam_policy_attachment", "policy_arn", OWN_PAGE, { paths: ["roles", "users", "groups"] }),
    one("iam_group_membership", "group", OWN_PAGE, { paths: ["users"] }),
    one(
      "ssoadmin_permission_set_inline_policy ssoadmin_permissions_boundary_attachment",
      "permission_set_arn",
      OWN_PAGE,
    ),
    one("kms_key_policy", "key_id", api("kms PutKeyPolicy"), { outlasts: true, paths: ["policy"] }),
    one("secretsmanager_secret_policy", "secret_arn", api("secretsmanager PutResourcePolicy")),
    one("secretsmanager_secret_rotation", "secret_id"),
    // Only the second need ask to overwrite, here and for a record. One that does not ask is refused its name.
    one("ssm_parameter", "name", recording("settings"), { paths: ["value", "type", "description"] }),
    one("cognito_identity_pool_roles_attachment", "identity_pool_id"),
    one("wafv2_web_acl_logging_configuration", "resource_arn", api("wafv2 PutLoggingConfiguration")),
    one("wafv2_web_acl_association", "resource_arn"),

    one("sqs_queue", "name", api("sqs CreateQueue")),
    one("sqs_queue_policy", "queue_url", issue(539)),
    one("sqs_queue_redrive_policy sqs_queue_redrive_allow_policy", "queue_url"),
    one("sns_topic", "name", api("sns CreateTopic")),
    one("sns_topic_policy", "arn", "issue: hashicorp/terraform#12003"),
    one("sns_topic_subscription", "endpoint topic_arn protocol"),
    one("cloudwatch_event_rule", "name event_bus_name", api("events PutRule")),
    one("cloudwatch_event_target", "target_id rule event_bus_name", api("events PutTargets")),
    one("cloudwatch_event_bus_policy", "event_bus_name", OWN_PAGE),
    one("cloudwatch_metric_alarm", "alarm_name", api("cloudwatch PutMetricAlarm")),
    one("cloudwatch_composite_alarm", "alarm_name", OWN_PAGE),
    one("cloudwatch_dashboard", "dashboard_name", api("cloudwatch PutDashboard"), { within: ["partition", "account"] }),
    one("cloudwatch_log_metric_filter", "name log_group_name", api("logs PutMetricFilter")),
    one("cloudwatch_log_subscription_filter", "name log_group_name", api("logs PutSubscriptionFilter")),
    one("cloudwatch_log_resource_policy", "policy_name|resource_arn", api("logs PutResourcePolicy")),
    one("config_config_rule", "name"),

    one("ecr_lifecycle_policy", "repository", OWN_PAGE),
    one("ecr_repository_policy", "repository", issue(3737)),
    one("ecs_cluster", "name"),
    one("ecs_cluster_capacity_providers", "cluster_name", api("ecs PutClusterCapacityProviders")),
    one("eks_access_policy_association", "policy_arn principal_arn cluster_name"),
    one(
      "lambda_function_event_invoke_config",
      [functionIn("function_name"), "qualifier"],
      api("lambda PutFunctionEventInvokeConfig"),
    ),
    one("autoscaling_policy", "name autoscaling_group_name", api("autoscaling PutScalingPolicy")),
    one("autoscaling_lifecycle_hook", "name autoscaling_group_name", api("autoscaling PutLifecycleHook")),
    one("autoscaling_schedule", "scheduled_action_name autoscaling_group_name"),
    one("autoscaling_attachment", "lb_target_group_arn|elb autoscaling_group_name", OWN_PAGE),
    one(
      "appautoscaling_target",
      "resource_id scalable_dimension",
      api("application-autoscaling RegisterScalableTarget"),
    ),
    one(
      "appautoscaling_policy",
      "name resource_id scalable_dimension",
      api("application-autoscaling PutScalingPolicy"),
    ),
    one("codebuild_source_credential", "server_type", OWN_PAGE),

    one("route53_record", "zone_id fqdn type set_identifier", api("route53 ChangeResourceRecordSets"), {
      fold: true,
      paths: ["records", "ttl", "alias"],
    }),
    one("lb_target_group_attachment", "target_id target_group_arn port", undefined, {
      space: "aws_lb_target_group_attachment",
    }),
    one("eip_association", "allocation_id", api("ec2 AssociateAddress"), { paths: ["instance_id"] }),
    one("ec2_tag", "key resource_id"),
    one("vpc_dhcp_options_association", "vpc_id", OWN_PAGE),
    one("vpc_peering_connection", "peer_vpc_id vpc_id", OWN_PAGE, { paths: ["tags"] }),
    one("vpc_endpoint_policy", "vpc_endpoint_id"),
    one("main_route_table_association", "vpc_id"),
    one("default_security_group", "vpc_id", OWN_PAGE, { outlasts: true, paths: ["tags"] }),
    one("vpc_security_group_rules_exclusive", "security_group_id", OWN_PAGE, { outlasts: true }),
    one("api_gateway_rest_api_policy", "rest_api_id"),
    one("api_gateway_method_settings", "method_path stage_name rest_api_id"),

    one("efs_file_system_policy efs_backup_policy", "file_system_id"),
    one("backup_vault_policy backup_vault_notifications", "backup_vault_name"),
    one("opensearch_domain_policy elasticsearch_domain_policy", "domain_name"),
    one("dynamodb_resource_policy kinesis_resource_policy codebuild_resource_policy", "resource_arn"),
    one("msk_scram_secret_association", "cluster_arn", OWN_PAGE),

    one(
      `s3_account_public_access_block iam_account_password_policy iam_account_alias ecr_registry_policy
        glue_resource_policy api_gateway_account bedrock_model_invocation_logging_configuration
        spot_datafeed_subscription ec2_allowed_images_settings`,
      PLACE,
      OWN_PAGE,
    ),
    one("ses_active_receipt_rule_set", PLACE, api("ses SetActiveReceiptRuleSet")),
    one("xray_encryption_config", PLACE, page("xray_encryption_config"), { outlasts: true }),
    one(
      `ecr_registry_scanning_configuration ecr_replication_configuration ebs_encryption_by_default ebs_default_kms_key
        lakeformation_data_lake_settings glue_data_catalog_encryption_settings sns_sms_preferences`,
      PLACE,
    ),
  ]);
