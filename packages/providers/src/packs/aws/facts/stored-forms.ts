// Arguments that AWS accepts in one form and gives back in another, where the provider sees a difference.
import type { FactSource } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { issue, OWN_PAGE, type Row, table } from "./rules.js";

const KEYS = "arn:{place.partition}:kms:{place.region}:{place.account}:key/";

/** The key behind an alias is not looked up: any key's ARN differs from the alias. */
const keyForAlias = (types: string, path: string, evidence?: FactSource): Row<"stored"> => [
  types,
  { path, when: { at: path, matches: "(^|:)alias/" }, as: `${KEYS}00000000-0000-4000-8000-000000000000`, evidence },
];

const arnForKeyId = (types: string, path: string, evidence?: FactSource): Row<"stored"> => [
  types,
  { path, when: { at: path, matches: "^[0-9a-f]{8}-[0-9a-f-]{27}$" }, as: `${KEYS}{${path}}`, evidence },
];

/** These come back under an attribute of their own. */
const OTHER_GATEWAYS = "^(nat|tgw|pcx|eigw|eni)-";

export const storedForms = (): WrittenFacts =>
  table("stored", [
    keyForAlias("db_instance rds_cluster", "kms_key_id", issue(38780)),
    keyForAlias("ebs_volume", "kms_key_id", issue(2407)),
    keyForAlias("instance", "root_block_device.kms_key_id", issue(13860)),
    keyForAlias("docdb_cluster redshift_cluster efs_file_system cloudtrail", "kms_key_id"),
    arnForKeyId("ebs_volume", "kms_key_id", "issue: hashicorp/terraform#10070"),
    arnForKeyId("instance", "root_block_device.kms_key_id"),
    [
      "ses_receipt_rule",
      { path: "recipients", as: { of: "recipients", case: "lower" }, evidence: issue(10283), guess: true },
    ],
    ["instance", { path: "security_groups", drops: "^sg-", evidence: issue(5591) }],
    ["route", { path: "gateway_id", drops: OTHER_GATEWAYS, evidence: OWN_PAGE }],
    ["route_table", { path: "route.gateway_id", drops: OTHER_GATEWAYS, evidence: OWN_PAGE }],
    [
      "rds_cluster docdb_cluster",
      {
        path: "availability_zones",
        when: { at: "availability_zones.#", in: [1, 2] },
        as: ["availability_zones", "{place.region}a", "{place.region}b", "{place.region}c"],
        evidence: OWN_PAGE,
      },
    ],
  ]);
