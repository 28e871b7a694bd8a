import { fitOf } from "@tfsim/providers/versions/wanted.js";
import { Simulation } from "@tfsim/sim/library/simulation.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { expect, test } from "vitest";

function outcome(provider, version, body, files = {}) {
  const constraint = version ? `version = "${version}"` : "";
  const main = `terraform {\n required_providers {\n ${provider} = { ${constraint} }\n }\n}\n${body}`;
  const configuration = configurationFrom({ "main.tf": main, ...files });
  const { errors } = new Simulation(configuration).step({ do: "apply" });
  return [...errors.map(({ summary }) => summary), ...configuration.remarks.map(({ code, line }) => [code, line])];
}

const OLD_EIP = 'resource "aws_eip" "a" { vpc = true }';
const RULED_OUT = [["version-ruled-out", undefined]];

test.each([
  [undefined, "uncertain"],
  ["~> 6.0", "same"],
  [">= 6.10, < 7", "same"],
  ["6.46.0", "same"],
  [">= 6.0", "uncertain"],
  [">= 5.0, < 7.0", "uncertain"],
  ["~> 6.50", "uncertain"],
  ["6.1.0", "uncertain"],
  ["> 5.99, < 6.1", "uncertain"],
  ["~> 5.0", "ruled-out"],
  ["~> 5", "ruled-out"],
  ["~>6, >= 6.1", "same"],
  [">= 4.0, < 6.0.0", "ruled-out"],
  [">= 7", "ruled-out"],
])("6.46.0 under %s is %s", (constraint, fit) => {
  expect(fitOf("6.46.0", constraint)).toBe(fit);
});

test("an argument that is gone is let pass, with a remark, unless no other version is allowed", () => {
  expect(outcome("aws", "~> 5.0", OLD_EIP)).toEqual(RULED_OUT);
  expect(outcome("aws", ">= 5.0", OLD_EIP)).toEqual([["version-assumed", 6]]);
  expect(outcome("aws", "~> 6.0", OLD_EIP)).toEqual(["Unsupported argument"]);
  expect(outcome("aws", ">= 5.0", 'resource "aws_eip" "a" {}')).toEqual([]);
});

test("an argument that is gone from a list of objects, which is written as blocks, is let pass too", () => {
  const place = 'name = "a"\n location = "westeurope"\n resource_group_name = "a"\n address_space = ["10.0.0.0/16"]';
  const body = `resource "azurerm_virtual_network" "a" {\n ${place}\n subnet {\n name = "a"\n address_prefix = "10.0.0.0/24"\n}\n}`;
  expect(outcome("azurerm", "3.116.0", body)).toEqual(RULED_OUT);
});

test("a mistake that no version mends stays an error", () => {
  const body = `${OLD_EIP}\noutput "a" { value = local.absent }`;
  expect(outcome("aws", ">= 5.0", body)[0]).toBe("Reference to undeclared local value");
});

test("the lock file, a provider block and a called module all tell the version", () => {
  const lock = 'provider "registry.terraform.io/hashicorp/aws" {\n version = "5.100.0"\n hashes = []\n}';
  expect(outcome("aws", ">= 5.0", OLD_EIP, { ".terraform.lock.hcl": lock })).toEqual(RULED_OUT);
  expect(outcome("aws", "", `provider "aws" { version = "~> 2.0" }\n${OLD_EIP}`)).toEqual(RULED_OUT);
  const child = { "child/main.tf": 'terraform {\n required_providers { aws = "< 6" }\n}' };
  expect(outcome("aws", "", `module "a" { source = "./child" }\n${OLD_EIP}`, child)).toEqual(RULED_OUT);
});

test("a guide takes blocks for what is now an argument, and does without what is now required", () => {
  const release = `provider "helm" {\n kubernetes { host = "h" }\n}
    resource "helm_release" "a" {\n name = "a"\n chart = "c"\n set {\n name = "k"\n value = "v"\n }\n}
    output "a" { value = helm_release.a.metadata[0].name }`;
  expect(outcome("helm", "~> 2.9", release)).toEqual(RULED_OUT);
  expect(outcome("azurerm", "~> 2.0", 'resource "azurerm_resource_group" "a" { name = "a" }')).toEqual(RULED_OUT);
});

test("a computed block that a guide has widened keeps its layout, whoever writes to it", () => {
  const main = `terraform {\n required_providers {\n google = { version = "~> 4.0" }\n }\n}
    resource "google_container_cluster" "a" {
      name = "a"
      dynamic "node_pool" {\n for_each = []\n content { gone = 1 }\n }
      lifecycle { ignore_changes = [node_pool] }
    }
    resource "google_container_node_pool" "a" {\n name = "a"\n cluster = google_container_cluster.a.name\n }`;
  const simulation = new Simulation(configurationFrom({ "main.tf": main }));
  expect(simulation.step({ do: "apply" }).errors).toEqual([]);
  expect(simulation.step({ do: "plan" }).changes).toEqual([]);
});

test("a built-in provider is a guide too, and is strict when nothing asks for another version", () => {
  const request = `resource "tls_private_key" "a" { algorithm = "RSA" }
    resource "tls_cert_request" "a" {\n key_algorithm = "RSA"\n private_key_pem = tls_private_key.a.private_key_pem\n}`;
  expect(outcome("tls", "~> 3.0", request)).toEqual(RULED_OUT);
  expect(outcome("random", "~> 2.0", 'resource "random_gone" "a" {}')).toEqual(RULED_OUT);
  expect(outcome("random", "", 'resource "random_gone" "a" {}')).toEqual(["Invalid resource type"]);
});
