// From the pages of each type in the documentation of hashicorp/azurerm 4.74.0. Host names are the public cloud's.
import { textAt } from "../../forms/attributes.js";
import { guess, type Shape, type ShapeContext, type Shapes, type ShapesByType } from "../../forms/shapes.js";
import { DEFAULT_TENANT } from "./place.js";

const SUBSCRIPTION = "/subscriptions/{place.account}";
export const ROLE_DEFINITION: string = `${SUBSCRIPTION}/providers/Microsoft.Authorization/roleDefinitions/{uuid}`;
export const CALLER = "11111111-2222-4333-8444-555555555555";

const setting =
  (name: string, otherwise: string): Shape =>
  ({ settings }) =>
    textAt(settings, name) ?? otherwise;

const STORAGE_ENDPOINTS: Shapes = Object.fromEntries(
  ["blob", "queue", "table", "file", "dfs"].flatMap((service) => [
    [`primary_${service}_host`, `{name}.${service}.core.windows.net`],
    [`primary_${service}_endpoint`, `https://{name}.${service}.core.windows.net/`],
  ]),
);

const vaultItem = (kind: string): Shapes => ({
  version: "{hex:32}",
  versionless_id: `https://{key_vault_id:last}.vault.azure.net/${kind}/{name}`,
  resource_id: `{key_vault_id}/${kind}/{name}/versions/{version}`,
  resource_versionless_id: `{key_vault_id}/${kind}/{name}`,
  resource_manager_id: `{key_vault_id}/${kind}/{name}/versions/{version}`,
  resource_manager_versionless_id: `{key_vault_id}/${kind}/{name}`,
});

const BASE64 = btoa("simulated");
const KUBE_CONFIG = guess([
  {
    host: "https://{fqdn}:443",
    username: "clusterUser",
    password: "{hex:32}",
    client_certificate: BASE64,
    client_key: BASE64,
    cluster_ca_certificate: BASE64,
  },
]);

const SITE: Shapes = { default_hostname: "{name}.azurewebsites.net" };

/** A resource of any Azure type lies under its parent: a group, a resource of the same namespace, or a scope. */
function anyResourceId({ value, account }: ShapeContext): string | undefined {
  const [type, name] = [textAt(value, "type")?.split("@")[0], textAt(value, "name")];
  if (!type || !name) return undefined;
  const parent = textAt(value, "parent_id")?.replace(/\/$/, "") ?? `/subscriptions/${account}`;
  const [, ...kinds] = type.split("/");
  const isNested = kinds.length > 1 || /\/resourceGroups$/i.test(type);
  return `${parent}/${isNested ? kinds.at(-1) : `providers/${type}`}/${name}`;
}

/** A data source has these too, if it has the name of the type. */
export const RESOURCES: ShapesByType = {
  azapi_resource: { id: anyResourceId },
  azurerm_container_registry: { login_server: ({ text }) => text("{name}.azurecr.io").toLowerCase() },
  azurerm_cosmosdb_account: { endpoint: "https://{name}.documents.azure.com:443/" },
  azurerm_key_vault: { vault_uri: "https://{name}.vault.azure.net/" },
  azurerm_key_vault_certificate: {
    ...vaultItem("certificates"),
    secret_id: "https://{key_vault_id:last}.vault.azure.net/secrets/{name}/{version}",
    versionless_secret_id: "https://{key_vault_id:last}.vault.azure.net/secrets/{name}",
  },
  azurerm_key_vault_key: vaultItem("keys"),
  azurerm_key_vault_secret: vaultItem("secrets"),
  azurerm_kubernetes_cluster: {
    fqdn: "{letters:8}-{hex:8}.hcp.{place.region}.azmk8s.io",
    node_resource_group: "MC_{resource_group_name}_{name}_{place.region}",
    node_resource_group_id: `${SUBSCRIPTION}/resourceGroups/{node_resource_group}`,
    kubernetes_version: guess("1.32.0"),
    current_kubernetes_version: guess("{kubernetes_version}"),
    kube_config: KUBE_CONFIG,
    kube_admin_config: KUBE_CONFIG,
  },
  azurerm_linux_function_app: SITE,
  azurerm_linux_web_app: SITE,
  azurerm_log_analytics_workspace: { workspace_id: "{uuid}" },
  azurerm_mssql_server: { fully_qualified_domain_name: "{name}.database.windows.net" },
  azurerm_mysql_flexible_server: { fqdn: "{name}.mysql.database.azure.com" },
  azurerm_postgresql_flexible_server: { fqdn: "{name}.postgres.database.azure.com" },
  azurerm_role_assignment: { name: "{uuid}", role_definition_id: ROLE_DEFINITION },
  azurerm_role_definition: {
    role_definition_id: "{uuid}",
    role_definition_resource_id: `${SUBSCRIPTION}/providers/Microsoft.Authorization/roleDefinitions/{role_definition_id}`,
  },
  azurerm_storage_account: STORAGE_ENDPOINTS,
  azurerm_storage_blob: { url: "{id}" },
  azurerm_windows_function_app: SITE,
  azurerm_windows_web_app: SITE,
};

const CLIENT: Shapes = {
  subscription_id: "{place.account}",
  subscription_resource_id: SUBSCRIPTION,
  tenant_id: setting("tenant_id", DEFAULT_TENANT),
  client_id: setting("client_id", "99999999-8888-4777-8666-555555555555"),
  object_id: CALLER,
};

export const LOOKUPS: ShapesByType = {
  azapi_client_config: CLIENT,
  azuread_client_config: CLIENT,
  azurerm_client_config: CLIENT,
  azurerm_kubernetes_service_versions: {
    versions: guess(["1.31.0", "1.32.0", "1.33.0"]),
    default_version: guess("1.32.0"),
    latest_version: guess("1.33.0"),
  },
  azurerm_management_group: { name: guess("{uuid}") },
  azurerm_role_definition: { id: "/providers/Microsoft.Authorization/roleDefinitions/{role_definition_id}" },
  azurerm_subnet: { address_prefix: guess("10.0.1{digits:1}.0/24"), address_prefixes: guess(["{address_prefix}"]) },
  azurerm_subscription: {
    id: "/subscriptions/{subscription_id}",
    subscription_id: "{place.account}",
    tenant_id: setting("tenant_id", DEFAULT_TENANT),
    state: "Enabled",
  },
  azurerm_virtual_network: { address_space: guess(["10.0.0.0/16"]) },
};
