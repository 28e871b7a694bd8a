import { check } from "@tfsim/check/check.js";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../../test-support/scratch.js";
import { bugsIn, variable } from "./lab.js";

const blocks = (type, conditions) =>
  conditions.map((condition) => `${type} {\n condition = ${condition}\n error_message = "No."\n}\n`).join("");
const validated = (name, type, ...conditions) =>
  `variable "${name}" {\n type = ${type}\n ${blocks("validation", conditions)}}\n`;
const guarded = (...conditions) =>
  `resource "terraform_data" "a" {\n lifecycle {\n ${blocks("precondition", conditions)} }\n}\n`;
const RESOURCE = 'resource "terraform_data" "a" {}\n';
const checked = (files, options = {}) =>
  check(folderWith(typeof files === "string" ? { "main.tf": files } : files), {
    runs: 1,
    workers: 1,
    remedies: false,
    ...options,
  });

async function expectVerdict(files) {
  for (const seed of [1, 2, 3]) {
    const result = await checked(files, { seed });
    expect([result.obstacle, result.coverage.created, bugsIn(result)]).toEqual([undefined, 1, []]);
  }
}

describe("an invented value passes", () => {
  it.each([
    ['length(var.v) > 4 && substr(var.v, 0, 4) == "org_"'],
    ['substr(var.v, 9, 2) == "--"', 'substr(var.v, -3, -1) == "xyz"'],
    ['startswith(var.v, "a-") && endswith(var.v, "-z") && strcontains(var.v, "::")', "length(var.v) == 20"],
    ['can(regex("^[a-f0-9]+$", var.v))', "length(var.v) >= 40 && length(var.v) <= 42"],
    ['can(regex("^k[A-Z]+[0-9]$", var.v))', "length(var.v) == 30", 'startswith(var.v, "kQQ")'],
    ["length(var.v) >= 16", ...["[A-Z]", "[a-z]", "[0-9]", "[!#]"].map((it) => `length(regexall("${it}", var.v)) > 0`)],
    ['can(regex("(?i)^id-(?P<n>[[:xdigit:]]{8})\\\\z", var.v)) == true'],
    ['length(split("/", var.v)) == 4', 'try(split("/", var.v)[2] == "locations", false)'],
    ['lower(substr(trimspace(var.v), 0, 3)) == "sg-"', '!strcontains(var.v, "alpha")'],
    ["length(var.v) == 12 && can(tonumber(var.v))"],
    ['can(cidrhost(var.v, 0)) && try(tonumber(split("/", var.v)[1]) == 27, false)'],
    ['var.v == null ? true : substr(var.v, 0, 2) == "x_"'],
  ])("%s", (...conditions) => expectVerdict(validated("v", "string", ...conditions) + RESOURCE));

  it.each([
    ["number", "var.v >= 1000 && var.v % 64 == 0"],
    ["set(string)", 'length(var.v) == 5 && alltrue([for it in var.v : substr(it, 0, 3) == "id_"])'],
    ["map(string)", 'length(var.v) > 0 && alltrue([for key, it in var.v : endswith(key, "_k") && length(it) == 9])'],
    ["map(string)", 'contains(keys(var.v), "Owner") && contains(keys(var.v), "Team")'],
    [
      "list(object({ a = optional(string), b = optional(string) }))",
      "length(var.v) > 1 && alltrue([for it in var.v : (it.a == null) != (it.b == null)])",
    ],
  ])("%s: %s", (type, condition) => expectVerdict(validated("v", type, condition) + RESOURCE));

  it("the patterns of many variables, and a test that ties two together", () => {
    const many = [..."abcdef"].map((name) => validated(name, "string", `can(regex("^${name}[0-9]{5}$", var.${name}))`));
    const release = validated("release", "string", 'can(regex("^v0-[0-9a-f]{12}$", var.release))');
    const tie = "substr(var.commit, 0, 12) == substr(var.release, 3, 12)";
    const commit = validated("commit", "string", 'can(regex("^[0-9a-f]{40}$", var.commit))', tie);
    return expectVerdict(many.join("") + release + commit + RESOURCE);
  });

  it("the validation of a called module, by way of a local and for_each", () => {
    const call = 'module "m" {\n source = "./m"\n for_each = local.all\n id = "${each.value.id}-x"\n}\n';
    return expectVerdict({
      "main.tf": `${variable("v", "string")}locals { all = { one = { id = var.v } } }\n${call}`,
      "m/main.tf": validated("id", "string", 'substr(var.id, 0, 4) == "org_" && length(var.id) == 17') + RESOURCE,
    });
  });
});

