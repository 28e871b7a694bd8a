import { join } from "node:path";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { runScenario } from "@tfsim/sim/scenario/run-scenario.js";
import { expect, test } from "vitest";
import { LAB } from "../../../../test-support/conformance.js";
import { folderWith } from "../../../../test-support/scratch.js";
import { shownState } from "../../../../test-support/shown.js";

/** The steps after the one that takes the state in. */
async function run(text, instances, steps = [{ do: "apply" }], options = {}) {
  const files = { "main.tf": text, "state.json": shownState(instances), "s.json": { state: "state.json", steps } };
  return runScenario(await loadScenario(join(folderWith(files), "s.json"), options)).steps.slice(1);
}

const lines = ({ changes }) => changes.map(({ action, address }) => `${action} ${address}`);

const image = (name) => `
variable "pattern" { default = "base-*" }
data "aws_ami" "${name}" {
  owners = ["self"]
  filter {
    name   = "name"
    values = [var.pattern]
  }
}
output "image" { value = data.aws_ami.${name}.id }`;

const IMAGE = {
  "data.aws_ami.base": { id: "ami-real", owners: ["self"], filter: [{ name: "name", values: ["base-*"] }] },
};

test("a data source gives its recorded answer for as long as it asks the same, under any name", async () => {
  const steps = [{ do: "apply" }, { do: "apply", vars: { pattern: "other-*" } }, { do: "apply", vars: {} }];
  for (const name of ["base", "renamed"]) {
    const results = await run(image(name), IMAGE, steps);
    expect(results.map(({ outputs }) => outputs.image === "ami-real")).toEqual([true, false, true]);
  }
});

test("the user's answer outranks the record", async () => {
  const [{ outputs }] = await run(image("base"), IMAGE, undefined, {
    answers: { "data.aws_ami.base": { id: "mine" } },
  });
  expect(outputs.image).toBe("mine");
});

const REMOTE = 'data "terraform_remote_state" "net" { backend = "s3" }';
const NET = { "data.terraform_remote_state.net": { backend: "s3", outputs: { zones: ["a", "b"], ids: ["y", "x"] } } };

test("a remote state has its real outputs, with a set where only a set will do", async () => {
  const text = `${REMOTE}
    resource "terraform_data" "a" { for_each = data.terraform_remote_state.net.outputs.zones }
    output "first" { value = data.terraform_remote_state.net.outputs.ids[0] }`;
  const [step] = await run(text, NET);
  expect([lines(step), step.outputs]).toEqual([
    ['create terraform_data.a["a"]', 'create terraform_data.a["b"]'],
    { first: "y" },
  ]);
});

test("a condition that fails on a recorded answer is an error", async () => {
  const text = `${REMOTE}
    resource "terraform_data" "a" {
      lifecycle {
        precondition {
          condition     = length(data.terraform_remote_state.net.outputs.zones) > 2
          error_message = "Three zones are needed."
        }
      }
    }`;
  expect((await run(text, NET))[0].errors).toMatchObject([{ detail: "Three zones are needed." }]);
});

test("an answer about an object of the state follows that object", async () => {
  const text = `
    variable "zone" { default = "x" }
    variable "note" { default = "n" }
    resource "lab_object" "a" {
      name = "a"
      zone = var.zone
      note = var.note
    }
    data "lab_object" "a" { name = lab_object.a.name }
    output "found" { value = [data.lab_object.a.id == lab_object.a.id, data.lab_object.a.note] }`;
  const held = { id: "one", name: "a", zone: "x", note: "n" };
  const steps = [{ note: "m" }, { zone: "y" }].map((vars) => ({ do: "apply", vars }));
  const results = await run(text, { "lab_object.a": held, "data.lab_object.a": held }, steps, LAB);
  expect(results.map(({ outputs }) => outputs.found)).toEqual([
    [true, "m"],
    [true, "n"],
  ]);
});

test("types that the JSON has lost, or that no schema gives, make no change", async () => {
  const text = `
    variable "names" {
      type    = list(string)
      default = ["b", "a"]
    }
    resource "terraform_data" "a" { triggers_replace = var.names }
    resource "acme_zone" "a" {
      ttl     = "60"
      servers = var.names
      key     = "k"
    }`;
  const state = {
    "terraform_data.a": { id: "one", triggers_replace: ["b", "a"] },
    "acme_zone.a": { id: "two", ttl: 60, servers: ["a", "b"], key: "k", $: { sensitive_values: { key: true } } },
  };
  const results = await run(text, state, [{ do: "plan" }, { do: "plan", vars: { names: ["c", "a"] } }]);
  expect(results.map(lines)).toEqual([[], ["replace terraform_data.a", "update acme_zone.a"]]);
});

test("an object that `show -json` gives no alias for keeps the provider of its block", async () => {
  const text = `
    provider "gated" {
      alias = "only"
      token = "t"
    }
    resource "gated_record" "kept" { provider = gated.only }`;
  const [step] = await run(
    text,
    { "gated_record.kept": { id: "one" }, "gated_record.gone": { id: "two" } },
    undefined,
    LAB,
  );
  expect([step.ok, lines(step)]).toEqual([true, ["delete gated_record.gone"]]);
});

test("what an older version of a provider did not store makes no change", async () => {
  const text = `
    provider "aws" { region = "eu-west-1" }
    variable "hostnames" { default = false }
    resource "aws_vpc" "a" {
      cidr_block           = "10.0.0.0/16"
      enable_dns_hostnames = var.hostnames
    }`;
  const state = { "aws_vpc.a": { id: "vpc-1", cidr_block: "10.0.0.0/16", enable_dns_hostnames: false } };
  const results = await run(text, state, [{ do: "plan" }, { do: "plan", vars: { hostnames: true } }]);
  expect(results.map(lines)).toEqual([[], ["update aws_vpc.a"]]);
});

test("the delete of a deposed object says so when it fails", async () => {
  const state = { "lab_object.a": { id: "one", $: { deposed_key: "0000000a" } } };
  const steps = [{ do: "apply", faults: [{ address: "lab_object.a", on: "delete" }] }];
  const [{ changes, errors }] = await run('resource "lab_object" "a" {}', state, steps, LAB);
  expect(changes).toContainEqual({ address: "lab_object.a", action: "delete", deposed: true });
  expect(errors).toMatchObject([{ detail: "lab_object.a (deposed): the delete was made to fail." }]);
});
