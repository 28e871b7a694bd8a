import { type Attributes, textAt } from "../../forms/attributes.js";
import type { CloudForms, CloudPlace } from "../../forms/cloud-forms.js";

export const DEFAULT_SUBSCRIPTION = "12345678-1234-4876-8563-123456789012";

/** Azure takes "West Europe" for "westeurope". */
export const normalLocation = (location: string): string => location.replaceAll(" ", "").toLowerCase();

function placeOf(value: Attributes, settings: Attributes): CloudPlace {
  return {
    account: textAt(settings, "subscription_id") ?? DEFAULT_SUBSCRIPTION,
    region: normalLocation(textAt(value, "location") ?? "westeurope"),
    zone: textAt(value, "zone") ?? "1",
    partition: textAt(settings, "environment") ?? "public",
    dns: "azure.com",
  };
}

const GROUP = "/subscriptions/{place.account}/resourceGroups/{letters:8}";

export const AZURE_FORMS: CloudForms = {
  placeOf,
  byName: [
    [/subscription_id$/, ["{place.account}", "{uuid}"]],
    [/(tenant|client|principal|object|application)_id$/, "{uuid}"],
    [/(^|_)id$/, `${GROUP}/providers/Microsoft.Simulated/$s/{letters:8}`],
    [/(^|_)(location|region)$/, ["{place.region}", "eastus", "northeurope"]],
    [/(^|_)(availability_)?zone$/, ["1", "2", "3"]],
  ],
};
