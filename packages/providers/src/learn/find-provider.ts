import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";

/** `provider` is the path of a binary, or the name of one that `terraform init` has installed for `directory`. */
export function findProvider(provider: string, directory: string): string {
  const path = resolve(directory, provider);
  if (existsSync(path) && statSync(path).isFile()) return path;
  const installed = join(directory, ".terraform", "providers");
  const found = (existsSync(installed) ? readdirSync(installed, { recursive: true, encoding: "utf8" }) : []).filter(
    (file) => /^terraform-provider-([^_.]+)/.exec(basename(file))?.[1] === provider,
  );
  const [only] = found;
  if (only && found.length === 1) return resolve(installed, only);
  throw new InputError(
    only
      ? `several are installed; give the path of one: ${found.map((file) => join(installed, file)).join(", ")}`
      : "no such file, and no provider of that name in .terraform/providers",
    provider,
  );
}
