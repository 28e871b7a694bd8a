import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { rehearse } from "@tfsim/check/rehearse/rehearse.js";
import { startOf } from "@tfsim/check/rehearse/start/start.js";
import { next, varied } from "@tfsim/check/rehearse/steps.js";
import { describe, expect, test } from "vitest";
import { LAB } from "../../../../test-support/conformance.js";
import { fileWith, folderWith } from "../../../../test-support/scratch.js";
import { shownPlan, shownState } from "../../../../test-support/shown.js";

const REPLACE = { actions: ["delete", "create"], unknown: ["id"] };

function given(text, plan, { old, ...options } = {}) {
  const folder = folderWith({ "new/main.tf": text, "old/main.tf": old ?? "", "plan.json": plan });
  return [join(folder, "new"), { plan: join(folder, "plan.json"), from: old && join(folder, "old"), ...options }];
}

const rehearsed = (...args) => rehearse(...given(...args));
const lines = (changes) => changes.map(({ action, address }) => `${action} ${address}`);
const risks = ({ findings }) => findings.filter(({ severity }) => severity !== "note").map(({ summary }) => summary);

describe("the real provider's decisions", () => {
  const lab = (settings) => `resource "lab_object" "a" {\n${settings}\n}`;
  const stored = { "lab_object.a": { id: "one", zone: "x", note: "n" } };

  test("keep an object that the model would replace, there and back", () => {
    const plan = shownPlan(stored, { "lab_object.a": { actions: ["update"], after: { zone: "y" } } });
    const result = rehearsed(lab('zone = "y"\nnote = "n"'), plan, { ...LAB, old: lab('zone = "x"\nnote = "n"') });
    expect([result.changes, result.rollback.changes].map(lines)).toEqual([
      ["update lab_object.a"],
      ["update lab_object.a"],
    ]);
    expect([risks(result), result.crashPoints.stuck]).toEqual([[], 0]);
  });

  test.each([LAB, {}])("replace one that tfsim would update, there and back", (knowledge) => {
    const plan = shownPlan(stored, { "lab_object.a": { ...REPLACE, after: { note: "m" }, replace_paths: [["note"]] } });
    const result = rehearsed(lab('zone = "x"\nnote = "m"'), plan, { ...knowledge, old: lab('zone = "x"\nnote = "n"') });
    expect(result.replacements).toMatchObject([{ address: "lab_object.a", attributes: ["note"] }]);
    expect([lines(result.rollback.changes), result.assumes, risks(result)]).toEqual([["replace lab_object.a"], [], []]);
  });

  test("do not make the old version change what only the new one's provider changes", () => {
    const text = lab('zone = "x"\nnote = "n"');
    const plan = shownPlan(stored, { "lab_object.a": { ...REPLACE, replace_paths: [["zone"]] } });
    const { trial, change, revert } = startOf(...given(text, plan, { ...LAB, old: text }));
    const planned = [change, revert].map((move) => lines(trial.after(move).last.outcome.plan.changes));
    expect(planned).toEqual([["replace lab_object.a"], []]);
  });

  test("store an argument in another form, and that converges", () => {
    const plan = shownPlan(stored, {
      "lab_object.b": { actions: ["create"], after: { zone: "y" }, unknown: ["id"] },
    });
    const text = `${lab('zone = "X"\nnote = "n"')}\nresource "lab_object" "b" { zone = "Y" }`;
    const result = rehearsed(text, plan, LAB);
    expect([lines(result.changes), risks(result)]).toEqual([["create lab_object.b"], []]);
  });

  test("update an attribute that tfsim does not know of, once", () => {
    const state = { "acme_zone.a": { id: "one", name: "a", ttl: 60 } };
    const plan = shownPlan(state, { "acme_zone.a": { actions: ["update"], after: { ttl: 300 } } });
    const result = rehearsed('resource "acme_zone" "a" { name = "a" }', plan);
    expect([lines(result.changes), risks(result), result.crashPoints.stuck]).toEqual([["update acme_zone.a"], [], 0]);
  });

  test("accept a value and an argument that the pack refuses", () => {
    const text = `
      terraform {
        required_providers { aws = { source = "hashicorp/aws", version = "~> 6.0" } }
      }
      resource "aws_vpc" "a" {
        cidr_block       = "10.0.0.0/16"
        instance_tenancy = "brand-new"
        brand_new        = true
      }`;
    const after = { cidr_block: "10.0.0.0/16", instance_tenancy: "brand-new", brand_new: true };
    const result = rehearsed(text, shownPlan({}, { "aws_vpc.a": { actions: ["create"], after, unknown: ["id"] } }));
    expect([result.applies, risks(result)]).toEqual([true, []]);
  });

  test("do not hide what a crash and its way out change besides", () => {
    const text = `${lab('zone = "x"\nnote = "n"')}\nresource "lab_object" "b" { parent_id = lab_object.a.id }`;
    const state = { ...stored, "lab_object.b": { id: "two", parent_id: "one" } };
    const { trial, change } = startOf(...given(text, shownPlan(state), LAB));
    const { plan } = trial.after({ ...change, step: { do: "plan", replace: ["lab_object.a"] } }).last.outcome;
    expect(lines(plan.changes)).toEqual(["replace lab_object.a", "replace lab_object.b"]);
  });
});

