import { POLICY } from "../../forms/by-name.js";
import type { CloudForms } from "../../forms/cloud-forms.js";
import type { Shapes } from "../../forms/shapes.js";
import { limitedTo } from "../../generic/template.js";
import { entryOf } from "../../knowledge/model.js";
import { placeOf } from "./place.js";
import { SHAPES, shapesOf } from "./shapes.js";

const DEEPEST = 3;

/** What a word mostly means, where several types end in it or none does. */
const USUAL_TYPES: ReadonlyMap<string, string> = new Map([
  ["alb", "aws_lb"],
  ["cluster", "aws_ecs_cluster"],
  ["key", "aws_kms_key"],
  ["kms", "aws_kms_key"],
  ["lambda", "aws_lambda_function"],
  ["nlb", "aws_lb"],
  ["policy", "aws_iam_policy"],
  ["role", "aws_iam_role"],
  ["table", "aws_dynamodb_table"],
  ["zone", "aws_route53_zone"],
]);

const ID_PREFIXES: readonly (readonly [RegExp, string])[] = [
  [/subnet/, "subnet"],
  [/security_group|(\b|_)sg(_|\b)/, "sg"],
  [/route_table/, "rtb"],
  [/(\b|_)ami(_|\b)|image/, "ami"],
  [/vpc/, "vpc"],
  [/instance/, "i"],
];

function ec2Id(names: readonly string[]): string | undefined {
  const prefix = ID_PREFIXES.find(([kind]) => kind.test(names.join(" ")))?.[1];
  return prefix && `${prefix}-0{hex:16}`;
}

/** A template of a type's own, with its other templates in the place of the attributes that it names. */
function spelledOut(shapes: Shapes, attribute: string, depth = 0): string | undefined {
  const shape = entryOf(shapes, attribute);
  if (typeof shape !== "string" || depth > DEEPEST) return undefined;
  return limitedTo(
    shape,
    () => false,
    (name) => spelledOut(shapes, name, depth + 1) ?? "{letters:8}",
  );
}

/** The ARN or the id that a name such as `log_bucket_arn` stands for, by the longest end of it that a type has. */
function ofTypeNamed([name = ""]: readonly string[]): string | undefined {
  const words = name.split("_");
  const attribute = words.pop() as string;
  for (let start = 0; start < words.length; start++) {
    const stem = words.slice(start).join("_");
    const types = Object.keys(SHAPES).filter((type) => type.endsWith(`_${stem}`));
    const found = [USUAL_TYPES.get(stem), ...types].map((type) =>
      spelledOut(entryOf(SHAPES, type ?? "") ?? {}, attribute),
    );
    if (found.some(Boolean)) return found.find(Boolean);
  }
  return undefined;
}

function usualArn(_names: readonly string[], type: string): string {
  const [, service, ...rest] = type.split("_");
  return `arn:{place.partition}:${service}:{place.region}:{place.account}:${rest.join("-") || service}/{hex:16}`;
}

const ACCOUNTS = ["{place.account}", "123456789013", "123456789014", "123456789015"];

export const AWS_FORMS: CloudForms = {
  placeOf,
  settingsApart: (alias) => ({ profile: alias }),
  shapesOf,
  byName: [
    [/(^|_)arn$/, usualArn, "computed"],
    // Roles that a provider assumes are mostly in other accounts.
    [/assume.*arn$|^role_arn$/, ACCOUNTS.map((account) => `arn:aws:iam::${account}:role/{letters:8}`), "given"],
    [/(^|_)account$|(account|owner)_id$/, ACCOUNTS],
    [/(^|_)(id|ami)$/, ec2Id],
    [/oidc.*_arn$/, "arn:aws:iam::{place.account}:oidc-provider/oidc.eks.{place.region}.amazonaws.com/id/{upper:32}"],
    [/_arn$|(key|zone|gateway|endpoint|file_system)_id$/, ofTypeNamed, "given"],
    [/(^|_)az$|availability_zone$/, Array.from("abcdef", (letter) => `{place.region}${letter}`)],
    [/(^|_)region$/, ["{place.region}", "eu-west-1", "us-west-2"]],
    [/policy$/, POLICY, "given"],
    [/ipv6_prefix/, "{digits:1}", "given"],
    [/instance_type$/, ["t3.micro", "t3.small", "m5.large"]],
  ],
};
