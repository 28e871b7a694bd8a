// What replaces an object, where the provider's binary does not tell or the answer depends on the values.
import type { RuleCondition } from "../../../knowledge/rule-language.js";
import { joinedFacts, type WrittenFacts } from "../../../knowledge/written-facts.js";
import { about, all, any, docs, dropped, goes, is, lowered, not, source, typeIn, was, words } from "./builders.js";

/** When a change at a path replaces the object. */
type Test = (path: string) => RuleCondition;

const onceSet: Test = (path) => `prior.${path}`;
const from =
  (choices: string): Test =>
  (path) =>
    was(path, choices);
const to =
  (choices: string): Test =>
  (path) =>
    is(path, choices);
const between =
  (before: string, after: string): Test =>
  (path) =>
    goes(path, before, after);
const unless =
  (test: Test): Test =>
  (path) =>
    not(test(path));
const either =
  (...tests: Test[]): Test =>
  (path) =>
    any(...tests.map((test) => test(path)));
const added: Test = (path) => all(not(`prior.${path}`), path);

/** The value comes to be of a kind, or stops being so. */
const crossing =
  (kind: string): Test =>
  (path) =>
    any(all(was(path, kind), not(is(path, kind))), all(not(was(path, kind)), is(path, kind)));

/** `tiers` run from the lowest up. */
function downgraded(tiers: string): Test {
  const order = words(tiers);
  return either(...order.slice(1).map((tier, at) => between(tier, order.slice(0, at + 1).join("|"))));
}

const zoneDropped: Test = (path) => any(...["1", "2", "3"].map((zone) => all(was(path, zone), not(is(path, zone)))));

type Table = Readonly<Record<string, Readonly<Record<string, Test>>>>;

function kubernetes(): Table {
  const migrates =
    (before: string): Test =>
    (path) =>
      all(onceSet(path), not(goes(path, before, "cilium")));
  const isOverlay = is({ of: "network_profile.network_plugin_mode", case: "lower" }, "overlay");
  const linux = "(Ubuntu|AzureLinux).*";
  return {
    "containers/kubernetes_cluster": {
      "default_node_pool.upgrade_settings.drain_timeout_in_minutes": dropped,
      "default_node_pool.upgrade_settings.undrainable_node_behavior": dropped,
      "oidc_issuer_enabled api_server_access_profile.subnet_id windows_profile.gmsa.#": dropped,
      "network_profile.network_data_plane": migrates("azure"),
      "network_profile.network_policy": migrates("azure|calico"),
      "network_profile.network_plugin": (path) => not(all(goes(path, "kubenet", "azure"), isOverlay)),
      "network_profile.network_plugin_mode": () => not(isOverlay),
      "network_profile.pod_cidr network_profile.pod_cidrs": onceSet,
      "service_principal.client_id": added,
    },
    "containers/kubernetes_cluster_node_pool": {
      os_sku: unless(between(linux, linux)),
      "upgrade_settings.drain_timeout_in_minutes upgrade_settings.undrainable_node_behavior": dropped,
    },
  };
}

const compute = (): Table => ({
  "compute/linux_virtual_machine_scale_set compute/windows_virtual_machine_scale_set": { zones: zoneDropped },
  "compute/orchestrated_virtual_machine_scale_set": { zones: zoneDropped },
  "compute/managed_disk compute/snapshot": { "encryption_settings.#": dropped },
  "compute/disk_encryption_set": { "identity.type": between(".*UserAssigned", "SystemAssigned") },
  "compute/proximity_placement_group": { allowed_vm_sizes: dropped },
  "compute/shared_image compute/shared_image_version compute/gallery_application_version": {
    end_of_life_date: dropped,
  },
  "compute/gallery_application": { "end_of_life_date privacy_statement_uri release_note_uri": dropped },
  "compute/virtual_machine_implicit_data_disk_from_source": { disk_size_gb: lowered },
  "containerapps/container_app_environment": { "workload_profile.#": added },
  "appservice/service_plan": { zone_balancing_enabled: (path) => all(path, { at: "worker_count", below: 2 }) },
  "containers/container_registry_cache_rule": { credential_set_id: dropped },
});

