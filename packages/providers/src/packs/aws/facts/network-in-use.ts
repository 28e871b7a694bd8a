// The parts of a network, and of what takes its traffic, that cannot be deleted while they are named.
import type { RelationModel, RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { heldBy, unless } from "./holding.js";
import { api, issue, page, type Row, table, to } from "./rules.js";
import { deleteOf } from "./waits.js";

const network = (): Row<"uses">[] => [
  ...heldBy("vpc", api("ec2 DeleteVpc"), {
    [`subnet route_table network_acl security_group vpc_endpoint internet_gateway internet_gateway_attachment
      egress_only_internet_gateway vpn_gateway vpn_gateway_attachment`]: "vpc_id",
  }),
  // Each of these keeps a network interface in its subnets and its security groups.
  ...heldBy("subnet", api("ec2 DeleteSubnet"), {
    "instance nat_gateway network_interface efs_mount_target ec2_instance_connect_endpoint": "subnet_id",
    lb: "subnets|subnet_mapping.subnet_id",
    elb: "subnets",
    "vpc_endpoint ec2_transit_gateway_vpc_attachment mq_broker apigatewayv2_vpc_link": "subnet_ids",
    "eks_cluster lambda_function": "vpc_config.subnet_ids",
    "opensearch_domain elasticsearch_domain": "vpc_options.subnet_ids",
    msk_cluster: "broker_node_group_info.client_subnets",
    networkfirewall_firewall: "subnet_mapping.subnet_id",
    route53_resolver_endpoint: "ip_address.subnet_id",
  }),
  ...heldBy("subnet", api("ec2 DeleteSubnet"), { autoscaling_group: "vpc_zone_identifier" }, { holds: "min_size" }),
  ...heldBy("security_group", api("ec2 DeleteSecurityGroup"), {
    instance: "vpc_security_group_ids|security_groups",
    [`db_instance rds_cluster docdb_cluster neptune_cluster redshift_cluster db_proxy
      dms_replication_instance`]: "vpc_security_group_ids",
    "network_interface lb elb efs_mount_target mq_broker": "security_groups",
    [`elasticache_cluster elasticache_replication_group elasticache_serverless_cache memorydb_cluster dax_cluster
      vpc_endpoint route53_resolver_endpoint apigatewayv2_vpc_link ec2_instance_connect_endpoint fsx_lustre_file_system
      fsx_windows_file_system redshiftserverless_workgroup`]: "security_group_ids",
    eks_cluster: "vpc_config.security_group_ids",
    "opensearch_domain elasticsearch_domain": "vpc_options.security_group_ids",
    msk_cluster: "broker_node_group_info.security_groups",
    mwaa_environment: "network_configuration.security_group_ids",
    lambda_function: "vpc_config.security_group_ids",
    "network_interface_sg_attachment vpc_endpoint_security_group_association": "security_group_id",
  }),
  ...heldBy(
    "security_group",
    api("ec2 DeleteSecurityGroup"),
    { ecs_service: "network_configuration.security_groups" },
    { holds: "desired_count" },
  ),
  ...heldBy(
    "security_group",
    api("ec2 DeleteSecurityGroup"),
    {
      security_group: "ingress.security_groups|egress.security_groups",
      security_group_rule: "source_security_group_id",
      "vpc_security_group_ingress_rule vpc_security_group_egress_rule": "referenced_security_group_id",
    },
    unless("revoke_rules_on_delete"),
  ),
  ...heldBy("eip", api("ec2 ReleaseAddress"), { nat_gateway: "allocation_id", lb: "subnet_mapping.allocation_id" }),
  ...heldBy("ec2_managed_prefix_list", api("ec2 DeleteManagedPrefixList"), {
    security_group: "ingress.prefix_list_ids|egress.prefix_list_ids",
    security_group_rule: "prefix_list_ids",
    "vpc_security_group_ingress_rule vpc_security_group_egress_rule": "prefix_list_id",
    route: "destination_prefix_list_id",
  }),
  ...heldBy("customer_gateway", api("ec2 DeleteCustomerGateway"), { vpn_connection: "customer_gateway_id" }),
  ...heldBy("ec2_transit_gateway", undefined, {
    "ec2_transit_gateway_vpc_attachment ec2_transit_gateway_route_table vpn_connection": "transit_gateway_id",
  }),
  ...heldBy("ec2_transit_gateway_route_table", api("ec2 DeleteTransitGatewayRouteTable"), {
    ec2_transit_gateway_route_table_association: "transit_gateway_route_table_id",
  }),
  ...heldBy("ec2_client_vpn_endpoint", api("ec2 DeleteClientVpnEndpoint"), {
    ec2_client_vpn_network_association: "client_vpn_endpoint_id",
  }),
  ...heldBy("route53_resolver_rule", api("route53resolver DeleteResolverRule"), {
    route53_resolver_rule_association: "resolver_rule_id",
  }),
  ...heldBy("route53_resolver_query_log_config", api("route53resolver DeleteResolverQueryLogConfig"), {
    route53_resolver_query_log_config_association: "resolver_query_log_config_id",
  }),
  ...heldBy("route53_cidr_collection", api("route53 DeleteCidrCollection"), {
    route53_cidr_location: "cidr_collection_id",
  }),
  ...["filter", "target"].flatMap((part) =>
    heldBy(`ec2_traffic_mirror_${part}`, api("ec2 DeleteTrafficMirrorFilter and DeleteTrafficMirrorTarget"), {
      ec2_traffic_mirror_session: `traffic_mirror_${part}_id`,
    }),
  ),
  ...heldBy("ec2_transit_gateway_connect", api("ec2 DeleteTransitGatewayConnect"), {
    ec2_transit_gateway_connect_peer: "transit_gateway_attachment_id",
  }),
  ...heldBy("vpc_ipam_pool", api("ec2 DeleteIpamPool"), { vpc_ipam_pool_cidr: "ipam_pool_id" }, unless("cascade")),
  ...heldBy("vpc_endpoint_service.service_name", api("ec2 DeleteVpcEndpointServiceConfigurations"), {
    vpc_endpoint: "service_name",
  }),
  ...heldBy("route53_delegation_set", api("route53 DeleteReusableDelegationSet"), {
    route53_zone: "delegation_set_id",
  }),
  ...heldBy("networkfirewall_firewall_policy.arn", undefined, { networkfirewall_firewall: "firewall_policy_arn" }),
  ...heldBy("networkfirewall_rule_group.arn", issue(19616), {
    networkfirewall_firewall_policy: ["stateful", "stateless"].map(
      (kind) => `firewall_policy.${kind}_rule_group_reference.resource_arn`,
    ),
  }),
  ...heldBy("lb.arn", undefined, {
    vpc_endpoint_service: "network_load_balancer_arns",
    api_gateway_vpc_link: "target_arns",
  }),
];

/** A gateway cannot be detached while its network has public addresses. */
function mapsAddress(type: string, isInSubnet: RuleCondition, when: RuleCondition): Row<"uses"> {
  const subnet: RelationModel = { ...to("subnet", { vpc_id: "other.vpc_id" }), where: isInSubnet };
  const evidence = api("ec2 DetachInternetGateway");
  return [
    type,
    {
      ...to("internet_gateway"),
      when,
      where: { exists: subnet },
      evidence,
      guess: true,
      ...deleteOf("internet_gateway"),
    },
  ];
}

const holderInSubnet = (type: string, id: string): RuleCondition => ({
  exists: { ...to(type, { subnet_id: "other.id" }), where: { at: "other.id", equals: id } },
});

const publicAddresses = (): Row<"uses">[] => [
  mapsAddress("eip", holderInSubnet("instance network_interface", "instance|network_interface"), true),
  mapsAddress(
    "eip_association",
    holderInSubnet("instance network_interface", "instance_id|network_interface_id"),
    true,
  ),
  mapsAddress(
    "nat_gateway",
    { at: "other.id", equals: "subnet_id" },
    { not: { at: "connectivity_type", is: "private" } },
  ),
];

const inBehaviours = (path: string): Term => `default_cache_behavior.${path}|ordered_cache_behavior.${path}`;

const ofDistribution = (held: string, kind: string, term: Term): Row<"uses">[] =>
  heldBy(`cloudfront_${held}`, api(`cloudfront Delete${kind}`), { cloudfront_distribution: term });

const CERTIFICATE_USERS = {
  "lb_listener lb_listener_certificate": "certificate_arn",
  elb: "listener.ssl_certificate_id",
};

const traffic = (): Row<"uses">[] => [
  ...heldBy("lb_target_group.arn", api("elbv2 DeleteTargetGroup"), {
    lb_listener: "default_action.target_group_arn|default_action.forward.target_group.arn",
    lb_listener_rule: "action.target_group_arn|action.forward.target_group.arn",
  }),
  ...heldBy("lb_trust_store.arn", api("elbv2 DeleteTrustStore"), {
    lb_listener: "mutual_authentication.trust_store_arn",
  }),
  ...heldBy(
    "acm_certificate.arn",
    api("acm DeleteCertificate"),
    {
      ...CERTIFICATE_USERS,
      cloudfront_distribution: "viewer_certificate.acm_certificate_arn",
      api_gateway_domain_name: "certificate_arn|regional_certificate_arn",
      apigatewayv2_domain_name: "domain_name_configuration.certificate_arn",
      cognito_user_pool_domain: "certificate_arn",
      ec2_client_vpn_endpoint: "server_certificate_arn",
    },
    { anywhere: true },
  ),
  ...heldBy("iam_server_certificate.arn", page("iam_server_certificate"), CERTIFICATE_USERS),
  ...ofDistribution("cache_policy", "CachePolicy", inBehaviours("cache_policy_id")),
  ...ofDistribution("origin_request_policy", "OriginRequestPolicy", inBehaviours("origin_request_policy_id")),
  ...ofDistribution("response_headers_policy", "ResponseHeadersPolicy", inBehaviours("response_headers_policy_id")),
  ...ofDistribution("function.arn", "Function", inBehaviours("function_association.function_arn")),
  ...ofDistribution("key_group", "KeyGroup", inBehaviours("trusted_key_groups")),
  ...ofDistribution("realtime_log_config.arn", "RealtimeLogConfig", inBehaviours("realtime_log_config_arn")),
  ...ofDistribution("origin_access_control", "OriginAccessControl", "origin.origin_access_control_id"),
  ...ofDistribution("vpc_origin", "VpcOrigin", "origin.vpc_origin_config.vpc_origin_id"),
  ...ofDistribution(
    "origin_access_identity.cloudfront_access_identity_path",
    "CloudFrontOriginAccessIdentity",
    "origin.s3_origin_config.origin_access_identity",
  ),
  ...heldBy(
    "lambda_function.arn",
    issue(1721),
    {
      cloudfront_distribution: { of: inBehaviours("lambda_function_association.lambda_arn"), match: "^(.+):\\d+$" },
    },
    { anywhere: true, ...unless("skip_destroy") },
  ),
  ...heldBy("cloudfront_public_key", api("cloudfront DeletePublicKey"), { cloudfront_key_group: "items" }),
  ...heldBy("wafv2_web_acl.arn", api("wafv2 DeleteWebACL"), {
    wafv2_web_acl_association: "web_acl_arn",
    cloudfront_distribution: "web_acl_id",
  }),
  ...heldBy("wafv2_ip_set wafv2_regex_pattern_set wafv2_rule_group.arn", issue(17601), {
    "wafv2_web_acl wafv2_rule_group": "rule.*_reference_statement.arn",
  }),
  ...heldBy("wafregional_byte_match_set wafregional_ipset", issue(8410), { wafregional_rule: "predicate.data_id" }),
  ...heldBy("api_gateway_deployment", api("apigateway DeleteDeployment"), { api_gateway_stage: "deployment_id" }),
  ...heldBy("api_gateway_vpc_link", undefined, { api_gateway_integration: "connection_id" }),
  ...heldBy("apigatewayv2_deployment", undefined, { apigatewayv2_stage: "deployment_id" }),
  ...heldBy("apigatewayv2_authorizer", undefined, { apigatewayv2_route: "authorizer_id" }),
  ...heldBy("apigatewayv2_integration", undefined, {
    apigatewayv2_route: { of: "target", match: "^integrations/(.+)" },
  }),
];

export const networkInUse = (): WrittenFacts => table("uses", [...network(), ...publicAddresses(), ...traffic()]);
