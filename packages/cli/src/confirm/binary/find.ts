import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { devNull } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import { InputError } from "@tfsim/core/diagnostics.js";
import type { Profile } from "@tfsim/sim/engine/rules.js";

const HOW_TO_GET =
  "Install Terraform (https://developer.hashicorp.com/terraform/install) or OpenTofu " +
  "(https://opentofu.org/docs/intro/install/), or give one with --binary PATH. conda-forge has both";

const VERSION_PATIENCE_MS = 60_000;

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The absolute path of the first of these that exists. Each is a path, or a name to look for on `PATH`. */
function findBinary(...names: readonly string[]): string {
  if (process.platform === "win32") throw new InputError("confirm needs Unix sockets; on Windows, run it in WSL");
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const candidates = names.flatMap((name) => (name.includes("/") ? name : folders.map((folder) => join(folder, name))));
  const found = candidates.find(isProgram);
  if (found !== undefined) return resolve(found);
  const where = names.some((name) => name.includes("/")) ? "" : " on PATH";
  throw new InputError(`there is no program ${names.join(" or ")}${where}. ${HOW_TO_GET}`);
}

export interface Binary {
  readonly path: string;
  /** With its version: `Terraform 1.15.5`. */
  readonly name: string;
  /** The profile that predicts it. */
  readonly profile: Profile;
}

/** With no name given, the profile's own binary comes first. */
export async function chooseBinary(given: string | undefined, profile: Profile | undefined): Promise<Binary> {
  const usual = profile === "opentofu" ? ["tofu", "terraform"] : ["terraform", "tofu"];
  const path = findBinary(...(given === undefined ? usual : [given]));
  // Outside any module, with no settings, and with no call home to ask for a newer release.
  const env = { PATH: process.env.PATH, CHECKPOINT_DISABLE: "1", TF_CLI_CONFIG_FILE: devNull };
  const asked = promisify(execFile)(path, ["version"], { env, cwd: "/", timeout: VERSION_PATIENCE_MS });
  const { stdout } = await asked.catch(() => ({ stdout: "" }));
  const [, product, version] = /^(Terraform|OpenTofu) v([1-9][\w.+-]*)/m.exec(stdout) ?? [];
  if (!product)
    throw new InputError(`this is neither Terraform nor OpenTofu, in version 1 or later. ${HOW_TO_GET}`, path);
  return { path, name: `${product} ${version}`, profile: product === "OpenTofu" ? "opentofu" : "terraform" };
}