test("moves and imports, which the prior state has done already, are rehearsed", () => {
  const text = `
    resource "acme_zone" "b" { name = "a" }
    resource "acme_zone" "c" { name = "c" }
    moved {
      from = acme_zone.a
      to   = acme_zone.b
    }
    import {
      to = acme_zone.c
      id = "account/c"
    }`;
  const state = { "acme_zone.b": { id: "one", name: "a" }, "acme_zone.c": { id: "two", name: "c" } };
  const changes = {
    "acme_zone.b": { entry: { previous_address: "acme_zone.a" } },
    "acme_zone.c": { importing: { id: "account/c" } },
  };
  const { trial, change } = startOf(...given(text, shownPlan(state, changes)));
  const { last, world } = trial.after(change);
  expect(lines(last.outcome.plan.changes)).toEqual(["move acme_zone.b", "import acme_zone.c"]);
  expect(world.state.resources.get("acme_zone.c").value.get("id")).toBe("two");
});

test("the old version takes the plan's inputs, but keeps a default of its own", () => {
  const text = (size) => `
    variable "name" { default = "dev" }
    variable "size" { default = ${size} }
    variable "token" { ephemeral = true }`;
  const plan = shownPlan({}, {}, { variables: { name: "prod", size: 2 } });
  const { change, revert } = startOf(...given(text(2), plan, { old: text(1) }));
  const token = expect.anything();
  expect([change.inputs, revert.inputs]).toEqual([
    { name: "prod", size: 2, token },
    { name: "prod", token },
  ]);
});

describe("the command that made a plan", () => {
  const text = 'resource "terraform_data" "a" {}\nresource "terraform_data" "b" {}';
  const state = { "terraform_data.a": { id: "one" } };
  const commandOf = (plan) => startOf(...given(text, plan)).change.step;

  test("is told from its changes", () => {
    const asked = { "terraform_data.a": { ...REPLACE, entry: { action_reason: "replace_by_request" } } };
    const only = ["terraform_data.a"];
    expect(commandOf(shownPlan(state, asked, { complete: undefined }))).toMatchObject({ target: only, replace: only });
    expect(commandOf(shownPlan(state, { "terraform_data.a": { actions: ["delete"] } })).do).toBe("destroy");
  });

  test.each([
    [shownPlan(state), "the configuration would create terraform_data.b, and the plan would not"],
    [shownPlan(state, { "terraform_data.c": { actions: ["create"] } }), /plan.json:\d+: .*the plan would create/],
    [shownPlan(state, {}, { errored: true }), "Terraform failed to make this plan"],
    [shownPlan(state, { "terraform_data.a": { actions: ["melt"] } }), 'cannot simulate the action "melt"'],
    [shownPlan(state, {}, { format_version: "2.0" }), 'this JSON has the format "2.0"'],
    [shownPlan(state, {}, { resource_changes: [{}] }), /plan.json:\d+: resource_changes.0.address must be a string/],
    [shownState(state), "this is a state, and no saved plan"],
    ["PK\u0003\u0004", "give what `terraform show -json PLAN_FILE` prints"],
  ])("is refused when it cannot be rehearsed (%#)", (plan, message) => {
    expect(() => commandOf(plan)).toThrow(message);
  });
});

test("a plan with a byte-order mark and CRLF is the same plan", () => {
  const plan = shownPlan({}, { "terraform_data.a": { actions: ["create"], unknown: ["id"] } });
  const file = fileWith("plan.json", "");
  writeFileSync(file, `\ufeff${JSON.stringify(plan, null, 2).replaceAll("\n", "\r\n")}`);
  const [folder] = given('resource "terraform_data" "a" {}', plan);
  expect(lines(rehearse(folder, { plan: file }).changes)).toEqual(["create terraform_data.a"]);
});

test("objects in a module that is not installed are not shown as deleted", () => {
  const plan = shownPlan({ "module.net.acme_zone.a": { id: "one" } });
  expect(() => rehearsed('module "net" { source = "acme/net/acme" }', plan)).toThrow(
    "module.net.acme_zone.a is in module.net, which is not installed",
  );
});

test("after a crash, a plan to destroy is taken on by another destroy", () => {
  const text = 'resource "lab_object" "a" {}\nresource "lab_object" "b" { parent_id = lab_object.a.id }';
  const state = {
    "lab_object.a": { id: "one" },
    "lab_object.b": { id: "two", parent_id: "one", $: { depends_on: ["lab_object.a"] } },
  };
  const plan = shownPlan(state, { "lab_object.a": { actions: ["delete"] }, "lab_object.b": { actions: ["delete"] } });
  const { trial, change } = startOf(...given(text, plan, LAB));
  const crashed = trial.after(varied(change, { faults: [{ address: "lab_object.a", on: "delete" }] }));
  expect(lines(next(crashed).last.outcome.plan.changes)).toEqual(["delete lab_object.a"]);
  const result = rehearsed(text, plan, LAB);
  expect([risks(result), result.crashPoints]).toEqual([[], { tried: 4, stuck: 0, untracked: 0 }]);
});

test("an object that the plan's refresh found gone is in the state, and not in the cloud", () => {
  const lost = shownPlan({ "lab_object.a": { id: "one" } }, { "lab_object.a": { actions: ["delete"] } });
  const created = { "lab_object.a": { actions: ["create"], unknown: ["id"] } };
  const plan = shownPlan({}, created, { resource_drift: lost.resource_changes });
  const { trial, change } = startOf(...given('resource "lab_object" "a" {}', plan, LAB));
  expect([trial.world.state.resources.size, trial.world.cloud.objects.size]).toEqual([1, 0]);
  expect(lines(trial.after(change).last.outcome.plan.changes)).toEqual(["create lab_object.a"]);
});

test("a plan that leaves out only a deferred read was targeted too", () => {
  const text = 'resource "acme_zone" "a" {}\ndata "acme_zone" "a" { name = acme_zone.a.id }';
  const plan = shownPlan({}, { "acme_zone.a": { actions: ["create"], unknown: ["id"] } }, { complete: false });
  expect(lines(rehearsed(text, plan).changes)).toEqual(["create acme_zone.a"]);
});
