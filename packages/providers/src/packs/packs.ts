import type { FileSystem } from "@tfsim/core/files/file-system.js";
import type { Pack } from "../knowledge/pack.js";
import { AWS_PACK } from "./aws/pack.js";
import { AZURERM_PACK } from "./azurerm/pack.js";
import { localPack } from "./builtin/local.js";
import { nullPack } from "./builtin/null.js";
import { externalPack, httpPack } from "./builtin/outside.js";
import { randomPack } from "./builtin/random.js";
import { terraformPack } from "./builtin/terraform.js";
import { timePack } from "./builtin/time.js";
import { tlsPack } from "./builtin/tls.js";
import { GOOGLE_BETA_PACK, GOOGLE_PACK } from "./google/pack.js";
import { HELM_PACK } from "./helm/pack.js";
import { KUBERNETES_PACK } from "./kubernetes/pack.js";

const PACKS = new Map<string, (files: FileSystem | undefined) => Pack>([
  ["builtin/terraform", terraformPack],
  ["hashicorp/aws", () => AWS_PACK],
  ["hashicorp/azurerm", () => AZURERM_PACK],
  ["hashicorp/external", externalPack],
  ["hashicorp/google", () => GOOGLE_PACK],
  ["hashicorp/google-beta", () => GOOGLE_BETA_PACK],
  ["hashicorp/helm", () => HELM_PACK],
  ["hashicorp/http", httpPack],
  ["hashicorp/kubernetes", () => KUBERNETES_PACK],
  ["hashicorp/local", localPack],
  ["hashicorp/null", nullPack],
  ["hashicorp/random", randomPack],
  ["hashicorp/time", timePack],
  ["hashicorp/tls", tlsPack],
]);

/** OpenTofu publishes its own builds of HashiCorp's providers. */
export function packFor(source: string, files: FileSystem | undefined): Pack | undefined {
  return PACKS.get(source.replace(/^opentofu\//, "hashicorp/"))?.(files);
}
