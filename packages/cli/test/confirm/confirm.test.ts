import { join } from "node:path";
import type { Step } from "@tfsim/sim/engine/step.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { describe, expect, it } from "vitest";
import { LAB } from "../../../../test-support/conformance.js";
import { fileWith, folderWith } from "../../../../test-support/scratch.js";
import { confirmScenario } from "../../src/confirm/confirm.js";
import { BINARIES } from "./binaries.js";

describe.each(BINARIES)("confirming on $name", ({ path, profile, missing }) => {
  async function agreed(text: string, ...steps: Step[]) {
    const configuration = configurationFrom({ "main.tf": text }, { ...LAB, profile });
    const result = await confirmScenario({ steps: steps.map((step) => ({ step, configuration })) }, { binary: path });
    expect(result.difference).toBeUndefined();
    return result.real;
  }

  it.skipIf(missing)("has the same faults and drift, and tells which half of a replacement comes first", async () => {
    const address = 'lab_object.a["$${x}\\"é"]';
    const [tainted, planned, deposed, , refreshed] = await agreed(
      `resource "lab_object" "a" {
         for_each = toset(["$\${x}\\"é"])
         lifecycle { create_before_destroy = true }
       }`,
      { do: "apply", faults: [{ address, on: "create", leaves: "tainted" }] },
      { do: "plan" },
      { do: "apply", faults: [{ address, on: "delete" }] },
      { do: "drift", address, delete: true },
      { do: "refresh" },
    );
    expect(tainted?.resources).toMatchObject([{ status: "tainted" }]);
    expect(planned?.changes).toMatchObject([{ action: "replace-create-first" }]);
    expect(deposed?.resources).toMatchObject([{ status: "ready" }, { status: "deposed" }]);
    expect(refreshed?.resources).toMatchObject([{ status: "deposed" }]);
  });

  it.skipIf(missing)("obeys the cloud's rules, and sees what follows from them", async () => {
    const text = { type: "string" };
    const schema = { attributes: { id: { ...text, computed: true }, name: text, list: { type: ["set", "string"] } } };
    const toGroup = { type: "acme_group", by: { name: "name" } };
    const resources = {
      acme_group: { schema, force_new: [], names: [{ of: ["name"], held: { not: "provider.purge" } }] },
      acme_member: { schema, force_new: [], writes: [{ ...toGroup, path: "list", entry: { value: "m" } }] },
    };
    const main = 'resource "acme_group" "g" { name = "g" }\nresource "acme_member" "m" { name = acme_group.g.name }';
    const configuration = configurationFrom(
      { "main.tf": main },
      { model: fileWith("tfsim.json", { resources }), profile },
    );
    const steps = (["apply", "apply", "plan", "destroy", "apply"] as const).map((action) => ({
      step: { do: action },
      configuration,
    }));
    const { real, difference } = await confirmScenario({ steps }, { binary: path });
    expect(difference).toBeUndefined();
    expect(real.slice(1)).toMatchObject([
      { changes: [{ address: "acme_group.g", action: "update" }] },
      { changes: [{ address: "acme_member.m", action: "create" }] },
      { ok: true },
      { ok: false },
    ]);
  });

  it.skipIf(missing)("deletes a tainted object from the cloud, so that its name is free again", async () => {
    const [, replaced] = await agreed(
      'resource "lab_object" "a" { name = "only" }',
      { do: "apply", faults: [{ address: "lab_object.a", on: "create", leaves: "tainted" }] },
      { do: "apply", refresh: false },
    );
    expect(replaced).toMatchObject({ ok: true, changes: [{ action: "replace" }] });
  });

  it.skipIf(missing)("has a provider's own objections, but only to a body that could be evaluated", async () => {
    const [unset, broken] = await agreed(
      'variable "name" {}\nvariable "port" { default = null }\nresource "lab_object" "a" {\n name = "a${var.name}"\n rule { port = var.port }\n}',
      { do: "plan", vars: { name: "a" } },
      { do: "plan", vars: { name: null } },
    );
    expect(unset?.errors).toMatchObject([{ summary: "Missing required argument" }]);
    expect(broken?.errors).toMatchObject([{ summary: "Invalid template interpolation value" }]);
  });

  it.skipIf(missing)("can fail terraform_data", async () => {
    const [step] = await agreed('resource "terraform_data" "a" { count = 2 }', {
      do: "apply",
      faults: [{ address: "terraform_data.a[1]", on: "create" }],
    });
    expect(step?.resources).toMatchObject([{ address: "terraform_data.a[0]" }]);
  });

  it.skipIf(missing)("finds the schedule that the binary took, with the same invented values", async () => {
    const [step] = await agreed(
      `resource "lab_object" "rival" {
         count = 4
         name  = "taken"
       }
       resource "random_string" "s" {
         count  = 3
         length = 5
       }
       resource "terraform_data" "own" {}
       output "values" { value = [random_string.s[*].result, md5(terraform_data.own.id), timestamp(), uuid()] }`,
      { do: "apply" },
    );
    expect(step?.resources.filter(({ address }) => address.includes("rival"))).toHaveLength(1);
    expect(step?.outputs.values).toHaveLength(4);
  });

  it.skipIf(missing)("gives each instance of a provider its own settings", async () => {
    const configuration = configurationFrom(
      {
        "main.tf": `
          provider "aws" { region = "eu-west-1" }
          provider "aws" {
            alias  = "far"
            region = "ap-south-1"
          }
          resource "aws_vpc" "near" { cidr_block = "10.0.0.0/16" }
          resource "aws_vpc" "far" {
            provider   = aws.far
            cidr_block = aws_vpc.near.cidr_block
          }
          resource "aws_vpc" "last" { cidr_block = aws_vpc.far.cidr_block }
          output "regions" { value = [for vpc in [aws_vpc.near, aws_vpc.far, aws_vpc.last] : split(":", vpc.arn)[3]] }`,
      },
      { profile },
    );
    const { agrees, real } = await confirmScenario(
      { steps: [{ configuration, step: { do: "apply" } }] },
      { binary: path },
    );
    expect([agrees, real[0]?.outputs]).toEqual([true, { regions: ["eu-west-1", "ap-south-1", "eu-west-1"] }]);
  });

  it.skipIf(missing)("starts from the scenario's state", async () => {
    const instances = [
      { attributes: { id: "current-1", name: "a" } },
      { deposed: "abcd0123", attributes: { id: "deposed-1" } },
    ];
    const provider = 'provider["registry.terraform.io/hashicorp/lab"]';
    const folder = folderWith({
      "main.tf": 'resource "lab_object" "a" {\n name = "a"\n note = "new"\n}\n',
      "old.tfstate": {
        version: 4,
        resources: [{ mode: "managed", type: "lab_object", name: "a", provider, instances }],
      },
      "scenario.json": { state: "old.tfstate", steps: [{ do: "apply" }] },
    });
    const { agrees, real } = await confirmScenario(
      await loadScenario(join(folder, "scenario.json"), { ...LAB, profile }),
      { binary: path },
    );
    expect([agrees, real[0]?.changes.map(({ action }) => action).sort()]).toEqual([true, ["delete", "update"]]);
    expect(real[0]?.resources).toEqual([{ address: "lab_object.a", id: "current-1", status: "ready" }]);
  });
});
