import { readFileSync } from "node:fs";
import { Simulation } from "@tfsim/sim/library/simulation.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, test } from "vitest";

const required = (...sources) =>
  `terraform {\n required_providers {\n${sources.map((source) => `${source.split("/")[1]} = { source = "${source}" }\n`).join("")}}\n}\n`;

const applied = (main, options = {}, files = {}) =>
  new Simulation(configurationFrom({ "main.tf": main, ...files }, options)).step({ do: "apply" });

// Recorded on Terraform 1.15.5 with aws 6.46.0, azurerm 4.74.0, google 7.33.0, kubernetes 3.1.0, time 0.14.0 and local 2.9.0.
const RECORDED = readFileSync(new URL("fixtures/provider-functions.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(RECORDED)("$expr", ({ expr, ...answer }) => {
  const provider = `hashicorp/${expr.split("::")[1]}`;
  const { outputs } = applied(`${required(provider)}output "a" { value = try({ value = ${expr} }, { fails = true }) }`);
  expect(outputs.a).toEqual(answer);
});

test("a template can call a provider's function, though not under OpenTofu", () => {
  const main = `${required("hashicorp/aws")}output "a" { value = templatefile("a.tpl", { arn = "arn:aws:s3:::b" }) }`;
  const files = { "a.tpl": "in ${provider::aws::arn_parse(arn).service}" };
  expect(applied(main, {}, files)).toMatchObject({ errors: [], outputs: { a: "in s3" } });
  expect(applied(main, { profile: "opentofu" }, files).errors).toMatchObject([{ code: "error-in-function-call" }]);
});

describe("a function of an unknown provider", () => {
  const ACME = required("example/acme");

  test("gives the same guess for the same arguments, in the shape in which it is read", () => {
    const { errors, outputs } = applied(`${ACME}
      variable "name" {
        default = "a"
        validation {
          condition = provider::acme::valid(var.name)
          error_message = "No."
        }
        validation {
          condition = !provider::acme::reserved(var.name)
          error_message = "No."
        }
      }
      resource "terraform_data" "a" {}
      output "slugs" { value = [for text in ["a", "b", "a", terraform_data.a.id] : provider::acme::slug(text)] }
      output "port" { value = provider::acme::parse("a").hosts[1].port + 1 }`);
    expect(errors).toEqual([]);
    expect(outputs.slugs[0]).toBe(outputs.slugs[2]);
    expect(new Set(outputs.slugs).size).toBe(3);
    expect(outputs.port).toBe(444);
  });

  test.each(["terraform", "opentofu"])("is an error under %s in a module that does not require it", (profile) => {
    const child = { "child/main.tf": 'output "a" { value = provider::acme::slug("a") }' };
    const { errors } = applied(`${ACME}module "child" { source = "./child" }`, { profile }, child);
    expect(errors.map(({ file }) => file)).toEqual(["child/main.tf"]);
    expect(applied(ACME + child["child/main.tf"], { profile }).errors).toEqual([]);
  });
});
