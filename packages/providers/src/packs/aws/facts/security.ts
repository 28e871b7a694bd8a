import type { ResourceModel } from "../../../knowledge/model.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { api, holding, issue, uniqueBy } from "./rules.js";

const iamName = (kind: string): ResourceModel => uniqueBy(["name"], api(`iam Create${kind}`), { fold: true });

const attachment = (principal: string): ResourceModel => ({
  uses: [holding("policy_arn", "aws_iam_policy", api("iam DeletePolicy"), "arn")],
  one_per: [{ of: ["policy_arn", principal], evidence: principal === "role" ? issue(3420) : undefined }],
});

export const security = (): WrittenFacts => ({
  resources: {
    aws_iam_role: iamName("Role"),
    aws_iam_user: iamName("User"),
    aws_iam_group: iamName("Group"),
    aws_iam_policy: iamName("Policy"),
    aws_iam_instance_profile: uniqueBy(["name"], api("iam CreateInstanceProfile")),
    aws_iam_saml_provider: uniqueBy(["name"], api("iam CreateSAMLProvider")),
    aws_iam_role_policy_attachment: attachment("role"),
    aws_iam_user_policy_attachment: attachment("user"),
    aws_iam_group_policy_attachment: attachment("group"),
    aws_kms_alias: uniqueBy(["name"], api("kms CreateAlias")),
    aws_secretsmanager_secret: uniqueBy(["name"], api("secretsmanager CreateSecret")),
  },
});
