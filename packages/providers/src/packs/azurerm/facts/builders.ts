// Short forms for Azure's facts. Types are named without `azurerm_`, and several are parted by spaces.
// The provider's documentation and source are those of hashicorp/azurerm 4.74.0.
import type { ResourceModel } from "../../../knowledge/model.js";
import type { RelationModel, RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { FactSource } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";

export const words = (text: string): string[] => text.trim().split(/\s+/);

export const typesNamed = (names: string): string[] => words(names).map((name) => `azurerm_${name}`);

export const allTypesBut = (names: string): string[] => ["azurerm_*", `!${typesNamed(names).join("|")}`];

/** The same facts for each of some types. */
export const about = (names: string, model: ResourceModel): WrittenFacts => ({
  resources: Object.fromEntries(typesNamed(names).map((type) => [type, model])),
});

export const docs = (page: string): FactSource => `docs: r/${page}`;

export const armDocs = (page: string): FactSource =>
  `docs: MicrosoftDocs/azure-docs articles/azure-resource-manager/management/${page}.md`;

export const issue = (number: number): FactSource => `issue: hashicorp/terraform-provider-azurerm#${number}`;

/** Of a resource, as `SERVICE/TYPE`. */
export const source = (resource: string): FactSource => `source: internal/services/${resource}_resource.go`;

/** The type in `SERVICE/TYPE`. */
export const typeIn = (resource: string): string => resource.slice(resource.indexOf("/") + 1);

/** Azure's ids ignore case. */
export const withId = (names: string, id: Term): RelationModel => ({ type: typesNamed(names), by: { id }, fold: true });

export const PARENT_ID: Term = { of: "id", match: "^(.*)/[^/]+/[^/]+$" };

export const groupOf = (id: string): Term => ({ of: id, match: "^(/subscriptions/[^/]+/resourceGroups/[^/]+)/" });

/** A flag of the provider's `features` block. */
export const feature = (path: string, byDefault: boolean): RuleCondition => ({
  at: { of: `provider.features.${path}`, else: { value: byDefault } },
  is: true,
});

export const GROUP_IS_GUARDED = feature("resource_group.prevent_deletion_if_contains_resources", true);

export const all = (...parts: RuleCondition[]): RuleCondition => ({ all: parts });
export const any = (...parts: RuleCondition[]): RuleCondition => ({ any: parts });
export const not = (part: RuleCondition): RuleCondition => ({ not: part });

/** `choices` is a regular expression for the whole value. */
export const is = (at: Term, choices: string): RuleCondition => ({ at, matches: `^(?:${choices})$` });
export const was = (path: string, choices: string): RuleCondition => is(`prior.${path}`, choices);
export const goes = (path: string, from: string, to: string): RuleCondition => all(was(path, from), is(path, to));

/** It was set or true, and is no longer. */
export const dropped = (path: string): RuleCondition => all(`prior.${path}`, not(path));
export const lowered = (path: string): RuleCondition => all(path, { at: path, below: `prior.${path}` });

export const WEB_APPS = "linux_web_app windows_web_app linux_function_app windows_function_app";
export const WEB_APP_SLOTS =
  "linux_web_app_slot windows_web_app_slot linux_function_app_slot windows_function_app_slot";
export const MACHINES = "linux_virtual_machine windows_virtual_machine";
export const SCALE_SETS =
  "linux_virtual_machine_scale_set windows_virtual_machine_scale_set orchestrated_virtual_machine_scale_set";
