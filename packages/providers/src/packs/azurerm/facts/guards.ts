// Changes that the provider or Azure refuses, by the object's own settings.
import type { RuleCondition } from "../../../knowledge/rule-language.js";
import type { FactSource, GuardModel } from "../../../knowledge/rule-models.js";
import { joinedFacts, type WrittenFacts } from "../../../knowledge/written-facts.js";
import {
  about,
  all,
  any,
  docs,
  dropped,
  feature,
  goes,
  is,
  issue,
  lowered,
  not,
  source,
  typeIn,
  was,
  withId,
  words,
} from "./builders.js";

type Guard = Omit<GuardModel, "evidence">;

const oneWay = (when: RuleCondition): Guard => ({ on: "update", kind: "one-way", when });
const staysSet = (path: string): Guard => oneWay(dropped(path));
const onlyGrows = (path: string): Guard => oneWay(lowered(path));
const setOnce = (path: string): Guard => oneWay(all(`prior.${path}`, { changed: path }));
const atPlan = (guard: Guard): Guard => ({ ...guard, on: "plan" });

const guarded = (types: string, evidence: FactSource, ...list: Guard[]): WrittenFacts =>
  about(types, { guards: list.map((guard) => ({ ...guard, evidence })) });

/** Each resource is `SERVICE/TYPE`, whose source has the checks. */
const inSource = (resources: string, ...list: Guard[]): WrittenFacts[] =>
  words(resources).map((resource) => guarded(typeIn(resource), source(resource), ...list));

const CYCLING = `fips_enabled host_encryption_enabled kubelet_config kubelet_disk_type linux_os_config max_pods
  node_public_ip_enabled os_disk_size_gb os_disk_type pod_subnet_id snapshot_id ultra_ssd_enabled vm_size vnet_subnet_id zones`;

function rotation(prefix: string, paths: string): Guard {
  const name = `${prefix}temporary_name_for_rotation`;
  return {
    on: "update",
    kind: "needs-argument",
    when: all({ changed: words(paths).map((path) => prefix + path) }, not(name)),
    because: `this change cycles the node pool, which takes ${name}`,
  };
}

function kubernetes(): WrittenFacts[] {
  const cluster = withId("kubernetes_cluster", "kubernetes_cluster_id");
  const isAhead = { at: "orchestrator_version", above: "other.kubernetes_version" };
  return [
    ...inSource(
      "containers/kubernetes_cluster",
      rotation("default_node_pool.", `${CYCLING} only_critical_addons_enabled`),
      staysSet("upgrade_override.#"),
    ),
    ...inSource("containers/kubernetes_cluster_node_pool", rotation("", CYCLING)),
    guarded("kubernetes_cluster", "source: internal/services/containers/kubernetes_nodepool.go", {
      on: "update",
      kind: "invalid",
      when: all("default_node_pool.auto_scaling_enabled", { changed: "default_node_pool.node_count" }),
      because: "node_count may not change while the pool scales by itself",
    }),
    guarded("kubernetes_cluster", "issue: Azure/AKS#3831", onlyGrows("kubernetes_version")),
    guarded("kubernetes_cluster_node_pool", "issue: Azure/terraform-azurerm-aks#465", {
      on: "update",
      kind: "invalid",
      when: all({ changed: "orchestrator_version" }, { exists: { ...cluster, where: isAhead } }),
      because: "it would be ahead of its cluster's version",
    }),
  ];
}

const compute = (): WrittenFacts[] => [
  ...inSource("compute/managed_disk", onlyGrows("disk_size_gb"), staysSet("disk_encryption_set_id")),
  ...inSource(
    "compute/linux_virtual_machine compute/windows_virtual_machine",
    staysSet("os_disk.disk_encryption_set_id"),
  ),
  ...inSource(
    `compute/linux_virtual_machine_scale_set compute/windows_virtual_machine_scale_set
    compute/orchestrated_virtual_machine_scale_set`,
    oneWay(all({ changed: "single_placement_group" }, "single_placement_group")),
  ),
  guarded("elastic_san", docs("elastic_san"), staysSet("extended_size_in_tib"), onlyGrows("extended_size_in_tib")),
  guarded("elastic_san_volume", docs("elastic_san_volume"), onlyGrows("size_in_gib")),
];

