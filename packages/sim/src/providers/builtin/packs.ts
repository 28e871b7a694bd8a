import type { FileSystem } from "@tfsim/core/files/file-system.js";
import type { Pack } from "../pack.js";
import { nullPack } from "./null.js";
import { externalPack, httpPack } from "./outside.js";
import { terraformPack } from "./terraform.js";

const PACKS = new Map<string, (files: FileSystem | undefined) => Pack>([
  ["builtin/terraform", terraformPack],
  ["hashicorp/external", externalPack],
  ["hashicorp/http", httpPack],
  ["hashicorp/null", nullPack],
]);

/** OpenTofu publishes its own builds of HashiCorp's providers. */
export function packFor(source: string, files: FileSystem | undefined): Pack | undefined {
  return PACKS.get(source.replace(/^opentofu\//, "hashicorp/"))?.(files);
}
