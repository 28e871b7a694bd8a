import { describe, expect, test } from "vitest";
import { block, CloudBench } from "../cloud/cloud-bench.js";

const aws = (address, body = "") => block(`aws_${address}`, body);
const CREATE_FIRST = "lifecycle {;create_before_destroy = true;};";
const policy = (action) =>
  `jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ${action} }] })`;
const POLICY = policy('"s3:*"');
const role = (more = "") => aws("iam_role.r", `name = "r";assume_role_policy = ${POLICY};${more}`);
const BUCKET = aws("s3_bucket.b", 'bucket = "b-1"');
const ofBucket = (address, body) => aws(`s3_bucket_${address}`, `bucket = aws_s3_bucket.b.id;${body}`);
const instance = (more) => aws("instance.i", `ami = "ami-0123456789abcdef0";instance_type = "t3.micro";${more}`);
const database = (more) => aws("db_instance.d", `identifier = "d";instance_class = "db.t3.micro";${more}`);
const service = (more) => aws("ecs_service.s", `name = "s";cluster = "c";${more}`);
const ZONE = aws("route53_zone.z", 'name = "example.com"');
const record = (label, name, more = "") =>
  aws(
    `route53_record.${label}`,
    `zone_id = aws_route53_zone.z.id;name = "${name}";type = "A";ttl = 1;records = ["10.0.0.1"];${more}`,
  );

/** Takes a module through its versions, and tells what went wrong first: a refusal's rule, or a plan that is not empty. */
function outcomeOf(steps) {
  const bench = new CloudBench();
  for (const step of steps) {
    const { ok, refusal, errors } = step === "destroy" ? bench.destroy() : bench.apply(step);
    if (!ok) return refusal?.rule ? (refusal.guard ?? refusal.rule) : errors.join();
    if (step !== "destroy" && bench.plan().some((change) => !change.startsWith("no-op"))) return "unsettled";
  }
  return "fine";
}

const again = (text) => [text, "destroy", text, "destroy"];