function databases(): WrittenFacts[] {
  const standby = "high_availability.standby_availability_zone";
  const zone: Guard = {
    on: "update",
    kind: "needs-argument",
    when: all({ changed: "zone" }, not({ changed: standby })),
    because: "its zone can only be swapped with the standby's, and Azure picks one where none is given",
  };
  const shared = {
    ...withId("eventhub_namespace", "namespace_id"),
    where: not(any(is("other.sku", "Premium"), "other.dedicated_cluster_id")),
  };
  const throughput = `cassandra_keyspace cassandra_table gremlin_database gremlin_graph mongo_collection mongo_database
    sql_container sql_database table`;
  const hadNone = not(any("prior.throughput", "prior.autoscale_settings.#"));
  return [
    ...inSource("postgres/postgresql_flexible_server mysql/mysql_flexible_server", zone),
    ...inSource(
      "mssql/mssql_server",
      atPlan(oneWay(goes("minimum_tls_version", "1.*", "Disabled"))),
      atPlan(
        oneWay(
          all("prior.azuread_administrator.azuread_authentication_only", { changed: "administrator_login_password" }),
        ),
      ),
    ),
    ...inSource(
      "eventhub/eventhub",
      onlyGrows("partition_count"),
      oneWay(all({ changed: "partition_count" }, { exists: shared })),
    ),
    guarded("eventhub_namespace", docs("eventhub_namespace"), staysSet("identity.#")),
    ...words(throughput).map((kind) =>
      guarded(
        `cosmosdb_${kind}`,
        docs(`cosmosdb_${kind}`),
        oneWay(all(hadNone, any("throughput", "autoscale_settings.#"))),
      ),
    ),
  ];
}

function network(): WrittenFacts[] {
  const hasInterface = {
    exists: { type: "azurerm_network_interface", by: { "ip_configuration.subnet_id": "id" }, fold: true },
  };
  const losesPrefixes = all(
    "prior.address_prefixes",
    not({ at: "prior.address_prefixes", equals: "address_prefixes" }),
  );
  return [
    guarded("subnet", issue(11211), {
      on: "update",
      kind: "not-empty",
      when: all(losesPrefixes, hasInterface),
      because: "a network interface has an address in the prefix that would go",
    }),
    ...inSource("network/subnet network/virtual_network", onlyGrows("ip_address_pool.number_of_ip_addresses")),
    ...inSource(
      "cdn/cdn_frontdoor_profile cdn/cdn_frontdoor_firewall_policy",
      atPlan(oneWay(goes("sku_name", "Premium.*", "Standard.*"))),
    ),
  ];
}

function protections(): WrittenFacts[] {
  const isLocked = was("locked", "true");
  const state = "immutability_policy.state";
  return [
    ...inSource("keyvault/key_vault", staysSet("purge_protection_enabled"), setOnce("soft_delete_retention_days")),
    ...inSource("appconfiguration/app_configuration", staysSet("purge_protection_enabled")),
    ...inSource("applicationinsights/application_insights", staysSet("workspace_id")),
    ...inSource(
      "recoveryservices/recovery_services_vault",
      staysSet("encryption.#"),
      staysSet("identity.#"),
      oneWay(all("prior.encryption.#", { changed: ["sku", "encryption.infrastructure_encryption_enabled"] })),
    ),
    ...inSource(
      "storage/storage_account",
      atPlan(oneWay(all(is(state, "Locked"), not(was(state, "Unlocked|Locked"))))),
    ),
    ...inSource("storage/storage_container_immutability_policy", atPlan(oneWay(all(isLocked, not("locked"))))),
    ...inSource("netapp/netapp_volume", {
      on: "delete",
      kind: "protection",
      // With no provider block, the flag is the caller's to set.
      when: all("provider.features.#", feature("netapp.prevent_volume_destruction", true)),
      because: "the provider's prevent_volume_destruction is on",
    }),
  ];
}

export const guards = (): WrittenFacts =>
  joinedFacts([kubernetes, compute, databases, network, protections].flatMap((part) => part()));
