import { type BlockJson, type ByName, entryOf } from "../knowledge/model.js";
import type { Plain } from "../plugin/msgpack.js";
import { MADE_UP_ID, TOKEN_PATH } from "./safeguards.js";

/** What a provider is pointed at, in place of its cloud and the user's own files. */
export interface Decoys {
  /** The loopback listener. */
  readonly url: string;
  readonly emptyFile: string;
}

// These appear in no sample, so that a planned value that holds one is known to come from the settings.
const AWS_REGION = "eu-west-3";
const GOOGLE_REGION = "europe-west9";
const GOOGLE_PROJECT = "made-up-project";

export const comesFromSettings = (text: string): boolean =>
  [AWS_REGION, GOOGLE_REGION, GOOGLE_PROJECT, MADE_UP_ID].some((setting) => text.includes(setting));

/** The parts of an object's place, as rules name them, by the setting's value. The longest come first. */
export const PLACE_SETTINGS: ReadonlyMap<string, string> = new Map([
  [`${GOOGLE_REGION}-a`, "place.zone"],
  [GOOGLE_REGION, "place.region"],
  [GOOGLE_PROJECT, "place.account"],
]);

/** By path. A number at the path of a block is how many there are. */
const SETTINGS: ByName<(surroundings: Decoys, schema: BlockJson) => ByName<Plain>> = {
  aws: ({ emptyFile }) => ({
    region: AWS_REGION,
    access_key: "made-up",
    secret_key: "made-up",
    skip_credentials_validation: true,
    skip_metadata_api_check: "true",
    skip_requesting_account_id: true,
    // With no HOME, the SDK would still find the user's own files.
    shared_config_files: [emptyFile],
    shared_credentials_files: [emptyFile],
    max_retries: 1,
  }),
  azurerm: ({ url }) => ({
    features: 1,
    subscription_id: MADE_UP_ID,
    tenant_id: MADE_UP_ID,
    use_cli: false,
    use_msi: true,
    msi_endpoint: url + TOKEN_PATH,
    resource_provider_registrations: "none",
  }),
  google: ({ url }, { attributes = {} }) => ({
    access_token: "made-up",
    project: GOOGLE_PROJECT,
    region: GOOGLE_REGION,
    zone: `${GOOGLE_REGION}-a`,
    add_terraform_attribution_label: false,
    ...Object.fromEntries(
      Object.keys(attributes).flatMap((name) => (name.endsWith("_custom_endpoint") ? [[name, `${url}/v1/`]] : [])),
    ),
  }),
  helm: ({ url, emptyFile }) => ({
    kubernetes: 1,
    "kubernetes.host": url,
    "kubernetes.token": "made-up",
    registry_config_path: emptyFile,
    repository_config_path: emptyFile,
  }),
  kubernetes: ({ url }) => ({ host: url, token: "made-up" }),
};

/** The settings with which a provider is safe to configure, or nothing if none are known. */
export function safeSettings(name: string, schema: BlockJson, around: Decoys): Map<string, Plain> | undefined {
  if (!schema.attributes && !schema.block_types) return new Map();
  const settings = entryOf(SETTINGS, name)?.(around, schema);
  const isHeeded = (path: string): boolean => {
    const [setting = ""] = path.split(".");
    return Boolean(schema.attributes?.[setting] ?? schema.block_types?.[setting]);
  };
  return settings && Object.keys(settings).every(isHeeded) ? new Map(Object.entries(settings)) : undefined;
}
