import { check } from "@tfsim/check/check.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { expect, test } from "vitest";
import { LAB } from "../../../test-support/conformance.js";

async function upgrade(old, fresh, knowledge = LAB) {
  const [from, module] = [old, fresh].map((text) => configurationFrom({ "main.tf": text }, knowledge));
  const { findings } = await check(module, { from, runs: 1 });
  const upgrading = findings.filter(({ property }) =>
    ["upgrades-in-place", "no-needless-replacement"].includes(property),
  );
  return upgrading.map(({ severity, summary }) => `${severity}: ${summary}`);
}

const GATES = `
variable "tier" { default = "small" }
variable "workers" { default = 0 }
variable "spot" { default = false }
locals { wanted = var.tier == "large" && var.workers > 2 && var.spot }`;

const workers = (name, note) => `${GATES}
resource "lab_object" "${name}" {
  count = local.wanted ? 1 : 0
  name  = "worker"
  zone  = "x"
  note  = "${note}"
}`;

const MOVED = "moved {\nfrom = lab_object.a\nto = lab_object.b\n}";

test("a renamed block that only some inputs reach is found, edited or not, until it has a moved block", async () => {
  expect(await upgrade(workers("a", "n"), workers("b", "n"))).toEqual([
    "error: The upgrade deletes lab_object.a and creates the same again",
  ]);
  expect(await upgrade(workers("a", "n"), workers("b", "m"))).toEqual([
    "warning: The upgrade deletes lab_object.a, which a moved block would keep",
  ]);
  expect(await upgrade(workers("a", "n"), `${workers("b", "m")}\n${MOVED}`)).toEqual([]);
});

test("a branch that only one of the versions has is reached", async () => {
  const [plain, branching] = ['"x"', 'local.wanted ? "y" : "x"'].map(
    (zone) => `${GATES}
    resource "lab_object" "a" { zone = ${zone} }
    resource "lab_object" "child" { parent_id = lab_object.a.id }`,
  );
  for (const found of [await upgrade(plain, branching), await upgrade(branching, plain)])
    expect(found.filter((text) => text.includes("replaces"))).toEqual(["note: The upgrade replaces lab_object.a"]);
});

test("a random value that is drawn again counts only if the cloud gets it", async () => {
  const password = (length, more = "") => `resource "random_password" "a" { length = ${length} }\n${more}`;
  const user = 'resource "lab_object" "user" { note = random_password.a.result }';
  expect(await upgrade(password(16, user), password(20, user))).toEqual([
    "warning: The upgrade replaces random_password.a",
  ]);
  expect(await upgrade(password(16), password(20))).toEqual([]);
});

test("a replacement that the caller opts in to is not the upgrade's", async () => {
  const fresh = 'variable "zone" { default = "x" }\nresource "lab_object" "a" { zone = var.zone }';
  expect(await upgrade('resource "lab_object" "a" { zone = "x" }', fresh)).toEqual([]);
});

test("an object that serves is a warning only if it goes before its successor comes", async () => {
  const server = (image, more = "") => `resource "aws_instance" "a" {
    ami           = "ami-0123456789abcdef${image}"
    instance_type = "t3.micro"
    ${more}
  }`;
  const upgraded = (more) => upgrade(server(0), server(1, more), {});
  expect(await upgraded()).toEqual(["warning: The upgrade replaces aws_instance.a"]);
  expect(await upgraded("lifecycle { create_before_destroy = true }")).toEqual([
    "note: The upgrade replaces aws_instance.a",
  ]);
});
