// What must be unique besides an id.
import type { Term } from "../../../knowledge/rule-language.js";
import type { FactSource } from "../../../knowledge/rule-models.js";
import { joinedFacts, type WrittenFacts } from "../../../knowledge/written-facts.js";
import { about, armDocs, docs, issue, MACHINES, PARENT_ID, source, WEB_APPS, words } from "./builders.js";

/** The types share their names. With no evidence, the rule is a guess. */
function unique(types: string, of: readonly Term[], evidence?: FactSource): WrittenFacts {
  const space = `azurerm_${words(types)[0]} ${of.filter((term) => typeof term === "string").join()}`;
  return about(types, { names: [{ of, space, fold: true, ...(evidence && { evidence }) }] });
}

function worldWide(): WrittenFacts[] {
  const rules = armDocs("resource-name-rules");
  const listed = `cdn_endpoint container_registry cosmosdb_account data_factory eventhub_namespace frontdoor
    iotcentral_application iothub kusto_cluster mssql_failover_group mssql_managed_instance mssql_server
    mysql_flexible_server notification_hub_namespace postgresql_server redis_cache relay_namespace servicebus_namespace
    signalr_service storage_account`;
  const likely = "search_service synapse_workspace web_pubsub";
  return [
    ...words(listed).map((type) => unique(type, ["name"], rules)),
    ...words(likely).map((type) => unique(type, ["name"])),
    unique(`${WEB_APPS} function_app_flex_consumption logic_app_standard app_service function_app`, ["name"], rules),
    unique("bot_service_azure_bot bot_channels_registration bot_web_app", ["name"], rules),
    unique(
      `hdinsight_hadoop_cluster hdinsight_hbase_cluster hdinsight_interactive_query_cluster hdinsight_kafka_cluster
      hdinsight_spark_cluster`,
      ["name"],
      rules,
    ),
    unique("postgresql_flexible_server", ["name"], docs("postgresql_flexible_server")),
    unique("traffic_manager_profile", ["dns_config.relative_name"], rules),
    unique("batch_account", ["name", "place.region"], rules),
    unique("public_ip", ["domain_name_label", "place.region", "domain_name_label_scope", "ip_version"]),
    unique("cognitive_account ai_services", ["custom_subdomain_name"]),
  ];
}

export const names = (): WrittenFacts =>
  joinedFacts([
    ...worldWide(),
    unique("network_security_rule", [PARENT_ID, "priority", "direction"], issue(11137)),
    unique("subnet", ["address_prefixes", PARENT_ID], "issue: stackshy/cloudemu#591"),
    unique("express_route_circuit_peering", [PARENT_ID, "peering_type"], docs("express_route_circuit_peering")),
    unique("private_dns_zone_virtual_network_link", ["virtual_network_id", "private_dns_zone_name"]),
    unique("virtual_network_peering", ["remote_virtual_network_id", PARENT_ID]),
    unique("firewall_policy_rule_collection_group", ["firewall_policy_id", "priority"]),
    unique("network_watcher", ["place.region", "place.account"]),
    unique(`${MACHINES} virtual_machine`, ["network_interface_ids"], "issue: pulumi/pulumi-azure#441"),
    unique("virtual_machine_data_disk_attachment", ["virtual_machine_id", "lun"]),
    unique("virtual_machine_extension", ["virtual_machine_id", "publisher", "type"]),
    unique("role_assignment", ["role_definition_name", "principal_id", "scope"], issue(17421)),
    unique("role_assignment", ["role_definition_id", "principal_id", "scope"], issue(17421)),
    unique("role_definition", ["name"], "issue: Azure/azure-powershell#4365"),
    unique("databricks_workspace", ["managed_resource_group_name", "place.account"], docs("databricks_workspace")),
    unique("kubernetes_cluster", ["node_resource_group", "place.account"]),
    // The simulated ids of these end in a made-up part.
    unique("backup_protected_vm", ["source_vm_id"], source("recoveryservices/backup_protected_vm")),
    unique("mssql_virtual_machine", ["virtual_machine_id"], source("mssql/mssql_virtual_machine")),
    unique(
      "marketplace_agreement",
      ["publisher", "offer", "plan", "place.account"],
      source("compute/marketplace_agreement"),
    ),
    unique(
      "app_configuration_key",
      ["key", "label", "configuration_store_id"],
      source("appconfiguration/app_configuration_key"),
    ),
  ]);
