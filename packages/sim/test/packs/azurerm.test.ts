import { describe, expect, test } from "vitest";
import { block, CloudBench } from "../cloud/cloud-bench.js";

const azure = (address, body) => block(`azurerm_${address}`, body);
const features = (name = "", body = "") => `provider "azurerm" {;features {;${name && `${name} {;${body};}`};};};`;
const placed = (name, group = '"rg"', region = "westeurope") =>
  `name = "${name}";resource_group_name = ${group};location = "${region}";`;

const OWN_GROUP = "azurerm_resource_group.a.name";
const CALLER = 'data "azurerm_client_config" "me" {};';
const TENANT = "tenant_id = data.azurerm_client_config.me.tenant_id;";
const SUBNET_ID =
  "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg/providers/Microsoft.Network/virtualNetworks/v/subnets/s";

const group = (region = "westeurope") => azure("resource_group.a", `name = "rg";location = "${region}"`);
const network = (head = placed("v"), rest = "") =>
  azure("virtual_network.a", `${head}address_space = ["10.0.0.0/16"];${rest}`);
const subnet = (label = "a", prefix = "10.0.1.0/24") =>
  azure(
    `subnet.${label}`,
    `name = "${label}";resource_group_name = "rg";virtual_network_name = azurerm_virtual_network.a.name;address_prefixes = ["${prefix}"]`,
  );
const card = (subnetId, rest = "") =>
  azure(
    "network_interface.a",
    `${placed("nic")}ip_configuration {;name = "a";private_ip_address_allocation = "Dynamic";subnet_id = ${subnetId};${rest};}`,
  );
const account = (label, head, replication = "LRS", rest = "") =>
  azure(
    `storage_account.${label}`,
    `${head}account_tier = "Standard";account_replication_type = "${replication}";${rest}`,
  );
const vault = (rest = "", region = "westeurope") =>
  CALLER + azure("key_vault.a", `${placed("vault", '"rg"', region)}${TENANT}sku_name = "standard";${rest}`);
const secret = (rest = "") =>
  azure("key_vault_secret.a", `name = "s";value = "v";key_vault_id = azurerm_key_vault.a.id;${rest}`);
const cluster = (size, rest = 'upgrade_settings {;max_surge = "10%";}') =>
  azure(
    "kubernetes_cluster.a",
    `${placed("aks")}dns_prefix = "a";identity {;type = "SystemAssigned";};default_node_pool {;name = "a";node_count = 1;vm_size = "${size}";${rest};}`,
  );

/** The rule that refuses the last of some applies. `null` stands for a destroy. */
function refusedBy(...steps) {
  const cloud = new CloudBench();
  const take = (text) => (text === null ? cloud.destroy() : cloud.apply(text));
  const results = steps.map(take);
  const last = results.pop();
  expect(results.flatMap(({ errors }) => errors)).toEqual([]);
  return last.ok ? "nothing" : (last.refusal?.guard ?? last.refusal?.rule ?? last.errors);
}

function planAfter(first, second = first) {
  const cloud = new CloudBench();
  cloud.applied(first);
  return cloud.plan(second);
}

