import { AWS_FORMS } from "../packs/aws/forms.js";
import { AZURE_FORMS } from "../packs/azurerm/forms.js";
import { GOOGLE_FORMS } from "../packs/google/forms.js";
import { KUBERNETES_FORMS } from "../packs/kubernetes/forms.js";
import { type Attributes, textAt } from "./attributes.js";
import type { CloudForms, CloudPlace } from "./cloud-forms.js";

const CLOUDS: ReadonlyMap<string, CloudForms> = new Map([
  ["aws", AWS_FORMS],
  ["awscc", AWS_FORMS],
  ["azapi", AZURE_FORMS],
  ["azuread", AZURE_FORMS],
  ["azurerm", AZURE_FORMS],
  ["google", GOOGLE_FORMS],
  ["helm", KUBERNETES_FORMS],
  ["kubectl", KUBERNETES_FORMS],
  ["kubernetes", KUBERNETES_FORMS],
]);

const ACCOUNT_SETTINGS = [
  "account_id",
  "account",
  "subscription_id",
  "project_id",
  "project",
  "organization",
  "profile",
];

/** For a provider of no cloud that tfsim knows, whose settings tell its place by their names. */
const ANY_CLOUD: CloudForms = {
  placeOf(value, settings) {
    const told = (name: string): string | undefined => textAt(value, name) ?? textAt(settings, name);
    const region = told("region") ?? told("location") ?? "region-1";
    return {
      account: ACCOUNT_SETTINGS.map((name) => textAt(settings, name)).find(Boolean) ?? "123456789012",
      region,
      zone: told("zone") ?? `${region}-a`,
      partition: "public",
      dns: "example.com",
    };
  },
  settingsApart: () => ({}),
  byName: [],
};

/** `name` is that of a type, such as `google_project`, or of a provider, such as `google-beta`. */
export function knownCloudOf(name: string): CloudForms | undefined {
  const end = name.search(/[_-]/);
  return CLOUDS.get(end < 0 ? name : name.slice(0, end));
}

export const formsOf = (name: string): CloudForms => knownCloudOf(name) ?? ANY_CLOUD;

/** Where an object of a type lives, by its own attributes and then by its provider's settings. */
export const placeOf = (type: string, value: Attributes, settings: Attributes): CloudPlace =>
  formsOf(type).placeOf(value, settings);
