// Objects that a create needs although no argument names them.
import type { RelationModel, RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { FactSource, NeedModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { api, functionIn, issue, lastPart, OWN_PAGE, type Row, table, to } from "./rules.js";
import { brieflyIn, waitsIn } from "./waits.js";

/**
 * The first of `objects` is the usual way to meet the need. It is enforced where the configuration has such a block,
 * and made the `subject` that it would belong to: nothing outside can have prepared an object that is new.
 */
function need(
  types: string,
  subject: RelationModel | undefined,
  objects: readonly [RelationModel, ...RelationModel[]],
  because: string,
  evidence?: FactSource,
  more?: Partial<NeedModel>,
): Row<"needs"> {
  const declared = { declared: objects[0].type };
  const required = subject ? { all: [declared, { exists: subject }] } : declared;
  return [types, { on: "create", objects, required, because, evidence, ...more }];
}

const having = (relation: RelationModel, where: RuleCondition): RelationModel => ({ ...relation, where });

const ofBucket = (type: string, bucket: Term = "bucket"): RelationModel => ({
  ...to(type, { bucket }),
  anywhere: true,
});

function versioned(
  types: string,
  bucket: Term,
  whose: string,
  evidence: FactSource,
  more?: Partial<NeedModel>,
): Row<"needs"> {
  const made = ofBucket("s3_bucket", bucket);
  const enabled = { at: "other.versioning_configuration.status", is: "Enabled" };
  const objects = [
    having(ofBucket("s3_bucket_versioning", bucket), enabled),
    having(made, "other.versioning.enabled|other.object_lock_enabled"),
  ] as const;
  return need(types, made, objects, `versioning is not enabled on ${whose}`, evidence, more);
}

function permitted(types: string, bucket: string, evidence?: FactSource, more?: Partial<NeedModel>): Row<"needs"> {
  const made = ofBucket("s3_bucket", bucket);
  const objects = [ofBucket("s3_bucket_policy", bucket), having(made, "other.policy")] as const;
  return need(types, made, objects, "no policy lets it write to its bucket", evidence, more);
}

/** Only a policy that is plainly public: it allows everyone, and has no denial and no condition. */
const IS_PUBLIC: RuleCondition = {
  all: [
    { at: "policy", matches: '"Principal"\\s*:\\s*(\\{\\s*"AWS"\\s*:\\s*)?"\\*"' },
    { not: { at: "policy", matches: '"(Deny|Condition)"' } },
  ],
};

function notifying(subject: RelationModel, objects: readonly [RelationModel, ...RelationModel[]]): Row<"needs"> {
  const because = "nothing permits S3 to send to its destination";
  const when = { exists: subject };
  return need("s3_bucket_notification", subject, objects, because, api("s3 PutBucketNotificationConfiguration"), {
    on: ["create", "update"],
    when,
  });
}

function buckets(): Row<"needs">[] {
  const made = { exists: ofBucket("s3_bucket") };
  const [queue, topic] = [to("sqs_queue", { arn: "queue.queue_arn" }), to("sns_topic", { arn: "topic.topic_arn" })];
  const called = "lambda_function.lambda_function_arn";
  const allowsAcls = { not: { at: "other.rule.object_ownership", is: "BucketOwnerEnforced" } };
  return [
    notifying(to("lambda_function", { arn: called }), [
      to("lambda_permission", { function_name: [called, functionIn(called)] }),
    ]),
    notifying(queue, [
      having(to("sqs_queue_policy"), { at: lastPart("other.queue_url"), equals: lastPart("queue.queue_arn") }),
      having(queue, "other.policy"),
    ]),
    notifying(topic, [to("sns_topic_policy", { arn: "topic.topic_arn" }), having(topic, "other.policy")]),
    need(
      "s3_bucket_acl",
      undefined,
      [having(ofBucket("s3_bucket_ownership_controls"), allowsAcls)],
      "a new bucket takes no ACL until its ownership controls allow one",
      issue(28353),
      { required: made },
    ),
    need(
      "s3_bucket_policy",
      undefined,
      [having(ofBucket("s3_bucket_public_access_block"), { not: "other.block_public_policy" })],
      "a new bucket takes no public policy until its public access block allows one",
      issue(30951),
      { required: made, when: IS_PUBLIC },
    ),
    versioned("s3_bucket_replication_configuration", "bucket", "its bucket", issue(13179), {
      waits: brieflyIn("s3/bucket_replication_configuration"),
    }),
    versioned(
      "s3_bucket_replication_configuration",
      lastPart("rule.destination.bucket"),
      "its destination",
      "issue: nozaq/terraform-aws-remote-state-s3-backend#107",
    ),
    versioned("s3_bucket_object_lock_configuration", "bucket", "its bucket", OWN_PAGE),
    permitted("cloudtrail", "s3_bucket_name", api("cloudtrail CreateTrail")),
    // The provider turns the logs on only once the load balancer is active.
    permitted("lb", "access_logs.bucket", undefined, {
      when: "access_logs.enabled",
      waits: waitsIn("elbv2/load_balancer"),
    }),
  ];
}

function gateways(): Row<"needs">[] {
  const same = ["resource_id", "http_method", "rest_api_id"];
  const [rest, http] = [to("api_gateway_rest_api", { id: "rest_api_id" }), to("apigatewayv2_api", { id: "api_id" })];
  const [method, integration] = [to("api_gateway_method"), to("api_gateway_integration")];
  return [
    need(
      "api_gateway_deployment",
      rest,
      [to("api_gateway_integration", { rest_api_id: "rest_api_id" }), having(rest, "other.body")],
      "its API has no method with an integration",
      issue(27271),
    ),
    need("api_gateway_integration", rest, [{ ...method, same }], "its method does not exist", issue(6790)),
    need(
      "api_gateway_integration_response",
      rest,
      [{ ...integration, same }],
      "its method has no integration",
      OWN_PAGE,
    ),
    need(
      "apigatewayv2_deployment",
      http,
      [to("apigatewayv2_route", { api_id: "api_id" }), having(http, "other.body|other.target")],
      "its API has no route",
      OWN_PAGE,
    ),
  ];
}

const forwarding = (type: string, action: string): RelationModel =>
  to(type, { [`${action}.target_group_arn|${action}.forward.target_group.arn`]: "load_balancer.target_group_arn" });

/** For what a module often leaves to the account, although it has a block that could make it. */
const MAY_BE_OUTSIDE = { guess: true };

const NO_RECORDER = "the region has no configuration recorder";

export const needs = (): WrittenFacts =>
  table("needs", [
    ...buckets(),
    ...gateways(),
    need(
      "ecs_service",
      to("lb_target_group", { arn: "load_balancer.target_group_arn" }),
      [forwarding("lb_listener", "default_action"), forwarding("lb_listener_rule", "action")],
      "no listener or rule forwards to its target group",
      "issue: hashicorp/terraform#12634",
      { waits: waitsIn("ecs/service") },
    ),
    need(
      "route",
      to("ec2_transit_gateway", { id: "transit_gateway_id" }),
      [to("ec2_transit_gateway_vpc_attachment", { transit_gateway_id: "transit_gateway_id" })],
      "its transit gateway is not attached to a VPC",
      "issue: aws-ia/terraform-aws-vpc#101",
      { when: "transit_gateway_id", waits: brieflyIn("ec2/vpc_route") },
    ),
    need(
      "appautoscaling_policy",
      undefined,
      [{ ...to("appautoscaling_target"), same: ["resource_id", "scalable_dimension"] }],
      "its scalable target is not registered",
      api("application-autoscaling PutScalingPolicy"),
      { waits: waitsIn("appautoscaling/policy") },
    ),
    need(
      "eks_access_policy_association",
      to("eks_cluster", { name: "cluster_name" }),
      [{ ...to("eks_access_entry"), same: ["principal_arn", "cluster_name"] }],
      "its principal has no access entry",
      undefined,
      { waits: brieflyIn("eks/access_policy_association") },
    ),
    need("config_delivery_channel", undefined, [to("config_configuration_recorder")], NO_RECORDER, OWN_PAGE),
    need("config_config_rule", undefined, [to("config_configuration_recorder")], NO_RECORDER, OWN_PAGE, MAY_BE_OUTSIDE),
    need(
      "config_configuration_recorder_status",
      undefined,
      [to("config_delivery_channel")],
      "the region has no delivery channel",
      OWN_PAGE,
      { when: "is_enabled" },
    ),
    need(
      "securitylake_aws_log_source securitylake_custom_log_source securitylake_subscriber",
      undefined,
      [to("securitylake_data_lake")],
      "the region has no data lake",
      OWN_PAGE,
      MAY_BE_OUTSIDE,
    ),
    need(
      "securityhub_standards_subscription securityhub_product_subscription",
      undefined,
      [to("securityhub_account")],
      "Security Hub is not enabled",
    ),
    need(
      "datasync_location_efs",
      to("efs_file_system", { arn: "efs_file_system_arn" }),
      [to("efs_mount_target", { file_system_id: lastPart("efs_file_system_arn") })],
      "its file system has no mount target",
      OWN_PAGE,
    ),
    need(
      "ec2_client_vpn_route",
      to("ec2_client_vpn_endpoint", { id: "client_vpn_endpoint_id" }),
      [to("ec2_client_vpn_network_association", { subnet_id: "target_vpc_subnet_id" })],
      "its subnet is not associated with the endpoint",
      OWN_PAGE,
      { waits: brieflyIn("ec2/vpnclient_route") },
    ),
    // The service acts through the role while it takes its own resources down.
    ...Object.entries({
      eks_cluster: "role_arn",
      batch_compute_environment: "service_role",
      ecs_service: "iam_role",
      ecs_express_gateway_service: "infrastructure_role_arn",
    }).map(
      ([type, path]): Row<"needs"> => [
        type,
        {
          on: "delete",
          objects: [to("iam_role_policy_attachment iam_role_policy", { role: lastPart(path) })],
          because: "its role has lost the policies with which AWS cleans up after it",
          evidence: OWN_PAGE,
        },
      ],
    ),
  ]);
