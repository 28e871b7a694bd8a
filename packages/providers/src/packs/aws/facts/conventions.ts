import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { source } from "./rules.js";

export const conventions = (): WrittenFacts => ({
  families: [
    { types: "aws_*", scope: ["partition", "account"] },
    { types: "aws_*", has: ["region"], scope: ["partition", "account", "region"] },
    {
      types: "aws_iam_*",
      equivalent: [{ paths: "policy|*_policy|inline_policy.policy", form: "policy", evidence: source("iam/role.go") }],
    },
    {
      types: ["aws_*", "!aws_iam_*"],
      equivalent: [
        { paths: "policy|*_policy|policy_document|access_policies", form: "policy" },
        { paths: "container_definitions|container_properties|event_pattern|dashboard_body", form: "json" },
      ],
    },
  ],
});