/** Each row is a title, what goes wrong, a lifecycle by a choice, and the choices with the fault and with its cure. */
const RULES = [
  [
    "a role's name is taken whatever its path and case",
    "names",
    (name) => [role() + aws("iam_role.two", `name = "${name}";path = "/x/";assume_role_policy = ${POLICY}`)],
    "R",
    "two",
  ],
  [
    "two parameters cannot have one name",
    "names",
    (more) => [aws("ssm_parameter.p", `count = 2;name = "/p";type = "String";value = "v";${more}`)],
    "",
    "overwrite = true",
  ],
  [
    "a record is the same with or without its zone's domain",
    "names",
    (name) => [ZONE + record("a", "www") + record("b", name)],
    "WWW.example.com.",
    "api",
  ],
  [
    "both kinds of rule resource share a group's rules",
    "names",
    (port) => [
      aws(
        "security_group_rule.a",
        'security_group_id = "sg-1";type = "ingress";protocol = "tcp";from_port = 80;to_port = 80;cidr_blocks = ["10.0.0.0/8"]',
      ) +
        aws(
          "vpc_security_group_ingress_rule.b",
          `security_group_id = "sg-1";ip_protocol = "tcp";from_port = ${port};to_port = ${port};cidr_ipv4 = "10.0.0.0/8"`,
        ),
    ],
    80,
    443,
  ],
  [
    "a deleted secret keeps its name",
    "held-names",
    (more) => again(aws("secretsmanager_secret.s", `name = "s";${more}`)),
    "",
    "recovery_window_in_days = 0",
  ],
  [
    "a cluster's final snapshot keeps its name",
    "held-names",
    (skips) =>
      again(
        aws(
          "rds_cluster.c",
          `engine = "aurora-mysql";final_snapshot_identifier = "last";skip_final_snapshot = ${skips}`,
        ),
      ),
    false,
    true,
  ],
  [
    "a log group that is only forgotten keeps its name",
    "held-names",
    (skips) => again(aws("cloudwatch_log_group.g", `name = "g";skip_destroy = ${skips}`)),
    true,
    false,
  ],
  [
    "a target group cannot go from under a listener",
    "in-use",
    (more) =>
      [80, 81].map(
        (port) =>
          aws("alb_target_group.t", `port = ${port};protocol = "HTTP";vpc_id = "vpc-1";${more}`) +
          aws(
            "lb_listener.l",
            'load_balancer_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/a/1";default_action {;type = "forward";target_group_arn = aws_alb_target_group.t.arn;}',
          ),
      ),
    "",
    CREATE_FIRST,
  ],
  [
    "a security group cannot go from under an instance",
    "in-use",
    (more) =>
      ["a", "b"].map(
        (text) =>
          aws("security_group.g", `description = "${text}";${more}`) +
          instance("vpc_security_group_ids = [aws_security_group.g.id]"),
      ),
    "",
    CREATE_FIRST,
  ],
  [
    "an address set cannot go from under a rule, however deep it is named",
    "in-use",
    (more) => {
      const seen =
        'visibility_config {;cloudwatch_metrics_enabled = false;metric_name = "m";sampled_requests_enabled = false;};';
      const statement =
        "statement {;not_statement {;statement {;ip_set_reference_statement {;arn = aws_wafv2_ip_set.s.arn;};};};};";
      return ["a", "b"].map(
        (name) =>
          aws("wafv2_ip_set.s", `name = "${name}";scope = "REGIONAL";ip_address_version = "IPV4";${more}`) +
          aws(
            "wafv2_web_acl.w",
            `name = "w";scope = "REGIONAL";default_action {;allow {};};${seen}rule {;name = "r";priority = 1;${statement}${seen}}`,
          ),
      );
    },
    "",
    CREATE_FIRST,
  ],
  [
    "an attachment goes with a role whose name stays",
    "unsettled",
    (name) =>
      ["/", "/x/"].map(
        (path) =>
          role(`path = "${path}"`) +
          aws("iam_role_policy_attachment.a", `role = aws_iam_role.r.${name};policy_arn = "arn:aws:iam::aws:policy/P"`),
      ),
    "name",
    "id",
  ],
  [
    "a scalable target goes with its service",
    "unsettled",
    (more) =>
      ["EC2", "FARGATE"].map(
        (kind) =>
          service(`desired_count = 1;launch_type = "${kind}"`) +
          aws(
            "appautoscaling_target.t",
            `resource_id = "service/c/\${aws_ecs_service.s.name}";scalable_dimension = "ecs:service:DesiredCount";service_namespace = "ecs";min_capacity = 1;max_capacity = 2;${more}`,
          ),
      ),
    "",
    "lifecycle {;replace_triggered_by = [aws_ecs_service.s.id];}",
  ],
  [
    "an autoscaler overrules a service's count",
    "unsettled",
    (more) => [
      service(`desired_count = 1;${more}`) +
        aws(
          "appautoscaling_target.t",
          'resource_id = "service/c/${aws_ecs_service.s.name}";scalable_dimension = "ecs:service:DesiredCount";service_namespace = "ecs";min_capacity = 2;max_capacity = 4',
        ),
    ],
    "",
    "lifecycle {;ignore_changes = [desired_count];}",
  ],
  [
    "a bucket has one policy",
    "unsettled",
    (count) => [BUCKET + ofBucket("policy.p", `count = ${count};policy = ${policy('"s3:${count.index}"')}`)],
    2,
    1,
  ],
  [
    "a role's own list of policies removes an attachment",
    "unsettled",
    (more) => [
      role(more) +
        aws("iam_role_policy_attachment.a", 'role = aws_iam_role.r.name;policy_arn = "arn:aws:iam::aws:policy/P"'),
    ],
    'managed_policy_arns = ["arn:aws:iam::aws:policy/Q"]',
    "",
  ],
  [
    "inline routes remove a separate one",
    "unsettled",
    (more) => [
      aws("route_table.t", `vpc_id = "vpc-1";${more}`) +
        aws(
          "route.r",
          'route_table_id = aws_route_table.t.id;destination_cidr_block = "10.1.0.0/16";gateway_id = "igw-1"',
        ),
    ],
    'route {;cidr_block = "0.0.0.0/0";gateway_id = "igw-1";}',
    "",
  ],
  [
    "a subnet removes a tag that another resource gave it",
    "unsettled",
    (more) => [
      aws("subnet.s", `vpc_id = "vpc-1";cidr_block = "10.0.0.0/24";tags = { a = "1" };${more}`) +
        aws("ec2_tag.t", 'resource_id = aws_subnet.s.id;key = "b";value = "2"'),
    ],
    "",
    "lifecycle {;ignore_changes = [tags];}",
  ],
  [
    "a capacity provider tags its group",
    "unsettled",
    (more) => [
      aws("autoscaling_group.g", `min_size = 0;max_size = 1;launch_configuration = "l";${more}`) +
        aws(
          "ecs_capacity_provider.p",
          'name = "p";auto_scaling_group_provider {;auto_scaling_group_arn = aws_autoscaling_group.g.arn;}',
        ),
    ],
    "",
    'tag {;key = "AmazonECSManaged";value = "true";propagate_at_launch = true;}',
  ],
  [
    "a protected database stays",
    "protection",
    (on) => [database(`skip_final_snapshot = true;deletion_protection = ${on}`), "destroy"],
    true,
    false,
  ],
  [
    "a database needs a word on its final snapshot",
    "needs-argument",
    (more) => [database(more), "destroy"],
    "",
    "skip_final_snapshot = true",
  ],
  [
    "a major upgrade needs leave",
    "needs-argument",
    (more) => ["15.4", "15.7", "16.1"].map((version) => database(`engine_version = "${version}";${more}`)),
    "",
    "allow_major_version_upgrade = true",
  ],
  [
    "a volume cannot shrink",
    "one-way",
    (size) => [20, size].map((now) => aws("ebs_volume.v", `availability_zone = "us-east-1a";size = ${now}`)),
    10,
    30,
  ],
  [
    "a trail fills its bucket",
    "not-empty",
    (force) => [
      aws("s3_bucket.b", `bucket = "b-1";force_destroy = ${force}`) +
        aws("cloudtrail.t", 'name = "trail";s3_bucket_name = aws_s3_bucket.b.id'),
      "destroy",
    ],
    false,
    true,
  ],
  [
    "an ACL needs ownership controls that allow it",
    "needs",
    (ownership) => [
      BUCKET +
        ofBucket("ownership_controls.o", `rule {;object_ownership = "${ownership}";}`) +
        ofBucket("acl.a", 'acl = "private";depends_on = [aws_s3_bucket_ownership_controls.o]'),
    ],
    "BucketOwnerEnforced",
    "ObjectWriter",
  ],
  [
    "a notification needs its queue's policy first",
    "needs",
    ([first, second]) => [
      BUCKET +
        aws("sqs_queue.q", 'name = "q"') +
        aws("sqs_queue_policy.p", `queue_url = aws_sqs_queue.q.id;policy = ${POLICY};${first}`) +
        ofBucket(
          "notification.n",
          `queue {;queue_arn = aws_sqs_queue.q.arn;events = ["s3:ObjectCreated:*"];};${second}`,
        ),
    ],
    ["depends_on = [aws_s3_bucket_notification.n]", ""],
    ["", "depends_on = [aws_sqs_queue_policy.p]"],
  ],
  [
    "a service needs a listener on its target group first",
    "needs",
    ([first, second]) => [
      aws("lb_target_group.t", 'port = 80;protocol = "HTTP";vpc_id = "vpc-1"') +
        aws(
          "lb_listener.l",
          `load_balancer_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/a/1";default_action {;type = "forward";target_group_arn = aws_lb_target_group.t.arn;};${first}`,
        ) +
        service(
          `load_balancer {;target_group_arn = aws_lb_target_group.t.arn;container_name = "c";container_port = 80;};${second}`,
        ),
    ],
    ["depends_on = [aws_ecs_service.s]", ""],
    ["", "depends_on = [aws_lb_listener.l]"],
  ],
  [
    "an instance does not give group ids back as names",
    "unsettled",
    (path) => [instance(`${path} = ["sg-0123456789abcdef0"]`)],
    "security_groups",
    "vpc_security_group_ids",
  ],
  [
    "a NAT gateway does not come back as a gateway_id",
    "unsettled",
    (path) => [aws("route_table.t", `vpc_id = "vpc-1";route {;cidr_block = "0.0.0.0/0";${path} = "nat-1";}`)],
    "gateway_id",
    "nat_gateway_id",
  ],
  [
    "a key's alias comes back as the key",
    "unsettled",
    (key) => [database(`kms_key_id = "arn:aws:kms:us-east-1:123456789012:${key}"`)],
    "alias/data",
    "key/1",
  ],
  [
    "a cluster is always in three zones",
    "unsettled",
    (more) => [aws("rds_cluster.c", `engine = "aurora-mysql";${more}`)],
    'availability_zones = ["us-east-1a"]',
    "",
  ],
];

