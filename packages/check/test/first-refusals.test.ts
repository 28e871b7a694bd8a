// A first apply that a provider or its cloud refuses, and what the refusal takes of the caller.

import { check } from "@tfsim/check/check.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, test } from "vitest";
import { resource, variable } from "./lab.js";

const group = (name, count, text = '"admins"') =>
  resource("aws_iam_group", name, `count = ${count} ? 1 : 0`, `name = ${text}`);

async function refusalsIn(text, files = {}) {
  const { findings } = await check(configurationFrom({ "main.tf": text, ...files }), { runs: 30, remedies: false });
  return findings
    .filter(({ property, like, needsLifecycle }) => property === "apply-succeeds" && !like && !needsLifecycle)
    .map(({ severity, unguarded }) => (unguarded ? `${severity}: ${unguarded}` : severity));
}

describe("two blocks with one name", () => {
  const flags = variable("read", "bool", "false") + variable("write", "bool", "false");

  test("are one error if one flag asks for both", async () => {
    expect(await refusalsIn(flags + group("a", "var.read") + group("b", "var.read"))).toEqual(["error"]);
  });

  test("are a warning if it takes two", async () => {
    expect(await refusalsIn(flags + group("a", "var.read") + group("b", "var.write"))).toEqual([
      expect.stringMatching(/^warning: avoid this combination of var\.\w+ and var\.\w+$/),
    ]);
  });

  test("are a note if each has a setting that works alone", async () => {
    const settings = variable("zip", "string", "null") + variable("image", "string", "null");
    expect(await refusalsIn(settings + group("a", "var.zip != null") + group("b", "var.image != null"))).toEqual([
      "note: set only one of var.image and var.zip",
    ]);
  });

  test("are a note if another value of the caller's tells them apart", async () => {
    const text = variable("team", "string", '"users"') + group("a", "true") + group("b", "true", "var.team");
    expect(await refusalsIn(text, { "a.tfvars": 'team = "admins"' })).toEqual([
      "note: give var.team a value that is not taken",
    ]);
  });
});

test("a name that the provider rejects is an error if it is written out, and a warning if a validation let it in", async () => {
  const network = (name) => resource("google_compute_network", "a", `name = ${name}`);
  const rule = 'validation {\n condition = can(regex("^[A-Z]{4}$", var.code))\n error_message = "Four capitals."\n}';
  const code = `variable "code" {\n type = string\n ${rule}\n}\n`;
  expect(await refusalsIn(network('"net-MAIN"'))).toEqual(["error"]);
  expect(await refusalsIn(code + network('"net-${var.code}"'))).toEqual([
    "warning: fit var.code to what the provider takes",
  ]);
});

describe("a sensitive output that does not say so", () => {
  const text = `provider "aws" {}\nvariable "key" { sensitive = true }\noutput "key" { value = var.key }\n${group("a", "true")}`;

  test.each([
    ["a stack", { "prod.tfvars": 'key = "a"' }, ["error"]],
    ["what may be a stack", {}, ["warning"]],
    ["a module that its README calls", { "README.md": '```\nmodule "a" {\n source = "a/b/c"\n key = 1\n}\n```' }, []],
  ])("is weighed in %s", async (_, files, expected) => expect(await refusalsIn(text, files)).toEqual(expected));
});
