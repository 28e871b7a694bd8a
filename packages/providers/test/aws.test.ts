import { emptyObject } from "@tfsim/core/eval/body/implied.js";
import { withAttributes } from "@tfsim/core/values/build.js";
import { typeOf } from "@tfsim/core/values/inspect.js";
import { fromPlain, toPlain } from "@tfsim/core/values/json.js";
import { Unknown } from "@tfsim/core/values/value.js";
import { holdersOf, withObject } from "@tfsim/events/cloud.js";
import { EMPTY_WORLD } from "@tfsim/events/world.js";
import { createObject } from "@tfsim/providers/cloud/operations.js";
import { fittedValue } from "@tfsim/providers/generic/values.js";
import { AWS_PACK } from "@tfsim/providers/packs/aws/pack.js";
import { zonesOf } from "@tfsim/providers/packs/aws/place.js";
import { SHAPES } from "@tfsim/providers/packs/aws/shapes.js";
import { LOOKUPS } from "@tfsim/providers/packs/aws/values/lookups.js";
import { Refusal } from "@tfsim/providers/provider.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, test } from "vitest";

function written(schema, json) {
  const empty = emptyObject(schema);
  const entryFor = ([name, value]) => {
    const block = schema.blocks.get(name)?.block;
    const plain = block ? value.map((element) => written(block, element)) : value;
    return [name, fittedValue(fromPlain(plain), typeOf(empty.get(name)))];
  };
  return withAttributes(empty, Object.entries(json).map(entryFor));
}

const provider = configurationFrom({ "main.tf": "" }).providers("hashicorp/aws");

/** A configured provider, and a cloud that remembers what was created. */
function account(configured = {}) {
  const settings = written(provider.schema, configured);
  const self = {
    cloud: EMPTY_WORLD.cloud,
    request: (object) => ({ cloud: self.cloud, object, seed: 1, time: 0, settings }),
    plan: (type, json, prior) =>
      provider.managed(type).plan(prior, written(provider.managed(type).schema, json), settings),
    apply(type, json, prior) {
      const managed = provider.managed(type);
      const object = self.cloud.objects.size + 1;
      const planned = self.plan(type, json, prior).value;
      const done = prior
        ? managed.apply(prior, planned, self.request(object))
        : createObject(managed, planned, self.request(object));
      if (prior || done instanceof Refusal) return done;
      self.cloud = withObject(self.cloud, object, { object, type, value: done.value, links: done.links });
      return done.value;
    },
    create: (type, json) => toPlain(self.apply(type, json)),
    read(type, json = {}) {
      const answer = provider.data(type).read(written(provider.data(type).schema, json), self.request(0));
      return answer instanceof Refusal ? answer : toPlain(answer);
    },
  };
  return self;
}

describe("the learned facts", () => {
  test("give defaults, and tell replacement from update", () => {
    const aws = account();
    const vpc = aws.apply("aws_vpc", { cidr_block: "10.0.0.0/16" });
    expect(vpc.get("enable_dns_support")).toBe(true);
    expect(aws.plan("aws_vpc", { cidr_block: "10.1.0.0/16" }, vpc).replaces).toEqual(["cidr_block"]);
    expect(aws.plan("aws_vpc", { cidr_block: "10.0.0.0/16", tags: { a: "b" } }, vpc).replaces).toEqual([]);
  });

  test("leave a type that they lack to inference", () => {
    expect(AWS_PACK.resource("aws_no_such_type")).toBeUndefined();
  });
});

