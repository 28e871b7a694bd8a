import { Engine } from "@tfsim/sim/engine/engine.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { expect, test } from "vitest";

const FILES = {
  "main.tf": `
    variable "size" { default = 2 }
    resource "terraform_data" "app" {}
    resource "terraform_data" "many" { count = var.size }
    resource "terraform_data" "none" { count = 0 }
    resource "aws_s3_bucket" "logs" { bucket = "logs" }
    module "inner" { source = "./inner" }
    check "live" {
      assert {
        condition     = var.size > 0
        error_message = "Nothing is live."
      }
    }`,
  "inner/main.tf": 'resource "terraform_data" "part" {}',
};

/** The warnings of a step that follows a first apply. */
function warningsOf(step, files = {}) {
  const engine = new Engine();
  engine.step(configurationFrom(FILES), { do: "apply" });
  const { events } = engine.step(configurationFrom({ ...FILES, ...files }), { do: "apply", ...step });
  return (events.at(-1).event.warnings ?? []).map(({ code, detail }) => `${code}: ${detail}`);
}

const fault = (address, on = "create") => ({ faults: [{ address, on }] });

test.for([
  [fault("terraform_data.ap"), /^address-matches-nothing: .*terraform_data\.ap .*Did you mean terraform_data\.app\?/],
  [fault("terraform_data.app[0]"), /no such instance\. Did you mean terraform_data\.app\?/],
  [fault("terraform_data.many"), /no such instance\. Did you mean terraform_data\.many\[0\]\?/],
  [fault("terraform_data.app", "delete"), /this step has no delete there\.$/],
  [{ target: ["module.iner"] }, /The target .*Did you mean module\.inner\?/],
  [{ target: ["terraform_data.many[2]"] }, /no such instance/],
  [{ replace: ["module.inner.terraform_data.prt"] }, /Did you mean module\.inner\.terraform_data\.part\?/],
  [{ do: "drift", address: "aws_s3_bucket.log", delete: true }, /The drift .*Did you mean aws_s3_bucket\.logs\?/],
  [{ do: "drift", address: "terraform_data.app", delete: true }, /not in the cloud\.$/],
  [{ vars: { sise: 1 } }, /^value-for-undeclared-variable: .*"sise"\. Did you mean size\?/],
  [{ vars: { size: 0 } }, /^check-block-assertion-failed: Nothing is live\.$/],
])("%j gives one warning", ([step, warning]) => {
  expect(warningsOf(step)).toEqual([expect.stringMatching(warning)]);
});

test("so does a tfvars file that sets an undeclared variable", () => {
  expect(warningsOf({}, { "terraform.tfvars": "colour = 1" })).toEqual([
    'value-for-undeclared-variable: The module has no variable "colour".',
  ]);
});

test.for([
  { ...fault("terraform_data.many[2]"), vars: { size: 3 } },
  { ...fault("aws_s3_bucket.logs", "read") },
  { target: ["terraform_data.none", "module.inner", "terraform_data.many[1]"] },
  { replace: ["terraform_data.app"] },
  { do: "drift", address: "aws_s3_bucket.logs", delete: true },
])("%j gives none", (step) => expect(warningsOf(step)).toEqual([]));

test("nor does an address that only the state still has", () => {
  const step = { ...fault("module.inner.terraform_data.part", "delete"), target: ["module.inner"] };
  expect(warningsOf(step, { "main.tf": "" })).toEqual([]);
});
