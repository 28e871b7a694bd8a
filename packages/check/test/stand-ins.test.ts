import { Simulation } from "@tfsim/sim/library/simulation.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, it } from "vitest";
import { LAB } from "../../../test-support/conformance.js";
import { bugsIn, checkText, variable } from "./lab.js";

const call = (name, ...lines) => `module "${name}" {\n source = "acme/thing/null"\n ${lines.join("\n")}\n}\n`;
const output = (name, value) => `output "${name}" { value = ${value} }\n`;
const simulate = (text) => new Simulation(configurationFrom({ "main.tf": text }, LAB));

function applied(simulation, vars = {}) {
  const result = simulation.step({ do: "apply", vars });
  expect(result.errors).toEqual([]);
  return result;
}

const outputsOf = (text, vars?) => applied(simulate(text), vars).outputs;

describe("a stand-in's output", () => {
  it("is the argument of its name, or else the context's key", () => {
    const label = call("a", 'name = "app"', "stage = null", 'context = { stage = "prod", name = "old", id = "x" }');
    const { all } = outputsOf(label + output("all", "[module.a.name, module.a.stage, module.a.id]"));
    expect(all).toEqual(["app", "prod", expect.stringMatching(/^[a-z]{10}$/)]);
  });

  it("hands a context on with the call's arguments in it", () => {
    const first = call("a", 'name = "app"', "enabled = false", "context = { name = null, enabled = true }");
    const text = first + call("b", "context = module.a.context") + output("all", "[module.b.name, module.b.enabled]");
    expect(outputsOf(text).all).toEqual(["app", false]);
  });

  it("is invented anew for other arguments and another call, but not for other tags", () => {
    const calls = ["a", "b"].map(
      (name) => call(name, "name = var.name", "tags = var.tags") + output(name, `module.${name}.id`),
    );
    const text = variable("name", "string", '"x"') + variable("tags", "map(string)", "{}") + calls.join("");
    const { a, b } = outputsOf(text);
    expect(new Set([a, b, outputsOf(text, { name: "y" }).a]).size).toBe(3);
    expect(outputsOf(text, { tags: { team: "t" } }).a).toBe(a);
  });

  it("has the shape in which it is read", () => {
    const reads =
      "[module.a.zones[4].id, module.a.initials[var.key][var.key], jsondecode(module.a.text).port + 1, keys(module.a.things)]";
    const { all } = outputsOf(variable("key", "string", '"any"') + call("a") + output("all", reads));
    expect(all).toEqual([expect.any(String), expect.any(String), 444, []]);
  });

  it("may be named by a computed key", () => {
    const text = variable("key", "string", '"name"') + call("a", 'name = "app"') + output("o", "module.a[var.key]");
    expect(outputsOf(text).o).toBe("app");
  });

  it("has the type of the argument that it feeds", () => {
    const simulation = simulate(`${call("a")}resource "null_resource" "r" { triggers = module.a.extras }`);
    expect(applied(simulation).ok).toBe(true);
  });

  it("keeps what was passed, and gains what is read", () => {
    const text = call("a", 'lock = { kind = "soft" }') + output("all", "[module.a.lock.kind, module.a.lock.name]");
    expect(outputsOf(text).all).toEqual(["soft", expect.any(String)]);
  });

  it("is on, and known in the plan, where it steers", () => {
    const text = `resource "terraform_data" "first" {}
      ${call("a", "parent = terraform_data.first.id", "depends_on = [terraform_data.first]")}
      resource "terraform_data" "counted" { count = module.a.enabled ? 1 : 0 }
      resource "terraform_data" "keyed" { for_each = toset(module.a.names) }
      ${output("sizes", "[length(terraform_data.counted), length(terraform_data.keyed)]")}`;
    expect(outputsOf(text).sizes).toEqual([1, 3]);
  });
});

describe("a stand-in", () => {
  it("is repeated, and takes providers and ephemeral values", () => {
    const text = `provider "lab" { alias = "east" }
      variable "secret" {\n ephemeral = true\n default = "s"\n}
      ${call("a", 'for_each = toset(["x", "y"])', "name = each.key", "key = var.secret", "providers = { lab.peer = lab.east }")}
      ${call("b", "count = 2")}
      ${output("names", "[for each in module.a : each.name]")}${output("ids", "length(distinct(module.b[*].id))")}`;
    expect(outputsOf(text)).toEqual({ names: ["x", "y"], ids: 2 });
  });

  it("keeps the order of what comes before and after it", () => {
    const simulation = simulate(`resource "terraform_data" "first" {}
      ${call("a", "parent = terraform_data.first.id")}resource "terraform_data" "last" { input = module.a.id }`);
    applied(simulation);
    expect(simulation.world.state.resources.get("terraform_data.last").dependencies).toEqual(["terraform_data.first"]);
    expect(simulation.step({ do: "plan" }).changes).toEqual([]);
  });

  it("makes no cycle of two modules that name each other", () => {
    const text =
      call("a", "peer = module.b.id") + call("b", "peer = module.a.id") + output("same", "module.a.id == module.b.id");
    expect(outputsOf(text).same).toBe(false);
  });

  it("may be the target of an import or a move", () => {
    const blocks =
      'import {\n to = module.a.lab_object.x\n id = "1"\n}\nmoved {\n from = lab_object.y\n to = module.a.lab_object.y\n}';
    expect(applied(simulate(call("a") + blocks)).ok).toBe(true);
  });
});

describe("a check with a stand-in", () => {
  it("names it, and counts only the caller's resources", async () => {
    const result = await checkText(
      `${call("a", 'version = "1.0.0"')}resource "terraform_data" "r" { input = module.a.id }`,
    );
    expect(result).toMatchObject({ findings: [], coverage: { resources: 1, created: 1 } });
    expect(result.remarks).toMatchObject([
      { code: "module-not-installed", source: "acme/thing/null", calls: ["module.a"], line: 1 },
    ]);
  });

  it.each([
    ["directly", 'output "o" { value = split("/", module.a.name)[1] }'],
    [
      "through a resource",
      'resource "terraform_data" "r" { input = module.a.name }\noutput "o" { value = split("/", terraform_data.r.output)[1] }',
    ],
    [
      "through a count",
      'resource "terraform_data" "r" { count = length(module.a.zones) }\noutput "o" { value = terraform_data.r[7].id }',
    ],
  ])("only notes what rests on a guess %s, and warns if it takes a flag too", async (_, text) => {
    const { findings } = await checkText(call("a") + text);
    expect(findings).toMatchObject([{ severity: "note", assumes: [expect.stringContaining("module.a")] }]);
    const flagged = text.replace("value = ", "value = var.on ? null : ");
    const bugs = bugsIn(await checkText(call("a") + variable("on", "bool", "true") + flagged));
    expect(bugs).toMatchObject([{ severity: "warning", assumes: [expect.stringContaining("module.a")] }]);
  });

  it("reports nothing of a first plan in which guessed names collide", async () => {
    const result = await checkText(`${call("a")}resource "lab_object" "r" {\n count = 2\n name = module.a.name\n}`);
    expect([bugsIn(result), result.stats.excused]).toEqual([[], { "invented-answer": 1 }]);
  });

  it("keeps an error that rests on none", async () => {
    const text = `${variable("on", "bool", "true")}${call("a")}
      resource "terraform_data" "r" {\n count = var.on ? 1 : 0\n input = module.a.id\n}\n${output("o", "terraform_data.r[0].id")}`;
    expect(bugsIn(await checkText(text))).toMatchObject([{ severity: "error", assumes: [] }]);
  });
});
