// Names that a second object cannot have.
import type { RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { FactSource, NameModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { REFUSED_BY, SAID_TO_BE_UNIQUE } from "./name-tables.js";
import { api, functionIn, issue, lastPart, OWN_PAGE, type Row, recording, table, to, words } from "./rules.js";

/** The types of one row share their names. */
function unique(types: string, of: readonly Term[], evidence?: FactSource, more?: Partial<NameModel>): Row<"names"> {
  return [types, { of, space: `aws_${words(types)[0]}`, evidence, ...more }];
}

const refused = (): Row<"names">[] =>
  Object.entries(REFUSED_BY).flatMap(([service, types]) =>
    Object.entries(types).map(([type, text]) => {
      const [operation, ...parts] = words(text);
      return unique(type, parts.length > 0 ? parts : ["name"], api(`${service} ${operation}`));
    }),
  );

function groupRule(type: string, peers: string, direction: Term, protocol: string): Row<"names"> {
  const of = [peers, "security_group_id", direction, protocol, "from_port", "to_port"];
  return unique(type, of, issue(12450), { space: "aws_security_group_rule" });
}

const PEER = "cidr_ipv4|cidr_ipv6|prefix_list_id|referenced_security_group_id";
const ONLY_ONE: readonly Term[] = [{ value: "the only one" }];

/** What logs makes its log group itself if there is none. */
function logsTo(type: string, name: string, when: RuleCondition = true, evidence?: FactSource): Row<"names"> {
  const isMissing = { not: { exists: to("cloudwatch_log_group", { name }) } };
  return unique(type, [name], evidence, { space: "aws_cloudwatch_log_group", when: { all: [when, isMissing] } });
}

/** A database logs only once it runs, so a group that is created beside it comes first. */
function logsLaterTo(type: string, name: string): Row<"names"> {
  const [types, rule] = logsTo(type, name);
  return [types, { ...rule, waits: { evidence: issue(5695) } }];
}

export const names = (): WrittenFacts =>
  table("names", [
    ...refused(),
    ...Object.entries(SAID_TO_BE_UNIQUE).flatMap(([of, types]) =>
      words(types).map((type) => unique(type, words(of), OWN_PAGE)),
    ),
    ...words("Role User Group Policy").map((kind) =>
      unique(`iam_${kind.toLowerCase()}`, ["name"], api(`iam Create${kind}`), { fold: true }),
    ),
    ...words(`athena_workgroup batch_compute_environment batch_job_queue ecs_capacity_provider
      networkfirewall_firewall networkfirewall_firewall_policy networkfirewall_rule_group resourcegroups_group
      sagemaker_endpoint sagemaker_endpoint_configuration synthetics_canary backup_plan`).map((type) =>
      unique(type, ["name"]),
    ),
    unique("launch_template", ["name"], "issue: github-aws-runners/terraform-aws-github-runner#1382"),
    unique("s3_bucket", ["bucket"], api("s3 CreateBucket"), { within: ["partition"] }),
    unique("cloudfront_distribution", ["aliases"], api("cloudfront CreateDistribution"), { within: [], fold: true }),
    unique("cognito_user_pool_domain", ["domain"], undefined, { within: ["region"] }),
    unique("ecs_service", ["name", lastPart("cluster")], api("ecs CreateService")),
    unique("eks_fargate_profile", ["fargate_profile_name", "cluster_name"]),
    unique("lambda_permission", ["statement_id", functionIn("function_name"), "qualifier"], issue(48042)),
    unique(
      "lambda_event_source_mapping",
      [{ of: "event_source_arn", match: "^arn:[^:]+:sqs:.*" }, lastPart("function_name")],
      api("lambda CreateEventSourceMapping"),
    ),
    unique("lb_listener_rule", ["priority", "listener_arn"], api("elbv2 CreateRule")),
    unique("ssm_parameter", ["name"], api("ssm PutParameter"), { when: { not: "overwrite" } }),
    unique("route53_record", ["zone_id", "fqdn", "type", "set_identifier"], issue(6761), {
      when: { not: "allow_overwrite" },
      fold: true,
    }),
    unique("guardduty_detector", ONLY_ONE, api("guardduty CreateDetector")),
    unique("securityhub_account", ONLY_ONE, api("securityhub EnableSecurityHub")),
    unique("detective_graph", ONLY_ONE, OWN_PAGE),
    unique("organizations_organization", ONLY_ONE, api("organizations CreateOrganization")),
    unique("config_configuration_recorder", ONLY_ONE, api("config PutConfigurationRecorder")),
    unique("config_delivery_channel", ONLY_ONE, api("config PutDeliveryChannel")),
    logsTo(
      "eks_cluster",
      "/aws/eks/{name}/cluster",
      "enabled_cluster_log_types",
      "issue: terraform-aws-modules/terraform-aws-eks#411",
    ),
    logsLaterTo("db_instance", "/aws/rds/instance/{identifier}/{enabled_cloudwatch_logs_exports}"),
    logsLaterTo("rds_cluster", "/aws/rds/cluster/{cluster_identifier}/{enabled_cloudwatch_logs_exports}"),
    logsTo("docdb_cluster", "/aws/docdb/{cluster_identifier}/{enabled_cloudwatch_logs_exports}"),
    logsTo("lambda_invocation", "/aws/lambda/{function_name}", {
      not: { exists: { ...to("lambda_invocation"), same: ["function_name"] } },
    }),

    unique("security_group", ["name", "vpc_id"], api("ec2 CreateSecurityGroup"), { fold: true }),
    groupRule(
      "security_group_rule",
      "cidr_blocks|ipv6_cidr_blocks|prefix_list_ids|source_security_group_id",
      "type",
      "protocol",
    ),
    groupRule("vpc_security_group_ingress_rule", PEER, { value: "ingress" }, "ip_protocol"),
    groupRule("vpc_security_group_egress_rule", PEER, { value: "egress" }, "ip_protocol"),
    unique("subnet", ["cidr_block", "vpc_id"], api("ec2 CreateSubnet"), {
      when: { all: [{ not: "ipv4_ipam_pool_id" }, { not: "ipv6_native" }] },
    }),
    unique(
      "route",
      ["destination_cidr_block|destination_ipv6_cidr_block|destination_prefix_list_id", "route_table_id"],
      issue(30244),
    ),
    unique("route_table_association", ["subnet_id|gateway_id"], issue(73)),
    unique("network_acl_rule", ["rule_number", "network_acl_id", "egress"], recording("names")),
    unique("internet_gateway", ["vpc_id"]),
    unique("nat_gateway", ["allocation_id"]),
    unique("ec2_transit_gateway_route", ["destination_cidr_block", "transit_gateway_route_table_id"]),
    unique("ec2_transit_gateway_vpc_attachment", ["vpc_id", "transit_gateway_id"]),
    unique("volume_attachment", ["device_name", "instance_id"]),
  ]);
