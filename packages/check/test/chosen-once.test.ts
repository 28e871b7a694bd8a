// Values that are picked when a stack is first built, each beside a setting that callers do change.

import { check } from "@tfsim/check/check.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { expect, test } from "vitest";
import { resource, variable } from "./lab.js";

async function failedApplies(text) {
  const { findings } = await check(configurationFrom({ "main.tf": text }), { runs: 60, remedies: false });
  return findings
    .filter(({ property, like }) => property === "apply-succeeds" && !like)
    .map(({ severity, assumes }) => [severity, ...assumes].join(": "));
}

test("a rename that meets an object in use is a warning, and another setting is an error", async () => {
  const attached = (name, argument) =>
    variable(name, "string", '"web"') +
    resource("aws_security_group", "a", `${argument} = var.${name}`) +
    resource("aws_network_interface", "a", 'subnet_id = "subnet-1"', "security_groups = [aws_security_group.a.id]");
  expect(await failedApplies(attached("group_name", "name"))).toEqual([
    "warning: that callers may change var.group_name, which is mostly chosen once",
  ]);
  expect(await failedApplies(attached("purpose", "description"))).toEqual(["error"]);
});

test("other addresses for a subnet in use are a note", async () => {
  const text =
    variable("subnet_cidr", "string", '"10.0.1.0/24"') +
    resource("aws_subnet", "a", 'vpc_id = "vpc-1"', "cidr_block = var.subnet_cidr") +
    resource("aws_lb", "a", 'subnets = [aws_subnet.a.id, "subnet-2"]');
  expect(await failedApplies(text)).toEqual([expect.stringMatching(/^note: .*var\.subnet_cidr/)]);
});

test("fewer subnets under a running load balancer are a note", async () => {
  const subnet = ['vpc_id = "vpc-1"', 'cidr_block = cidrsubnet("10.0.0.0/16", 8, count.index)'];
  const text =
    variable("zones", "number", "3") +
    resource("aws_subnet", "a", "count = var.zones", ...subnet) +
    resource("aws_lb", "a", "subnets = aws_subnet.a[*].id");
  expect(await failedApplies(text)).toContain(
    "note: that callers may lower var.zones, which takes away what is in use",
  );
});
