// What ordinary use, a second call and a race do, by the rules of the built-in packs.

import { check } from "@tfsim/check/check.js";
import { expect, it } from "vitest";
import { folderWith } from "../../../test-support/scratch.js";
import { bugsIn, variable } from "./lab.js";

const block = (address, body) => `resource "${address.replace(".", '" "')}" {;${body};};`;
const ignoring = (path) => `lifecycle {;ignore_changes = [${path}];}`;

async function broken(text) {
  const result = await check(folderWith({ "main.tf": text.replaceAll(";", "\n") }), { runs: 1 });
  expect(result.obstacle).toBeFalsy();
  return bugsIn(result).map(({ property, severity }) => `${severity} ${property}`);
}

const reports = (body) =>
  block("aws_codebuild_report_group.a", `name = "tests";type = "TEST";export_config {;type = "NO_EXPORT";};${body}`);

const service = (body, most = 9) =>
  block(
    "aws_ecs_service.a",
    `name = "web";cluster = "arn:aws:ecs:us-east-1:123456789012:cluster/main";task_definition = "web:1";desired_count = 2;${body}`,
  ) +
  block(
    "aws_appautoscaling_target.a",
    `resource_id = "service/main/\${aws_ecs_service.a.name}";service_namespace = "ecs";scalable_dimension = "ecs:service:DesiredCount";min_capacity = 2;max_capacity = ${most}`,
  );

const database = (settings, body = "") =>
  block(
    "google_sql_database_instance.a",
    `name = "a";database_version = "POSTGRES_16";deletion_protection = false;settings {;tier = "db-f1-micro";${settings};};${body}`,
  );

const pool = (body) =>
  block(
    "azurerm_kubernetes_cluster_node_pool.a",
    `name = "a";kubernetes_cluster_id = "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/a/providers/Microsoft.ContainerService/managedClusters/a";vm_size = "Standard_D2s_v3";auto_scaling_enabled = true;min_count = 1;max_count = 5;upgrade_settings {;max_surge = "10%";};${body}`,
  );

it.each([
  [
    "a group that fills with reports",
    reports(""),
    [
      reports("delete_reports = true"),
      reports("delete_reports = false"),
      reports("lifecycle {;prevent_destroy = true;}"),
      variable("empty", "bool", "false") + reports("delete_reports = var.empty"),
    ],
  ],
  ["a count under an autoscaler", service(""), [service(ignoring("desired_count")), service("", 2)]],
  [
    "a disk that grows",
    database("disk_size = 20"),
    [
      database(""),
      database("disk_size = 20;disk_autoresize = false"),
      database("disk_size = 20", ignoring("settings[0].disk_size")),
    ],
  ],
  ["a pool that scales itself", pool("node_count = 2"), [pool("")]],
])("survives-use warns of %s, and not of its cures", async (_, text, cures) => {
  expect(await broken(text)).toEqual(["warning survives-use"]);
  for (const cure of cures) expect(await broken(cure)).toEqual([]);
});

it("finds nothing wrong with a tag of its own that the owner ignores, whatever drift does", async () => {
  const text =
    block("aws_vpc.a", `cidr_block = "10.0.0.0/16";tags = { Name = "a" };${ignoring('tags["team"]')}`) +
    block("aws_ec2_tag.a", 'resource_id = aws_vpc.a.id;key = "team";value = "web"');
  expect(bugsIn(await check(folderWith({ "main.tf": text.replaceAll(";", "\n") })))).toEqual([]);
});

const ROLE =
  variable("team", "string", '"web"') +
  block("aws_iam_role.a", 'name_prefix = "ci-";description = var.team;assume_role_policy = "{}"');
const POLICY = 'policy_arn = "arn:aws:iam::aws:policy/ReadOnlyAccess"';

it.each([
  ["a fixed name beside generated ones", block("aws_iam_group.a", 'name = "all"'), ["warning can-be-called-twice"]],
  [
    "a setting that both write",
    block("aws_iam_policy_attachment.a", `name = "a-\${var.team}";roles = [aws_iam_role.a.name];${POLICY}`),
    ["warning can-be-called-twice"],
  ],
  [
    "a setting of each one's own",
    block("aws_iam_role_policy_attachment.a", `role = aws_iam_role.a.name;${POLICY}`),
    [],
  ],
])("a second call with %s", async (_, text, expected) => {
  expect(await broken(ROLE + text)).toEqual(expected);
});

const BUCKET =
  block("aws_s3_bucket.a", 'bucket_prefix = "a"') +
  block(
    "aws_s3_bucket_replication_configuration.a",
    'bucket = aws_s3_bucket.a.id;role = "arn:aws:iam::123456789012:role/copy";rule {;status = "Enabled";destination {;bucket = "arn:aws:s3:::copies";};}',
  );
const versioning = (rest = "") =>
  block(
    "aws_s3_bucket_versioning.a",
    `bucket = aws_s3_bucket.a.id;versioning_configuration {;status = "Enabled";};${rest}`,
  );

it("warns of a race that the provider retries briefly, and fails the wrong order", async () => {
  const failedApplies = async (text) => {
    const { findings } = await check(folderWith({ "main.tf": text.replaceAll(";", "\n") }), { runs: 5 });
    return findings.filter(({ property }) => property === "apply-succeeds").map(({ severity }) => severity);
  };
  expect(await failedApplies(BUCKET + versioning())).toEqual(["warning"]);
  const late = versioning("depends_on = [aws_s3_bucket_replication_configuration.a]");
  expect(await failedApplies(BUCKET + late)).toEqual(["error"]);
});
