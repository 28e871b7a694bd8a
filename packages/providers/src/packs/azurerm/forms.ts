import type { CloudForms } from "../../forms/cloud-forms.js";
import { IdTable } from "../../forms/id-table.js";
import { Draws } from "../../generic/draws.js";
import { entryOf } from "../../knowledge/model.js";
import { DEFAULT_TENANT, placeOf } from "./place.js";
import { LOOKUPS, RESOURCES, ROLE_DEFINITION } from "./shapes.js";

export const AZURE_IDS = new IdTable("azurerm");

const GROUP = "/subscriptions/{place.account}/resourceGroups/{letters:8}";

const idInType = (names: readonly string[], type: string): string | undefined =>
  names.map((name) => AZURE_IDS.idTakenBy(type, name)).find(Boolean);

/** As `virtual_machine_id` of a virtual machine, which is not its `id`. */
const ownGuid = ([name = ""]: readonly string[], type: string): string | undefined =>
  type.endsWith(name.slice(0, -"_id".length)) ? "{uuid}" : undefined;

/** A variable that is only called `id` or `resource_id` may feed an argument with a more telling name. */
function idByName(names: readonly string[]): string {
  const ids = names.filter((name) => name.endsWith("_id")).map((name) => AZURE_IDS.idNamedBy(name));
  return ids.find(Boolean) ?? `${GROUP}/providers/Microsoft.Simulated/$s/{letters:8}`;
}

export const AZURE_FORMS: CloudForms = {
  placeOf,
  settingsApart: (alias) => ({
    subscription_id: `00000000-0000-4000-8000-${new Draws(0, 0, () => alias).characters("0123456789", 12)}`,
  }),
  byName: [
    [/_id$/, idInType],
    [/subscription_id$/, ["{place.account}", "{uuid}"]],
    [/tenant_id$/, [DEFAULT_TENANT, "{uuid}"]],
    [/(client|principal|object|unique|(admin|aad|ad)_group)_id$|^(application|app|role)_id$/, "{uuid}"],
    [/role_definition_id$/, ROLE_DEFINITION],
    [/^(api|operation|plan|product|schema|user)_id$/, "{letters:8}"],
    [/_id$/, ownGuid, "computed"],
    [/(^|_)id$/, idByName],
    [/(^|_)scope$/, GROUP],
    [/(^|_)(location|region)$/, ["{place.region}", "eastus", "northeurope"]],
    [/^(availability_)?zone$/, ["1", "2", "3"]],
    [/tls_(min_)?version$/, ["1.2", "1.1"]],
    [/vm_size$/, ["Standard_D2s_v5", "Standard_D4s_v5"]],
    [/connection_string$/, "Endpoint=https://{letters:10}.example.com/;AccountKey={hex:32}"],
  ],
  shapesOf({ type, section }) {
    const id = AZURE_IDS.idOf(type);
    return { ...(id && { id }), ...entryOf(RESOURCES, type), ...(section === "data" && entryOf(LOOKUPS, type)) };
  },
};
