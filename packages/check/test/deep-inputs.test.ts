import { check } from "@tfsim/check/check.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, test } from "vitest";
import { bugsIn, checkText, variable } from "./lab.js";

const found = async (text) => bugsIn(await checkText(text, { runs: 4 }));

const inCloud = async (text) => bugsIn(await check(configurationFrom({ "main.tf": text }), { runs: 4 }));

const OTHERS = Array.from({ length: 12 }, (_, at) => `other${at} = optional(number)`).join(", ");

const nested = (innermost) =>
  ["tls", "service", "mesh"].reduce((inner, name) => `object({ ${OTHERS}, ${name} = optional(${inner}) })`, innermost);

const whenSet = (value) => `output "a" { value = try(var.it.mesh.service.tls, null) == null ? null : ${value} }`;

describe("a nested optional attribute", () => {
  test("is set, and nothing else stays in the finding", async () => {
    const text = variable("it", nested("object({ key = bool })"), "{}") + whenSet("var.it.mesh.service.tls.keys");
    const [finding] = await found(text);
    expect(finding).toMatchObject({ severity: "error", also: [{ line: 1, declares: "var.it" }] });
    expect(finding.scenario.steps[0].vars).toEqual({
      it: { mesh: { service: { tls: { key: expect.any(Boolean) } } } },
    });
  });

  test("is left out", async () => {
    const type = nested("object({ hosts = optional(list(string)) })");
    const text = variable("it", type, "{}") + whenSet("length(var.it.mesh.service.tls.hosts)");
    expect(await found(text)).toMatchObject([{ severity: "error", code: "invalid-function-argument" }]);
  });
});

describe("null", () => {
  const text = `${variable("backup", "object({ days = number })", "{ days = 7 }")}
    output "days" { value = var.backup.days }\n`;

  test("is passed where the module tests for it", async () => {
    const [finding] = await found(`${text} output "on" { value = var.backup != null }`);
    expect(finding.scenario.steps[0].vars).toEqual({ backup: null });
  });

  test.each([
    ["nothing tests for it", ""],
    ["a loop only drops nulls", 'output "set" { value = { for k, v in { a = var.backup } : k => v if v != null } }'],
  ])("is not passed where %s", async (_, more) => {
    expect(await found(text + more)).toEqual([]);
  });
});

describe("an input of type any", () => {
  test("gets elements that set different keys", async () => {
    const text = `${variable("rules", "list(object({ when = any }))", "[]")}
      resource "time_rotating" "a" {
        count          = length(var.rules)
        rotation_days  = lookup(var.rules[count.index].when, "days", 1)
        rotation_hours = lookup(var.rules[count.index].when, "hours", null)
        triggers       = lookup(var.rules[count.index].when, "live", false) ? { live = "yes" } : null
      }`;
    expect((await found(text)).filter(({ line }) => line === 10)).toMatchObject([
      { severity: "warning", assumes: ["that callers may give var.rules this shape"] },
    ]);
  });

  test("may demand a key deep within it by reading it", async () => {
    const text = `${variable("mesh", "any", '{ service = { port = 80, name = "a" } }')}
      output "a" { value = [try(var.mesh.service.name, null), var.mesh.service.port] }`;
    const partial = 'mesh = { service = { name = "b" } }';
    const { findings, stats } = await checkText({ "main.tf": text, "partial.tfvars": partial }, { runs: 4 });
    expect(findings.filter(({ unguarded }) => unguarded?.includes("service"))).toEqual([]);
    expect(stats.excused).toHaveProperty("incomplete-input");
  });

  test("that is only passed on gets parts of several types", async () => {
    const output = (otherwise) => `${variable("extra", "any", "{}")}
      output "a" { value = jsonencode(length(var.extra) < 9 ? merge({ init = true }, var.extra) : ${otherwise}) }`;
    expect(await found(output("var.extra"))).toMatchObject([{ code: "inconsistent-conditional-result-types" }]);
    expect(await found(output("merge({ init = false }, var.extra)"))).toEqual([]);
  });
});

