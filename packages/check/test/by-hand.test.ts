import { check } from "@tfsim/check/check.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { expect, test } from "vitest";
import { apply, bugsIn, played } from "./lab.js";

const place = 'resource_group_name = "rg"\nlocation = "westeurope"';

const hosted = (planName) => `
resource "azurerm_service_plan" "a" {
  name = ${planName}
  ${place}
  os_type = "Linux"
  sku_name = "B1"
}
resource "azurerm_linux_web_app" "a" {
  name = "app"
  ${place}
  service_plan_id = azurerm_service_plan.a.id
  site_config {}
}`;

const VAULT = `
resource "azurerm_key_vault" "a" {
  name = "vault"
  ${place}
  tenant_id = "00000000-0000-0000-0000-000000000000"
  sku_name = "standard"
}`;

const errorsIn = async (text) =>
  bugsIn(await check(configurationFrom({ "main.tf": text }), { runs: 60 }))
    .filter(({ severity }) => severity === "error")
    .map(({ property }) => property);

test("an object in use is replaced by the module's inputs, and never by hand", async () => {
  expect(await errorsIn(hosted('"plan"'))).toEqual([]);
  const renamed = `variable "big" { default = false }${hosted('var.big ? "big" : "small"')}`;
  expect(await errorsIn(renamed)).toEqual(["apply-succeeds"]);
});

test("drift makes no change that the cloud refuses to undo", async () => {
  expect(await errorsIn(VAULT)).toEqual([]);
});

test("a permission that is deleted by hand is not the module's fault", () => {
  const text = `${VAULT}
data "azurerm_client_config" "me" {}
resource "azurerm_key_vault_access_policy" "a" {
  key_vault_id = azurerm_key_vault.a.id
  tenant_id = azurerm_key_vault.a.tenant_id
  object_id = data.azurerm_client_config.me.object_id
  secret_permissions = ["Set"]
}
resource "azurerm_key_vault_secret" "a" {
  name = "s"
  value = "v"
  key_vault_id = azurerm_key_vault_access_policy.a.key_vault_id
}`;
  const address = "azurerm_key_vault_access_policy.a";
  const moves = [apply(), apply({}, { replace: [address] }), { step: { do: "drift", address, delete: true } }];
  const { last } = played(text, ...moves, { step: { do: "destroy" } });
  expect([last.outcome.failures[0].refusal.rule, last.ending]).toEqual(["needs", "declined"]);
});
