// What follows from the form of Azure's ids: each is unique, lies under its parent, and inherits its locks.
import type { RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { FamilyModel } from "../../../knowledge/rule-models.js";
import { joinedFacts, type WrittenFacts } from "../../../knowledge/written-facts.js";
import {
  about,
  allTypesBut,
  any,
  armDocs,
  docs,
  GROUP_IS_GUARDED,
  groupOf,
  is,
  issue,
  not,
  source,
  typesNamed,
  withId,
} from "./builders.js";

/** Each is a setting of another object, and has that object's id. */
const SETTINGS = `*_customer_managed_key api_management_policy api_management_api_policy api_management_product_policy
  api_management_api_operation_policy api_management_workspace_policy app_service_source_control
  app_service_source_control_slot container_app_environment_custom_domain eventgrid_partner_configuration
  iotcentral_application_network_rule_set iothub_file_upload kubernetes_cluster_deployment_safeguard
  managed_disk_sas_token managed_redis_geo_replication mssql_job_schedule netapp_account_encryption
  postgresql_active_directory_administrator security_center_storage_defender signalr_service_network_acl
  spring_cloud_active_deployment storage_account_network_rules storage_account_queue_properties
  storage_account_static_website storage_blob_inventory_policy stream_analytics_job_storage_account subnet_*_association
  web_pubsub_network_acl`;

/** Their create does not look whether the object is there. */
const OVERWRITING = `api_management_policy application_insights_smart_detection_rule
  container_app_environment_certificate cosmosdb_postgresql_*_configuration frontdoor_rules_engine iotcentral_organization
  iothub_fallback_route log_analytics_workspace_table managed_redis_geo_replication mssql_*_security_alert_policy
  mssql_*_transparent_data_encryption mssql_*_vulnerability_assessment mysql_flexible_server_configuration
  postgresql_configuration postgresql_flexible_server_configuration security_center_auto_provisioning
  sentinel_alert_rule_anomaly_built_in sentinel_alert_rule_fusion signalr_service_network_acl
  storage_account_queue_properties storage_account_static_website stream_analytics_job_schedule
  synapse_*_security_alert_policy synapse_*_vulnerability_assessment synapse_workspace_*aad_admin synapse_workspace_key
  virtual_desktop_host_pool_registration_info virtual_network_dns_servers`;

/** Their delete rewrites the parent, which a lock against deletion allows. */
const REMOVED_BY_UPDATE = `*_association *_auditing_policy *_security_alert_policy *_transparent_data_encryption
  advanced_threat_protection api_management_custom_domain app_service_certificate_binding container_app_custom_domain
  application_insights_smart_detection_rule container_registry_token_password cosmosdb_postgresql_*_configuration
  firewall_*_rule_collection iothub_endpoint_* iothub_enrichment iothub_*route iothub_*shared_access_policy ip_group_cidr
  key_vault_access_policy lb_backend_address_pool_address lb_nat_pool lb_*rule lb_probe log_analytics_workspace_table
  logic_app_action_* logic_app_trigger_* mysql_flexible_server_configuration postgresql_*configuration
  storage_encryption_scope virtual_desktop_host_pool_registration_info virtual_hub_route_table_route
  virtual_machine_data_disk_attachment virtual_machine_gallery_application_assignment virtual_network_dns_servers`;

/** The argument that a real id holds too, where the simulated one leaves it out. */
const FURTHER_PARTS: Readonly<Record<string, string>> = {
  advisor_suppression: "resource_id",
  api_management_api: "revision",
  blueprint_assignment: "target_subscription_id",
  cost_management_scheduled_action: "view_id",
  key_vault_access_policy: "application_id",
  lighthouse_assignment: "scope",
  lighthouse_definition: "scope",
  log_analytics_solution: "workspace_name",
  network_manager_subscription_connection: "subscription_id",
  policy_definition: "management_group_id",
  policy_set_definition: "management_group_id",
  resource_provider_feature_registration: "provider_name",
  role_management_policy: "scope",
  subscription_cost_management_export: "subscription_id",
  subscription_cost_management_view: "subscription_id",
};

const CASE_SENSITIVE = "storage_blob storage_data_lake_gen2_path";

/** An id of the form `a|b` lies under `a`. */
const ABOVE: Term = { of: "id", replace: ["\\|.*", "/"], ancestors: true };

function uniqueIds(): WrittenFacts[] {
  const evidence = issue(19706);
  const apart = `${SETTINGS} ${OVERWRITING} ${CASE_SENSITIVE} ${Object.keys(FURTHER_PARTS).join(" ")}`;
  const overwriting = typesNamed(OVERWRITING);
  const families: FamilyModel[] = [
    { types: allTypesBut(apart), names: [{ of: ["id"], space: "azurerm", fold: true, evidence }] },
    { types: [...typesNamed(SETTINGS), `!${overwriting.join("|")}`], names: [{ of: ["id"], fold: true, evidence }] },
    { types: overwriting, one_per: [{ of: ["id"], fold: true, evidence: "source: internal/services" }] },
  ];
  return [
    { families },
    about(CASE_SENSITIVE, { names: [{ of: ["id"], evidence }] }),
    ...Object.entries(FURTHER_PARTS).map(([type, part]) =>
      about(type, { names: [{ of: ["id", part], fold: true, evidence }] }),
    ),
  ];
}

function nesting(): FamilyModel[] {
  const under = { type: allTypesBut(SETTINGS), fold: true, evidence: armDocs("resource-name-rules") };
  return [
    // A diagnostic setting outlives its target.
    { types: allTypesBut(`${SETTINGS} monitor_diagnostic_setting`), parents: [{ ...under, by: { id: ABOVE } }] },
    { types: typesNamed(SETTINGS), parents: [{ ...under, by: { id: "id" } }] },
    {
      types: allTypesBut("*_template_deployment"),
      has: ["resource_group_name", "tags"],
      parents: [
        {
          ...withId("resource_group", groupOf("id")),
          when: is("id", "/subscriptions/[^/]+/resourceGroups/[^/]+/providers/[^/]+/[^/]+/[^/]+"),
          keeps: GROUP_IS_GUARDED,
          evidence: source("resource/resource_group"),
        },
      ],
    },
  ];
}

/** Their ids are addresses of a data plane, or are built from a parent's bare name. */
function dataPlaneParents(): WrittenFacts[] {
  const inAccount = any(
    { at: "other.storage_account_name", equals: "storage_account_name" },
    { at: { of: "other.storage_account_id", match: "([^/]+)$" }, equals: "storage_account_name" },
  );
  const account = { type: "azurerm_storage_account", by: { name: "storage_account_name" } };
  const container = { type: "azurerm_storage_container", by: { name: "storage_container_name" }, where: inAccount };
  const evidence = armDocs("resource-name-rules");
  return [
    about("storage_container storage_share storage_queue storage_table storage_blob", {
      parents: [{ ...account, evidence }],
    }),
    about("storage_blob", { parents: [{ ...container, evidence }] }),
    about("storage_queue storage_data_lake_gen2_filesystem storage_data_lake_gen2_path", {
      parents: [{ ...withId("storage_account", "storage_account_id"), evidence }],
    }),
    about(
      "key_vault_secret key_vault_key key_vault_certificate key_vault_certificate_contacts key_vault_certificate_issuer",
      {
        parents: [{ ...withId("key_vault", "key_vault_id"), evidence }],
      },
    ),
    about("app_configuration_key app_configuration_feature", {
      parents: [{ ...withId("app_configuration", "configuration_store_id"), evidence: docs("app_configuration_key") }],
    }),
  ];
}

function locks(): FamilyModel[] {
  const evidence = armDocs("lock-resources");
  const locked = (where: RuleCondition): RuleCondition => ({
    exists: { type: "azurerm_management_lock", by: { scope: ["id", ABOVE] }, fold: true, where },
  });
  const isReadOnly = is("other.lock_level", "ReadOnly");
  const readOnly = {
    kind: "lock",
    when: locked(isReadOnly),
    because: "a read-only management lock covers it",
    evidence,
  } as const;
  return [
    { types: allTypesBut("management_lock"), guards: [{ on: ["create", "update", "delete"], ...readOnly }] },
    {
      types: allTypesBut(`management_lock ${SETTINGS} ${REMOVED_BY_UPDATE}`),
      guards: [
        { on: "delete", kind: "lock", when: locked(not(isReadOnly)), because: "a management lock covers it", evidence },
      ],
    },
  ];
}

export const hierarchy = (): WrittenFacts =>
  joinedFacts([...uniqueIds(), { families: [...nesting(), ...locks()] }, ...dataPlaneParents()]);
