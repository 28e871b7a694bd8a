import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { applyMove } from "@tfsim/check/lifecycle/move.js";
import { setupOf } from "@tfsim/check/load-setup.js";
import { Player } from "@tfsim/check/search/player.js";
import { expect, test } from "vitest";
import { TFSIM, tfsimIn } from "../../../../test-support/command.js";
import { folderWith } from "../../../../test-support/scratch.js";
import { shownPlan, shownState } from "../../../../test-support/shown.js";

const piped = (cwd, json, ...args) =>
  spawnSync(process.execPath, [TFSIM, ...args], { cwd, encoding: "utf8", input: JSON.stringify(json) });

test("what only a piped plan marks as secret reaches no report, and its saved scenario runs", () => {
  const folder = folderWith({
    "main.tf": `
      variable "key" {}
      data "acme_vault" "a" {}
      resource "acme_store" "a" {
        key  = var.key
        note = "made with \${var.key} and \${data.acme_vault.a.token}"
      }`,
    "tfsim.json": { keep: ["acme_store.a"] },
  });
  const state = {
    "data.acme_vault.a": { token: "vault-token", $: { sensitive_values: { token: true } } },
    "acme_store.a": { id: "one", key: "old-secret", note: "old-secret", $: { sensitive_values: { key: true } } },
  };
  const after = { key: "new-secret", note: "made with new-secret and vault-token" };
  const change = { actions: ["delete", "create"], after, unknown: ["id"], replace_paths: [["key"]] };
  const plan = shownPlan(state, { "acme_store.a": change }, { variables: { key: "new-secret" } });
  const { status, stdout } = piped(
    folder,
    plan,
    "rehearse",
    "--plan",
    "-",
    "--json",
    "--markdown",
    "md",
    "--out",
    "out",
  );
  const saved = readdirSync(join(folder, "out")).filter((name) => /\.(html|scenario\.json)$/.test(name));
  const texts = ["md", ...saved.map((name) => `out/${name}`)].map((name) => readFileSync(join(folder, name), "utf8"));
  expect([status, saved]).toEqual([1, expect.arrayContaining(["rehearsal.html", "keeps-data-1.html"])]);
  for (const text of [stdout, ...texts]) expect(text).not.toMatch(/old-secret|new-secret|vault-token/);
  expect(tfsimIn(folder, "run", "out/rehearsal.scenario.json").stdout).toContain("-/+ acme_store.a");
});

const STACK = {
  "main.tf": `
    variable "size" {}
    data "terraform_remote_state" "net" { backend = "s3" }
    resource "terraform_data" "a" { triggers_replace = [var.size, data.terraform_remote_state.net.outputs.vpc] }`,
  "prod.tfvars": "size = 3",
};

const STATE = shownState({
  "data.terraform_remote_state.net": { backend: "s3", outputs: { vpc: "vpc-real" } },
  "terraform_data.a": { id: "one", triggers_replace: [3, "vpc-real"] },
});

test("run plans no change from a state with its file of variables", () => {
  const folder = folderWith({
    ...STACK,
    "state.json": STATE,
    "s.json": { state: "state.json", steps: [{ do: "plan" }] },
  });
  const { steps } = JSON.parse(tfsimIn(folder, "run", "s.json", "--var-file", "prod.tfvars", "--json").stdout);
  expect(steps[1]).toMatchObject({ ok: true, changes: [] });
});

test("the runs of a check take the answers that a state records", () => {
  const folder = folderWith({ ...STACK, "state.json": STATE });
  const trial = new Player(setupOf(folder, { state: join(folder, "state.json") })).prepare([]);
  const planned = (size) => trial.after(applyMove({ size }, 0)).last.outcome.plan.changes.map(({ action }) => action);
  expect([planned(3), planned(4)]).toEqual([[], ["replace"]]);
});
