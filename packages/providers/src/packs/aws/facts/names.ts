// Names that a second object cannot have.
import type { Term } from "../../../knowledge/rule-language.js";
import type { FactSource, NameModel } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { api, functionIn, issue, lastPart, OWN_PAGE, type Row, table, to, words } from "./rules.js";

/** By service and type: the operation that refuses a name that is taken, and then the name's parts if not just `name`. */
const REFUSED_BY: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  apigateway: {
    api_gateway_domain_name: "CreateDomainName domain_name",
    api_gateway_method: "PutMethod http_method resource_id rest_api_id",
    api_gateway_method_response: "PutMethodResponse status_code http_method resource_id rest_api_id",
    api_gateway_model: "CreateModel name rest_api_id",
    api_gateway_resource: "CreateResource path_part parent_id rest_api_id",
    api_gateway_stage: "CreateStage stage_name rest_api_id",
    api_gateway_base_path_mapping: "CreateBasePathMapping domain_name base_path domain_name_id",
  },
  apigatewayv2: {
    apigatewayv2_api_mapping: "CreateApiMapping domain_name api_mapping_key",
    apigatewayv2_domain_name: "CreateDomainName domain_name",
    apigatewayv2_route: "CreateRoute route_key api_id",
    apigatewayv2_stage: "CreateStage name api_id",
  },
  autoscaling: { autoscaling_group: "CreateAutoScalingGroup", launch_configuration: "CreateLaunchConfiguration" },
  backup: { backup_vault: "CreateBackupVault", backup_framework: "CreateFramework" },
  cloudformation: { cloudformation_stack: "CreateStack", cloudformation_stack_set: "CreateStackSet" },
  cloudfront: {
    cloudfront_cache_policy: "CreateCachePolicy",
    cloudfront_function: "CreateFunction",
    cloudfront_key_group: "CreateKeyGroup",
    cloudfront_key_value_store: "CreateKeyValueStore",
    cloudfront_origin_access_control: "CreateOriginAccessControl",
    cloudfront_origin_request_policy: "CreateOriginRequestPolicy",
    cloudfront_public_key: "CreatePublicKey",
    cloudfront_realtime_log_config: "CreateRealtimeLogConfig",
    cloudfront_response_headers_policy: "CreateResponseHeadersPolicy",
  },
  cloudtrail: { cloudtrail: "CreateTrail", cloudtrail_event_data_store: "CreateEventDataStore" },
  codebuild: { codebuild_project: "CreateProject", codebuild_report_group: "CreateReportGroup" },
  codecommit: { codecommit_repository: "CreateRepository repository_name" },
  codedeploy: {
    codedeploy_app: "CreateApplication",
    codedeploy_deployment_config: "CreateDeploymentConfig deployment_config_name",
    codedeploy_deployment_group: "CreateDeploymentGroup deployment_group_name app_name",
  },
  codepipeline: { codepipeline: "CreatePipeline" },
  "cognito-idp": {
    cognito_identity_provider: "CreateIdentityProvider provider_name user_pool_id",
    cognito_user_group: "CreateGroup name user_pool_id",
  },
  dms: {
    "dms_endpoint dms_s3_endpoint": "CreateEndpoint endpoint_id",
    dms_replication_instance: "CreateReplicationInstance replication_instance_id",
    dms_replication_subnet_group: "CreateReplicationSubnetGroup replication_subnet_group_id",
    dms_replication_task: "CreateReplicationTask replication_task_id",
  },
  dynamodb: { dynamodb_table: "CreateTable" },
  ec2: { key_pair: "ImportKeyPair key_name", placement_group: "CreatePlacementGroup" },
  ecr: {
    ecr_repository: "CreateRepository",
    ecr_pull_through_cache_rule: "CreatePullThroughCacheRule ecr_repository_prefix",
  },
  efs: {
    efs_file_system: "CreateFileSystem creation_token",
    efs_mount_target: "CreateMountTarget subnet_id file_system_id",
  },
  eks: {
    eks_access_entry: "CreateAccessEntry principal_arn cluster_name",
    eks_addon: "CreateAddon addon_name cluster_name",
    eks_cluster: "CreateCluster",
    eks_node_group: "CreateNodegroup node_group_name cluster_name",
    eks_pod_identity_association: "CreatePodIdentityAssociation service_account namespace cluster_name",
  },
  elasticache: {
    elasticache_cluster: "CreateCacheCluster cluster_id",
    elasticache_parameter_group: "CreateCacheParameterGroup",
    elasticache_replication_group: "CreateReplicationGroup replication_group_id",
    elasticache_serverless_cache: "CreateServerlessCache",
    elasticache_subnet_group: "CreateCacheSubnetGroup",
    elasticache_user: "CreateUser user_id",
    elasticache_user_group: "CreateUserGroup user_group_id",
  },
  elasticbeanstalk: { elastic_beanstalk_environment: "CreateEnvironment" },
  elb: { elb: "CreateLoadBalancer" },
  elbv2: {
    lb: "CreateLoadBalancer",
    lb_listener: "CreateListener port load_balancer_arn",
    lb_target_group: "CreateTargetGroup",
    lb_trust_store: "CreateTrustStore",
  },
  events: {
    cloudwatch_event_api_destination: "CreateApiDestination",
    cloudwatch_event_archive: "CreateArchive",
    cloudwatch_event_bus: "CreateEventBus",
    cloudwatch_event_connection: "CreateConnection",
  },
  firehose: { kinesis_firehose_delivery_stream: "CreateDeliveryStream" },
  glue: {
    glue_catalog_database: "CreateDatabase",
    glue_catalog_table: "CreateTable name database_name",
    glue_connection: "CreateConnection",
    glue_crawler: "CreateCrawler",
    glue_security_configuration: "CreateSecurityConfiguration",
    glue_workflow: "CreateWorkflow",
  },
  iam: {
    iam_instance_profile: "CreateInstanceProfile",
    iam_openid_connect_provider: "CreateOpenIDConnectProvider url",
    iam_saml_provider: "CreateSAMLProvider",
    iam_server_certificate: "UploadServerCertificate",
    iam_service_linked_role: "CreateServiceLinkedRole aws_service_name custom_suffix",
    iam_user_login_profile: "CreateLoginProfile user",
  },
  imagebuilder: {
    imagebuilder_distribution_configuration: "CreateDistributionConfiguration",
    imagebuilder_image_pipeline: "CreateImagePipeline",
    imagebuilder_image_recipe: "CreateImageRecipe name version",
    imagebuilder_infrastructure_configuration: "CreateInfrastructureConfiguration",
  },
  kafka: { msk_cluster: "CreateCluster cluster_name", msk_configuration: "CreateConfiguration" },
  kinesis: { kinesis_stream: "CreateStream", kinesis_stream_consumer: "RegisterStreamConsumer name stream_arn" },
  kms: { kms_alias: "CreateAlias" },
  lambda: {
    lambda_alias: "CreateAlias name function_name",
    lambda_function_url: "CreateFunctionUrlConfig function_name qualifier",
  },
  logs: { cloudwatch_log_stream: "CreateLogStream name log_group_name" },
  memorydb: {
    memorydb_acl: "CreateACL",
    memorydb_cluster: "CreateCluster",
    memorydb_parameter_group: "CreateParameterGroup",
    memorydb_subnet_group: "CreateSubnetGroup",
    memorydb_user: "CreateUser user_name",
  },
  mq: { mq_broker: "CreateBroker broker_name" },
  opensearch: { "opensearch_domain elasticsearch_domain": "CreateDomain domain_name" },
  organizations: {
    organizations_delegated_administrator: "RegisterDelegatedAdministrator account_id service_principal",
    organizations_organizational_unit: "CreateOrganizationalUnit name parent_id",
    organizations_policy: "CreatePolicy name type",
    organizations_policy_attachment: "AttachPolicy policy_id target_id",
  },
  rds: {
    db_event_subscription: "CreateEventSubscription",
    db_instance_role_association: "AddRoleToDBInstance role_arn db_instance_identifier feature_name",
    db_proxy: "CreateDBProxy",
    "db_instance rds_cluster_instance docdb_cluster_instance neptune_cluster_instance": "CreateDBInstance identifier",
    "db_subnet_group docdb_subnet_group neptune_subnet_group": "CreateDBSubnetGroup",
    "rds_cluster docdb_cluster neptune_cluster": "CreateDBCluster cluster_identifier",
    rds_cluster_endpoint: "CreateDBClusterEndpoint cluster_endpoint_identifier",
    "rds_cluster_parameter_group docdb_cluster_parameter_group neptune_cluster_parameter_group":
      "CreateDBClusterParameterGroup",
    rds_global_cluster: "CreateGlobalCluster global_cluster_identifier",
  },
  redshift: {
    redshift_cluster: "CreateCluster cluster_identifier",
    redshift_parameter_group: "CreateClusterParameterGroup",
    redshift_subnet_group: "CreateClusterSubnetGroup",
  },
  route53resolver: { route53_resolver_rule_association: "AssociateResolverRule resolver_rule_id vpc_id" },
  s3: { s3_directory_bucket: "CreateBucket bucket" },
  scheduler: { scheduler_schedule: "CreateSchedule name group_name", scheduler_schedule_group: "CreateScheduleGroup" },
  servicediscovery: {
    service_discovery_http_namespace: "CreateHttpNamespace",
    service_discovery_private_dns_namespace: "CreatePrivateDnsNamespace name vpc",
    service_discovery_service: "CreateService name dns_config.namespace_id namespace_id",
  },
  ses: {
    ses_configuration_set: "CreateConfigurationSet",
    ses_receipt_rule: "CreateReceiptRule name rule_set_name",
    ses_receipt_rule_set: "CreateReceiptRuleSet rule_set_name",
    ses_template: "CreateTemplate",
  },
  sesv2: {
    sesv2_configuration_set: "CreateConfigurationSet configuration_set_name",
    sesv2_email_identity: "CreateEmailIdentity email_identity",
  },
  ssm: { ssm_document: "CreateDocument" },
  "sso-admin": { ssoadmin_permission_set: "CreatePermissionSet name instance_arn" },
  stepfunctions: { sfn_state_machine: "CreateStateMachine" },
  transfer: { transfer_user: "CreateUser user_name server_id" },
  wafv2: {
    wafv2_ip_set: "CreateIPSet name scope",
    wafv2_regex_pattern_set: "CreateRegexPatternSet name scope",
    wafv2_rule_group: "CreateRuleGroup name scope",
    wafv2_web_acl: "CreateWebACL name scope",
  },
};

