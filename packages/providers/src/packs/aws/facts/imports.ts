import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { OWN_PAGE, type Row, table } from "./rules.js";

/** By the argument that an import gives as its id. */
const IMPORTED_BY: Readonly<Record<string, string>> = {
  name: `appintegrations_event_integration appmesh_mesh athena_capacity_reservation athena_data_catalog
    athena_database athena_workgroup autoscaling_group autoscalingplans_scaling_plan
    backup_restore_testing_plan backup_vault batch_compute_environment cloudformation_stack
    cloudformation_stack_set cloudfront_function cloudfront_key_value_store cloudsearch_domain
    cloudwatch_alarm_mute_rule cloudwatch_event_api_destination cloudwatch_event_archive
    cloudwatch_event_connection cloudwatch_event_endpoint cloudwatch_log_delivery_destination
    cloudwatch_log_delivery_source cloudwatch_log_destination cloudwatch_log_group cloudwatch_metric_stream
    codebuild_fleet codebuild_project codecommit_approval_rule_template codedeploy_app codepipeline
    config_config_rule config_configuration_aggregator config_configuration_recorder
    config_configuration_recorder_status config_conformance_pack config_delivery_channel
    config_organization_conformance_pack config_organization_custom_policy_rule
    config_organization_custom_rule config_organization_managed_rule db_event_subscription db_option_group
    db_proxy db_subnet_group dms_event_subscription docdb_cluster_parameter_group docdb_event_subscription
    docdb_subnet_group dynamodb_table ecr_repository ecs_account_setting_default eks_cluster
    elastic_beanstalk_application elasticache_parameter_group elasticache_serverless_cache
    elasticache_subnet_group elb fsx_s3_access_point_attachment glacier_vault glue_classifier glue_crawler
    glue_data_quality_ruleset glue_dev_endpoint glue_job glue_security_configuration glue_trigger
    glue_workflow iam_group iam_instance_profile iam_role iam_server_certificate iam_user keyspaces_keyspace
    kinesis_stream kms_alias lambda_capacity_provider launch_configuration memorydb_acl memorydb_cluster
    memorydb_parameter_group memorydb_snapshot memorydb_subnet_group neptune_cluster_parameter_group
    neptune_parameter_group neptune_subnet_group pipes_pipe placement_group qldb_ledger
    rds_cluster_parameter_group redshift_event_subscription redshift_parameter_group
    redshift_scheduled_action redshift_subnet_group rekognition_project rekognition_stream_processor
    resourcegroups_group scheduler_schedule_group schemas_registry ses_configuration_set ses_receipt_filter
    signer_signing_profile ssm_document ssm_resource_data_sync swf_domain synthetics_canary synthetics_group
    xray_indexing_rule ecs_cluster ssm_parameter`,
  resource_arn: `dynamodb_resource_policy kinesis_resource_policy rds_cluster_activity_stream redshift_resource_policy
    redshiftserverless_resource_policy vpclattice_resource_policy`,
  identifier: `db_instance docdb_cluster_instance dsql_cluster_peering rds_cluster_instance rds_instance_state
    redshift_snapshot_schedule`,
  domain_name: `elasticsearch_domain elasticsearch_domain_saml_options opensearch_domain opensearch_domain_saml_options
    route53domains_domain`,
  cluster_identifier: "docdb_cluster rds_cluster redshift_cluster redshift_cluster_iam_roles",
  bucket: "s3_bucket s3_bucket_policy s3_bucket_notification s3_bucket_replication_configuration s3_directory_bucket",
  domain: "cognito_user_pool_domain ses_domain_dkim ses_domain_mail_from",
  user_name: "iam_user_policies_exclusive iam_user_policy_attachments_exclusive memorydb_user",
  email_identity:
    "sesv2_email_identity sesv2_email_identity_feedback_attributes sesv2_email_identity_mail_from_attributes",
  alarm_name: "cloudwatch_composite_alarm cloudwatch_metric_alarm",
  rule_name: "cloudwatch_contributor_insight_rule xray_sampling_rule",
  log_group_name: "cloudwatch_log_data_protection_policy cloudwatch_log_index_policy",
  endpoint_id: "dms_endpoint dms_s3_endpoint",
  group_name: "iam_group_policies_exclusive iam_group_policy_attachments_exclusive",
  role_name: "iam_role_policies_exclusive iam_role_policy_attachments_exclusive",
  file_system_id: "s3files_file_system_policy s3files_synchronization_configuration",
  table_bucket_arn: "s3tables_table_bucket_policy s3tables_table_bucket_replication",
  analyzer_name: "accessanalyzer_analyzer",
  dashboard_name: "cloudwatch_dashboard",
  key_name: "key_pair",
  repository_name: "ecrpublic_repository",
  cluster_id: "elasticache_cluster",
  replication_group_id: "elasticache_replication_group",
  user_id: "elasticache_user",
  user_group_id: "elasticache_user_group",
  account_alias: "iam_account_alias",
  function_name: "lambda_function",
  namespace_name: "redshiftserverless_namespace",
  workgroup_name: "redshiftserverless_workgroup",
  configuration_set_name: "sesv2_configuration_set",
  database_name: "timestreamwrite_database",
};

export const imports = (): WrittenFacts =>
  table(
    "imports",
    Object.entries(IMPORTED_BY).map(([ids, types]): Row<"imports"> => [types, { ids, evidence: OWN_PAGE }]),
  );
