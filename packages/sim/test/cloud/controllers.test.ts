// What the cloud and its controllers pick, add or wait for.
import { expect, test } from "vitest";
import { block, CloudBench, computed, NUMBER, typeWith } from "./cloud-bench.js";

test.each([
  ["", undefined],
  ["rank = 5", "names"],
])("two objects with %j are refused by %s", (body, rule) => {
  const resources = { acme_rule: typeWith({ rank: computed(NUMBER) }, { names: [{ of: ["rank"] }] }) };
  expect(new CloudBench({ resources }).apply(block("acme_rule.a", `count = 2;${body}`)).refusal?.rule).toBe(rule);
});

test.each([
  ["aws_cloudwatch_log_group.a", "", "depends_on = [aws_db_instance.a]", "names"],
  ["aws_db_instance.a", "depends_on = [aws_cloudwatch_log_group.a]", "", undefined],
])("a database makes its own log group, which matters when %s comes last", (_, ofDatabase, ofGroup, rule) => {
  const text =
    block(
      "aws_db_instance.a",
      `identifier = "a";instance_class = "db.t4g.small";enabled_cloudwatch_logs_exports = ["error"];${ofDatabase}`,
    ) + block("aws_cloudwatch_log_group.a", `name = "/aws/rds/instance/a/error";${ofGroup}`);
  expect(new CloudBench().apply(text).refusal?.rule).toBe(rule);
});

const service = (annotations, more = "") =>
  block(
    "kubernetes_service_v1.a",
    `metadata {;name = "a";annotations = { ${annotations} };};spec {;port {;port = 80;};};${more}`,
  );

test.each([
  ["", ["update kubernetes_service_v1.a"]],
  ['lifecycle {;ignore_changes = [metadata[0].annotations["cloud.google.com/neg-status"]];}', []],
])("a controller's annotation, with %j, leaves the plan %j", (more, changes) => {
  const cloud = new CloudBench();
  cloud.applied(service('"cloud.google.com/neg" = jsonencode({ exposed_ports = {} })', more));
  expect(cloud.plan()).toEqual(changes);
});

test.each([
  ["external", "needs"],
  ["nlb", undefined],
])("without the controller, the delete of a service of type %s is refused by %s", (type, rule) => {
  const balanced = service(`"service.beta.kubernetes.io/aws-load-balancer-type" = "${type}"`);
  const cloud = new CloudBench();
  cloud.applied(balanced + block("helm_release.a", 'name = "a";chart = "aws-load-balancer-controller"'));
  cloud.applied(balanced);
  expect(cloud.destroy().refusal?.rule).toBe(rule);
});