describe.each(RULES)("%s", (_title, wrong, lifecycle, fault, cure) => {
  test("and its cure avoids that", () => {
    expect([outcomeOf(lifecycle(fault)), outcomeOf(lifecycle(cure))]).toEqual([wrong, "fine"]);
  });
});

function changesBetween(before, after) {
  const bench = new CloudBench();
  bench.applied(before);
  return bench.plan(after).filter((change) => !change.startsWith("no-op"));
}

test.each([
  [true, "replace"],
  [false, "update"],
])("with user_data_replace_on_change = %s, new user data is a %s", (replaces, action) => {
  const [before, after] = ["a", "b"].map((data) =>
    instance(`user_data = "${data}";user_data_replace_on_change = ${replaces}`),
  );
  expect(changesBetween(before, after)).toEqual([`${action} aws_instance.i`]);
});

test("a table is replaced for its key, and updated for its billing", () => {
  const table = (key, mode) => aws("dynamodb_table.t", `name = "tab";hash_key = "${key}";billing_mode = "${mode}"`);
  const before = table("a", "PROVISIONED");
  expect(changesBetween(before, table("b", "PROVISIONED"))).toEqual(["replace aws_dynamodb_table.t"]);
  expect(changesBetween(before, table("a", "PAY_PER_REQUEST"))).toEqual(["update aws_dynamodb_table.t"]);
});