describe("ids", () => {
  const address = (label, head) => azure(`public_ip.${label}`, `${head}allocation_method = "Static"`);

  test("an id is unique whatever its case, and a name only in its group", () => {
    expect(refusedBy(address("a", placed("ip")) + address("b", placed("IP")))).toBe("names");
    expect(refusedBy(address("a", placed("ip")) + address("b", placed("ip", '"other"')))).toBe("nothing");
  });

  test("a storage account's name is unique in the world", () => {
    expect(refusedBy(account("a", placed("files")) + account("b", placed("files", '"other"')))).toBe("names");
  });

  test("a subnet vanishes with a replaced network whose name stays", () => {
    const cloud = new CloudBench();
    cloud.applied(network() + subnet());
    cloud.applied(network(placed("v", '"rg"', "eastus")) + subnet());
    expect(cloud.plan()).toEqual(["create azurerm_subnet.a"]);
  });

  test("a group that holds resources is kept, unless a feature says otherwise", () => {
    const inside = network(placed("v", OWN_GROUP));
    const forced = features("resource_group", "prevent_deletion_if_contains_resources = false");
    expect(refusedBy(group() + inside, group("eastus") + inside)).toBe("parents");
    expect(refusedBy(forced + group() + inside, forced + group("eastus") + inside)).toBe("nothing");
    expect(refusedBy(group() + inside, null)).toBe("nothing");
  });

  test("a subnet takes one association of each kind", () => {
    const base =
      network() + subnet() + azure("route_table.a", placed("t")) + azure("network_security_group.a", placed("g"));
    const routes = (label) =>
      azure(
        `subnet_route_table_association.${label}`,
        "subnet_id = azurerm_subnet.a.id;route_table_id = azurerm_route_table.a.id",
      );
    const rules = azure(
      "subnet_network_security_group_association.a",
      "subnet_id = azurerm_subnet.a.id;network_security_group_id = azurerm_network_security_group.a.id",
    );
    expect(refusedBy(base + routes("a") + rules, null)).toBe("nothing");
    expect(refusedBy(base + routes("a") + routes("b"))).toBe("names");
  });

  test("a lock covers what lies under its scope", () => {
    const locked = (level) =>
      group() + azure("management_lock.a", `name = "l";scope = azurerm_resource_group.a.id;lock_level = "${level}"`);
    const inside = (rest = "") => network(placed("v", OWN_GROUP), rest);
    const before = group() + inside();
    const tagged = inside('tags = { a = "b" }');
    expect(refusedBy(locked("CanNotDelete") + inside(), locked("CanNotDelete"))).toBe("lock");
    expect(refusedBy(locked("CanNotDelete") + inside(), locked("CanNotDelete") + tagged)).toBe("nothing");
    expect(refusedBy(before, locked("ReadOnly") + inside(), locked("ReadOnly") + tagged)).toBe("lock");
  });

  test("a role is assigned once, and two roles by id do not collide", () => {
    const assign = (label, role) =>
      azure(
        `role_assignment.${label}`,
        `scope = "${SUBNET_ID}";principal_id = data.azurerm_client_config.me.object_id;${role}`,
      );
    const byId = (digit) => `role_definition_id = "/providers/Microsoft.Authorization/roleDefinitions/${digit}"`;
    const byName = (name) => `role_definition_name = "${name}"`;
    expect(refusedBy(CALLER + assign("a", byName("Reader")) + assign("b", byName("Reader")))).toBe("names");
    expect(refusedBy(CALLER + assign("a", byName("Reader")) + assign("b", byName("Owner")))).toBe("nothing");
    expect(refusedBy(CALLER + assign("a", byId(1)) + assign("b", byId(2)))).toBe("nothing");
  });
});

describe("in use", () => {
  test("an interface holds its public address, unless the address goes last", () => {
    const attached = (rest = "") =>
      azure("public_ip.a", `${placed("ip")}allocation_method = "Static";${rest}`) +
      card(`"${SUBNET_ID}"`, "public_ip_address_id = azurerm_public_ip.a.id");
    const detached = card(`"${SUBNET_ID}"`);
    expect(refusedBy(attached(), detached)).toBe("in-use");
    expect(refusedBy(attached("lifecycle {;create_before_destroy = true;}"), detached)).toBe("nothing");
  });

  test("an interface holds its subnet's network and prefix", () => {
    const inside = card("azurerm_subnet.a.id");
    const before = network() + subnet() + inside;
    expect(refusedBy(before, network(placed("v", '"rg"', "eastus")) + subnet() + inside)).toBe("in-use");
    expect(refusedBy(before, network() + subnet("a", "10.0.2.0/24") + inside)).toBe("not-empty");
    expect(refusedBy(before, null)).toBe("nothing");
  });

  test("an app holds its plan", () => {
    const hosted = (name) =>
      azure("service_plan.a", `${placed(name)}os_type = "Linux";sku_name = "B1"`) +
      azure("linux_web_app.a", `${placed("app")}service_plan_id = azurerm_service_plan.a.id;site_config {}`);
    expect(refusedBy(hosted("one"), hosted("two"))).toBe("in-use");
    expect(refusedBy(hosted("one"), null)).toBe("nothing");
  });
});

describe("what is left behind", () => {
  const PROTECTED = "purge_protection_enabled = true";

  test("a protected vault is recovered in its region, and blocks its name in another", () => {
    const unwilling = features("key_vault", "recover_soft_deleted_key_vaults = false") + vault(PROTECTED);
    expect(refusedBy(vault(PROTECTED), null, vault(PROTECTED, "West Europe"))).toBe("nothing");
    expect(refusedBy(vault(PROTECTED), vault(PROTECTED, "eastus"))).toBe("held-names");
    expect(refusedBy(vault(), vault("", "eastus"))).toBe("nothing");
    expect(refusedBy(unwilling, null, unwilling)).toBe("held-names");
  });

  const machine = (groupName, rest = "") =>
    azure(
      "virtual_machine.a",
      `${placed("vm", groupName)}vm_size = "Standard_B1s";network_interface_ids = ["nic"];storage_os_disk {;name = "os";create_option = "FromImage";};${rest}`,
    );

  test.each([
    ["", "held-names", "not-empty"],
    ["delete_os_disk_on_termination = true", "nothing", "nothing"],
  ])("a machine with `%s` meets %s when made again, and its group %s", (flag, again, groupDelete) => {
    expect(refusedBy(machine('"rg"', flag), null, machine('"rg"', flag))).toBe(again);
    expect(refusedBy(group() + machine(OWN_GROUP, flag), null)).toBe(groupDelete);
  });
});

