// What Azure will not delete while another object names it.
import type { RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { FactSource, GuardModel } from "../../../knowledge/rule-models.js";
import { joinedFacts, type WrittenFacts } from "../../../knowledge/written-facts.js";
import {
  about,
  all,
  docs,
  issue,
  MACHINES,
  not,
  PARENT_ID,
  SCALE_SETS,
  typesNamed,
  WEB_APP_SLOTS,
  WEB_APPS,
  withId,
} from "./builders.js";

/** From the types that hold an object to where they have its id. */
type Holders = Readonly<Record<string, Term>>;

const GUESS = undefined;

function held(types: string, evidence: FactSource | undefined, holders: Holders): WrittenFacts[] {
  return Object.entries(holders).map(([holder, id]) =>
    about(holder, { uses: [{ ...withId(types, id), ...(evidence && { evidence }) }] }),
  );
}

const busy = (when: RuleCondition, because: string, evidence: FactSource): GuardModel => ({
  on: "delete",
  kind: "not-empty",
  when,
  because,
  evidence,
});

const SCALE_SET_IP = "network_interface.ip_configuration";

const subnets = (): WrittenFacts[] => [
  // Only what has addresses in a subnet holds it. A firewall rule that names one does not.
  ...held("subnet", issue(4784), {
    "network_interface bastion_host virtual_network_gateway": "ip_configuration.subnet_id",
    "private_endpoint app_service_environment_v3 mssql_managed_instance redis_cache netapp_volume route_server":
      "subnet_id",
    "private_dns_resolver_outbound_endpoint database_migration_service application_load_balancer_subnet_association":
      "subnet_id",
    "postgresql_flexible_server mysql_flexible_server": "delegated_subnet_id",
    "machine_learning_compute_cluster machine_learning_compute_instance": "subnet_resource_id",
    [SCALE_SETS]: `${SCALE_SET_IP}.subnet_id`,
    api_management: "virtual_network_configuration.subnet_id",
    application_gateway: ["gateway_ip_configuration.subnet_id", "frontend_ip_configuration.subnet_id"],
    batch_pool: "network_configuration.subnet_id",
    container_app_environment: "infrastructure_subnet_id",
    container_group: "subnet_ids",
    firewall: ["ip_configuration.subnet_id", "management_ip_configuration.subnet_id"],
    kubernetes_cluster: ["default_node_pool.vnet_subnet_id", "default_node_pool.pod_subnet_id"],
    kubernetes_cluster_node_pool: ["vnet_subnet_id", "pod_subnet_id"],
    lb: "frontend_ip_configuration.subnet_id",
    network_profile: "container_network_interface.ip_configuration.subnet_id",
    private_dns_resolver_inbound_endpoint: "ip_configurations.subnet_id",
    private_link_service: "nat_ip_configuration.subnet_id",
    virtual_machine_scale_set: "network_profile.ip_configuration.subnet_id",
  }),
  ...held("subnet", "issue: MicrosoftDocs/azure-docs#116634", {
    [`${WEB_APPS} ${WEB_APP_SLOTS} function_app_flex_consumption logic_app_standard`]: "virtual_network_subnet_id",
    "app_service_virtual_network_swift_connection app_service_slot_virtual_network_swift_connection": "subnet_id",
  }),
];

const network = (): WrittenFacts[] => [
  ...held("public_ip", docs("public_ip"), {
    "network_interface bastion_host virtual_network_gateway": "ip_configuration.public_ip_address_id",
    "lb application_gateway": "frontend_ip_configuration.public_ip_address_id",
    "nat_gateway_public_ip_association route_server": "public_ip_address_id",
    firewall: ["ip_configuration.public_ip_address_id", "management_ip_configuration.public_ip_address_id"],
    kubernetes_cluster: "network_profile.load_balancer_profile.outbound_ip_address_ids",
  }),
  ...held("public_ip_prefix", GUESS, {
    "public_ip nat_gateway_public_ip_prefix_association": "public_ip_prefix_id",
    lb: "frontend_ip_configuration.public_ip_prefix_id",
  }),
  ...held("network_security_group route_table nat_gateway", "issue: stackshy/cloudemu#967", {
    "subnet_network_security_group_association network_interface_security_group_association":
      "network_security_group_id",
    [SCALE_SETS]: "network_interface.network_security_group_id",
    subnet_route_table_association: "route_table_id",
    subnet_nat_gateway_association: "nat_gateway_id",
    virtual_network: ["subnet.security_group", "subnet.route_table_id"],
  }),
  ...held("application_security_group", "issue: Azure/azure-cli#12591", {
    network_interface_application_security_group_association: "application_security_group_id",
    private_endpoint_application_security_group_association: "application_security_group_id",
    [SCALE_SETS]: `${SCALE_SET_IP}.application_security_group_ids`,
  }),
  ...held("application_security_group", GUESS, {
    network_security_rule: ["source_application_security_group_ids", "destination_application_security_group_ids"],
  }),
  ...held("private_dns_zone", "issue: learntocloud/networking-lab#8", {
    private_dns_zone_virtual_network_link: PARENT_ID,
  }),
  ...held("private_link_service", issue(18328), {
    private_endpoint: "private_service_connection.private_connection_resource_id",
    cdn_frontdoor_origin: "private_link.private_link_target_id",
  }),
  ...held("firewall_policy", issue(12212), { firewall: "firewall_policy_id" }),
  ...held("ip_group", issue(21428), {
    firewall_policy_rule_collection_group: [
      "application_rule_collection.rule.source_ip_groups",
      "nat_rule_collection.rule.source_ip_groups",
      "network_rule_collection.rule.source_ip_groups",
      "network_rule_collection.rule.destination_ip_groups",
    ],
    "firewall_application_rule_collection firewall_nat_rule_collection": "rule.source_ip_groups",
    firewall_network_rule_collection: ["rule.source_ip_groups", "rule.destination_ip_groups"],
  }),
  ...held("web_application_firewall_policy", issue(14572), {
    application_gateway: [
      "firewall_policy_id",
      "http_listener.firewall_policy_id",
      "url_path_map.path_rule.firewall_policy_id",
    ],
  }),
  ...held("firewall_policy", GUESS, { firewall_policy: "base_policy_id" }),
  ...held("network_ddos_protection_plan", GUESS, { virtual_network: "ddos_protection_plan.id" }),
  ...held("subnet_service_endpoint_storage_policy", GUESS, { subnet: "service_endpoint_policy_ids" }),
  ...held("virtual_network_gateway local_network_gateway", GUESS, {
    virtual_network_gateway_connection: [
      "virtual_network_gateway_id",
      "peer_virtual_network_gateway_id",
      "local_network_gateway_id",
    ],
  }),
  ...held("virtual_wan", GUESS, { "virtual_hub vpn_site": "virtual_wan_id" }),
  ...held("virtual_hub", GUESS, {
    "vpn_gateway express_route_gateway point_to_site_vpn_gateway": "virtual_hub_id",
    firewall: "virtual_hub.virtual_hub_id",
  }),
  ...held("vpn_site", GUESS, { vpn_gateway_connection: "remote_vpn_site_id" }),
];

function loadBalancers(): WrittenFacts[] {
  const probed = typesNamed(
    "linux_virtual_machine_scale_set windows_virtual_machine_scale_set virtual_machine_scale_set",
  );
  const isProbed = { exists: { type: probed, by: { health_probe_id: "probe_id" }, fold: true } };
  return [
    ...held("lb_probe", "issue: PaloAltoNetworks/terraform-azurerm-swfw-modules#75", { lb_rule: "probe_id" }),
    ...held("lb_backend_address_pool", issue(25158), {
      [SCALE_SETS]: `${SCALE_SET_IP}.load_balancer_backend_address_pool_ids`,
      virtual_machine_scale_set: "network_profile.ip_configuration.load_balancer_backend_address_pool_ids",
    }),
    ...held("lb_backend_address_pool", GUESS, {
      lb_rule: "backend_address_pool_ids",
      "lb_outbound_rule lb_nat_rule": "backend_address_pool_id",
    }),
    ...held("lb_nat_pool lb_probe", issue(4769), {
      "linux_virtual_machine_scale_set windows_virtual_machine_scale_set": [
        "health_probe_id",
        `${SCALE_SET_IP}.load_balancer_inbound_nat_rules_ids`,
      ],
      virtual_machine_scale_set: [
        "health_probe_id",
        "network_profile.ip_configuration.load_balancer_inbound_nat_rules_ids",
      ],
    }),
    about("lb_rule", { guards: [busy(isProbed, "a scale set takes its health from the rule's probe", issue(9076))] }),
  ];
}

function frontDoor(): WrittenFacts[] {
  const inGroup = (type: string): RuleCondition => ({
    exists: { type: `azurerm_cdn_frontdoor_${type}`, same: ["cdn_frontdoor_origin_group_id"], fold: true },
  });
  const isLastOrigin = all(inGroup("route"), not(inGroup("origin")));
  const domains = {
    ...withId("cdn_frontdoor_custom_domain", "cdn_frontdoor_custom_domain_ids"),
    // The delete of an association takes the domain off its routes.
    holds: not({ declared: "azurerm_cdn_frontdoor_custom_domain_association" }),
    evidence: docs("cdn_frontdoor_custom_domain_association"),
  };
  return [
    ...held("cdn_frontdoor_rule_set", issue(20744), { cdn_frontdoor_route: "cdn_frontdoor_rule_set_ids" }),
    ...held("cdn_frontdoor_origin_group", issue(27652), { cdn_frontdoor_route: "cdn_frontdoor_origin_group_id" }),
    ...held("cdn_frontdoor_endpoint cdn_frontdoor_custom_domain", issue(31362), {
      cdn_frontdoor_security_policy: "security_policies.firewall.association.domain.cdn_frontdoor_domain_id",
    }),
    ...held("cdn_frontdoor_firewall_policy", GUESS, {
      cdn_frontdoor_security_policy: "security_policies.firewall.cdn_frontdoor_firewall_policy_id",
    }),
    ...held("cdn_frontdoor_secret", GUESS, { cdn_frontdoor_custom_domain: "tls.cdn_frontdoor_secret_id" }),
    about("cdn_frontdoor_route", { uses: [domains] }),
    about("cdn_frontdoor_origin", {
      guards: [busy(isLastOrigin, "it is the last origin of a group that a route uses", issue(27652))],
    }),
  ];
}

const compute = (): WrittenFacts[] => [
  ...held("network_interface", issue(8105), { [`${MACHINES} virtual_machine`]: "network_interface_ids" }),
  ...held("managed_disk", "issue: ansible/ansible#54644", {
    virtual_machine_data_disk_attachment: "managed_disk_id",
    virtual_machine: ["storage_os_disk.managed_disk_id", "storage_data_disk.managed_disk_id"],
  }),
  ...held("disk_encryption_set", issue(13346), {
    "managed_disk kubernetes_cluster": "disk_encryption_set_id",
    [`${MACHINES} ${SCALE_SETS}`]: "os_disk.disk_encryption_set_id",
  }),
  ...held("availability_set proximity_placement_group", GUESS, {
    [`${MACHINES} virtual_machine`]: ["availability_set_id", "proximity_placement_group_id"],
  }),
  ...held("shared_image_gallery shared_image", GUESS, { "shared_image shared_image_version": PARENT_ID }),
  ...held("service_plan app_service_plan", issue(18315), {
    [`${WEB_APPS} function_app_flex_consumption`]: "service_plan_id",
    "app_service function_app logic_app_standard": "app_service_plan_id",
  }),
  about("app_service_custom_hostname_binding", {
    uses: [{ type: "azurerm_app_service_certificate", same: ["thumbprint"], evidence: issue(15595) }],
  }),
  ...held("container_app_environment", GUESS, { "container_app container_app_job": "container_app_environment_id" }),
  ...held("container_app_environment_certificate", "issue: rajbos/ai-engineering-fluency#739", {
    container_app_custom_domain: "container_app_environment_certificate_id",
  }),
  ...held("virtual_desktop_host_pool", GUESS, { virtual_desktop_application_group: "host_pool_id" }),
];

function data(): WrittenFacts[] {
  const inFactory = (type: string, name: Term) => ({
    uses: [
      {
        type: `azurerm_data_factory_${type}`,
        by: { name },
        same: ["data_factory_id"],
        evidence: "issue: Azure-Player/azure.datafactory.devops#38",
      } as const,
    ],
  });
  const family = (types: string, path: string, type: string): WrittenFacts => ({
    families: [{ types: `azurerm_data_factory_${types}`, has: [path], ...inFactory(type, path) }],
  });
  const policy = "issue: MicrosoftDocs/azure-docs#123285";
  return [
    family("dataset_*", "linked_service_name", "linked_*"),
    family("linked_*", "key_vault_password.linked_service_name", "linked_*"),
    family("linked_*", "integration_runtime_name", "integration_runtime_*"),
    family("trigger_*", "pipeline.name", "pipeline"),
    about("data_factory_data_flow", inFactory("*dataset*", ["source.dataset.name", "sink.dataset.name"])),
    ...held("backup_policy_vm backup_policy_file_share", policy, {
      "backup_protected_vm backup_protected_file_share": "backup_policy_id",
    }),
    ...held("recovery_services_vault", "issue: Azure/azure-powershell#9291", {
      "backup_protected_vm backup_protected_file_share backup_container_storage_account": { of: "id", ancestors: true },
    }),
    ...held("mssql_elasticpool", GUESS, { mssql_database: "elastic_pool_id" }),
    ...held("netapp_account netapp_pool", GUESS, { "netapp_pool netapp_volume": PARENT_ID }),
    ...held("cognitive_account ai_services", GUESS, { cognitive_account_project: "cognitive_account_id" }),
    ...held("monitor_data_collection_endpoint", GUESS, { monitor_data_collection_rule: "data_collection_endpoint_id" }),
  ];
}

function governance(): WrittenFacts[] {
  const assignments = `management_group_policy_assignment subscription_policy_assignment
    resource_group_policy_assignment resource_policy_assignment`;
  const sets = "policy_set_definition management_group_policy_set_definition";
  const role = { type: "azurerm_role_definition", fold: true, evidence: issue(2069) };
  return [
    ...held("policy_definition", "issue: hashicorp/terraform#24351", {
      [sets]: "policy_definition_reference.policy_definition_id",
    }),
    ...held(sets, "issue: Azure/Azure-Landing-Zones#3734", { [assignments]: "policy_definition_id" }),
    ...held("policy_definition", GUESS, { [assignments]: "policy_definition_id" }),
    ...held("management_group", GUESS, { management_group: "parent_management_group_id" }),
    about("role_assignment", {
      uses: [
        { ...role, by: { role_definition_resource_id: "role_definition_id" } },
        { ...role, by: { name: "role_definition_name" } },
      ],
    }),
  ];
}

export const inUse = (): WrittenFacts =>
  joinedFacts([subnets, network, loadBalancers, frontDoor, compute, data, governance].flatMap((part) => part()));
