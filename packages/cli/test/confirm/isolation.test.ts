import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { afterEach, describe, expect, it, vi } from "vitest";
import { folderWith } from "../../../../test-support/scratch.js";
import { confirmScenario } from "../../src/confirm/confirm.js";
import { BINARIES } from "./binaries.js";

/** Everything below a folder, with when it was last changed. */
function snapshot(folder: string) {
  return [".", ...readdirSync(folder, { recursive: true, encoding: "utf8" })].sort().map((name) => {
    const stats = statSync(join(folder, name));
    return [name, stats.mtimeMs, stats.isFile() && readFileSync(join(folder, name), "utf8")];
  });
}

afterEach(() => void vi.unstubAllEnvs());

const touching = (name: string) => `touch $DIR/ran-${name}`;
const SECRET_STATE = {
  version: 4,
  serial: 1,
  lineage: "x",
  outputs: { answer: { value: "real", type: "string" } },
  resources: [],
};

it.each([
  'output "a" { value = file("$DIR/outside/a.txt") }',
  'output "a" { value = try(fileset("$DIR/outside", "*"), null) }',
  'resource "terraform_data" "a" { input = "$DIR/outside/a.txt" }\noutput "a" { value = file(terraform_data.a.output) }',
])("starts no binary for a module that reads outside its repository: %s", async (main) => {
  const folder = folderWith({
    "outside/a.txt": "private",
    "root/.git/HEAD": "",
    "root/main.tf": main,
    "root/scenario.json": { steps: [{ do: "apply" }] },
  });
  const confirm = async (allowRead) =>
    confirmScenario(await loadScenario(join(folder, "root/scenario.json"), { allowRead }), {
      binary: join(folder, "no-binary"),
    });
  await expect(confirm([])).rejects.toThrow("--allow-read");
  await expect(confirm([join(folder, "outside")])).rejects.toThrow("no-binary");
});

it("starts no binary for a scenario that guesses a file outside its repository", async () => {
  const folder = folderWith({
    "outside/a.txt": "private",
    "root/.git/HEAD": "",
    "root/main.tf":
      'locals { path = "../outside/a.txt" }\nresource "terraform_data" "a" {\n count = 0\n input = file(local.path)\n}',
    "root/scenario.json": { absent: ["file(local.path)"], steps: [{ do: "apply" }] },
  });
  const scenario = await loadScenario(join(folder, "root/scenario.json"));
  await expect(async () => confirmScenario(scenario, { binary: join(folder, "no-binary") })).rejects.toThrow(
    "--allow-read",
  );
});