describe("the written facts", () => {
  const has = (block, [name, ...rest]) => {
    const inner = block.block_types?.[name]?.block;
    return rest.length > 0 ? Boolean(inner) && has(inner, rest) : Boolean(inner ?? block.attributes?.[name]);
  };
  const strangers = (type, { model }, paths) =>
    paths.filter((path) => !has(model.schema, path.split("."))).map((path) => `${type}.${path}`);

  test("name only attributes that the schemas have", () => {
    const inResources = Object.entries(SHAPES).flatMap(([type, shapes]) =>
      strangers(type, AWS_PACK.resource(type), Object.keys(shapes)),
    );
    const inLookups = Object.entries(LOOKUPS).flatMap(([type, shapes]) =>
      strangers(type, AWS_PACK.data(type), Object.keys(shapes)),
    );
    expect([...inResources, ...inLookups]).toEqual([]);
  });

  test("leave no placeholder unexpanded, and every type converges", () => {
    const aws = account();
    for (const type of Object.keys(SHAPES)) {
      const { attributes } = AWS_PACK.resource(type).model.schema;
      const texts = Object.keys(attributes).filter(
        (name) => attributes[name].required && attributes[name].type === "string",
      );
      const json = Object.fromEntries(texts.map((name) => [name, "given"]));
      const value = aws.apply(type, json);
      expect(JSON.stringify(toPlain(value)), type).not.toMatch(/\{[a-z_:\d]+\}|undefined/);
      expect(aws.plan(type, json, value).value, type).toBe(value);
    }
  });
});

describe("computed values", () => {
  test("follow the provider's region, partition and account", () => {
    const aws = account({ region: "cn-north-1", assume_role: [{ role_arn: "arn:aws-cn:iam::210987654321:role/r" }] });
    const { id, arn } = aws.create("aws_vpc", {});
    expect(id).toMatch(/^vpc-[0-9a-f]{17}$/);
    expect(arn).toBe(`arn:aws-cn:ec2:cn-north-1:210987654321:vpc/${id}`);
    expect(aws.read("aws_partition")).toMatchObject({ partition: "aws-cn", dns_suffix: "amazonaws.com.cn" });
    expect(aws.read("aws_caller_identity").account_id).toBe("210987654321");
    expect(aws.read("aws_availability_zones", { exclude_names: ["cn-north-1b"] }).names).toEqual([
      "cn-north-1a",
      "cn-north-1c",
    ]);
  });

  test("zone ids abbreviate the region", () => {
    expect(["eu-west-1", "ap-southeast-2", "us-gov-east-1"].map((region) => zonesOf(region)[0].id)).toEqual([
      "euw1-az1",
      "apse2-az1",
      "usge1-az1",
    ]);
  });

  test("tags_all holds the default tags under the resource's own", () => {
    const aws = account({ default_tags: [{ tags: { team: "a", env: "dev" } }] });
    expect(aws.create("aws_vpc", { tags: { team: "b", gone: null } }).tags_all).toEqual({ team: "b", env: "dev" });
  });

  test("a name is made from its prefix, and braces in it stay text", () => {
    const role = account().create("aws_iam_role", { name_prefix: "{uuid}-", path: "/ci/" });
    expect(role.name).toMatch(/^\{uuid\}-\d{26}$/);
    expect([role.id, role.arn]).toEqual([role.name, `arn:aws:iam::123456789012:role/ci/${role.name}`]);
  });

  test("a VPC has an IPv6 block only once it asks for one", () => {
    const aws = account();
    const vpc = aws.apply("aws_vpc", {});
    const asking = { assign_generated_ipv6_cidr_block: true };
    expect(vpc.get("ipv6_cidr_block")).toBe("");
    expect(aws.plan("aws_vpc", asking, vpc).value.get("ipv6_cidr_block")).toBeInstanceOf(Unknown);
    expect(aws.apply("aws_vpc", asking, vpc).get("ipv6_cidr_block")).toMatch(/::\/56$/);
  });

  test("an EKS cluster has its computed blocks", () => {
    const cluster = account().create("aws_eks_cluster", { name: "c", vpc_config: [{}] });
    expect(cluster.identity[0].oidc[0].issuer).toMatch(/^https:\/\/oidc\.eks\.us-east-1\./);
    expect(atob(cluster.certificate_authority[0].data)).toMatch(/^[ -~]+$/);
    expect(cluster.vpc_config[0].cluster_security_group_id).toMatch(/^sg-/);
  });

  test("what a lookup says of an outside object is a guess, but for its id", () => {
    const isGuess = (type, name) => provider.data(type).guesses.value(name);
    expect([isGuess("aws_vpc", "id"), isGuess("aws_vpc", "cidr_block")]).toEqual([false, true]);
    expect([isGuess("aws_partition", "partition"), isGuess("aws_ssm_parameter", "value")]).toEqual([false, true]);
  });

  test("a lookup by id describes the live object", () => {
    const aws = account();
    const { id } = aws.create("aws_subnet", { vpc_id: "vpc-outside" });
    expect(aws.read("aws_subnet", { id }).vpc_id).toBe("vpc-outside");
  });
});

