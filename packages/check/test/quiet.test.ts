import { describe, expect, it } from "vitest";
import { bugsIn, checkText, variable } from "./lab.js";

describe("no finding comes of", () => {
  it.each(
    Object.entries({
      "an invented name that indexes a fixed table": `${variable("rule", "string", '"http"')}
      locals { ports = { http = 80 } }
      output "port" { value = local.ports[var.rule] }`,
      "a count larger than the list that it counts": `${variable("n", "number", "1")}${variable("names", "list(string)", '["a"]')}
      resource "terraform_data" "a" {\n count = var.n\n input = try(element(var.names, count.index), var.names[count.index])\n }`,
      "a key missing from one of the caller's maps": `${variable("rules", "list(map(string))", '[{ port = "80" }]')}
      output "ports" { value = [for rule in var.rules : rule["port"]] }`,
      "an invented name that indexes a fixed table of computed values": `${variable("kind", "string", '"a"')}
      resource "terraform_data" "a" {}
      locals { ids = { a = terraform_data.a.id } }
      output "id" { value = local.ids[var.kind] }`,
      "an id that begins with that of a deleted object": `${variable("long", "bool", "false")}
      resource "aws_sqs_queue" "a" { name = var.long ? "jobs-2" : "jobs" }
      output "url" { value = aws_sqs_queue.a.url }`,
      "a child that follows its vanished parent": `resource "aws_sqs_queue" "a" { name = "jobs" }
      resource "aws_sqs_queue_policy" "a" {\n queue_url = aws_sqs_queue.a.url\n policy = "{}"\n }`,
      "inputs that a provider turns away before the fault is reached": `${variable("cidrs", "list(string)", "[]")}
      resource "aws_subnet" "a" {\n vpc_id = "vpc-1"\n cidr_block = element(concat(var.cidrs, [""]), 0)\n }
      output "cidr" { value = coalesce(aws_subnet.a.cidr_block, "") }`,
      "objects that repeat a name": `${variable("routes", "list(object({ name = string, hops = number }))")}
      output "routes" { value = { for route in var.routes : route.name => route.hops } }`,
      "a renamed key that no setting holds": `${variable("notes", "map(string)", '{ a = "x" }')}
      resource "lab_object" "a" {\n for_each = var.notes\n note = each.value\n }`,
      "one name in two inputs": `${variable("names", "set(string)", '["alpha"]')}${variable("more", "set(string)", '["bravo"]')}
      resource "lab_object" "a" {
        for_each = merge({ for name in var.names : "n-\${name}" => name }, { for name in var.more : "m-\${name}" => name })
        name     = each.value
      }`,
      prevent_destroy: `${variable("zone", "string", '"a"')}
      resource "lab_object" "a" {\n zone = var.zone\n lifecycle { prevent_destroy = true }\n }`,
      "an object that a fault left untracked": 'resource "lab_object" "a" { name = "fixed" }',
      "an invented string with too few parts": `${variable("target", "string", "null")}
      locals { parts = split(":", coalesce(var.target, "a:b:c")) }
      output "name" { value = local.parts[2] }`,
      "an id that is passed in": `${variable("parent_id", "string")}
      resource "lab_object" "a" { parent_id = var.parent_id }`,
      "a lookup of what other inputs create": `${variable("create", "bool", "false")}
      data "lab_object" "a" {\n count = var.create ? 0 : 1\n name = "a"\n }
      resource "lab_object" "a" {\n count = var.create ? 1 : 0\n name = "a"\n }`,
    }),
  )("%s", async (_, text) => {
    const result = await checkText(text, { runs: 40 });
    expect(bugsIn(result)).toEqual([]);
    expect(result.obstacle).toBeUndefined();
  });
});

describe("only a warning comes of", () => {
  it.each(
    Object.entries({
      "a key that the module needs and does not declare": `${variable("rule", "map(string)", "{}")}
      output "port" { value = var.rule["port"] }`,
    }),
  )("%s", async (_, text) => {
    const result = await checkText(text, { runs: 40 });
    expect(bugsIn(result)).toMatchObject([
      { severity: "warning", assumes: [expect.stringContaining("that callers may")] },
    ]);
    expect(result.obstacle).toBeUndefined();
  });
});

it("reports an index past the end of the very list that is counted", async () => {
  const bugs = bugsIn(
    await checkText(`${variable("names", "list(string)", "[]")}
      resource "terraform_data" "a" {\n count = length(var.names)\n input = var.names[count.index + 1]\n }`),
  );
  expect(bugs).toMatchObject([{ summary: "Invalid index" }]);
});

it("reports a missing key once a validation has let the map through", async () => {
  const bugs = bugsIn(
    await checkText(`variable "tags" {
        default = { team = "a" }\n type = map(string)
        validation {\n condition = length(var.tags) < 9\n error_message = "Too many."\n }
      }
      output "team" { value = var.tags["team"] }`),
  );
  expect(bugs).toMatchObject([{ summary: "Invalid index" }]);
});

it("reports an invented key that one block has and another lacks", async () => {
  const bugs = bugsIn(
    await checkText(`${variable("names", "set(string)", "[]")}${variable("on", "bool", "true")}
      resource "terraform_data" "a" { for_each = var.on ? var.names : [] }
      resource "terraform_data" "b" {\n for_each = var.names\n input = terraform_data.a[each.key].id\n }`),
  );
  expect(bugs).toMatchObject([{ summary: "Invalid index" }]);
});