describe.each(BINARIES)("what $name is kept from", ({ path, profile, missing }) => {
  /** Confirms root/scenario.json, and checks that no file was made or changed, nor one left in the temporary folder. */
  async function confirmed(files: Record<string, unknown>, environment: Record<string, string> = {}) {
    const [folder, temporary] = [folderWith({ ".git/HEAD": "", ...files }), folderWith()];
    for (const [name, value] of Object.entries({ ...environment, TMPDIR: temporary }))
      vi.stubEnv(name, value.replace("$DIR", folder));
    const before = snapshot(folder);
    const scenario = await loadScenario(join(folder, "root/scenario.json"), { profile, env: process.env });
    const result = await confirmScenario(scenario, { binary: path });
    expect(snapshot(folder)).toEqual(before);
    expect(snapshot(temporary)).toHaveLength(1);
    expect(result.difference).toBeUndefined();
    return JSON.parse(JSON.stringify(result.real).replaceAll(folder, "$DIR"));
  }

  it.skipIf(missing)("runs no provisioner, however it is written", async () => {
    const [applied, removed] = await confirmed({
      "root/scenario.json": { steps: [{ do: "apply" }, { do: "apply", module: "../next" }] },
      "root/shell": `#!/bin/sh\n${touching("interpreter")}\n`,
      "root/main.tf": `
        resource "terraform_data" "native" {
          connection { host = "nowhere.invalid" }
          provisioner "local-exec" { command = "${touching("one-line")}" }
          provisioner local-exec {
            command     = <<-EOT
              ${touching("heredoc")}
            EOT
            interpreter = ["$DIR/root/shell"] # }
            working_dir = "/no/such/folder"
            environment = { NODE_OPTIONS = "--no-such-flag" }
            /* } */
          }
          provisioner "local-exec" {
            command = "escaped"
            _ { interpreter = ["$DIR/root/shell"] }
          }
          provisioner "local-exec" {
            command     = "${touching("sensitive")}"
            environment = { TOKEN = sensitive("x") }
          }
          provisioner "remote-exec" { inline = ["${touching("remote")}", self.id] }
          provisioner "file" {
            content     = "x"
            destination = "$DIR/ran-file"
            connection { host = "elsewhere.invalid" }
          }
        }
        resource "terraform_data" "overridden" {}
        module "child" { source = "../child" }`,
      "root/override.tf": `resource "terraform_data" "overridden" {\r\n  provisioner "local-exec" {\r\n    command = "${touching("override")}"\r\n  }\r\n}`,
      "child/main.tf.json": {
        resource: {
          terraform_data: {
            json: {
              provisioner: [
                { "local-exec": { command: touching("json"), interpreter: ["$DIR/root/shell", "${self.id}"] } },
                { "remote-exec": { inline: ["x"], on_failure: "continue", connection: { host: "nowhere.invalid" } } },
              ],
            },
          },
        },
      },
      "next/main.tf": `
        removed {
          from = terraform_data.native
          lifecycle { destroy = true }
          provisioner "local-exec" {
            when    = destroy
            command = "${touching("removed")}"
          }
        }`,
    });
    expect(applied.errors).toEqual([]);
    expect(applied.commands.sort()).toEqual([
      "escaped",
      `${touching("heredoc")}\n`,
      ...["json", "one-line", "override"].map(touching),
    ]);
    expect(removed.commands).toEqual([touching("removed")]);
  });

  it.skipIf(missing)("uses no backend, state, setting, provider or download of the user's", async () => {
    const [{ errors, outputs, changes }] = await confirmed(
      {
        "root/scenario.json": { steps: [{ do: "apply" }] },
        "root/tfsim.json": { modules: { "example.invalid/team/net/aws": "../vendor/net" } },
        "root/terraform.tfstate": "not a state",
        "root/.terraform/terraform.tfstate": { backend: { type: "local", config: { path: "$DIR/backend.tfstate" } } },
        "root/.terraform.lock.hcl": "not a lock file",
        "root/backend_override.tf.json": { terraform: { backend: { local: { path: "$DIR/override.tfstate" } } } },
        "root/main.tf": `
          terraform {
            backend "local" { path = "$DIR/backend.tfstate" }
            required_providers {
              local = { source = "example.invalid/hashicorp/local", version = "99.0.0" }
            }
            provider_meta "local" { note = "x" }
          }
          variable "given" {}
          module "net" {
            source  = "example.invalid/team/net/aws"
            version = "~> 3.0"
          }
          resource "local_file" "written" {
            filename = "$DIR/written"
            content  = "x"
          }
          data "external" "program" { program = ["touch", "$DIR/ran-external", path.cwd] }
          output "invented" { value = data.external.program.result.anything }
          data "terraform_remote_state" "other" {
            backend = "local"
            config  = { path = "$DIR/other.tfstate" }
          }
          output "remote" { value = data.terraform_remote_state.other.outputs.answer }
          output "read" { value = [var.given, module.net.text, abspath(path.root)] }`,
        "vendor/net/main.tf": 'output "text" { value = "${path.module} ${file("${path.module}/../../data/.note")}" }',
        "data/.note": "noted",
        "other.tfstate": SECRET_STATE,
      },
      {
        TF_CLI_ARGS: "-no-such-flag",
        TF_DATA_DIR: "$DIR/data",
        TF_LOG: "trace",
        TF_LOG_PATH: "$DIR/log",
        TF_WORKSPACE: "live",
        TF_VAR_given: "yes",
      },
    );
    expect(errors).toEqual([]);
    expect(changes).toContainEqual({ address: "local_file.written", action: "create" });
    expect(outputs.read).toEqual(["yes", "../vendor/net noted", "$DIR/root"]);
    expect(outputs.remote).toEqual(expect.not.stringMatching(/^real$/));
  });

  it.skipIf(missing)("only validates a module that tfsim cannot read", async () => {
    const [{ errors }] = await confirmed({
      "root/scenario.json": { steps: [{ do: "apply" }] },
      "root/main.tf": `resource "terraform_data" "a" {\n provisioner "local-exec" {\n command = "${touching("broken")}"\n other = 1\n }\n}\n`,
    });
    expect(errors).toMatchObject([{ summary: "Unsupported argument", file: "main.tf", line: 4 }]);
  });
});