describe("the cloud's rules", () => {
  test("a name is taken only in its own region", () => {
    const aws = account();
    const create = (region) => aws.apply("aws_cloudwatch_log_group", { name: "logs", region });
    expect([create(null), create("eu-west-1"), create(null)].map(({ rule }) => rule)).toEqual([
      undefined,
      undefined,
      "names",
    ]);
  });

  test("an attachment holds its policy", () => {
    const aws = account();
    aws.create("aws_iam_role_policy_attachment", { policy_arn: aws.create("aws_iam_policy", { name: "p" }).arn });
    expect(holdersOf(aws.cloud, 1)).toEqual([2]);
  });
});

// The expected documents and refusals are those of the real provider.
describe("aws_iam_policy_document", () => {
  const read = (json) => account().read("aws_iam_policy_document", json);
  const document = (...Statement) => JSON.stringify({ Version: "2012-10-17", Statement });

  test("writes statements", () => {
    const statement = [
      {
        sid: "A",
        actions: ["s3:A", "s3:B"],
        resources: ["a/&{aws:username}"],
        principals: [{ type: "*", identifiers: ["*"] }],
      },
      {
        effect: "Deny",
        principals: [{ type: "AWS", identifiers: ["*"] }],
        condition: [{ test: "T", variable: "v", values: [""] }],
      },
    ];
    expect(read({ statement }).minified_json).toBe(
      document(
        { Sid: "A", Effect: "Allow", Action: ["s3:B", "s3:A"], Resource: "a/${aws:username}", Principal: "*" },
        { Effect: "Deny", Principal: { AWS: "*" }, Condition: { T: { v: "" } } },
      ),
    );
  });

  test("merges by Sid", () => {
    const merged = read({
      source_policy_documents: [document({ Sid: "A", Effect: "Deny" }), ""],
      statement: [{ sid: "A" }, { sid: "B" }],
      override_policy_documents: [document({ Effect: "Deny", Sid: "B" })],
    });
    expect(merged.minified_json).toBe(document({ Sid: "A", Effect: "Allow" }, { Sid: "B", Effect: "Deny" }));
  });

  test.each([
    ["a repeated sid", { statement: [{ sid: "A" }, { sid: "A" }] }],
    ["a Sid repeated among sources", { source_policy_documents: [document({ Sid: "A" }), document({ Sid: "A" })] }],
    ["a null source", { source_policy_documents: [null] }],
    ["a source that is not JSON", { source_policy_documents: ["nope"] }],
  ])("refuses %s", (_name, json) => {
    expect(read(json).kind).toBe("invalid");
  });
});

test("the plan knows the domains of a certificate's validation options, and the apply their records", () => {
  const aws = account();
  const config = { domain_name: "a.example", subject_alternative_names: ["*.a.example"], validation_method: "DNS" };
  const planned = aws.plan("aws_acm_certificate", config).value.get("domain_validation_options").items;
  expect(planned.map((option) => option.get("domain_name")).sort()).toEqual(["*.a.example", "a.example"]);
  expect(planned[0].get("resource_record_name")).toBeInstanceOf(Unknown);
  const applied = aws.create("aws_acm_certificate", config).domain_validation_options;
  expect(applied.map((option) => option.resource_record_type)).toEqual(["CNAME", "CNAME"]);
});
