import { inspected } from "@tfsim/check/findings/inspected.js";
import { setupOf } from "@tfsim/check/load-setup.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, test } from "vitest";
import { checkText, variable } from "./lab.js";

const findingsIn = (files) =>
  inspected(setupOf(configurationFrom(typeof files === "string" ? { "main.tf": files } : files), {}));
const summariesIn = (files) => findingsIn(files).map(({ summary }) => summary);
const output = (value) => `output "out" {\n value = ${value}\n}\n`;
const data = (body, name = "it") => `resource "terraform_data" "${name}" {\n ${body}\n}\n`;
const PAIR = "object({ a = optional(string), b = optional(bool) })";

describe("names that reach nothing", () => {
  test("a variable that only a dead local and its own validation read", () => {
    const size = `variable "size" {\n default = 1\n validation {\n condition = var.size > 0\n error_message = "Not \${var.size}."\n}\n}\n`;
    expect(findingsIn(`${size}locals {\n twice = var.size * 2\n}`)).toMatchObject([
      { summary: "var.size has no effect", line: 1, detail: "It is read only by local.twice, to no effect." },
      { summary: "local.twice has no effect", line: 9, detail: "Nothing reads it." },
    ]);
  });

  test("a module in a folder of its own is read, and one outside is not", () => {
    const call = (source) => `module "child" {\n source = "${source}"\n}\n`;
    const child = variable("idle", "bool", "true");
    expect(findingsIn({ "main.tf": call("./child"), "child/main.tf": child })).toMatchObject([
      { file: "child/main.tf" },
    ]);
    expect(summariesIn({ "main.tf": call("../child"), "../child/main.tf": child })).toEqual([]);
  });

  test.each([
    ["a description", { "main.tf": 'variable "x" {\n description = "DEPRECATED: use y"\n}' }],
    ["the deprecated argument", { "main.tf": 'variable "x" {\n deprecated = "Use y."\n}' }],
    ["a linter's comment", { "main.tf": '# tflint-ignore: terraform_unused_declarations\r\nvariable "x" {}' }],
    ["a shared file", { "variables-common.tf": 'variable "x" {}' }],
    ["a copied file", { "main.tf": '# Do not edit: this is a copy.\n\nvariable "x" {}' }],
    ["an assertion", { "main.tf": 'variable "x" {}\nlocals {\n a = var.x == "" ? tobool("Set x.") : true\n}' }],
    ["depends_on", { "main.tf": `variable "x" {}\n${data("depends_on = [var.x]")}` }],
    ["JSON", { "main.tf.json": '{ "variable": { "x": {} }, "output": { "o": { "value": "${var.x}" } } }' }],
  ])("%s excuses it", (_, files) => expect(summariesIn(files)).toEqual([]));
});

describe("attributes that reach nothing", () => {
  const rules = variable("rules", "map(object({\n a = string\n b = string\n}))", "{}");

  test("is reported at its line of the type", () => {
    expect(findingsIn(rules + data("for_each = var.rules\n input = each.value.a"))).toMatchObject([
      { summary: "var.rules[*].b has no effect", line: 4 },
    ]);
  });

  test.each([
    "[each.value.a, each.value]",
    "[each.value.a, jsonencode(merge(each.value, { c = 1 }))]",
    '[each.value.a, lookup(each.value, "b")]',
    '[each.value.a, each.value["${each.key}x"]]',
    "[each.value.a, [for v in each.value : v]]",
    "[each.value.a, [for r in flatten([values(var.rules)]) : r.b]]",
  ])("%s may read it", (input) => {
    expect(summariesIn(rules + data(`for_each = var.rules\n input = ${input}`))).toEqual([]);
  });
});

