// Settings that an object has inline and that another type writes too.
import type { RelationModel, Term } from "../../../knowledge/rule-language.js";
import type { FactSource, WriteModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { api, OWN_PAGE, page, type Row, table, to, words } from "./rules.js";
import { SCALED_SERVICE, SCALED_TABLE } from "./scaling.js";

type Written = Omit<WriteModel, keyof RelationModel>;

function writes(member: string, owner: RelationModel, written: Written, evidence = OWN_PAGE): Row<"writes"> {
  return [member, { ...owner, evidence, ...written }];
}

const entry = (path: string, term: Term): Written => ({ path, entry: term });
const whole = (path: string, value: string = path): Written => ({ path, value });
const alike = (names: string): Record<string, Term> => Object.fromEntries(words(names).map((name) => [name, name]));

const filteringRules = (): Row<"writes">[] =>
  ["ingress", "egress"].flatMap((direction) => {
    const group = to("security_group default_security_group", { id: "security_group_id" });
    const single = `vpc_security_group_${direction}_rule`;
    return [
      writes("security_group_rule", group, {
        when: { at: "type", is: direction },
        path: direction,
        fields: {
          ...alike("protocol from_port to_port cidr_blocks ipv6_cidr_blocks prefix_list_ids self"),
          security_groups: "source_security_group_id",
        },
      }),
      writes(single, group, {
        path: direction,
        fields: {
          ...alike("from_port to_port"),
          protocol: "ip_protocol",
          cidr_blocks: "cidr_ipv4",
          ipv6_cidr_blocks: "cidr_ipv6",
          prefix_list_ids: "prefix_list_id",
          security_groups: "referenced_security_group_id",
        },
      }),
      writes("network_acl_rule", to("network_acl default_network_acl", { id: "network_acl_id" }), {
        when: direction === "egress" ? "egress" : { not: "egress" },
        path: direction,
        fields: { rule_no: "rule_number", action: "rule_action", ...alike("protocol cidr_block from_port to_port") },
        evidence: page("network_acl"),
      }),
    ];
  });

const ROUTE_TABLE = to("route_table default_route_table", { id: "route_table_id" });
const ENDPOINT = to("vpc_endpoint", { id: "vpc_endpoint_id" });

const network = (): Row<"writes">[] => [
  ...filteringRules(),
  writes(
    "route",
    ROUTE_TABLE,
    {
      path: "route",
      fields: {
        cidr_block: "destination_cidr_block",
        ipv6_cidr_block: "destination_ipv6_cidr_block",
        ...alike("destination_prefix_list_id gateway_id nat_gateway_id transit_gateway_id vpc_peering_connection_id"),
      },
    },
    page("route_table"),
  ),
  writes("vpn_gateway_route_propagation", ROUTE_TABLE, entry("propagating_vgws", "vpn_gateway_id")),
  writes("network_acl_association", to("network_acl", { id: "network_acl_id" }), entry("subnet_ids", "subnet_id")),
  writes(
    "vpc_endpoint_route_table_association",
    ENDPOINT,
    entry("route_table_ids", "route_table_id"),
    page("vpc_endpoint"),
  ),
  writes("vpc_endpoint_subnet_association", ENDPOINT, entry("subnet_ids", "subnet_id")),
  writes("vpc_endpoint_security_group_association", ENDPOINT, entry("security_group_ids", "security_group_id")),
  writes("vpc_endpoint_private_dns", ENDPOINT, whole("private_dns_enabled")),
  writes(
    "vpc_endpoint_service_allowed_principal",
    to("vpc_endpoint_service", { id: "vpc_endpoint_service_id" }),
    entry("allowed_principals", "principal_arn"),
    page("vpc_endpoint_service"),
  ),
  writes("ec2_managed_prefix_list_entry", to("ec2_managed_prefix_list", { id: "prefix_list_id" }), {
    path: "entry",
    fields: alike("cidr"),
  }),
  writes(
    "nat_gateway_eip_association",
    to("nat_gateway", { id: "nat_gateway_id" }),
    entry("secondary_allocation_ids", "allocation_id"),
  ),
  writes(
    "network_interface_sg_attachment",
    to("network_interface", { id: "network_interface_id" }),
    entry("security_groups", "security_group_id"),
  ),
  writes(
    "network_interface_sg_attachment",
    to("instance", { primary_network_interface_id: "network_interface_id" }),
    entry("vpc_security_group_ids", "security_group_id"),
  ),
  writes(
    "route53_zone_association",
    { ...to("route53_zone", { zone_id: "zone_id" }), anywhere: true },
    { path: "vpc", fields: alike("vpc_id") },
  ),
  writes("elb_attachment", to("elb", { name: "elb" }), entry("instances", "instance")),
  writes("wafv2_web_acl_rule", to("wafv2_web_acl", { arn: "web_acl_arn" }), {
    path: "rule",
    fields: alike("name priority"),
  }),
  writes("wafv2_web_acl_rule_group_association", to("wafv2_web_acl", { arn: "web_acl_arn" }), {
    path: "rule",
    fields: { name: "rule_name", priority: "priority" },
  }),
];

const access = (): Row<"writes">[] => [
  ...["role", "user", "group"].flatMap((holder) => {
    const exclusive = (type: string, member: string, written: Written): Row<"writes"> =>
      writes(member, to(type, { [`${holder}_name`]: holder }), written, page(type));
    const attachment = `iam_${holder}_policy_attachment`;
    return [
      exclusive(`iam_${holder}_policies_exclusive`, `iam_${holder}_policy`, entry("policy_names", "name")),
      exclusive(`${attachment}s_exclusive`, attachment, entry("policy_arns", "policy_arn")),
      writes(attachment, to("iam_policy_attachment", { policy_arn: "policy_arn" }), entry(`${holder}s`, holder)),
    ];
  }),
  writes("iam_role_policy_attachment", to("iam_role", { name: "role" }), entry("managed_policy_arns", "policy_arn")),
  writes("iam_policy_attachment", to("iam_role", { name: "roles" }), entry("managed_policy_arns", "policy_arn")),
  writes("iam_role_policy", to("iam_role", { name: "role" }), { path: "inline_policy", fields: alike("name policy") }),
  writes(
    "iam_user_group_membership",
    to("iam_group_membership", { group: "groups" }),
    entry("users", "user"),
    page("iam_group_membership"),
  ),
  writes(
    "ssoadmin_managed_policy_attachment",
    to("ssoadmin_managed_policy_attachments_exclusive", alike("permission_set_arn")),
    entry("managed_policy_arns", "managed_policy_arn"),
  ),
  writes(
    "organizations_aws_service_access",
    to("organizations_organization"),
    entry("aws_service_access_principals", "service_principal"),
  ),
  writes("kms_key_policy", to("kms_key", { "id|arn": "key_id" }), whole("policy"), page("kms_key")),
  writes(
    "secretsmanager_secret_policy",
    to("secretsmanager_secret", { arn: "secret_arn" }),
    whole("policy"),
    page("secretsmanager_secret"),
  ),
  writes("sqs_queue_policy", to("sqs_queue", { url: "queue_url" }), whole("policy"), page("sqs_queue")),
  writes("sqs_queue_redrive_policy", to("sqs_queue", { url: "queue_url" }), whole("redrive_policy"), page("sqs_queue")),
  writes("sns_topic_policy", to("sns_topic", { arn: "arn" }), { ...whole("policy"), guess: true }),
  writes("s3_bucket_policy", to("s3_bucket", alike("bucket")), whole("policy"), page("s3_bucket")),
  writes("s3control_access_point_policy", to("s3_access_point", { arn: "access_point_arn" }), whole("policy")),
  writes("cloudwatch_event_permission", to("cloudwatch_event_bus_policy", alike("event_bus_name")), {
    path: "policy",
    json_key: "Statement",
    fields: { Sid: "statement_id" },
    evidence: page("cloudwatch_event_bus_policy"),
  }),
];

const IS_READ_BACK = { not: { any: ["provider.ignore_tags.#", { at: "key", matches: "^aws:" }] } } as const;

/** The provider reads a tag back into both of its owner's maps, unless it is AWS's own or some are to be ignored. */
const tag = (member: string, owner: RelationModel): Row<"writes">[] =>
  ["tags", "tags_all"].map((path) => writes(member, owner, { when: IS_READ_BACK, path, key: "key", entry: "value" }));

const TAGGED_BY_EC2 = `vpc subnet security_group instance route_table internet_gateway nat_gateway ebs_volume
  network_interface ec2_transit_gateway ec2_transit_gateway_vpc_attachment`;

const tags = (): Row<"writes">[] => [
  ...tag("ec2_tag", to(TAGGED_BY_EC2, { id: "resource_id" })),
  ...tag("ecs_tag", to("ecs_cluster", { arn: "resource_arn" })),
  ...tag("dynamodb_tag", to("dynamodb_table", { arn: "resource_arn" })),
  ...tag("secretsmanager_tag", to("secretsmanager_secret", { arn: "secret_id" })),
  ...tag("transfer_tag", to("transfer_server", { arn: "resource_arn" })),
  ...tag("organizations_tag", to("organizations_account organizations_organizational_unit", { id: "resource_id" })),
];

const GROUP = to("autoscaling_group", { name: "autoscaling_group_name" });
const MANAGED_BY_ECS = "AmazonECSManaged";

function scales(owner: RelationModel, path: string, dimension: string, evidence: FactSource): Row<"writes"> {
  const when = { at: "scalable_dimension", is: dimension };
  return writes("appautoscaling_target", owner, {
    when,
    path,
    at_least: "min_capacity",
    at_most: "max_capacity",
    evidence: [evidence, api("application-autoscaling RegisterScalableTarget")],
  });
}

const capacity = (): Row<"writes">[] => [
  writes("autoscaling_attachment", GROUP, entry("target_group_arns", "lb_target_group_arn")),
  writes("autoscaling_attachment", GROUP, entry("load_balancers", "elb")),
  writes("autoscaling_group_tag", GROUP, { path: "tag", fields: { key: "tag.key", value: "tag.value" } }),
  // The tag is not the provider's to take back, so a group that has it is left alone.
  writes(
    "ecs_capacity_provider",
    {
      ...to("autoscaling_group", { arn: "auto_scaling_group_provider.auto_scaling_group_arn" }),
      where: { not: { at: "other.tag.key", is: MANAGED_BY_ECS } },
    },
    { path: "tag", fields: { key: { value: MANAGED_BY_ECS } } },
  ),
  scales(SCALED_SERVICE, "desired_count", "ecs:service:DesiredCount", page("ecs_service")),
  scales(SCALED_TABLE, "read_capacity", "dynamodb:table:ReadCapacityUnits", page("dynamodb_table")),
  scales(SCALED_TABLE, "write_capacity", "dynamodb:table:WriteCapacityUnits", page("dynamodb_table")),
];

const data = (): Row<"writes">[] => [
  writes("volume_attachment", to("instance", { id: "instance_id" }), {
    path: "ebs_block_device",
    fields: alike("device_name volume_id"),
  }),
  writes(
    "s3_bucket_cors_configuration",
    to("s3_bucket", alike("bucket")),
    {
      path: "cors_rule",
      fields: { allowed_methods: "cors_rule.allowed_methods", allowed_origins: "cors_rule.allowed_origins" },
    },
    page("s3_bucket"),
  ),
  writes(
    "s3_bucket_lifecycle_configuration",
    to("s3_bucket", alike("bucket")),
    { path: "lifecycle_rule", fields: { id: "rule.id" } },
    page("s3_bucket"),
  ),
  writes(
    "rds_cluster_role_association",
    to("rds_cluster", { cluster_identifier: "db_cluster_identifier" }),
    entry("iam_roles", "role_arn"),
    page("rds_cluster"),
  ),
  writes(
    "dynamodb_table_replica",
    { ...to("dynamodb_table", { arn: "global_table_arn" }), anywhere: true },
    { path: "replica", fields: { region_name: "place.region" } },
  ),
  writes("dynamodb_global_secondary_index", to("dynamodb_table", { name: "table_name" }), {
    path: "global_secondary_index",
    fields: { name: "index_name" },
  }),
  writes(
    "elasticache_user_group_association",
    to("elasticache_user_group", alike("user_group_id")),
    entry("user_ids", "user_id"),
  ),
  writes(
    "msk_single_scram_secret_association",
    to("msk_scram_secret_association", alike("cluster_arn")),
    entry("secret_arn_list", "secret_arn"),
    page("msk_scram_secret_association"),
  ),
];

export const sharedSettings = (): WrittenFacts =>
  table("writes", [...network(), ...access(), ...tags(), ...capacity(), ...data()]);
