// Settings that both an object's own arguments and a separate resource write.
import type { RelationModel, Term } from "../../../knowledge/rule-language.js";
import type { WriteModel } from "../../../knowledge/rule-models.js";
import { joinedFacts, type WrittenFacts } from "../../../knowledge/written-facts.js";
import {
  about,
  all,
  docs,
  is,
  MACHINES,
  not,
  PARENT_ID,
  SCALE_SETS,
  source,
  WEB_APP_SLOTS,
  WEB_APPS,
  withId,
  words,
} from "./builders.js";

type Writing = Omit<WriteModel, keyof RelationModel>;

/** `evidence` is the member's own page unless it is given. */
const writes = (member: string, owner: string, id: Term, writing: Writing): WrittenFacts =>
  about(member, { writes: [{ ...withId(owner, id), evidence: docs(member), ...writing }] });

/** An element whose fields have the names of the member's arguments. */
const element = (path: string, fields: string): Writing => ({
  path,
  fields: Object.fromEntries(words(fields).map((field) => [field, field])),
});

const byName = (path: string): Writing => ({ ...element(path, "name"), exclusive: true });

const network = (): WrittenFacts[] => [
  writes("subnet", "virtual_network", PARENT_ID, byName("subnet")),
  writes("network_security_rule", "network_security_group", PARENT_ID, byName("security_rule")),
  writes("route", "route_table", PARENT_ID, byName("route")),
  writes("virtual_hub_route_table_route", "virtual_hub_route_table", "route_table_id", byName("route")),
  writes("virtual_network_dns_servers", "virtual_network", "virtual_network_id", {
    path: "dns_servers",
    value: "dns_servers",
  }),
  writes("ip_group_cidr", "ip_group", "ip_group_id", { path: "cidrs", entry: "cidr", exclusive: true }),
  writes(
    "app_service_virtual_network_swift_connection",
    `${WEB_APPS} function_app_flex_consumption logic_app_standard`,
    "app_service_id",
    {
      path: "virtual_network_subnet_id",
      value: "subnet_id",
    },
  ),
  writes("app_service_slot_virtual_network_swift_connection", WEB_APP_SLOTS, "{app_service_id}/slots/{slot_name}", {
    path: "virtual_network_subnet_id",
    value: "subnet_id",
    evidence: docs("linux_web_app_slot"),
  }),
];

function keysAndStorage(): WrittenFacts[] {
  const key = element("customer_managed_key", "key_vault_key_id");
  return [
    writes("key_vault_access_policy", "key_vault", "key_vault_id", {
      ...element("access_policy", "object_id application_id"),
      exclusive: true,
    }),
    writes("storage_account_customer_managed_key", "storage_account", "storage_account_id", {
      ...key,
      fields: { key_vault_key_id: { of: "key_vault_key_id", else: ["key_name", "managed_hsm_key_id"] } },
    }),
    writes("cognitive_account_customer_managed_key", "cognitive_account", "cognitive_account_id", key),
    writes("servicebus_namespace_customer_managed_key", "servicebus_namespace", "namespace_id", {
      ...key,
      evidence: docs("servicebus_namespace"),
    }),
    writes(
      "storage_account_network_rules",
      "storage_account",
      "storage_account_id",
      element("network_rules", "default_action ip_rules virtual_network_subnet_ids"),
    ),
  ];
}

function compute(): WrittenFacts[] {
  const uniform = "linux_virtual_machine_scale_set windows_virtual_machine_scale_set";
  return [
    writes(
      "virtual_machine_data_disk_attachment",
      "virtual_machine",
      "virtual_machine_id",
      element("storage_data_disk", "managed_disk_id lun"),
    ),
    writes("virtual_machine_gallery_application_assignment", MACHINES, "virtual_machine_id", {
      path: "gallery_application",
      fields: { version_id: "gallery_application_version_id" },
    }),
    about("virtual_machine_scale_set_extension", {
      writes: [{ ...withId(uniform, "virtual_machine_scale_set_id"), ...byName("extension") }],
    }),
    writes("monitor_autoscale_setting", SCALE_SETS, "target_resource_id", {
      path: "instances",
      at_least: "profile.capacity.minimum",
      at_most: "profile.capacity.maximum",
      // With several profiles, the bounds depend on the hour.
      when: all("enabled", is("profile.#", "1"), not("profile.fixed_date.#")),
      evidence: docs("linux_virtual_machine_scale_set"),
    }),
  ];
}

function others(): WrittenFacts[] {
  const endpoints = "cosmosdb_account eventhub servicebus_queue servicebus_topic storage_container";
  return [
    ...words(endpoints).map((kind) => writes(`iothub_endpoint_${kind}`, "iothub", "iothub_id", byName("endpoint"))),
    writes("iothub_route", "iothub", PARENT_ID, byName("route")),
    writes("iothub_enrichment", "iothub", PARENT_ID, element("enrichment", "key")),
    writes("iothub_file_upload", "iothub", "iothub_id", element("file_upload", "container_name")),
    writes("stream_analytics_job_storage_account", "stream_analytics_job", "stream_analytics_job_id", {
      path: "job_storage_account",
      fields: { account_name: "storage_account_name" },
    }),
    writes("api_management_custom_domain", "api_management", "api_management_id", {
      path: "hostname_configuration.proxy",
      fields: { host_name: "gateway.host_name" },
    }),
    writes("management_group_subscription_association", "management_group", "management_group_id", {
      path: "subscription_ids",
      entry: { of: "subscription_id", match: "([^/]+)$" },
      evidence: docs("management_group"),
    }),
    about("automation_job_schedule", {
      writes: [
        {
          type: "azurerm_automation_runbook",
          by: { name: "runbook_name" },
          same: ["automation_account_name", "resource_group_name"],
          ...element("job_schedule", "schedule_name"),
          evidence: docs("automation_job_schedule"),
        },
      ],
    }),
    about("network_interface_security_group_association", {
      names: [
        {
          of: ["network_interface_id"],
          fold: true,
          evidence: source("network/network_interface_security_group_association"),
        },
      ],
    }),
  ];
}

export const owners = (): WrittenFacts =>
  joinedFacts([network, keysAndStorage, compute, others].flatMap((part) => part()));