describe("reads that always fall back", () => {
  const keyed = (forEach) => variable("m", "map(string)", "{}") + data(`for_each = ${forEach}\n input = var.m`);

  test.each([
    ["var.m", "[0].id", true],
    ["var.m", "[*].id", true],
    ["{ for k, v in { this = 1 } : k => v if length(var.m) > 0 }", '["that"].id', true],
    ["{ this = 1 }", '["this"].id', false],
    ["var.m", '["any"].id', false],
    ["{ for i, v in keys(var.m) : i => v }", "[0].id", false],
    ['toset(["0"])', "[0].id", false],
  ])("for_each = %s, read as %s", (forEach, steps, isFound) => {
    const read = `terraform_data.it${steps}`;
    const expected = isFound ? [`${read} always fails, so try falls back`] : [];
    expect(summariesIn(keyed(forEach) + output(`try(${read}, null)`))).toEqual(expected);
  });

  test("an output that the module lacks", () => {
    const main = `module "child" {\n source = "./child"\n}\n${output("try(module.child.other, module.child.out)")}`;
    expect(findingsIn({ "main.tf": main, "child/main.tf": output(1) })).toMatchObject([
      { detail: "module.child has no output other." },
    ]);
  });

  test("an attribute that the type lacks names the type too", () => {
    expect(findingsIn(variable("o", PAIR, "{}") + output('[var.o, lookup(var.o, "c", 1)]'))).toMatchObject([
      { summary: 'lookup(var.o, "c", 1) can only give its default', line: 6, also: [{ file: "main.tf", line: 1 }] },
    ]);
  });

  test.each([
    ["try(var.o.c, 1)", 1],
    ["[for r in [for k in [1] : { a = var.o.a }] : try(r.b, 1)]", 1],
    ["[for r in flatten([for k in [1] : [{ a = var.o.a }]]) : try(r.b, 1)]", 1],
    ["[for r in { one = { a = var.o.a } } : try(r.b, 1)]", 0],
    ["try(merge(var.o, { c = 2 }).c, 1)", 0],
    ["try(merge(var.o, jsondecode(var.o.a)).c, 1)", 0],
    ['try(merge(var.o, { "${var.o.a}x" = 2 }).c, 1)', 0],
    ['try(merge(var.o, transpose({ k = ["c"] })).c, 1)', 0],
  ])("%s gives %i", (read, count) => {
    expect(summariesIn(variable("o", PAIR, "{}") + output(`[var.o, ${read}]`))).toHaveLength(count);
  });

  test("an iterator that is read without its value", () => {
    const block = 'dynamic "rule" {\n for_each = var.rules\n content {\n port = try(rule.port, 80)\n}\n}';
    expect(findingsIn(`variable "rules" {}\nresource "acme_wall" "it" {\n ${block}\n}`)).toMatchObject([
      { detail: "An iterator has only a key and a value." },
    ]);
  });
});

describe("fallbacks that are not taken", () => {
  const inputs = variable("l", `list(${PAIR})`, "[]") + variable("s", "string", "null");
  test.each([
    ["try(o.a, var.s)", ["try does not fall back to var.s when var.l[*].a is left out"]],
    ['lookup(o, "a", "") != ""', ['lookup does not fall back to "" when var.l[*].a is left out']],
    ["try(var.s, o.a)", ["try does not fall back to o.a when var.s is left out"]],
    ["can(o.a)", ["can(o.a) is true even when var.l[*].a is left out"]],
    ["try(o.a, null)", []],
    ["try(coalesce(o.a), var.s)", []],
    ["coalesce(try(o.a, var.s), var.s)", []],
  ])("%s", (read, expected) => {
    expect(summariesIn(inputs + output(`[var.l, var.s, [for o in var.l : ${read}]]`))).toEqual(expected);
  });
});

