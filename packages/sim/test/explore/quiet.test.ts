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
      "a key missing from the caller's map": `${variable("rule", "map(string)", '{ port = "80" }')}
      output "port" { value = var.rule["port"] }`,
      "objects that repeat a name": `${variable("routes", "list(object({ name = string, hops = number }))")}
      output "routes" { value = { for route in var.routes : route.name => route.hops } }`,
      "a renamed key that no setting holds": `${variable("notes", "map(string)", '{ a = "x" }')}
      resource "lab_object" "a" {\n for_each = var.notes\n note = each.value\n }`,
      prevent_destroy: `${variable("zone", "string", '"a"')}
      resource "lab_object" "a" {\n zone = var.zone\n lifecycle { prevent_destroy = true }\n }`,
      "an object that a fault left untracked": 'resource "lab_object" "a" { name = "fixed" }',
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

it("gives only a warning for what rests on a guessed schema", async () => {
  const bugs = bugsIn(await checkText('resource "acme_thing" "a" { label = timestamp() }'));
  expect(bugs).toMatchObject([{ property: "converges", severity: "warning" }]);
  expect(bugs[0].assumes[0]).toContain("the schema of acme_thing");
});