describe("one owner", () => {
  test("a network's own subnets fight a separate one", () => {
    const inline = 'subnet {;name = "edge";address_prefixes = ["10.0.0.0/24"];}';
    expect(planAfter(network(placed("v"), inline) + subnet())).toEqual(["update azurerm_virtual_network.a"]);
    expect(planAfter(network() + subnet())).toEqual([]);
  });

  test("an account would take back a separate key, unless it ignores the change", () => {
    const keyed = (rest) =>
      account("a", placed("files"), "LRS", rest) +
      azure(
        "storage_account_customer_managed_key.a",
        'storage_account_id = azurerm_storage_account.a.id;key_vault_key_id = "https://v.vault.azure.net/keys/k"',
      );
    expect(planAfter(keyed(""))).toEqual(["update azurerm_storage_account.a"]);
    expect(planAfter(keyed("lifecycle {;ignore_changes = [customer_managed_key];}"))).toEqual([]);
  });
});

describe("permissions", () => {
  const GRANTEE = "data.azurerm_client_config.me.object_id";
  const policy = azure(
    "key_vault_access_policy.a",
    `key_vault_id = azurerm_key_vault.a.id;${TENANT}object_id = ${GRANTEE};secret_permissions = ["Get", "Set", "Delete"]`,
  );
  const role = azure(
    "role_assignment.a",
    `scope = azurerm_key_vault.a.id;principal_id = ${GRANTEE};role_definition_name = "Key Vault Secrets Officer"`,
  );

  test.each([
    ["azurerm_key_vault_access_policy.a", vault(), policy],
    ["azurerm_role_assignment.a", vault("rbac_authorization_enabled = true"), role],
  ])("a secret cannot go after %s", (address, base, grant) => {
    expect(refusedBy(base + grant + secret(), base + secret(), null)).toBe("needs");
    expect(refusedBy(base + grant + secret(`depends_on = [${address}]`), null)).toBe("nothing");
    expect(refusedBy(base + secret(), null)).toBe("nothing");
  });

  test.each([policy, role])("the caller may have rights of its own on a vault that it brings", (grant) => {
    const id = SUBNET_ID.replace(/Microsoft.*/, "Microsoft.KeyVault/vaults/theirs");
    const brought = (text) => CALLER + text.replaceAll("azurerm_key_vault.a.id", `"${id}"`);
    expect(refusedBy(brought(grant + secret()), brought(secret()), null)).toBe("nothing");
  });
});

describe("updates", () => {
  test("resizing a cluster's pool takes a temporary name", () => {
    const rotating = 'temporary_name_for_rotation = "b"';
    expect(refusedBy(cluster("Standard_B2s"), cluster("Standard_B4ms"))).toBe("needs-argument");
    expect(refusedBy(cluster("Standard_B2s"), cluster("Standard_B4ms", rotating))).toBe("nothing");
  });

  test("a disk only grows", () => {
    const disk = (size) =>
      azure(
        "managed_disk.a",
        `${placed("d")}storage_account_type = "Standard_LRS";create_option = "Empty";disk_size_gb = ${size}`,
      );
    expect(refusedBy(disk(64), disk(128))).toBe("nothing");
    expect(refusedBy(disk(64), disk(32))).toBe("one-way");
  });

  test.each([
    ["GRS", "update"],
    ["ZRS", "replace"],
  ])("an account's replication goes from LRS to %s by an %s", (replication, action) => {
    const [change] = planAfter(account("a", placed("files")), account("a", placed("files"), replication));
    expect(change).toMatch(action === "update" ? /^update/ : /delete|replace/);
  });

  test("a region is the same in either spelling", () => {
    expect(planAfter(group("westeurope"), group("West Europe"))).toEqual([]);
  });

  test("Azure fills in a server's zone and a pool's surge", () => {
    const server = (rest) =>
      azure(
        "postgresql_flexible_server.a",
        `${placed("orders")}version = "16";sku_name = "B_Standard_B1ms";administrator_login = "a1";administrator_password = "p";${rest}`,
      );
    expect(refusedBy(server(""), server(""))).toBe("needs-argument");
    expect(planAfter(server('zone = "2"'))).toEqual([]);
    expect(planAfter(server("lifecycle {;ignore_changes = [zone];}"))).toEqual([]);
    const pool = (rest) =>
      cluster("Standard_B2s") +
      azure(
        "kubernetes_cluster_node_pool.b",
        `name = "b";vm_size = "Standard_B2s";kubernetes_cluster_id = azurerm_kubernetes_cluster.a.id;${rest}`,
      );
    expect(planAfter(pool(""))).toEqual(["update azurerm_kubernetes_cluster_node_pool.b"]);
    expect(planAfter(pool('upgrade_settings {;max_surge = "10%";}'))).toEqual([]);
  });
});