describe("conditions that cannot vary", () => {
  const tier = `variable "tier" {\n default = "a"\n validation {\n condition = contains(["a", "b"], var.tier)\n error_message = "No."\n}\n}\n`;
  const inputs = tier + variable("b", "bool", "true") + variable("l", "list(string)", "[]") + variable("o", PAIR, "{}");
  const summariesOf = (condition) => summariesIn(inputs + output(`[var.tier, var.b, var.l, var.o, ${condition}]`));

  test.each([
    ['var.b == "true"', false],
    ["var.o.a != true", true],
    ["var.l == []", false],
    ["length(var.o) > 0", true],
    ["length(keys(var.o)) == 0", false],
    ["length(var.l) >= 0", true],
    ['length(split(",", var.tier)) > 0', true],
    ['var.o.a != null || var.o.a != ""', true],
    ['var.tier == "a" && var.b && var.tier == "b"', false],
    ['var.tier == "A"', false],
  ])("%s is always %s", (condition, result) => {
    expect(summariesOf(condition)).toEqual([`${condition} is always ${result}`]);
  });

  test("both results are the same", () => expect(summariesOf("var.b ? 1 : 1")).toEqual(["var.b decides nothing"]));

  test.each([
    'tostring(var.b) == "true"',
    '(var.b ? var.b : "no") == "true"',
    'tomap(var.o).b == "true"',
    "var.l == tolist([])",
    "var.l != [] ? var.l : []",
    "length(var.b ? var.o : {}) > 0",
    "try(length(var.o) > 0, false)",
    "var.o != null && length(var.o) > 0",
    "length(var.l) > 0",
    'var.o.a != null && var.o.a != ""',
    'var.tier == "b"',
  ])("%s is let be", (condition) => expect(summariesOf(condition)).toEqual([]));
});

describe("inputs that are dropped", () => {
  const inputs = ["a", "b", "c"].map((name) => variable(name, "list(string)", "[]")).join("");
  const block = (condition, input) => data(`count = ${condition} ? 1 : 0\n input = ${input}`);
  const [EITHER, ALL] = ["length(var.a) > 0 || length(var.b) > 0", "concat(var.a, var.b, var.c)"];

  test("a condition lists the contents of its block but one", () => {
    expect(findingsIn(inputs + block(EITHER, ALL))).toMatchObject([
      { summary: "var.c is dropped unless another input is set", line: 14, also: [{ line: 9 }] },
    ]);
  });

  test("a detail of the input that is left out is not named beside it", () => {
    const input = "concat(var.a, var.b, length(var.c) > 0 ? var.d : [])";
    expect(summariesIn(inputs + variable("d", "list(string)", "[]") + block(EITHER, input))).toEqual([
      "var.c is dropped unless another input is set",
    ]);
  });

  test.each([
    ["it is listed", block(`${EITHER} || length(var.c) > 0`, ALL)],
    ["it has another effect", block(EITHER, ALL) + output("var.c")],
    ["it is a detail of another", block(EITHER, "concat(var.a, length(var.b) > 0 ? var.c : [])")],
    ["one input switches the block on", block("length(var.a) > 0", ALL)],
  ])("not when %s", (_, blocks) => expect(summariesIn(inputs + blocks)).toEqual([]));

  test("a caller sets an attribute that the type lacks", () => {
    const module = variable("o", `list(${PAIR})`, "[]") + output("var.o");
    const call = (source) => `module "it" {\n source = "${source}"\n o = [{ a = "x", c = 1 }]\n}\n`;
    expect(findingsIn({ "main.tf": call("./child"), "child/main.tf": module })).toMatchObject([
      { summary: "module.it sets var.o[*].c, which is dropped", file: "main.tf", line: 3 },
    ]);
    expect(summariesIn({ "main.tf": module, "examples/one/main.tf": call("../..") })).toEqual([
      "module.it sets var.o[*].c, which is dropped",
    ]);
    expect(summariesIn({ "main.tf": module, "terraform.tfvars": "o = [{ c = 1 }]" })).toEqual([
      "terraform.tfvars sets var.o[*].c, which is dropped",
    ]);
  });
});

test("findings of one kind share a cause, and keep their fingerprints when lines move", async () => {
  const text = variable("a", "bool", "true") + variable("b", "bool", "true");
  const [{ findings }, moved] = [await checkText(text, { runs: 1 }), await checkText(`\n\n${text}`, { runs: 1 })];
  expect(findings).toMatchObject([
    { name: "has-effect-1", severity: "warning", needsLifecycle: false, scenario: { steps: [] } },
    { name: "has-effect-2", like: "has-effect-1" },
  ]);
  expect(new Set([...findings, ...moved.findings].map(({ fingerprint }) => fingerprint)).size).toBe(2);
});

