import { type Attributes, textAt } from "../../forms/attributes.js";
import type { CloudPlace } from "../../forms/cloud-forms.js";

const DEFAULT_SUBSCRIPTION = "12345678-1234-4876-8563-123456789012";
export const DEFAULT_TENANT = "87654321-4321-4876-8563-210987654321";

export function placeOf(value: Attributes, settings: Attributes): CloudPlace {
  return {
    account: textAt(settings, "subscription_id") ?? DEFAULT_SUBSCRIPTION,
    // Azure takes "West Europe" for "westeurope".
    region: (textAt(value, "location") ?? "westeurope").replaceAll(" ", "").toLowerCase(),
    zone: textAt(value, "zone") ?? "1",
    partition: textAt(settings, "environment") ?? "public",
    dns: "azure.com",
  };
}