function data(): Table {
  const zonal = "ZRS|GZRS|RAGZRS";
  return {
    "storage/storage_account": {
      account_replication_type: crossing(zonal),
      account_kind: unless(either(from("Storage"), to("StorageV2"))),
      large_file_share_enabled: dropped,
      "immutability_policy.state": from("Locked"),
    },
    "storage/storage_container storage/storage_queue storage/storage_share": {
      // A move from the account's name to its id keeps the object.
      storage_account_name: (path) => path,
      storage_account_id: onceSet,
    },
    "postgres/postgresql_flexible_server": {
      "version storage_mb cluster.size": lowered,
      administrator_login: onceSet,
      "identity.type": (path) => all(was(path, ".*UserAssigned"), not(is(path, ".*UserAssigned"))),
    },
    "postgres/postgresql_server": { sku_name: crossing("B_.*"), create_mode: between("Default", "Replica") },
    "mysql/mysql_flexible_server": { "storage.size_gb": lowered },
    "mssql/mssql_database": {
      sku_name: (path) => all(was(path, "HS.*"), not(is(path, "HS.*"))),
      enclave_type: dropped,
    },
    "mssql/mssql_elasticpool": { enclave_type: dropped },
    "mssql/mssql_virtual_machine": { "auto_backup.#": dropped },
    "mssqlmanagedinstance/mssql_managed_instance": {
      dns_zone_partner_id: added,
      "identity.#": dropped,
      database_format: between("AlwaysUpToDate", "SQLServer2022"),
    },
    "cosmos/cosmosdb_account": {
      "backup.type": between("Continuous", "Periodic"),
      analytical_storage_enabled: dropped,
    },
    "cosmos/cosmosdb_sql_container cosmos/cosmosdb_gremlin_graph": { analytical_storage_ttl: dropped },
    "mongocluster/mongo_cluster": { data_api_mode_enabled: dropped, "identity.#": either(added, dropped) },
    "redis/redis_cache": { sku_name: downgraded("Basic Standard Premium") },
    "search/search_service": {
      sku: unless(
        either(
          between("basic", "standard[23]?"),
          between("standard", "standard[23]"),
          between("standard2", "standard3"),
        ),
      ),
    },
    "datafactory/data_factory": { managed_virtual_network_enabled: dropped },
    "databricks/databricks_workspace": {
      sku: to("trial"),
      "enhanced_security_compliance.compliance_security_profile_enabled": dropped,
    },
    "netapp/netapp_pool": { cool_access_enabled: dropped },
    "netapp/netapp_volume": { service_level: () => not({ changed: "pool_name" }) },
    "dataprotection/data_protection_backup_vault": {
      cross_region_restore_enabled: dropped,
      immutability: from("Locked"),
      soft_delete: from("AlwaysOn"),
    },
    "recoveryservices/recovery_services_vault": { cross_region_restore_enabled: dropped, immutability: from("Locked") },
  };
}

function services(): Table {
  const models = "OpenAI|AIServices";
  const capacity = "PerGB2018|CapacityReservation";
  return {
    "apimanagement/api_management": {
      virtual_network_type: unless(between("None", "Internal|External")),
      sku_name: crossing(".*V2.*"),
    },
    "appconfiguration/app_configuration": { sku: either(to("free"), between("standard|premium", "developer")) },
    "cognitive/cognitive_account": { custom_subdomain_name: onceSet, kind: unless(between(models, models)) },
    "eventhub/eventhub_namespace": { sku: crossing("Premium") },
    "servicebus/servicebus_namespace": { sku: crossing("Premium"), "customer_managed_key.#": dropped },
    "keyvault/key_vault_key": { expiration_date: dropped },
    "loganalytics/log_analytics_workspace": { sku: unless(either(from("LACluster"), between(capacity, capacity))) },
    "monitor/monitor_data_collection_rule": { kind: onceSet },
    "network/bastion_host": { sku: downgraded("Developer Basic Standard Premium") },
    "network/express_route_circuit": { bandwidth_in_mbps: lowered },
    "network/public_ip": { domain_name_label_scope: onceSet },
    "loadbalancer/lb": { "frontend_ip_configuration.#": dropped },
    "policy/policy_definition policy/policy_set_definition policy/management_group_policy_set_definition": {
      parameters: dropped,
    },
  };
}

const PLACED = "name resource_group_name location";

/** Types whose plan needs a configured provider, so that the binary gave no answer. */
const UNANSWERED: Readonly<Record<string, string>> = {
  bastion_host: `${PLACED} ip_configuration virtual_network_id zones`,
  cdn_endpoint: `${PLACED} profile_name origin`,
  cdn_frontdoor_firewall_policy: "name resource_group_name",
  cdn_profile: `${PLACED} sku`,
  linux_function_app: PLACED,
  managed_devops_pool: PLACED,
  monitor_activity_log_alert: PLACED,
  mssql_elasticpool: `${PLACED} server_name`,
  mssql_failover_group: "name server_id",
  postgresql_flexible_server: "resource_group_name customer_managed_key.# source_server_id",
  windows_function_app: PLACED,
};

export function replacement(): WrittenFacts {
  const byValue = Object.entries({ ...kubernetes(), ...compute(), ...data(), ...services() }).flatMap(
    ([resources, tests]) =>
      words(resources).map((resource) => {
        const replaces = Object.entries(tests).flatMap(([paths, test]) =>
          words(paths).map((path) => ({ paths: [path], when: test(path), evidence: source(resource) })),
        );
        return about(typeIn(resource), { replaces });
      }),
  );
  const always = Object.entries(UNANSWERED).map(([type, paths]) =>
    about(type, { replaces: [{ paths: words(paths), evidence: docs(type) }] }),
  );
  return joinedFacts([...byValue, ...always]);
}
