import { POLICY } from "../../forms/by-name.js";
import type { CloudForms } from "../../forms/cloud-forms.js";
import { placeOf } from "./place.js";
import { shapesOf } from "./shapes.js";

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

function usualArn(_names: readonly string[], type: string): string {
  const [, service, ...rest] = type.split("_");
  return `arn:{place.partition}:${service}:{place.region}:{place.account}:${rest.join("-") || service}/{hex:16}`;
}

const ACCOUNTS = ["{place.account}", "123456789013", "123456789014", "123456789015"];

export const AWS_FORMS: CloudForms = {
  placeOf,
  shapesOf,
  byName: [
    [/(^|_)arn$/, usualArn, "computed"],
    // Roles that a provider assumes are mostly in other accounts.
    [/assume.*arn$|^role_arn$/, ACCOUNTS.map((account) => `arn:aws:iam::${account}:role/{letters:8}`), "given"],
    [/(^|_)account$|(account|owner)_id$/, ACCOUNTS],
    [/(^|_)(id|ami)$/, ec2Id],
    [/(^|_)az$|availability_zone$/, Array.from("abcdef", (letter) => `{place.region}${letter}`)],
    [/(^|_)region$/, ["{place.region}", "eu-west-1", "us-west-2"]],
    [/policy$/, POLICY, "given"],
    [/ipv6_prefix/, "{digits:1}", "given"],
    [/instance_type$/, ["t3.micro", "t3.small", "m5.large"]],
  ],
};
