import { Num } from "@tfsim/core/values/number.js";
import { textAt } from "../../../forms/attributes.js";
import type { ShapeContext, Shapes, ShapesByType } from "../../../forms/shapes.js";
import { zonesOf } from "../place.js";
import { arn, blank, ec2Id, ec2Object, HOSTED_ZONE, none, PRIVATE_IP, PUBLIC_IP } from "./vocabulary.js";

function lengthAt({ value }: ShapeContext, name: string, otherwise: number): number {
  const length = value.get(name);
  return length instanceof Num && length.value > 0 ? length.value : otherwise;
}

const hasIpv6 = ({ value }: ShapeContext): boolean =>
  value.get("assign_generated_ipv6_cidr_block") === true || textAt(value, "ipv6_ipam_pool_id") !== undefined;

const associationOfIpv6 = ({ value, text }: ShapeContext): string =>
  textAt(value, "ipv6_cidr_block") ? text(ec2Id("vpc-cidr-assoc")) : "";

const VPC: Shapes = {
  ...ec2Object("vpc", "vpc"),
  cidr_block: (vpc) => `10.0.0.0/${lengthAt(vpc, "ipv4_netmask_length", 16)}`,
  ipv6_cidr_block: (vpc) =>
    hasIpv6(vpc) ? vpc.text(`2001:db8:a{hex:3}::/${lengthAt(vpc, "ipv6_netmask_length", 56)}`) : "",
  ipv6_association_id: associationOfIpv6,
  ipv6_cidr_block_network_border_group: (vpc) => (hasIpv6(vpc) ? vpc.region : ""),
  default_network_acl_id: ec2Id("acl"),
  default_route_table_id: ec2Id("rtb"),
  default_security_group_id: ec2Id("sg"),
  main_route_table_id: "{default_route_table_id}",
  dhcp_options_id: ec2Id("dopt"),
  enable_dns_hostnames: false,
  enable_network_address_usage_metrics: false,
};

function zoneOf({ value, region }: ShapeContext): { readonly name: string; readonly id: string } | undefined {
  const zones = zonesOf(region);
  return (
    zones.find(({ name, id }) => name === value.get("availability_zone") || id === value.get("availability_zone_id")) ??
    zones[0]
  );
}

const SUBNET: Shapes = {
  ...ec2Object("subnet", "subnet"),
  vpc_id: ec2Id("vpc"),
  availability_zone: (subnet) => zoneOf(subnet)?.name,
  availability_zone_id: (subnet) => zoneOf(subnet)?.id,
  cidr_block: (subnet) =>
    subnet.value.get("ipv6_native") === true ? "" : `10.0.0.0/${lengthAt(subnet, "ipv4_netmask_length", 24)}`,
  ipv6_cidr_block: ({ value, text }) => (textAt(value, "ipv6_ipam_pool_id") ? text("2001:db8:a{hex:3}::/64") : ""),
  ipv6_cidr_block_association_id: associationOfIpv6,
  private_dns_hostname_type_on_launch: "ip-name",
};

const SECURITY_GROUP: Shapes = {
  ...ec2Object("sg", "security-group"),
  vpc_id: ec2Id("vpc"),
  ...none("ingress", "egress"),
};
const RULE: Shapes = { ...ec2Object("sgr", "security-group-rule"), security_group_rule_id: "{id}" };
const ROUTE_TABLE: Shapes = { ...ec2Object("rtb", "route-table"), vpc_id: ec2Id("vpc"), ...none("route") };

const LOAD_BALANCER: Shapes = {
  arn_suffix: ({ value, text }: ShapeContext) =>
    text(`${value.get("load_balancer_type") === "network" ? "net" : "app"}/{name}/{hex:16}`),
  arn: arn("elasticloadbalancing", "loadbalancer/{arn_suffix}"),
  id: "{arn}",
  dns_name: "{name}-{digits:9}.{place.region}.elb.{place.dns}",
  zone_id: HOSTED_ZONE,
  vpc_id: ec2Id("vpc"),
  internal: false,
  ip_address_type: "ipv4",
};

const TARGET_GROUP = {
  arn_suffix: "targetgroup/{name}/{hex:16}",
  arn: arn("elasticloadbalancing", "{arn_suffix}"),
  id: "{arn}",
  ...none("load_balancer_arns"),
};

const LISTENER = { arn: arn("elasticloadbalancing", "listener/app/{letters:8}/{hex:16}/{hex:16}"), id: "{arn}" };

