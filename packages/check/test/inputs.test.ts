import { check } from "@tfsim/check/check.js";
import { setupOf } from "@tfsim/check/load-setup.js";
import { memoryFiles } from "@tfsim/core/files/memory.js";
import { ConfigurationLoader, configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, it } from "vitest";
import { LAB } from "../../../test-support/conformance.js";
import { bugsIn, checkText, variable } from "./lab.js";

const startsOf = (files) => setupOf(configurationFrom(files, LAB), {}).versions.current.starts;

/** Every set of inputs that a check applies. */
async function appliedInputs(configuration, runs = 30) {
  const seen = [];
  const afterStep = ({ step }) => step.do !== "apply" || seen.push(step.vars) > 0;
  await checkText(configuration, { runs, properties: [{ name: "watch", afterStep }] });
  return seen;
}

describe("starting inputs", () => {
  const main = variable("name", "string", '"x"') + variable("subnet_ids", "list(string)", "[]");

  it("come from tfvars files, tests and examples", () => {
    const { found } = startsOf({
      "main.tf": main,
      "envs/prod.tfvars": 'name = "prod"',
      "tests/a.tftest.hcl": `variables { name = "shared" }
        run "inherits" {}
        run "overrides" {\n variables { name = "\${var.name}-own" }\n }
        run "refused" {\n variables { name = "bad" }\n expect_failures = [var.name]\n }`,
      "examples/simple/main.tf": `locals { name = "ex-\${basename(path.cwd)}" }
        module "ours" {\n source = "../.."\n name = local.name\n }
        module "other" {\n source = "../other"\n name = "other"\n }`,
    });
    expect(found.map(({ name }) => name)).toEqual(["prod", "ex-simple", "shared", "shared-own"]);
  });

  it("have an invented value for what an example takes from elsewhere", () => {
    const example = 'module "ours" {\n source = "../.."\n subnet_ids = module.vpc.private_subnets\n }';
    const [{ subnet_ids }] = startsOf({ "main.tf": main, "examples/a/main.tf": example }).found;
    expect(subnet_ids[0]).toMatch(/^subnet-[0-9a-f]{17}$/);
  });

  it("survive an example that does not parse", () => {
    expect(startsOf({ "main.tf": main, "examples/a/main.tf": 'module "x" { = ' }).found).toEqual([]);
  });

  it("are invented by use where the name and the type say nothing", () => {
    const text = 'variable "a" {}\nvariable "b" {}\noutput "o" { value = [cidrsubnet(var.a, 8, 1), var.b.size + 1] }';
    const { a, b } = startsOf({ "main.tf": text }).bare;
    expect(a).toMatch(/^10\.\d\.0\.0\/16$/);
    expect(b).toEqual({ size: expect.any(Number) });
  });

  it("are made to fit a validation's pattern, and a precondition's demand", async () => {
    const result = await checkText(`variable "code" {
        validation {\n condition = can(regex("^[A-Z]{3}-[0-9]{4}$", var.code))\n error_message = "No."\n }
      }
      ${variable("owner", "string", "null")}
      resource "lab_object" "a" {
        lifecycle {\n precondition {\n condition = var.owner != null\n error_message = "No."\n }\n }
      }`);
    expect(result.obstacle).toBeUndefined();
    expect(result.coverage.created).toBe(1);
  });

  it("are asked for when none works", async () => {
    const { obstacle, findings } = await checkText(`variable "key" {
      validation {\n condition = md5(var.key) == "0"\n error_message = "Wrong key."\n }\n }`);
    expect(obstacle).toMatchObject({ summary: "Invalid value for variable", supply: ["key"], file: "main.tf" });
    expect(bugsIn({ findings })).toEqual([]);
  });
});

describe("generated inputs", () => {
  it("hold null only where the module allows it in so many words", async () => {
    const seen = await appliedInputs(
      `${variable("plain", "list(string)", '["a"]')}variable "open" {\n default = "a"\n nullable = true\n }`,
      60,
    );
    expect(seen.some(({ open }) => open === null)).toBe(true);
    expect(seen.some(({ plain }) => plain === null)).toBe(false);
  });

  it("follow the model's variables", async () => {
    const files = memoryFiles({ "main.tf": variable("a", "string", '"x"') + variable("b", "number") });
    const configuration = new ConfigurationLoader().fromFiles(files, {
      variables: { a: { value: "pinned" }, b: { values: [7, 9] } },
    });
    const seen = new Set();
    const afterStep = ({ step }) => seen.add(JSON.stringify(step.vars, ["a", "b"])).size > 0;
    await check(configuration, { runs: 20, properties: [{ name: "watch", afterStep }] });
    expect([...seen].sort()).toEqual(['{"a":"pinned","b":7}', '{"a":"pinned","b":9}']);
  });

  it("use the literals that a child module compares against", async () => {
    const [bug] = bugsIn(
      await checkText({
        "main.tf": `${variable("mode", "string", '"a"')}module "m" {\n source = "./m"\n kind = var.mode\n }`,
        "m/main.tf": 'variable "kind" {}\noutput "o" { value = var.kind == "exotic" ? tolist([])[0] : 1 }',
      }),
    );
    expect(bug).toMatchObject({ file: "m/main.tf", scenario: { steps: [{ vars: { mode: "exotic" } }] } });
  });

  it("reach one pair among forty flags, and shrink to it", async () => {
    const flags = Array.from({ length: 40 }, (_, n) => `f${n}`);
    const blocks = flags.map(
      (flag) =>
        `${variable(flag, "bool", "false")}resource "terraform_data" "${flag}" { count = var.${flag} ? 1 : 0 }\n`,
    );
    const [bug] = bugsIn(
      await checkText(
        `${blocks.join("")}resource "terraform_data" "x" { count = var.f7 ? 0 : 1 }
        output "o" { value = var.f31 ? terraform_data.x[0].id : "" }`,
        { runs: 5 },
      ),
    );
    expect(bug.scenario.steps).toMatchObject([{ do: "apply" }]);
    expect(bug.scenario.steps[0].vars).toEqual({ f7: true, f31: true });
  });
});
