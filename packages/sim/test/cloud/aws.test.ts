import { expect, test } from "vitest";
import { block, CloudBench } from "./cloud-bench.js";

const ROLE = 'assume_role_policy = "{}"';
const database = (body) => block("aws_db_instance.main", `instance_class = "db.t4g.small";${body}`);

test.each([
  ['region = "eu-west-1"', 'name = "deploy"', "names"],
  ["", 'name = "DEPLOY";path = "/other/"', "names"],
  ['allowed_account_ids = ["210987654321"]', 'name = "deploy"', undefined],
])("with the settings %j, a second role with %j is refused by %s", (settings, body, rule) => {
  const first = block("aws_iam_role.a", `name = "deploy";${ROLE}`);
  const second = block("aws_iam_role.b", `provider = aws.b;${body};${ROLE}`);
  expect(new CloudBench().apply(`provider "aws" {;alias = "b";${settings};};${first}${second}`).refusal?.rule).toBe(
    rule,
  );
});

test("a renamed parameter group is still in use", () => {
  const named = (name) =>
    block("aws_db_parameter_group.g", `name = "${name}";family = "postgres16"`) +
    database("parameter_group_name = aws_db_parameter_group.g.name");
  const cloud = new CloudBench();
  cloud.applied(named("one"));
  expect(cloud.apply(named("two")).refusal).toMatchObject({ rule: "in-use", paths: ["name"], isGuess: false });
});

test.each([
  ["", ["guards"]],
  ['final_snapshot_identifier = "last"', [undefined, "held-names"]],
  ["skip_final_snapshot = true", [undefined, undefined]],
])("the destroys of a database with %j are refused by %j", (body, rules) => {
  const cloud = new CloudBench();
  const rebuilt = () => cloud.applied(database(body)) && cloud.destroy().refusal?.rule;
  expect(rules.map(rebuilt)).toEqual(rules);
});

test("a permission goes with its replaced function", () => {
  const cloud = new CloudBench();
  const code = 'role = "arn:aws:iam::111122223333:role/r";package_type = "Image";image_uri = "example/thumbs:1"';
  const grant = 'action = "lambda:InvokeFunction";principal = "sns.amazonaws.com"';
  cloud.applied(
    block("aws_lambda_function.f", `function_name = "thumbs";${code}`) +
      block("aws_lambda_permission.p", `function_name = aws_lambda_function.f.function_name;${grant}`),
  );
  cloud.step({ do: "apply", replace: ["aws_lambda_function.f"] });
  expect(cloud.plan()).toEqual(["create aws_lambda_permission.p"]);
});

test.each([
  ["ingress", ["update aws_security_group.g"]],
  ["egress", []],
])("a separate ingress rule beside an inline %s rule plans %j", (inline, changes) => {
  const port = (number) => `from_port = ${number};to_port = ${number};protocol = "tcp";cidr_blocks = ["10.0.0.0/16"]`;
  const cloud = new CloudBench();
  cloud.applied(
    block("aws_security_group.g", `${inline} {;${port(443)};}`) +
      block("aws_security_group_rule.r", `security_group_id = aws_security_group.g.id;type = "ingress";${port(80)}`),
  );
  expect(cloud.plan()).toEqual(changes);
});

test("two notifications of one bucket overwrite each other", () => {
  const queue =
    'queue {;queue_arn = "arn:aws:sqs:eu-west-1:111122223333:q${count.index}";events = ["s3:ObjectCreated:*"];}';
  const cloud = new CloudBench();
  cloud.applied(block("aws_s3_bucket_notification.n", `count = 2;bucket = "intake";${queue}`));
  expect(cloud.plan()).toEqual(["update aws_s3_bucket_notification.n[0]"]);
});

test.each([
  [false, "not-empty"],
  [true, undefined],
])("a bucket of logs with force_destroy = %s is refused as %s", (force, guard) => {
  const cloud = new CloudBench();
  cloud.applied(
    block("aws_s3_bucket.logs", `force_destroy = ${force}`) +
      block("aws_s3_bucket_logging.l", 'bucket = "site";target_bucket = aws_s3_bucket.logs.id;target_prefix = "a/"'),
  );
  expect(cloud.destroy().refusal?.guard).toBe(guard);
});

test("a role stays in its instance profile when it is updated or renamed, and leaves it when it is replaced", () => {
  const profiled = (body) =>
    block("aws_iam_role.r", `${body};${ROLE}`) + block("aws_iam_instance_profile.p", "role = aws_iam_role.r.name");
  const cloud = new CloudBench();
  for (const body of ['name = "a"', 'name = "a";description = "new"', 'name = "b"']) {
    cloud.applied(profiled(body));
    expect(cloud.plan(profiled(body))).toEqual([]);
  }
  cloud.applied(profiled('name = "b";description = "new"'));
  cloud.applied(profiled('name = "b";path = "/team/"'));
  expect(cloud.plan()).toEqual(["update aws_iam_instance_profile.p"]);
});

test("a record that may overwrite takes over one that did not ask to", () => {
  const record = (name, body) =>
    block(`aws_route53_record.${name}`, `zone_id = "Z1";name = "www.example.com";type = "A";ttl = 60;${body}`);
  const both =
    record("a", 'records = ["192.0.2.1"]') +
    record("b", 'records = ["192.0.2.2"];allow_overwrite = true;depends_on = [aws_route53_record.a]');
  const cloud = new CloudBench();
  cloud.applied(both);
  expect(cloud.plan(both)).toEqual(["update aws_route53_record.a"]);
});

test("an association that went with its route table is made again by its update", () => {
  const text = (table) => `
    resource "aws_route_table" "a" {\n count = ${table + 1}\n vpc_id = "vpc-1"\n }
    resource "aws_route_table_association" "a" {
      subnet_id      = "subnet-1"
      route_table_id = element(aws_route_table.a[*].id, ${table})
    }`;
  const cloud = new CloudBench();
  expect([1, 0].map((table) => cloud.apply(text(table)).errors)).toEqual([[], []]);
  expect(cloud.plan(text(0))).toEqual([]);
});