describe("exactly one of several inputs is set", () => {
  const optional = (type, fallback) => [..."abc"].map((name) => variable(name, type, fallback)).join("");

  it.each([
    ["string", '""', ['var.a != ""', '(var.a != "" && var.b == "") || (var.a == "" && var.b != "")']],
    ["string", "null", ["length(compact([var.a, var.b, var.c])) == 1"]],
    ["string", "null", ["length([for it in [var.a, var.b, var.c] : it if it != null]) == 1"]],
    ["bool", "false", ["(var.a ? 1 : 0) + (var.b ? 1 : 0) + (var.c ? 1 : 0) == 1"]],
    ["bool", "true", ["(var.a ? 1 : 0) + (var.b ? 1 : 0) + (var.c ? 1 : 0) == 1"]],
  ])("%s = %s: %s", (type, fallback, conditions) => expectVerdict(optional(type, fallback) + guarded(...conditions)));
});

it("fills in a part of a stack's identity that a tfvars template leaves blank", () => {
  const stack = `terraform {\n backend "s3" {}\n}\n${variable("project_name", "string", '""')}`;
  return expectVerdict({ "main.tf": stack + guarded('var.project_name != ""'), "terraform.tfvars.example": "# None." });
});

describe("an obstacle", () => {
  const prefixed = validated("a", "string", 'substr(var.a, 0, 4) == "org_"');

  it("is the condition that cannot be met, and not one that can", async () => {
    const { obstacle } = await checked(prefixed + validated("b", "string", 'md5(var.b) == "0"') + RESOURCE);
    expect(obstacle?.supply).toEqual(["b"]);
  });

  it("is not a failure that other values get past", async () => {
    const locals = 'locals {\n a = jsondecode(var.a).key\n b = tonumber("x${var.b}")\n}\n';
    const { obstacle } = await checked(variable("a", "string") + variable("b", "string") + locals + RESOURCE);
    expect(obstacle?.supply).toEqual(["b"]);
  });

  it("stays where the user passed the value", async () => {
    const { obstacle } = await checked(prefixed + RESOURCE, { inputs: [{ var: "a=wrong" }] });
    expect(obstacle?.refused).toEqual(["a"]);
  });
});

describe("a condition on the output of a missing module", () => {
  const label = `${variable("name", "string")}module "label" {\n source = "acme/label/null"\n name = var.name\n}\n`;

  it.each([
    [
      "validation",
      {
        "main.tf": `${label}module "m" {\n source = "./m"\n context = module.label\n}\n`,
        "m/main.tf": validated("context", "any", 'contains(["lower", "upper"], var.context["case"])') + RESOURCE,
      },
    ],
    ["precondition", label + guarded('startswith(module.label.id, "acme-")')],
  ])("is passed over as a %s, with a note", async (_, files) => {
    const { obstacle, coverage, remarks = [] } = await checked(files);
    expect([obstacle, coverage.created]).toEqual([undefined, 1]);
    expect(remarks.map(({ code }) => code)).toContain("value-guessed");
  });

  it("still declines a value that the user passed", async () => {
    const text = label + guarded('var.name != "wrong" && module.label.id != ""');
    expect((await checked(text, { inputs: [{ var: "name=wrong" }] })).obstacle?.refused).toEqual(["name"]);
  });

  it("that cannot be passed over names the module, and no variable", async () => {
    const { obstacle } = await checked(
      `${label}resource "terraform_data" "a" { count = length(module.label.id) - 99 }`,
    );
    expect(obstacle).toMatchObject({ supply: [], assumes: [expect.stringContaining("acme/label/null")] });
  });
});

it("takes the other of two inputs when the first cannot work", async () => {
  const either = variable("zones", "list(string)", "null") + variable("zone_count", "number", "null");
  const text = `${either}resource "terraform_data" "a" {
    input = var.zones
    lifecycle {
      ${blocks("precondition", ["(var.zones == null) != (var.zone_count == null)"])}
      ${blocks("postcondition", ["self.output == null"])}
    }
  }`;
  for (const seed of [1, 2, 3, 4, 5, 6]) {
    const files = { "main.tf": text, "README.md": '```\nmodule "a" {\n source = "a/b/c"\n zones = ["a"]\n}\n```' };
    expect((await checked(files, { seed })).obstacle).toBeUndefined();
  }
});
