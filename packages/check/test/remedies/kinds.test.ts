import { readFileSync } from "node:fs";
import { packagePath } from "@tfsim/core/package-path.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, it } from "vitest";
import { LAB } from "../../../../test-support/conformance.js";
import { bugsIn, checkText } from "../lab.js";
import { firstBug, flags, IN_USE, remedied, ZONE } from "./support.js";

const object = (name, ...settings) =>
  `resource "lab_object" "${name}" {\n${settings.map((line) => `  ${line}\n`).join("")}}\n`;

const KINDS = {
  create_before_destroy: [IN_USE, "# forces a new one\n\n  lifecycle {\n    create_before_destroy = true\n  }\n}"],
  "a generated name, once create_before_destroy collides": [
    ZONE + object("pool", 'name = "pool"', "zone = var.zone") + object("user", "peer_id = lab_object.pool.id"),
    'name = "pool-${substr(uuid(), 0, 8)}"',
    "create_before_destroy = true\n    ignore_changes        = [name]",
  ],
  "a name prefix, for a group in the default VPC": [
    `${ZONE}resource "aws_security_group" "web" {
  name        = "web"
  description = var.zone
}
resource "aws_instance" "web" {
  ami                    = "ami-0123456789abcdef0"
  instance_type          = "t3.micro"
  vpc_security_group_ids = [aws_security_group.web.id]
}
`,
    'name_prefix = "web-"',
    "create_before_destroy = true",
  ],
  "a reference for a lookup": [
    `${ZONE}${object("group", 'name = "group"', "note = var.zone")}
locals {
  group = lab_object.group.name
}

data "lab_object" "group" {
  name = local.group
}

${object("member", "parent_id = data.lab_object.group.id")}`,
    `}\n\n${object("member", "parent_id = lab_object.group.id")}`,
  ],
  "a reference for a repeated name": [
    `resource "kubernetes_namespace_v1" "apps" {
  metadata { name = "apps" }
}
resource "kubernetes_config_map_v1" "settings" {
  metadata {
    name      = "settings"
    namespace = "apps"
  }
}
`,
    "namespace = kubernetes_namespace_v1.apps.metadata[0].name",
  ],
  "null for an output": [
    `${flags("on")}${object("net", "count = var.on ? 1 : 0")}output "id" { value = lab_object.net[0].id }\n`,
    "value = try(lab_object.net[0].id, null)",
  ],
  "the missing term of a count": [
    flags("a", "b") +
      object("net", "count = var.a && var.b ? 1 : 0") +
      object("host", "count = var.a ? 2 : 0", "parent_id = lab_object.net[0].id"),
    "count     = var.a && var.b ? 2 : 0",
  ],
  "the missing term of a condition": [
    `${flags("a", "b")}${object("net", "count = var.a && var.b ? 1 : 0")}output "id" {\n  value = var.a ? lab_object.net[0].id : null\n}\n`,
    "value = var.a && var.b ? lab_object.net[0].id : null",
  ],
  "a default for an optional attribute": [
    `variable "pool" {
  type = object({
    zone    = string                 # where
    members = optional(list(string)) # who
  })
  default = { zone = "a", members = ["x"] }
}
${object("pool", "zone = var.pool.zone", "members = [for member in var.pool.members : upper(member)]")}`,
    "zone    = string                     # where\n    members = optional(list(string), []) # who",
  ],
  "count for unknown keys": [
    object("a") +
      object("b") +
      object("user", "for_each = toset([lab_object.a.id, lab_object.b.id])", "note     = each.value"),
    "count = length([lab_object.a.id, lab_object.b.id])\n  note  = [lab_object.a.id, lab_object.b.id][count.index]",
  ],
  "positions for the unknown keys of a map": [
    object("a", "count = 2") +
      object("user", "for_each = { for a in lab_object.a : a.id => a }", "note     = each.key"),
    "for_each = { for position, a in lab_object.a : position => a }\n  note     = each.value.id",
  ],
  "a condition that the plan knows": [
    `${flags("on")}${object("log")}locals {\n  source = var.on ? lab_object.log.id : null\n}\n${object("trail", "count = local.source == null ? 0 : 1", "note = local.source")}`,
    "count = !var.on ? 0 : 1",
  ],
  "a value that is kept": [object("key", 'note = "made ${timestamp()}"'), "${terraform_data.key_timestamp.input}"],
  "an id that is no longer ignored": [
    ZONE +
      object("task", "zone = var.zone") +
      object("service", "note = lab_object.task.id", "lifecycle {", "  ignore_changes = [note, tags]", "}"),
    "ignore_changes = [tags]",
  ],
};

describe("a remedy", () => {
  it.each(Object.entries(KINDS))("is %s", async (_kind, [text, ...parts]) => {
    const after = await remedied(text);
    for (const part of parts) expect(after).toContain(part);
    const left = bugsIn(await checkText(after, { seed: 2 }));
    expect(left.filter(({ property }) => property !== "can-be-called-twice")).toEqual([]);
  });

  it("is a moved block for all instances, on an upgrade", async () => {
    const named = (name) => object(name, "count = 2", 'note  = "n${count.index}"');
    const from = configurationFrom({ "main.tf": named("old") }, LAB);
    expect(await remedied(named("new"), { from })).toBe(
      `${named("new")}\nmoved {\n  from = lab_object.old\n  to   = lab_object.new\n}\n`,
    );
  });

  it("is a suffix where a prefix would be too short for callers' names", async () => {
    const { remedy } = await firstBug({
      "main.tf": readFileSync(packagePath("examples/web-service/main.tf"), "utf8"),
      "variables.tf": readFileSync(packagePath("examples/web-service/variables.tf"), "utf8"),
    });
    expect(remedy.description).toContain("random suffix. That leaves 23 characters for var.name.");
  });

  it("says what it replaces on a running stack", async () => {
    const { remedy } = await firstBug(`${ZONE}${object("host", "zone = var.zone")}
resource "terraform_data" "setup" {
  provisioner "local-exec" {
    command = "configure \${lab_object.host.id}"
  }
}`);
    expect(remedy.diff).toContain("+  triggers_replace = [lab_object.host.id]");
    expect(remedy.description).toContain("the next apply replaces terraform_data.setup.");
  });
});
