import { spawnSync } from "node:child_process";
import { TFSIM } from "../../../../test-support/command.js";
import { commit } from "../../../../test-support/git.js";
import { folderWith } from "../../../../test-support/scratch.js";
import { variable } from "../../../check/test/lab.js";

export const BUG = 'output "id" { value = terraform_data.a[0].id }\n';
export const SHARED = `${variable("on", "bool", "true")}resource "terraform_data" "a" { count = var.on ? 1 : 0 }\n`;

export const backend = (key) => `terraform {\n backend "s3" {\n bucket = "states"\n key = "${key}"\n }\n}\n`;

export const caller = (key, source) =>
  `${backend(key)}${variable("on", "bool", "true")}module "m" {\n source = "${source}"\n on = var.on\n}\n`;

/** Two stacks at different depths, which call one module with a bug on its line 6. */
export const MONOREPO = {
  "modules/shared/main.tf": SHARED + BUG,
  "stacks/a/main.tf": caller("a", "../../modules/shared"),
  "stacks/eu/b/main.tf": caller("b", "../../../modules/shared"),
};

/** A repository of these files, with a cache of its own. */
export function repositoryWith(files, test?) {
  const [top, cache] = [folderWith({}, test), folderWith({}, test)];
  commit(top, files);
  const check = (...args) =>
    spawnSync(process.execPath, [TFSIM, "check", "--runs", "4", "--workers", "1", ...args], {
      cwd: top,
      encoding: "utf8",
      env: { ...process.env, TFSIM_CACHE_DIR: cache },
    });
  return { top, cache, check };
}

export const errorsIn = (modules) =>
  modules.flatMap(({ directory, findings }) =>
    findings.flatMap(({ severity, property, file, line }) =>
      severity === "error" ? `${directory} ${property} ${file}:${line}` : [],
    ),
  );