export const NETWORK: ShapesByType = {
  aws_vpc: VPC,
  aws_default_vpc: { ...VPC, cidr_block: "172.31.0.0/16", instance_tenancy: "default" },
  aws_vpc_ipv4_cidr_block_association: { id: ec2Id("vpc-cidr-assoc"), cidr_block: "10.1.0.0/16" },
  aws_vpc_ipv6_cidr_block_association: { id: ec2Id("vpc-cidr-assoc"), ipv6_cidr_block: "2001:db8:b{hex:3}::/56" },
  aws_vpc_dhcp_options: ec2Object("dopt", "dhcp-options"),
  aws_vpc_peering_connection: { id: ec2Id("pcx") },
  aws_vpc_ipam: {
    id: ec2Id("ipam"),
    private_default_scope_id: ec2Id("ipam-scope"),
    public_default_scope_id: ec2Id("ipam-scope"),
  },
  aws_vpc_ipam_pool: { id: ec2Id("ipam-pool") },
  aws_vpc_ipam_preview_next_cidr: { cidr: (preview) => `10.0.0.0/${lengthAt(preview, "netmask_length", 16)}` },
  aws_vpc_endpoint: {
    ...ec2Object("vpce", "vpc-endpoint"),
    state: "available",
    prefix_list_id: "pl-{hex:8}",
    dns_entry: ({ value, text }) =>
      value.get("vpc_endpoint_type") === "Gateway"
        ? []
        : [{ dns_name: text("{id}.{place.region}.vpce.{place.dns}"), hosted_zone_id: text(HOSTED_ZONE) }],
  },
  aws_subnet: SUBNET,
  aws_default_subnet: SUBNET,
  aws_internet_gateway: ec2Object("igw", "internet-gateway"),
  aws_egress_only_internet_gateway: { id: ec2Id("eigw") },
  aws_vpn_gateway: ec2Object("vgw", "vpn-gateway"),
  aws_customer_gateway: ec2Object("cgw", "customer-gateway"),
  aws_ec2_transit_gateway: ec2Object("tgw", "transit-gateway"),
  aws_ec2_managed_prefix_list: { ...ec2Object("pl", "prefix-list"), version: 1 },
  aws_flow_log: ec2Object("fl", "vpc-flow-log"),
  aws_eip: {
    ...ec2Object("eipalloc", "elastic-ip"),
    allocation_id: "{id}",
    public_ip: PUBLIC_IP,
    domain: "vpc",
    ...blank("carrier_ip", "customer_owned_ip"),
  },
  aws_eip_association: { id: ec2Id("eipassoc") },
  aws_nat_gateway: {
    id: ec2Id("nat"),
    network_interface_id: ec2Id("eni"),
    association_id: ec2Id("eipassoc"),
    private_ip: PRIVATE_IP,
    public_ip: PUBLIC_IP,
  },
  aws_network_interface: {
    ...ec2Object("eni", "network-interface"),
    private_ip: PRIVATE_IP,
    private_ips: ["{private_ip}"],
  },
  aws_route_table: { ...ROUTE_TABLE, ...none("propagating_vgws") },
  aws_default_route_table: ROUTE_TABLE,
  aws_route: {
    id: "r-{route_table_id}{digits:10}",
    state: "active",
    origin: "CreateRoute",
    ...blank("instance_id", "instance_owner_id", "network_interface_id"),
  },
  aws_route_table_association: { id: ec2Id("rtbassoc") },
  aws_network_acl: { ...ec2Object("acl", "network-acl"), ...none("ingress", "egress", "subnet_ids") },
  aws_default_network_acl: { ...ec2Object("acl", "network-acl"), vpc_id: ec2Id("vpc") },
  aws_network_acl_rule: { id: "nacl-{digits:10}" },
  // With no vpc_id, all groups are in the default VPC, where their names must differ.
  aws_security_group: { ...SECURITY_GROUP, vpc_id: "vpc-0defa017000000001" },
  aws_default_security_group: { ...SECURITY_GROUP, name: "default", name_prefix: "" },
  aws_security_group_rule: {
    id: "sgrule-{digits:10}",
    security_group_rule_id: ec2Id("sgr"),
    ...blank("source_security_group_id"),
  },
  aws_vpc_security_group_ingress_rule: RULE,
  aws_vpc_security_group_egress_rule: RULE,
  aws_lb: LOAD_BALANCER,
  aws_alb: LOAD_BALANCER,
  aws_lb_target_group: TARGET_GROUP,
  aws_alb_target_group: TARGET_GROUP,
  aws_lb_listener: LISTENER,
  aws_alb_listener: LISTENER,
  aws_ses_domain_dkim: { dkim_tokens: ["a", "b", "c"].map((mark) => `${mark}{hex:31}`) },
  aws_route53_zone: {
    id: "Z0{upper:18}",
    zone_id: "{id}",
    arn: "arn:{place.partition}:route53:::hostedzone/{id}",
    name_servers: ["com", "net", "org", "co.uk"].map((domain) => `ns-1{digits:2}.awsdns-{digits:2}.${domain}`),
  },
  aws_route53_record: { fqdn: "{name}", allow_overwrite: false },
  aws_cloudfront_distribution: {
    id: "E{upper:13}",
    arn: "arn:{place.partition}:cloudfront::{place.account}:distribution/{id}",
    domain_name: "d{letters:13}.cloudfront.net",
    hosted_zone_id: "Z2FDTNDATAQYW2",
  },
};
