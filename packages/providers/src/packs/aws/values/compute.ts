import { blocksAt, textAt } from "../../../forms/attributes.js";
import { guess, type Shapes, type ShapesByType } from "../../../forms/shapes.js";
import { arn, BASE64, blank, ec2Id, ec2Object, named, none, PRIVATE_IP, PUBLIC_IP } from "./vocabulary.js";

export const KUBERNETES_VERSION = "1.34";

const INSTANCE: Shapes = {
  ...ec2Object("i", "instance"),
  ami: ec2Id("ami"),
  availability_zone: "{place.region}a",
  subnet_id: ec2Id("subnet"),
  primary_network_interface_id: ec2Id("eni"),
  instance_state: "running",
  tenancy: "default",
  private_ip: PRIVATE_IP,
  private_dns: ({ value, region }) =>
    `ip-${textAt(value, "private_ip")?.replaceAll(".", "-")}.${region}.compute.internal`,
  public_ip: ({ value, text }) => (value.get("associate_public_ip_address") === false ? "" : text(PUBLIC_IP)),
  root_block_device: [{ device_name: "/dev/xvda", volume_id: ec2Id("vol"), volume_size: 8, volume_type: "gp3" }],
  "root_block_device.volume_id": ec2Id("vol"),
  ...blank("key_name", "iam_instance_profile", "host_id", "outpost_arn", "placement_group", "password_data"),
  ...none("ebs_block_device", "ephemeral_block_device", "ipv6_addresses", "secondary_private_ips"),
};

const invocation = (target: string): string =>
  `arn:{place.partition}:apigateway:{place.region}:lambda:path/2015-03-31/functions/${target}/invocations`;

export const COMPUTE: ShapesByType = {
  aws_instance: INSTANCE,
  aws_spot_instance_request: { ...INSTANCE, id: "sir-{letters:8}", spot_instance_id: ec2Id("i") },
  aws_launch_template: { ...ec2Object("lt", "launch-template"), default_version: 1, latest_version: 1 },
  aws_launch_configuration: { id: "{name}" },
  aws_key_pair: { ...named("ec2", "key-pair/", "key_name"), key_pair_id: ec2Id("key") },
  aws_placement_group: { ...named("ec2", "placement-group/"), placement_group_id: ec2Id("pg") },
  aws_ec2_capacity_reservation: ec2Object("cr", "capacity-reservation"),
  aws_ebs_volume: ec2Object("vol", "volume"),
  aws_appautoscaling_target: { id: "{resource_id}" },
  aws_autoscaling_group: {
    ...named("autoscaling", "autoScalingGroup:{uuid}:autoScalingGroupName/"),
    desired_capacity: ({ value }) => value.get("min_size"),
    default_cooldown: 300,
    health_check_type: "EC2",
    ...none("load_balancers", "target_group_arns", "traffic_source", "launch_template", "mixed_instances_policy"),
  },
  aws_eks_cluster: {
    ...named("eks", "cluster/"),
    endpoint: "https://{hex:32}.gr7.{place.region}.eks.{place.dns}",
    certificate_authority: [{ data: BASE64 }],
    identity: [{ oidc: [{ issuer: "https://oidc.eks.{place.region}.{place.dns}/id/{hex:32}" }] }],
    version: KUBERNETES_VERSION,
    platform_version: "eks.1",
    status: "ACTIVE",
    created_at: "{time}",
    cluster_id: ({ value, text }) => (blocksAt(value, "outpost_config").length > 0 ? text("{uuid}") : null),
    "vpc_config.cluster_security_group_id": ec2Id("sg"),
    "vpc_config.vpc_id": ec2Id("vpc"),
    "kubernetes_network_config.ip_family": "ipv4",
    "kubernetes_network_config.service_ipv4_cidr": "172.20.0.0/16",
    kubernetes_network_config: [{ ip_family: "ipv4", service_ipv4_cidr: "172.20.0.0/16", service_ipv6_cidr: "" }],
  },
  aws_eks_node_group: {
    id: "{cluster_name}:{node_group_name}",
    arn: arn("eks", "nodegroup/{cluster_name}/{node_group_name}/{uuid}"),
    status: "ACTIVE",
    version: KUBERNETES_VERSION,
    resources: [
      { autoscaling_groups: [{ name: "eks-{node_group_name}-{uuid}" }], remote_access_security_group_id: "" },
    ],
  },
  aws_eks_fargate_profile: {
    id: "{cluster_name}:{fargate_profile_name}",
    arn: arn("eks", "fargateprofile/{cluster_name}/{fargate_profile_name}/{uuid}"),
    status: "ACTIVE",
  },
  aws_eks_addon: { id: "{cluster_name}:{addon_name}", arn: arn("eks", "addon/{cluster_name}/{addon_name}/{uuid}") },
  aws_eks_access_entry: { id: "{cluster_name}:{principal_arn}" },
  aws_ecs_cluster: { arn: arn("ecs", "cluster/{name}"), id: "{arn}" },
  aws_ecs_service: {
    launch_type: guess(({ value }) => (blocksAt(value, "capacity_provider_strategy").length > 0 ? "" : undefined)),
  },
  aws_ecs_task_definition: {
    id: "{family}",
    revision: 1,
    arn_without_revision: arn("ecs", "task-definition/{family}"),
    arn: "{arn_without_revision}:1",
  },
  aws_ecr_repository: {
    ...named("ecr", "repository/"),
    registry_id: "{place.account}",
    repository_url: "{place.account}.dkr.ecr.{place.region}.{place.dns}/{name}",
  },
  aws_lambda_function: {
    ...named("lambda", "function:", "function_name"),
    version: ({ value }) => (value.get("publish") === true ? "1" : "$LATEST"),
    qualified_arn: "{arn}:{version}",
    invoke_arn: invocation("{arn}"),
    qualified_invoke_arn: invocation("{qualified_arn}"),
    architectures: ["x86_64"],
    last_modified: "{time}",
    ...blank("signing_job_arn", "signing_profile_version_arn"),
  },
  aws_lambda_alias: {
    arn: arn("lambda", "function:{function_name}:{name}"),
    id: "{arn}",
    invoke_arn: invocation("{arn}"),
  },
  aws_lambda_layer_version: {
    version: "1{digits:3}",
    layer_arn: arn("lambda", "layer:{layer_name}"),
    arn: "{layer_arn}:{version}",
    id: "{arn}",
    created_date: "{time}",
  },
  aws_lambda_function_url: {
    url_id: "{letters:32}",
    function_url: "https://{url_id}.lambda-url.{place.region}.on.aws/",
  },
  aws_lambda_event_source_mapping: { id: "{uuid}", uuid: "{id}", arn: arn("lambda", "event-source-mapping:{id}") },
};