test("a policy that says the same is no change", () => {
  const saying = (action) => aws("iam_policy.p", `policy = ${policy(action)}`);
  expect(changesBetween(saying('["a:b", "c:d"]'), saying('["c:d", "a:b"]'))).toEqual([]);
  expect(changesBetween(saying('["a:b", "c:d"]'), saying('"a:b"'))).toEqual(["update aws_iam_policy.p"]);
});

test("a record's fqdn is inside its zone", () => {
  const bench = new CloudBench();
  bench.applied(ZONE + record("a", "www") + record("b", "api.example.com.") + record("c", ""));
  const names = ["a", "b", "c"].map((label) => bench.live(`aws_route53_record.${label}`).fqdn);
  expect(names).toEqual(["www.example.com", "api.example.com", "example.com"]);
});

test("a user's id and ARN follow its name", () => {
  const bench = new CloudBench();
  for (const name of ["old", "new"]) bench.applied(aws("iam_user.u", `name = "${name}"`));
  expect(bench.live("aws_iam_user.u")).toMatchObject({ id: "new", arn: "arn:aws:iam::123456789012:user/new" });
});

test("a change to a launch template or a published function makes a version", () => {
  const bench = new CloudBench();
  for (const size of [128, 256]) {
    bench.applied(
      aws("launch_template.t", `key_name = "k${size}"`) +
        aws(
          "lambda_function.f",
          `function_name = "f";role = "arn:aws:iam::123456789012:role/r";package_type = "Image";image_uri = "i";publish = true;memory_size = ${size}`,
        ),
    );
  }
  expect(bench.live("aws_launch_template.t")).toMatchObject({ latest_version: 2, default_version: 1 });
  expect(bench.live("aws_lambda_function.f").qualified_arn).toMatch(/:function:f:2$/);
});

test("an import of a name looks for the object with that name", () => {
  const { refusal } = new CloudBench().apply(`${database("")}import {;to = aws_db_instance.d;id = "d";}`);
  expect(refusal.missing.attributes.entries()).toEqual([["identifier", "d"]]);
});