test("the value of a sensitive variable is in no finding", () => {
  const secret =
    'variable "key" {\n type = number\n default = null\n}\nvariable "word" {\n default = "open-sesame"\n sensitive = true\n}\n';
  const findings = findingsIn(secret + output('[var.key == "open-sesame", nonsensitive(var.word == "")]'));
  expect(findings).toHaveLength(1);
  expect(JSON.stringify(findings)).not.toContain("open-sesame");
});

describe("what is only untidy is a note", () => {
  const severitiesIn = (files) => findingsIn(files).map(({ severity }) => severity);
  const idle = variable("idle", "bool", "true");

  test("a variable of an inner module, unless a call sets it", () => {
    const tree = (argument) => ({
      "main.tf": `module "child" {\n source = "./child"\n ${argument}\n}\n`,
      "child/main.tf": idle,
    });
    expect(severitiesIn(tree(""))).toEqual(["note"]);
    expect(severitiesIn(tree("idle = false"))).toEqual(["warning"]);
  });

  test("a variable of a stack", () => {
    const stack = { "main.tf": `terraform {\n backend "local" {}\n}\n${idle}` };
    expect(severitiesIn(stack)).toEqual(["note"]);
    expect(severitiesIn(idle)).toEqual(["warning"]);
  });

  test("a local, unless one of the same make is read", () => {
    const chosen = (key) => `{ for name, link in var.links : name => link if lookup(link, "${key}", true) }`;
    const text = (other) =>
      `variable "links" {}\nlocals {\n inward = ${chosen("in")}\n other = ${other}\n}\n${output("local.inward")}`;
    expect(severitiesIn(text("length(var.links)"))).toEqual(["note"]);
    expect(severitiesIn(text(chosen("out")))).toEqual(["warning"]);
  });

  test("and a can whose fallback is null is nothing", () => {
    const tested = (fallback) => variable("zone", "string", "null") + output(`can(var.zone) ? var.zone : ${fallback}`);
    expect(severitiesIn(tested("null"))).toEqual([]);
    expect(severitiesIn(tested('"a"'))).toEqual(["warning"]);
  });
});

describe("a type with no value that the provider takes", () => {
  const vpc = (type, body) => `${variable("x", type)}resource "aws_vpc" "a" {\n ${body}\n}\n`;
  const subnet = (type) =>
    `${variable("x", type)}resource "aws_subnet" "a" {\n vpc_id = "vpc-1"\n timeouts {\n create = var.x\n}\n}\n`;

  test.each([
    ["a bool for one of some words", vpc("bool", "instance_tenancy = var.x")],
    ["a number for one of some words", vpc("number", "instance_tenancy = var.x")],
    ["a number for a timeout", subnet("number")],
  ])("%s is reported", (_, text) => expect(summariesIn(text)).toEqual(["var.x has no value that works"]));

  test.each([
    ["a string", subnet("string")],
    ["a bool that chooses the word", vpc("bool", 'instance_tenancy = var.x ? "dedicated" : "default"')],
    ["a bool for a bool", vpc("bool", "enable_dns_support = var.x")],
    ["a number for a number", vpc("number", "ipv4_netmask_length = var.x")],
  ])("%s is not", (_, text) => expect(summariesIn(text)).toEqual([]));
});

test.each([
  "var.ids != [] ? length(var.ids) : 0",
  "[for id in var.ids : id if var.ids != []]",
  'var.ids == [] || alltrue([for id in var.ids : id != ""])',
])("a test for emptiness that makes no difference is nothing: %s", (value) => {
  const ids = variable("ids", "list(string)", "[]");
  expect(summariesIn(ids + output(value))).toEqual([]);
  expect(summariesIn(ids + output('var.ids == [] ? "none" : "some"'))).toHaveLength(1);
});
