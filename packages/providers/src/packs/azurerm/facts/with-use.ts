// Settings that Azure moves once an object is in service.
import type { RuleCondition } from "../../../knowledge/rule-language.js";
import type { FactSource } from "../../../knowledge/rule-models.js";
import { joinedFacts, type WrittenFacts } from "../../../knowledge/written-facts.js";
import { about, all, any, docs, is, issue, not, SCALE_SETS, WEB_APP_SLOTS, WEB_APPS, words } from "./builders.js";

const moves = (
  types: string,
  changes: string,
  because: string,
  when: RuleCondition,
  evidence?: FactSource,
): WrittenFacts => about(types, { with_use: [{ changes, because, when, evidence }] });

const namedBy = (type: string, path: string, where?: RuleCondition): RuleCondition => ({
  exists: { type: `azurerm_${type}`, by: { [path]: "id" }, fold: true, where },
});

const SCALED = "an autoscaler changes it";

const IS_SCALED = namedBy(
  "monitor_autoscale_setting",
  "target_resource_id",
  all("other.enabled", { at: "other.profile.capacity.minimum", below: "other.profile.capacity.maximum" }),
);

const pool = (type: string, at: string): WrittenFacts =>
  moves(type, `${at}node_count`, SCALED, all(`${at}node_count`, `${at}auto_scaling_enabled`), docs(type));

/** A version without its patch follows the channel `patch`. */
const isOvertaken = (path: string): RuleCondition =>
  any(
    all(path, is("automatic_upgrade_channel", "stable|rapid")),
    all(is(path, "\\d+\\.\\d+\\.\\d+"), is("automatic_upgrade_channel", "patch")),
  );

const SENDS_TELEMETRY = {
  at: "app_settings",
  matches: "APPINSIGHTS_INSTRUMENTATIONKEY|APPLICATIONINSIGHTS_CONNECTION_STRING",
};

const LACKS_LINK = not({ at: "tags", matches: "hidden-link" });

const LINKED = "Azure adds hidden-link tags for Application Insights";

export const withUse = (): WrittenFacts =>
  joinedFacts([
    pool("kubernetes_cluster", "default_node_pool."),
    pool("kubernetes_cluster_node_pool", ""),
    moves(SCALE_SETS, "instances", SCALED, IS_SCALED, docs("linux_virtual_machine_scale_set")),
    moves("service_plan", "worker_count", SCALED, IS_SCALED),
    moves(
      "eventhub_namespace",
      "capacity",
      "auto-inflate raises it",
      all("auto_inflate_enabled", { at: "capacity", below: "maximum_throughput_units" }),
    ),
    ...["kubernetes_version", "default_node_pool.orchestrator_version"].map((path) =>
      moves("kubernetes_cluster", path, "the upgrade channel raises it", isOvertaken(path)),
    ),
    moves(
      "postgresql_flexible_server postgresql_server",
      "storage_mb",
      "the storage grows by itself",
      "auto_grow_enabled",
      docs("postgresql_server"),
    ),
    moves(
      "mysql_flexible_server",
      "storage.size_gb",
      "the storage grows by itself",
      all("storage.size_gb", "storage.auto_grow_enabled"),
    ),
    ...words("postgresql_flexible_server mysql_flexible_server").flatMap((type) =>
      ["zone", "high_availability.standby_availability_zone"].map((path) =>
        moves(type, path, "a failover swaps the zones", is("high_availability.mode", "ZoneRedundant"), docs(type)),
      ),
    ),
    moves(`${WEB_APPS} ${WEB_APP_SLOTS}`, "tags", LINKED, all(SENDS_TELEMETRY, LACKS_LINK), issue(29166)),
    moves(
      "linux_function_app windows_function_app function_app_flex_consumption",
      "tags",
      LINKED,
      all("site_config.application_insights_key|site_config.application_insights_connection_string", LACKS_LINK),
      issue(16569),
    ),
    moves("application_insights_web_test", "tags", LINKED, LACKS_LINK, issue(7026)),
    moves(
      "linux_function_app windows_function_app",
      "auth_settings_v2",
      "a static web app that is linked to it sets up its authentication",
      namedBy("static_web_app_function_app_registration", "function_app_id"),
      docs("static_web_app_function_app_registration"),
    ),
    moves(
      "container_app_custom_domain",
      "certificate_binding_type",
      "Azure binds a managed certificate",
      all(not("container_app_environment_certificate_id"), not(is("certificate_binding_type", "Disabled"))),
      docs("container_app_custom_domain"),
    ),
    moves(
      "mssql_job_schedule",
      "enabled",
      "Azure switches it off after its one run",
      all("enabled", is("type", "Once")),
      docs("mssql_job_schedule"),
    ),
    moves(
      "redis_cache",
      "redis_configuration.rdb_storage_connection_string",
      "Azure does not give it back",
      "redis_configuration.rdb_storage_connection_string",
      docs("redis_cache"),
    ),
    ...["backend_address_pool", "http_listener", "request_routing_rule"].map((path) =>
      moves(
        "application_gateway",
        path,
        "a cluster's ingress controller rewrites it",
        namedBy("kubernetes_cluster", "ingress_application_gateway.gateway_id"),
      ),
    ),
  ]);
