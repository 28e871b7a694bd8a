// What cannot be deleted while another object names it, apart from networks.
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { heldBy, unless } from "./holding.js";
import { api, page, type Row, table, to } from "./rules.js";
import { deleteOf } from "./waits.js";

const compute = (): Row<"uses">[] => [
  ...heldBy("launch_configuration.name", api("autoscaling DeleteLaunchConfiguration"), {
    autoscaling_group: "launch_configuration",
  }),
  ...heldBy("placement_group.name", api("ec2 DeletePlacementGroup"), { instance: "placement_group" }),
  ...heldBy("ebs_volume", api("ec2 DeleteVolume"), { volume_attachment: "volume_id" }),
  ...heldBy("ebs_snapshot", api("ec2 DeleteSnapshot"), { ami: "ebs_block_device.snapshot_id" }),
  ...heldBy("ecs_capacity_provider.name", api("ecs DeleteCapacityProvider"), {
    ecs_cluster_capacity_providers: "capacity_providers",
    ecs_service: "capacity_provider_strategy.capacity_provider",
  }),
  ...heldBy("batch_compute_environment.arn", api("batch DeleteComputeEnvironment"), {
    batch_job_queue: "compute_environment_order.compute_environment",
  }),
  ...heldBy("batch_scheduling_policy.arn", api("batch DeleteSchedulingPolicy"), {
    batch_job_queue: "scheduling_policy_arn",
  }),
  ...heldBy("lambda_code_signing_config.arn", api("lambda DeleteCodeSigningConfig"), {
    lambda_function: "code_signing_config_arn",
  }),
  ...heldBy("apprunner_vpc_connector.arn", api("apprunner DeleteVpcConnector"), {
    apprunner_service: "network_configuration.egress_configuration.vpc_connector_arn",
  }),
  ...heldBy("apprunner_auto_scaling_configuration_version.arn", api("apprunner DeleteAutoScalingConfiguration"), {
    apprunner_service: "auto_scaling_configuration_arn",
  }),
  ...heldBy("apprunner_observability_configuration.arn", api("apprunner DeleteObservabilityConfiguration"), {
    apprunner_service: "observability_configuration.observability_configuration_arn",
  }),
  ...heldBy("elastic_beanstalk_application.name", api("elasticbeanstalk DeleteApplication"), {
    elastic_beanstalk_environment: "application",
  }),
  ...heldBy("imagebuilder_workflow.arn", api("imagebuilder DeleteWorkflow"), {
    imagebuilder_image_pipeline: "workflow.workflow_arn",
  }),
  ...heldBy("codeartifact_domain.domain", api("codeartifact DeleteDomain"), { codeartifact_repository: "domain" }),
  ...heldBy("codedeploy_deployment_config.deployment_config_name", api("codedeploy DeleteDeploymentConfig"), {
    codedeploy_deployment_group: "deployment_config_name",
  }),
  ...heldBy(
    "imagebuilder_component.arn",
    api("imagebuilder DeleteComponent"),
    { "imagebuilder_image_recipe imagebuilder_container_recipe": "component.component_arn" },
    unless("skip_destroy"),
  ),
  ...["image_recipe", "container_recipe", "infrastructure_configuration", "distribution_configuration"].flatMap(
    (part) =>
      heldBy(`imagebuilder_${part}.arn`, page("imagebuilder_image_pipeline"), {
        imagebuilder_image_pipeline: `${part}_arn`,
      }),
  ),
  ...heldBy(
    "service_discovery_service.arn",
    api("servicediscovery DeleteService"),
    { ecs_service: "service_registries.registry_arn" },
    { when: "desired_count", ...unless("force_destroy") },
  ),
];

const CACHES = "elasticache_cluster elasticache_replication_group";

const CLUSTER_PARAMETERS = {
  "rds_cluster docdb_cluster": "db_cluster_parameter_group_name",
  neptune_cluster: "neptune_cluster_parameter_group_name",
};

