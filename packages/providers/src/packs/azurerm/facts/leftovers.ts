// What a delete leaves behind: soft-deleted objects, disks, and resources that Azure made by itself.
import type { RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { FactModel, MarkModel, NameModel } from "../../../knowledge/rule-models.js";
import { joinedFacts, type WrittenFacts } from "../../../knowledge/written-facts.js";
import {
  about,
  all,
  any,
  docs,
  feature,
  GROUP_IS_GUARDED,
  groupOf,
  is,
  issue,
  MACHINES,
  not,
  source,
  withId,
} from "./builders.js";

const region = (path: string): Term => ({ of: path, replace: [" ", ""], case: "lower" });

/** The name is world-wide, and the provider looks for the deleted object only in the new one's region. */
function softDeleted(held: RuleCondition, recoveryFlag: string, resource: string): NameModel {
  const recovers = all(feature(recoveryFlag, true), { at: region("location"), equals: region("other.location") });
  return { of: ["name"], fold: true, held, recovers, evidence: source(resource) };
}

const notPurged = (flag: string): RuleCondition => not(feature(flag, true));

function vaultItem(kind: string): WrittenFacts {
  const isProtected = { exists: { ...withId("key_vault", "key_vault_id"), where: "other.purge_protection_enabled" } };
  const held = all(
    not(feature(`key_vault.recover_soft_deleted_${kind}s`, true)),
    any(isProtected, notPurged(`key_vault.purge_soft_deleted_${kind}s_on_destroy`)),
  );
  const evidence = source(`keyvault/key_vault_${kind}`);
  return about(`key_vault_${kind}`, { names: [{ of: ["name", "key_vault_id"], fold: true, held, evidence }] });
}

function softDeletion(): WrittenFacts[] {
  const lingers = (block: string): RuleCondition =>
    any("purge_protection_enabled", notPurged(`${block}.purge_soft_delete_on_destroy`));
  const storeLingers = all(is("sku", "standard|premium"), lingers("app_configuration"));
  const serviceLingers = notPurged("api_management.purge_soft_delete_on_destroy");
  const held = (when: RuleCondition, fact: FactModel) => ({ names: [{ of: ["id"], fold: true, held: when, ...fact }] });
  return [
    about("key_vault", {
      names: [softDeleted(lingers("key_vault"), "key_vault.recover_soft_deleted_key_vaults", "keyvault/key_vault")],
    }),
    ...["secret", "key", "certificate"].map(vaultItem),
    about("app_configuration", {
      names: [
        softDeleted(storeLingers, "app_configuration.recover_soft_deleted", "appconfiguration/app_configuration"),
      ],
    }),
    about("api_management", {
      names: [softDeleted(serviceLingers, "api_management.recover_soft_deleted", "apimanagement/api_management")],
    }),
    about(
      "cognitive_account",
      held(notPurged("cognitive_account.purge_soft_delete_on_destroy"), {
        evidence: source("cognitive/cognitive_account"),
      }),
    ),
    about(
      "machine_learning_workspace",
      held(not(feature("machine_learning.purge_soft_deleted_workspace_on_destroy", false)), { evidence: issue(22171) }),
    ),
    about(
      "key_vault_managed_hardware_security_module",
      held(
        any("purge_protection_enabled", notPurged("key_vault.purge_soft_deleted_hardware_security_modules_on_destroy")),
        {},
      ),
    ),
  ];
}

const GROUP = withId("resource_group", groupOf("id"));

const leftInGroup = (when: RuleCondition, fact: FactModel): MarkModel => ({ ...GROUP, as: "leftovers", when, ...fact });

function disk(name: string, when: RuleCondition, isKept: RuleCondition, fact: FactModel) {
  const goesWithGroup = all({ exists: GROUP }, not(GROUP_IS_GUARDED));
  const held = all(isKept, not(goesWithGroup));
  const diskName: NameModel = { of: [name, groupOf("id")], space: "azurerm disk", fold: true, when, held, ...fact };
  return { names: [diskName], marks: [leftInGroup(all(when, isKept), fact)] };
}

function disks(): WrittenFacts[] {
  const isNew = (block: string): RuleCondition =>
    all(`${block}.#`, not(`${block}.vhd_uri`), not(is({ of: `${block}.create_option`, case: "lower" }, "attach")));
  const inline = (block: string, flag: string): WrittenFacts =>
    about("virtual_machine", disk(`${block}.name`, isNew(block), not(flag), { evidence: issue(89) }));
  const isKept = not(feature("virtual_machine.delete_os_disk_on_deletion", true));
  const isOwn = all(any("source_image_id", "source_image_reference.#"), not("os_disk.diff_disk_settings.#"));
  return [
    inline("storage_os_disk", "delete_os_disk_on_termination"),
    inline("storage_data_disk", "delete_data_disks_on_termination"),
    about(MACHINES, disk("os_disk.name", isOwn, isKept, { evidence: source("compute/linux_virtual_machine") })),
  ];
}

export const leftovers = (): WrittenFacts =>
  joinedFacts([
    ...softDeletion(),
    ...disks(),
    // Azure adds an alert rule some minutes later, and not always. With no provider block, the flags are the caller's.
    about("application_insights", {
      marks: [
        leftInGroup(all("provider.features.#", not({ declared: "azurerm_monitor_smart_detector_alert_rule" })), {
          evidence: issue(18026),
          guess: true,
        }),
      ],
    }),
    about("resource_group", {
      guards: [
        {
          on: "delete",
          kind: "not-empty",
          when: all({ marked: "leftovers" }, GROUP_IS_GUARDED),
          because: "it holds something that a resource left behind, and prevent_deletion_if_contains_resources is on",
          evidence: source("resource/resource_group"),
        },
      ],
    }),
    about("storage_container_immutability_policy", {
      guards: [
        { on: "delete", kind: "protection", when: "locked", evidence: docs("storage_container_immutability_policy") },
      ],
    }),
    // A deleted backup lingers for two weeks.
    about("backup_protected_vm", {
      marks: [
        { ...withId("recovery_services_vault", { of: "id", ancestors: true }), as: "backups", evidence: issue(4276) },
      ],
    }),
    about("recovery_services_vault", {
      guards: [
        {
          on: "delete",
          kind: "not-empty",
          when: all({ marked: "backups" }, "soft_delete_enabled"),
          because: "it holds soft-deleted backups",
          evidence: issue(4276),
          // Only a backup that has run lingers.
          guess: true,
        },
      ],
    }),
  ]);
