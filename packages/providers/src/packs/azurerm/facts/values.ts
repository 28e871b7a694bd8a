// The form in which Azure stores values, and what an object is worth.
import { joinedFacts, type WrittenFacts } from "../../../knowledge/written-facts.js";
import { about, all, docs, is, issue, MACHINES, not, SCALE_SETS, source, typeIn, WEB_APPS, words } from "./builders.js";

const HOLDING_DATA = `app_configuration container_registry cosmosdb_account cosmosdb_cassandra_keyspace
  cosmosdb_cassandra_table cosmosdb_gremlin_database cosmosdb_gremlin_graph cosmosdb_mongo_collection
  cosmosdb_mongo_database cosmosdb_postgresql_cluster cosmosdb_sql_container cosmosdb_sql_database cosmosdb_table
  data_protection_backup_vault elastic_san_volume eventhub key_vault key_vault_key
  key_vault_managed_hardware_security_module kusto_cluster kusto_database log_analytics_workspace managed_disk
  managed_lustre_file_system mongo_cluster mssql_database mssql_managed_database mssql_managed_instance mssql_server
  mysql_flexible_database mysql_flexible_server netapp_volume postgresql_database postgresql_flexible_server
  postgresql_flexible_server_database postgresql_server recovery_services_vault search_service servicebus_queue
  servicebus_subscription storage_account storage_container storage_data_lake_gen2_filesystem storage_queue storage_share
  storage_table synapse_sql_pool`;

const SERVING = `${MACHINES} ${SCALE_SETS} ${WEB_APPS} api_management app_service application_gateway cdn_endpoint
  cdn_frontdoor_endpoint cdn_frontdoor_route container_app container_group firewall function_app
  function_app_flex_consumption kubernetes_cluster kubernetes_cluster_node_pool lb logic_app_standard mssql_database
  mssql_managed_instance mysql_flexible_server nat_gateway postgresql_flexible_server private_endpoint redis_cache
  static_web_app traffic_manager_profile virtual_machine virtual_machine_scale_set virtual_network_gateway vpn_gateway`;

const worth = (types: string, key: "holds_data" | "serves"): WrittenFacts[] =>
  words(types).map((type) => about(type, { [key]: [{ evidence: docs(type) }] }));

/** By `SERVICE/TYPE`, the paths whose texts the provider compares as JSON. */
const AS_JSON: Readonly<Record<string, string>> = {
  "applicationinsights/application_insights_workbook": "data_json",
  "compute/virtual_machine_extension": "settings|protected_settings",
  "compute/virtual_machine_scale_set_extension": "settings|protected_settings",
  "datafactory/data_factory_custom_dataset": "schema_json|type_properties_json",
  "datafactory/data_factory_linked_custom_service": "type_properties_json",
  "datafactory/data_factory_pipeline": "activities_json",
  "logic/logic_app_action_custom": "body",
  "logic/logic_app_trigger_custom": "body",
  "logic/logic_app_trigger_http_request": "schema",
  "policy/policy_definition": "parameters|policy_rule",
  "policy/policy_set_definition": "parameters",
};

/** The same, for those that it compares apart from case. */
const IN_ANY_CASE: Readonly<Record<string, string>> = {
  "appservice/service_plan": "sku_name",
  "authorization/role_assignment": "role_definition_id|role_definition_name",
  "compute/linux_virtual_machine": "availability_set_id|proximity_placement_group_id|dedicated_host_id",
  "compute/windows_virtual_machine": "availability_set_id|proximity_placement_group_id|dedicated_host_id",
  "compute/managed_disk": "disk_access_id|disk_encryption_set_id|storage_account_type",
  "compute/virtual_machine_data_disk_attachment": "managed_disk_id",
  "loadbalancer/lb_rule": "protocol",
  "mysql/mysql_flexible_database": "charset",
  "postgres/postgresql_flexible_server_database": "charset",
  "privatedns/private_dns_zone_virtual_network_link": "name",
  "recoveryservices/backup_protected_vm": "source_vm_id",
};

const equivalents = (table: typeof AS_JSON, how: { form: "json" } | { fold: true }): WrittenFacts[] =>
  Object.entries(table).map(([resource, paths]) =>
    about(typeIn(resource), { equivalent: [{ paths, ...how, evidence: source(resource) }] }),
  );

const SURGE = {
  path: "upgrade_settings",
  adds: { max_surge: "10%" },
  when: all(not("upgrade_settings.#"), not(is("priority", "Spot"))),
  evidence: "issue: jenkins-infra/azure#727" as const,
};

export const values = (): WrittenFacts =>
  joinedFacts([
    ...worth(HOLDING_DATA, "holds_data"),
    ...worth(SERVING, "serves"),
    ...equivalents(AS_JSON, { form: "json" }),
    ...equivalents(IN_ANY_CASE, { fold: true }),
    {
      families: [
        {
          types: "azurerm_*",
          has: ["location"],
          equivalent: [{ paths: "location", ignore: " ", fold: true, evidence: source("resource/resource_group") }],
        },
      ],
    },
    about("postgresql_flexible_server", { stored: [{ path: "zone", adds: "1", evidence: issue(20084) }] }),
    about("kubernetes_cluster_node_pool", { stored: [SURGE] }),
  ]);