const data = (): Row<"uses">[] => [
  ...heldBy("db_subnet_group docdb_subnet_group neptune_subnet_group.name", api("rds DeleteDBSubnetGroup"), {
    "db_instance rds_cluster docdb_cluster": "db_subnet_group_name",
    neptune_cluster: "neptune_subnet_group_name",
  }),
  ...heldBy(
    "db_parameter_group.name",
    api("rds DeleteDBParameterGroup"),
    { db_instance: "parameter_group_name", rds_cluster_instance: "db_parameter_group_name" },
    unless("skip_destroy"),
  ),
  ...heldBy(
    "db_option_group.name",
    page("db_option_group"),
    { db_instance: "option_group_name" },
    unless("skip_destroy"),
  ),
  ...heldBy("rds_cluster_parameter_group.name", api("rds DeleteDBClusterParameterGroup"), CLUSTER_PARAMETERS),
  ...heldBy(
    "docdb_cluster_parameter_group neptune_cluster_parameter_group.name",
    api("rds DeleteDBClusterParameterGroup"),
    CLUSTER_PARAMETERS,
  ),
  ...heldBy("neptune_parameter_group.name", api("neptune DeleteDBParameterGroup"), {
    neptune_cluster_instance: "neptune_parameter_group_name",
  }),
  ...heldBy(
    "rds_global_cluster.global_cluster_identifier",
    api("rds DeleteGlobalCluster"),
    { rds_cluster: "global_cluster_identifier" },
    { anywhere: true, ...unless("force_destroy") },
  ),
  ...heldBy("elasticache_parameter_group.name", api("elasticache DeleteCacheParameterGroup"), {
    [CACHES]: "parameter_group_name",
  }),
  ...heldBy("elasticache_subnet_group.name", api("elasticache DeleteCacheSubnetGroup"), {
    [CACHES]: "subnet_group_name",
  }),
  ...heldBy("elasticache_user_group.user_group_id", api("elasticache DeleteUserGroup"), {
    elasticache_replication_group: "user_group_ids",
  }),
  ...heldBy("memorydb_acl.name", api("memorydb DeleteACL"), { memorydb_cluster: "acl_name" }),
  ...heldBy("memorydb_parameter_group.name", api("memorydb DeleteParameterGroup"), {
    memorydb_cluster: "parameter_group_name",
  }),
  ...heldBy("memorydb_subnet_group.name", api("memorydb DeleteSubnetGroup"), { memorydb_cluster: "subnet_group_name" }),
  ...heldBy("redshift_parameter_group.name", api("redshift DeleteClusterParameterGroup"), {
    redshift_cluster: "cluster_parameter_group_name",
  }),
  ...heldBy("redshift_subnet_group.name", api("redshift DeleteClusterSubnetGroup"), {
    redshift_cluster: "cluster_subnet_group_name",
  }),
  ...heldBy("msk_configuration.arn", undefined, { msk_cluster: "configuration_info.arn" }),
  ...heldBy("dms_endpoint dms_s3_endpoint.endpoint_arn", api("dms DeleteEndpoint"), {
    dms_replication_task: "source_endpoint_arn|target_endpoint_arn",
  }),
  ...heldBy("dms_replication_instance.replication_instance_arn", api("dms DeleteReplicationInstance"), {
    dms_replication_task: "replication_instance_arn",
  }),
  ...heldBy("efs_file_system", api("efs DeleteFileSystem"), {
    efs_mount_target: "file_system_id",
    efs_replication_configuration: "source_file_system_id",
  }),
  ...heldBy("s3_bucket_versioning.bucket", "issue: nozaq/terraform-aws-remote-state-s3-backend#61", {
    s3_bucket_replication_configuration: "bucket",
  }),
];

const management = (): Row<"uses">[] => [
  ...heldBy("iam_policy.arn", api("iam DeletePolicy"), {
    "iam_role_policy_attachment iam_user_policy_attachment iam_group_policy_attachment iam_policy_attachment":
      "policy_arn",
    iam_role: "managed_policy_arns",
  }),
  ...heldBy("iam_policy.arn", undefined, { "iam_role iam_user": "permissions_boundary" }),
  ...heldBy("iam_group.name", api("iam DeleteGroup"), {
    iam_group_membership: "group",
    iam_user_group_membership: "groups",
  }),
  ...heldBy(
    "organizations_policy",
    api("organizations DeletePolicy"),
    { organizations_policy_attachment: "policy_id" },
    unless("skip_destroy"),
  ),
  ...heldBy("organizations_organizational_unit", api("organizations DeleteOrganizationalUnit"), {
    "organizations_account organizations_organizational_unit": "parent_id",
  }),
  ...heldBy("cloudwatch_log_delivery_source.name", api("logs DeleteDeliverySource"), {
    cloudwatch_log_delivery: "delivery_source_name",
  }),
  ...heldBy("cloudwatch_log_delivery_destination.arn", api("logs DeleteDeliveryDestination"), {
    cloudwatch_log_delivery: "delivery_destination_arn",
  }),
  ...heldBy("cloudformation_stack_set.name", api("cloudformation DeleteStackSet"), {
    "cloudformation_stack_set_instance cloudformation_stack_instances": "stack_set_name",
  }),
  ...heldBy("appconfig_extension.arn", api("appconfig DeleteExtension"), {
    appconfig_extension_association: "extension_arn",
  }),
  ...heldBy("backup_restore_testing_plan.name", api("backup DeleteRestoreTestingSelection"), {
    backup_restore_testing_selection: "restore_testing_plan_name",
  }),
  [
    "config_configuration_recorder_status",
    {
      ...to("config_delivery_channel"),
      ...deleteOf("config_delivery_channel"),
      when: "is_enabled",
      evidence: api("config DeleteDeliveryChannel"),
    },
  ],
  ...heldBy("ses_receipt_rule_set.rule_set_name", api("ses DeleteReceiptRuleSet"), {
    ses_active_receipt_rule_set: "rule_set_name",
  }),
];

export const inUse = (): WrittenFacts => table("uses", [...compute(), ...data(), ...management()]);