describe("what a provider refuses", () => {
  const cache = (groups, version = "~> 6.0") => `terraform {
      required_providers {
        aws = { source = "hashicorp/aws", version = "${version}" }
      }
    }
    ${variable("auth_token", "string", "null")} ${variable("user_group_ids", "list(string)", groups)}
    resource "aws_elasticache_replication_group" "a" {
      replication_group_id       = "a"
      description                = "a"
      node_type                  = "cache.t3.micro"
      transit_encryption_enabled = true
      auth_token                 = var.auth_token
      user_group_ids             = var.user_group_ids
    }`;
  const clashesIn = async (text) =>
    bugsIn(await check(configurationFrom({ "main.tf": text }), { runs: 15 })).filter(({ unguarded }) => unguarded);

  test.each(["~> 6.0", "~> 4.0"])("is the module's doing if a default clashes, with aws %s", async (version) => {
    expect(await clashesIn(cache("[]", version))).toMatchObject([
      { unguarded: "set var.user_group_ids to null", also: [{ declares: "var.user_group_ids" }] },
    ]);
  });

  test("is the caller's doing if the caller set both", async () => {
    expect(await clashesIn(cache("null"))).toEqual([]);
  });

  test("includes a null that the module puts in a list", async () => {
    const text = `${variable("shared", "bool", "true")}
      resource "aws_db_subnet_group" "a" { subnet_ids = ["subnet-1", var.shared ? "subnet-2" : null] }`;
    expect((await inCloud(text)).map(({ detail }) => detail)).toContain(
      'aws_db_subnet_group.a: "subnet_ids" must not have a null element.',
    );
  });

  test("includes a block for each key of what holds its settings", async () => {
    const text = `${variable("tracing", "map(string)", "{}")}
      resource "aws_ecr_repository" "a" {
        name         = "app"
        force_delete = true
        dynamic "image_scanning_configuration" {
          for_each = var.tracing
          content { scan_on_push = lookup(var.tracing, "scan", lookup(var.tracing, "on_push", true)) }
        }
      }`;
    expect(await inCloud(text)).toMatchObject([{ severity: "error", code: "too-many-blocks" }]);
  });

  test("does not include a caller's list that is too long for its block", async () => {
    const text = `${variable("scans", "list(bool)", "[]")} ${variable("encryption", "map(string)", "{}")}
      resource "aws_ecr_repository" "a" {
        name         = "app"
        force_delete = true
        dynamic "encryption_configuration" {
          for_each = var.encryption
          content { kms_key = lookup(var.encryption, "key", null) }
        }
        dynamic "image_scanning_configuration" {
          for_each = concat(var.scans, var.scans)
          content { scan_on_push = image_scanning_configuration.value }
        }
      }`;
    expect((await inCloud(text)).filter(({ code }) => code === "too-many-blocks")).toEqual([]);
  });

  test("does not include an alarm's period of several minutes", async () => {
    const text = `resource "aws_cloudwatch_metric_alarm" "a" {
      alarm_name          = "cpu"
      comparison_operator = "GreaterThanThreshold"
      evaluation_periods  = 1
      metric_name         = "CPUUtilization"
      period              = 300
    }`;
    expect(await inCloud(text)).toEqual([]);
  });
});

test("an input is set once if the provider refuses its argument beside another", async () => {
  const others = Array.from(
    { length: 150 },
    (_, index) =>
      `${variable(`on${index}`, "bool", "false")}resource "terraform_data" "r${index}" { count = var.on${index} ? 1 : 0 }\n`,
  );
  const text = `${others.join("")}${variable("prefix", "string", "null")}
    resource "aws_iam_role" "a" {
      name               = "fixed"
      name_prefix        = var.prefix
      assume_role_policy = "{}"
    }`;
  const refused = (await checkText(text, { runs: 1 })).findings.filter(({ property }) => property === "apply-succeeds");
  expect(refused.map(({ scenario }) => Object.keys(scenario.steps[0].vars))).toEqual([["prefix"]]);
});
