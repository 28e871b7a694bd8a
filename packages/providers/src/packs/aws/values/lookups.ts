import { toPlain } from "@tfsim/core/values/json.js";
import { blocksAt, textAt, textsAt } from "../../../forms/attributes.js";
import { guess, type ShapeContext, type Shapes } from "../../../forms/shapes.js";
import { zonesOf } from "../place.js";
import { KUBERNETES_VERSION } from "./compute.js";
import { EMPTY_POLICY } from "./security.js";
import { ec2Id, iamArn } from "./vocabulary.js";

function zonesFor({ value, region }: ShapeContext): ReturnType<typeof zonesOf> {
  const excluded = [...textsAt(value, "exclude_names"), ...textsAt(value, "exclude_zone_ids")];
  return zonesOf(region).filter(({ name, id }) => !excluded.includes(name) && !excluded.includes(id));
}

const partOfArn =
  (start: number, end?: number) =>
  ({ value }: ShapeContext): string =>
    (textAt(value, "arn") ?? "").split(":").slice(start, end).join(":");

const lastOfArn = ({ value }: ShapeContext): string | undefined => textAt(value, "arn")?.split("/").at(-1);

/** Only the public parameters that name an image have a known form. */
function parameterValue({ value, text }: ShapeContext): string {
  const isImage = /^\/aws\/service\/(.*\/(image_id|ami-id)$|ami-)/.test(textAt(value, "name") ?? "");
  return text(isImage ? ec2Id("ami") : "{letters:16}");
}

const someOf = (prefix: string): Shapes => ({
  id: "{place.region}",
  ids: guess([ec2Id(prefix), ec2Id(prefix), ec2Id(prefix)]),
});

const TOKEN: Shapes = { authorization_token: btoa("AWS:simulated"), user_name: "AWS", password: "simulated" };

/** Data sources, beyond what each shares with the resource type of the same name. */
export const LOOKUPS: Readonly<Record<string, Shapes>> = {
  aws_caller_identity: {
    account_id: "{place.account}",
    id: "{place.account}",
    arn: guess(iamArn("user/terraform")),
    user_id: "AIDA{upper:17}",
  },
  aws_lambda_alias: { function_version: guess("$LATEST") },
  aws_partition: {
    id: "{place.partition}",
    partition: "{place.partition}",
    dns_suffix: "{place.dns}",
    reverse_dns_prefix: ({ dns }) => dns.split(".").reverse().join("."),
  },
  aws_region: { name: "{place.region}", id: "{name}", endpoint: "ec2.{place.region}.{place.dns}" },
  aws_availability_zones: {
    id: "{place.region}",
    names: (zones) => zonesFor(zones).map(({ name }) => name),
    zone_ids: (zones) => zonesFor(zones).map(({ id }) => id),
    group_names: ["{place.region}-zg-1"],
  },
  aws_availability_zone: {
    name: ({ value, region }) => zonesOf(region).find(({ id }) => id === value.get("zone_id"))?.name ?? `${region}a`,
    id: "{name}",
    name_suffix: ({ value }) => textAt(value, "name")?.slice(-1),
    zone_id: ({ value, region }) => zonesOf(region).find(({ name }) => name === value.get("name"))?.id,
    state: "available",
  },
  aws_service_principal: {
    suffix: "amazonaws.com",
    name: "{service_name}.{suffix}",
    id: "{service_name}.{place.region}.{suffix}",
  },
  aws_arn: {
    id: "{arn}",
    partition: partOfArn(1, 2),
    service: partOfArn(2, 3),
    region: partOfArn(3, 4),
    account: partOfArn(4, 5),
    resource: partOfArn(5),
  },
  aws_default_tags: {
    id: "{place.partition}",
    tags: ({ settings }) => toPlain(blocksAt(settings, "default_tags")[0]?.get("tags") ?? "") || {},
  },
  aws_canonical_user_id: { id: "{hex:64}" },
  aws_cloudfront_log_delivery_canonical_user_id: { id: "{hex:64}" },
  aws_elb_service_account: { id: "{digits:12}", arn: "arn:{place.partition}:iam::{id}:root" },
  aws_iam_session_context: { id: "{arn}", issuer_arn: "{arn}", issuer_name: lastOfArn },
  aws_iam_policy: { name: lastOfArn, policy: guess(EMPTY_POLICY) },
  aws_iam_role: { assume_role_policy: guess(EMPTY_POLICY) },
  aws_ami: {
    id: ec2Id("ami"),
    image_id: "{id}",
    arn: "arn:{place.partition}:ec2:{place.region}::image/{id}",
    architecture: guess("x86_64"),
    root_device_name: guess("/dev/xvda"),
    root_device_type: "ebs",
    state: "available",
    creation_date: "2025-01-01T00:00:00.000Z",
  },
  aws_ssm_parameter: { type: guess("String"), value: guess(parameterValue), insecure_value: guess("{value}") },
  aws_vpc: { ipv6_cidr_block: guess("2001:db8:a{hex:3}::/56") },
  aws_subnet: { ipv6_cidr_block: guess("2001:db8:a{hex:3}::/64") },
  aws_subnets: someOf("subnet"),
  aws_security_groups: someOf("sg"),
  aws_route_tables: someOf("rtb"),
  aws_prefix_list: { id: "pl-{hex:8}", cidr_blocks: guess(["198.51.100.0/24"]) },
  aws_vpc_endpoint_service: { service_name: "com.amazonaws.{place.region}.{service}", service_id: ec2Id("vpce-svc") },
  aws_organizations_organization: {
    id: "o-{letters:10}",
    master_account_id: "{place.account}",
    roots: guess([{ id: "r-{letters:4}", name: "Root" }]),
  },
  aws_ssoadmin_instances: {
    arns: ["arn:{place.partition}:sso:::instance/ssoins-{hex:16}"],
    identity_store_ids: ["d-{hex:10}"],
  },
  aws_eks_addon_version: { id: "{addon_name}", version: "v1.0.0-eksbuild.1" },
  aws_eks_cluster_versions: {
    cluster_versions: guess([{ cluster_version: KUBERNETES_VERSION, default_version: true }]),
  },
  aws_eks_cluster_auth: { id: "{name}", token: "k8s-aws-v1.{letters:64}" },
  aws_ecr_authorization_token: {
    ...TOKEN,
    proxy_endpoint: "https://{place.account}.dkr.ecr.{place.region}.{place.dns}",
  },
  aws_ecrpublic_authorization_token: TOKEN,
};
