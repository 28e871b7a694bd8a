import { type Attributes, textAt, textsAt } from "../../../forms/attributes.js";
import { guess, type ShapeContext, type Shapes, type ShapesByType } from "../../../forms/shapes.js";
import { arn, blank, iamArn, none } from "./vocabulary.js";

const principal = (kind: string, idPrefix: string, more?: Shapes): Shapes => ({
  path: "/",
  id: "{name}",
  arn: iamArn(`${kind}{path}{name}`),
  unique_id: `${idPrefix}{upper:17}`,
  ...more,
});

const CREATED: Shapes = { create_date: "{time}" };

export const EMPTY_POLICY = (): string => '{"Version":"2012-10-17","Statement":[]}';

export const domainsOf = (certificate: Attributes): string[] => [
  ...new Set([textAt(certificate, "domain_name") ?? "", ...textsAt(certificate, "subject_alternative_names")]),
];

function validationOptions({ value, text }: ShapeContext): unknown {
  if (value.get("validation_method") !== "DNS") return [];
  const token = text("_{hex:32}");
  return domainsOf(value).map((domain) => ({
    domain_name: domain,
    resource_record_name: `${token}.${domain.replace(/^\*\./, "")}.`,
    resource_record_type: "CNAME",
    resource_record_value: `${token}.acm-validations.aws.`,
  }));
}

export const SECURITY: ShapesByType = {
  aws_iam_role: principal("role", "AROA", { ...CREATED, ...none("managed_policy_arns", "inline_policy") }),
  aws_iam_user: principal("user", "AIDA"),
  aws_iam_group: principal("group", "AGPA"),
  aws_iam_instance_profile: principal("instance-profile", "AIPA", CREATED),
  aws_iam_policy: {
    path: "/",
    arn: iamArn("policy{path}{name}"),
    id: "{arn}",
    policy_id: "ANPA{upper:17}",
    attachment_count: 0,
  },
  aws_iam_role_policy: { id: "{role}:{name}" },
  aws_iam_user_policy: { id: "{user}:{name}" },
  aws_iam_access_key: { id: "AKIA{upper:16}", secret: "{letters:40}", ...CREATED },
  aws_iam_openid_connect_provider: {
    arn: ({ value, text }) => text(iamArn("oidc-provider/")) + textAt(value, "url")?.replace("https://", ""),
    id: "{arn}",
  },
  aws_iam_saml_provider: { arn: iamArn("saml-provider/{name}"), id: "{arn}" },
  aws_iam_service_linked_role: {
    name: "AWSServiceRoleFor{letters:8}",
    path: "/aws-service-role/{aws_service_name}/",
    arn: iamArn("role{path}{name}"),
    id: "{arn}",
  },
  aws_kms_key: {
    id: "{uuid}",
    key_id: "{id}",
    arn: arn("kms", "key/{id}"),
    policy: guess(EMPTY_POLICY),
    multi_region: false,
    ...blank("description"),
  },
  aws_kms_alias: { id: "{name}", arn: arn("kms", "{name}"), target_key_arn: arn("kms", "key/{uuid}") },
  aws_secretsmanager_secret: {
    arn: arn("secretsmanager", "secret:{name}-{letters:6}"),
    id: "{arn}",
    ...blank("policy"),
  },
  aws_secretsmanager_secret_version: { version_id: "{uuid}", version_stages: ["AWSCURRENT"] },
  aws_ssm_parameter: {
    id: "{name}",
    arn: ({ value, text }) => text(arn("ssm", "parameter/")) + textAt(value, "name")?.replace(/^\//, ""),
    version: 1,
    tier: "Standard",
    data_type: "text",
  },
  aws_ssm_activation: { id: "{uuid}", activation_code: "{letters:20}" },
  aws_acm_certificate: {
    arn: arn("acm", "certificate/{uuid}"),
    id: "{arn}",
    domain_validation_options: validationOptions,
    ...none("validation_emails"),
  },
};