/** By the parts of the name: the types whose own pages say that it is unique. */
const SAID_TO_BE_UNIQUE: Readonly<Record<string, string>> = {
  name: `athena_data_catalog budgets_budget elastic_beanstalk_application glue_dev_endpoint lightsail_instance
    lightsail_container_service ram_permission sagemaker_model sagemaker_notebook_instance vpclattice_service
    sagemaker_notebook_instance_lifecycle_configuration`,
  domain: "codeartifact_domain",
  feature_group_name: "sagemaker_feature_group",
  pipeline_name: "osis_pipeline",
  "name hosted_zone_id": "route53_key_signing_key",
  "name web_acl_arn": "wafv2_web_acl_rule",
  "username user_pool_id": "cognito_user",
};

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
const EKS_LOG_GROUP = "/aws/eks/{name}/cluster";

export const names = (): WrittenFacts =>
  table("names", [
    ...refused(),
    ...Object.entries(SAID_TO_BE_UNIQUE).flatMap(([of, types]) =>
      words(types).map((type) => unique(type, words(of), OWN_PAGE)),
    ),
    ...words("Role User Group Policy").map((kind) =>
      unique(`iam_${kind.toLowerCase()}`, ["name"], api(`iam Create${kind}`), { fold: true }),
    ),
    ...words(`launch_template athena_workgroup batch_compute_environment batch_job_queue ecs_capacity_provider
      networkfirewall_firewall networkfirewall_firewall_policy networkfirewall_rule_group resourcegroups_group
      sagemaker_endpoint sagemaker_endpoint_configuration synthetics_canary backup_plan`).map((type) =>
      unique(type, ["name"]),
    ),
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
    // A cluster that logs makes its log group itself if there is none.
    unique("eks_cluster", [EKS_LOG_GROUP], "issue: terraform-aws-modules/terraform-aws-eks#411", {
      space: "aws_cloudwatch_log_group",
      when: {
        all: ["enabled_cluster_log_types", { not: { exists: to("cloudwatch_log_group", { name: EKS_LOG_GROUP }) } }],
      },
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
    unique("subnet", ["cidr_block", "vpc_id"], api("ec2 CreateSubnet"), { when: { not: "ipv4_ipam_pool_id" } }),
    unique("route", [
      "destination_cidr_block|destination_ipv6_cidr_block|destination_prefix_list_id",
      "route_table_id",
    ]),
    unique("route_table_association", ["subnet_id|gateway_id"], issue(73)),
    unique("network_acl_rule", ["rule_number", "network_acl_id", "egress"]),
    unique("internet_gateway", ["vpc_id"]),
    unique("nat_gateway", ["allocation_id"]),
    unique("ec2_transit_gateway_route", ["destination_cidr_block", "transit_gateway_route_table_id"]),
    unique("ec2_transit_gateway_vpc_attachment", ["vpc_id", "transit_gateway_id"]),
    unique("volume_attachment", ["device_name", "instance_id"]),
  ]);
