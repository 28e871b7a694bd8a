// What a delete costs.
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { api, OWN_PAGE, table } from "./rules.js";

export const holdingData = (): WrittenFacts =>
  table("holds_data", [
    ["s3_bucket s3_directory_bucket", { evidence: api("s3 DeleteBucket") }],
    ["ebs_volume", { evidence: "issue: hashicorp/terraform#3104" }],
    ["db_instance", { when: { not: "replicate_source_db" }, evidence: api("rds DeleteDBInstance") }],
    ["rds_cluster docdb_cluster neptune_cluster", { evidence: api("rds DeleteDBCluster") }],
    ["dynamodb_table", { evidence: api("dynamodb DeleteTable") }],
    ["cloudwatch_log_group", { when: { not: "skip_destroy" }, evidence: api("logs DeleteLogGroup") }],
    ["secretsmanager_secret", { evidence: api("secretsmanager DeleteSecret") }],
    ["ecr_repository", { evidence: api("ecr DeleteRepository") }],
    ["cognito_user_pool", { evidence: api("cognito-idp DeleteUserPool") }],
    ["elasticache_cluster", { when: { not: { any: ["replication_group_id", { at: "engine", is: "memcached" }] } } }],
    [
      `efs_file_system fsx_lustre_file_system fsx_windows_file_system fsx_openzfs_file_system fsx_ontap_volume
        redshift_cluster redshiftserverless_namespace elasticache_replication_group elasticache_serverless_cache
        memorydb_cluster opensearch_domain elasticsearch_domain opensearchserverless_collection msk_cluster mq_broker
        kinesis_stream backup_vault glacier_vault qldb_ledger timestreamwrite_table keyspaces_table dsql_cluster
        lightsail_database codecommit_repository s3tables_table kms_key`,
      { evidence: OWN_PAGE },
    ],
  ]);

export const serving = (): WrittenFacts =>
  table("serves", [
    [
      `instance autoscaling_group ecs_service eks_cluster eks_node_group lambda_function apprunner_service
        elastic_beanstalk_environment lb lb_listener elb cloudfront_distribution api_gateway_stage apigatewayv2_stage
        nat_gateway route53_record db_instance rds_cluster rds_cluster_instance db_proxy elasticache_cluster
        elasticache_replication_group opensearch_domain elasticsearch_domain msk_cluster mq_broker sagemaker_endpoint`,
      { evidence: OWN_PAGE },
    ],
  ]);
