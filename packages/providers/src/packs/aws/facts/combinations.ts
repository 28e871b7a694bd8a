// Arguments that the provider lets pass together and AWS refuses.
import type { RuleCondition } from "../../../knowledge/rule-language.js";
import type { FactSource } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { api, issue, OWN_PAGE, type Row, table } from "./rules.js";

const refused = (types: string, all: RuleCondition[], because: string, evidence: FactSource): Row<"guards"> => [
  types,
  { on: "create", kind: "invalid", when: { all }, because, evidence },
];

const onlyEncrypted = (path: string, evidence: FactSource): Row<"guards"> =>
  refused(
    "elasticache_replication_group",
    [path, { at: "transit_encryption_enabled", is: false }],
    `${path} takes transit_encryption_enabled`,
    evidence,
  );

export const combinations = (): WrittenFacts =>
  table("guards", [
    refused(
      "ecs_service",
      ["launch_type", "capacity_provider_strategy"],
      "it has both a launch_type and a capacity_provider_strategy",
      api("ecs CreateService"),
    ),
    onlyEncrypted("auth_token", OWN_PAGE),
    onlyEncrypted("user_group_ids", issue(42966)),
    onlyEncrypted("transit_encryption_mode", "issue: cloudposse/terraform-aws-elasticache-redis#231"),
  ]);