it("makes one finding of lines that fail for one reason", async () => {
  const bugs = bugsIn(
    await checkText(`${variable("on", "bool", "true")}resource "lab_object" "a" { count = var.on ? 1 : 0 }
      output "id" { value = lab_object.a[0].id }
      output "name" { value = lab_object.a[0].name }`),
  );
  expect(bugs).toMatchObject([{ line: 6, also: [{ file: "main.tf", line: 7 }] }]);
});

it("only notes an input that names what no other input defines", async () => {
  const { findings } = await checkText(`${variable("groups", "set(string)", "[]")}
    ${variable("members", "map(object({ group = string }))", "{}")}
    resource "terraform_data" "group" { for_each = var.groups }
    resource "terraform_data" "member" {\n for_each = var.members\n input = terraform_data.group[each.value.group].id\n }`);
  expect(findings).toMatchObject([{ severity: "note", unguarded: "name only what var.groups defines" }]);
});

describe("one finding leads those that share", () => {
  const flags = variable("a", "bool", "false") + variable("b", "bool", "false");
  it.each(
    Object.entries({
      "an unset variable": `${flags}${variable("name", "string", "null")}
      output "a" { value = var.a ? "\${var.name}-a" : "" }
      output "b" { value = var.b ? upper(var.name) : "" }`,
      "a block with no instances": `${flags}resource "terraform_data" "x" { count = 0 }
      output "a" { value = var.a ? element(terraform_data.x[*].id, 0) : "" }
      output "b" { value = var.b ? upper(element(terraform_data.x[*].id, 1)) : "" }`,
      "a map that lacks keys": `${flags}${variable("sizes", "map(number)", "{}")}
      output "a" { value = var.a ? var.sizes["min"] : 0 }
      output "b" { value = var.b ? abs(var.sizes["max"]) : 0 }`,
      "an expression": `${flags}resource "terraform_data" "x" { count = 0 }\nresource "terraform_data" "y" { count = 0 }
      output "ids" {\n value = [\n var.a ? terraform_data.x[0].id : "",\n !var.a && var.b ? terraform_data.y[0].id : "",\n ]\n }`,
    }),
  )("%s", async (_, text) => {
    const { findings } = await checkText(text);
    expect(findings.filter(({ code }) => code).map(({ like }) => like)).toEqual([undefined, "apply-succeeds-1"]);
  });

  it("but not those of two unset variables", async () => {
    const { findings } =
      await checkText(`${flags}${variable("one", "string", "null")}${variable("two", "string", "null")}
      output "a" { value = var.a ? "\${var.one}-a" : "" }
      output "b" { value = var.b ? upper(var.two) : "" }`);
    expect(findings.map(({ like }) => like)).toEqual([undefined, undefined]);
  });
});

it("holds an unmarked sensitive output against a stack, and not against a module that is called", async () => {
  const module = `${variable("on", "bool", "false")}output "key" { value = var.on ? sensitive("k") : "" }\n`;
  const stack = { "main.tf": `${module}provider "random" {}` };
  const called = { ...stack, "examples/plain/main.tf": 'module "m" { source = "../.." }' };
  expect(bugsIn(await checkText(stack))).toMatchObject([{ severity: "warning" }]);
  expect(bugsIn(await checkText(called))).toEqual([]);
  expect(bugsIn(await checkText(module))).toEqual([]);
});

it("gives only a warning for what rests on a guessed schema", async () => {
  const bugs = bugsIn(await checkText('resource "acme_thing" "a" { label = timestamp() }'));
  expect(bugs).toMatchObject([{ property: "converges", severity: "warning" }]);
  expect(bugs[0].assumes[0]).toContain("the schema of acme_thing");
});

it.each([
  [
    "an id that a called module takes for a number",
    {
      "main.tf": 'resource "acme_network" "a" {}\nmodule "m" {\n source = "./m"\n network = acme_network.a.id\n }',
      "m/main.tf": variable("network", "number"),
    },
  ],
  [
    "an answer that is searched, and made a set for for_each",
    `data "acme_repositories" "all" {}
    resource "terraform_data" "a" { for_each = toset(data.acme_repositories.all.found) }
    output "o" { value = contains(data.acme_repositories.all.found, "a") }`,
  ],
])("applies a module with %s", async (_, files) => {
  const result = await checkText(files, { runs: 3 });
  expect([bugsIn(result), result.obstacle, result.coverage.created]).toEqual([[], undefined, 1]);
});

describe("a stack applies with no set-up, though it requires", () => {
  const uses = (value) => `resource "terraform_data" "a" {\n count = 3\n input = ${value}\n }`;
  it.each(
    Object.entries({
      "the path of a file": {
        "main.tf": variable("init_script", "string") + uses("file(var.init_script)"),
        "scripts/init.sh": "true",
      },
      "a list of some length": { "main.tf": variable("zones", "list(string)") + uses("var.zones[count.index + 3]") },
      "what only a file to be copied shows": {
        "main.tf": variable("code", "string") + uses('{ a = 1 }[md5(var.code) == md5("open") ? "a" : "b"]'),
        "terraform.tfvars.TEMPLATE": 'code = "open"',
      },
    }),
  )("%s", async (_, files) => {
    const result = await checkText(files, { runs: 5 });
    expect([result.obstacle, bugsIn(result)]).toEqual([undefined, []]);
  });
});
