// What an operation needs that no argument names, which is mostly the caller's permission on a data plane.
import type { RelationModel, RuleCondition } from "../../../knowledge/rule-language.js";
import type { GuardedOperation, NeedModel } from "../../../knowledge/rule-models.js";
import { joinedFacts, type WrittenFacts } from "../../../knowledge/written-facts.js";
import { CALLER } from "../shapes.js";
import { about, all, any, docs, is, issue, not, source, withId } from "./builders.js";

/** A read is refused too, but no module can prevent that between the two halves of a replacement. */
const WRITES: readonly GuardedOperation[] = ["create", "update", "delete"];

/** An assignment of one of these roles to the caller, on the object or above it. */
const callersRole = (id: string, roles: string): RelationModel => ({
  type: "azurerm_role_assignment",
  by: { scope: [id, { of: id, ancestors: true }] },
  where: all(is("other.principal_id", CALLER), is("other.role_definition_name", roles)),
  fold: true,
});

/** On an object that the caller brings, it may have rights that the configuration knows nothing of. */
const isOwn = (type: string, id: string, where?: RuleCondition): RuleCondition =>
  all({ declared: `azurerm_${type}` }, { exists: { ...withId(type, id), ...(where && { where }) } });

const roleNeeded = (type: string, id: string, roles: string, where?: RuleCondition): NeedModel => ({
  on: WRITES,
  when: isOwn(type, id, where),
  objects: [callersRole(id, roles)],
  because: "the role assignment that lets the caller in does not exist",
});

function vaultItem(kind: string, officer: string): WrittenFacts {
  const hasRoles = any("other.rbac_authorization_enabled", "other.enable_rbac_authorization");
  const policy: NeedModel = {
    on: WRITES,
    when: isOwn("key_vault", "key_vault_id", not(any(hasRoles, is("other.access_policy.object_id", CALLER)))),
    objects: [
      {
        type: "azurerm_key_vault_access_policy",
        same: ["key_vault_id"],
        where: all(is("other.object_id", CALLER), `other.${kind}_permissions`),
      },
    ],
    because: "the access policy that lets the caller in does not exist",
    evidence: issue(6032),
  };
  const role: NeedModel = {
    ...roleNeeded("key_vault", "key_vault_id", `Key Vault (Administrator|${officer} Officer)`, hasRoles),
    evidence: docs("key_vault_key"),
  };
  return about(`key_vault_${kind}`, { needs: [policy, role] });
}

function configurationItem(type: string): WrittenFacts {
  const role: NeedModel = {
    ...roleNeeded("app_configuration", "configuration_store_id", "App Configuration Data Owner"),
    evidence: docs("app_configuration_key"),
  };
  const waits = { evidence: source(`appconfiguration/${type}`) };
  return about(type, {
    needs: [
      { ...role, on: "create", waits },
      { ...role, on: ["update", "delete"] },
    ],
  });
}

export const access = (): WrittenFacts =>
  joinedFacts([
    vaultItem("secret", "Secrets"),
    vaultItem("key", "Crypto"),
    vaultItem("certificate", "Certificates"),
    configurationItem("app_configuration_key"),
    configurationItem("app_configuration_feature"),
    // The provider may use the account's key instead, so this is not certain.
    about("storage_data_lake_gen2_filesystem storage_data_lake_gen2_path", {
      needs: [
        {
          ...roleNeeded("storage_account", "storage_account_id", "Storage Blob Data (Owner|Contributor)"),
          evidence: docs("storage_data_lake_gen2_filesystem"),
          guess: true,
        },
      ],
    }),
    about("network_interface", {
      needs: [
        {
          on: "create",
          objects: [withId("subnet", "ip_configuration.subnet_id")],
          evidence: "issue: PaloAltoNetworks/terraform-azurerm-swfw-modules#75",
        },
      ],
    }),
    about("backup_protected_file_share", {
      needs: [
        {
          on: "create",
          objects: [
            {
              type: "azurerm_backup_container_storage_account",
              by: { storage_account_id: "source_storage_account_id" },
              fold: true,
            },
          ],
          evidence: docs("backup_protected_file_share"),
        },
      ],
    }),
    about("cdn_frontdoor_route", {
      needs: [
        {
          on: "create",
          objects: [{ type: "azurerm_cdn_frontdoor_origin", same: ["cdn_frontdoor_origin_group_id"], fold: true }],
          required: { exists: withId("cdn_frontdoor_origin_group", "cdn_frontdoor_origin_group_id") },
          because: "its origin group has no origin yet",
          evidence: docs("cdn_frontdoor_route"),
        },
      ],
    }),
  ]);
