// What a plan does that the binary's answers leave open.
import type { RuleCondition } from "../../../knowledge/rule-language.js";
import type { FactSource } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { OWN_PAGE, page, type Row, source, table, words } from "./rules.js";

/** The types that plan nothing until they have reached AWS, with what replaces them by their source or their page. */
export const undecidedByTheBinary = (): WrittenFacts => ({
  resources: {
    aws_dynamodb_table: {
      evidence: source("dynamodb/table.go"),
      force_new: words(`region name hash_key range_key local_secondary_index restore_source_name restore_date_time
        restore_to_latest_time`),
    },
    aws_elasticache_cluster: {
      evidence: source("elasticache/cluster.go"),
      force_new: words(`region cluster_id availability_zone engine port replication_group_id snapshot_arns snapshot_name
        subnet_group_name`),
    },
    aws_sfn_state_machine: {
      evidence: page("sfn_state_machine"),
      legacy: true,
      defaults: { type: "STANDARD" },
      force_new: words("region name name_prefix type"),
    },
  },
});

const replacing = (types: string, paths: string, when: RuleCondition, evidence?: FactSource): Row<"replaces"> => [
  types,
  { paths: words(paths), when, evidence },
];

const ofNetworkBalancer = (when: RuleCondition): RuleCondition => ({
  all: [{ at: "load_balancer_type", is: "network" }, when],
});

const switchedOff = (path: string): RuleCondition => ({ all: [`prior.${path}`, { not: path }] });

export const replacements = (): WrittenFacts =>
  table("replaces", [
    replacing("instance", "user_data user_data_base64", "user_data_replace_on_change", OWN_PAGE),
    replacing("instance", "enable_primary_ipv6", switchedOff("enable_primary_ipv6"), OWN_PAGE),
    replacing("lb", "subnets", ofNetworkBalancer({ at: "subnets.#", below: "prior.subnets.#" }), OWN_PAGE),
    replacing(
      "lb",
      "security_groups",
      ofNetworkBalancer({ at: ["security_groups.#", "prior.security_groups.#"], is: 0 }),
      OWN_PAGE,
    ),
    replacing("subnet", "ipv6_cidr_block", "prior.assign_ipv6_address_on_creation", OWN_PAGE),
    replacing(
      "ssm_parameter",
      "tier",
      {
        all: [
          { at: "prior.tier", is: "Advanced" },
          { at: "tier", is: "Standard" },
        ],
      },
      source("ssm/parameter.go"),
    ),
    replacing(
      "secretsmanager_secret_version",
      "secret_string secret_string_wo_version",
      true,
      source("secretsmanager/secret_version.go"),
    ),
    replacing("elasticache_cluster", "node_type", { at: "engine", is: "memcached" }, OWN_PAGE),
    replacing("elasticache_cluster elasticache_replication_group", "engine_version", {
      at: "engine_version",
      below: "prior.engine_version",
    }),
    replacing(
      "elasticache_replication_group",
      "transit_encryption_enabled",
      { at: "engine_version", below: { value: "7.0.5" } },
      OWN_PAGE,
    ),
  ]);

const NEW_TEMPLATE_VERSION: RuleCondition = {
  changed: ["*", "!description|tags|tags_all|default_version|latest_version|update_default_version"],
};

const NEW_FUNCTION_VERSION: RuleCondition = {
  all: [
    "publish",
    {
      changed: words(`publish filename source_code_hash s3_bucket s3_key s3_object_version image_uri description handler
        role runtime memory_size timeout environment layers`),
    },
  ],
};

export const renewals = (): WrittenFacts =>
  table("renewed", [
    [
      "launch_template",
      {
        paths: ["latest_version"],
        counts: true,
        when: NEW_TEMPLATE_VERSION,
        evidence: "source: the plan hook of aws_launch_template",
      },
    ],
    [
      "launch_template",
      {
        paths: ["default_version"],
        counts: true,
        when: { all: ["update_default_version", NEW_TEMPLATE_VERSION] },
        evidence: OWN_PAGE,
      },
    ],
    ["lambda_function", { paths: ["version"], counts: true, when: NEW_FUNCTION_VERSION, evidence: OWN_PAGE }],
    [
      "lambda_function",
      { paths: ["qualified_arn", "qualified_invoke_arn"], when: NEW_FUNCTION_VERSION, evidence: OWN_PAGE },
    ],
    [
      "ssm_parameter",
      {
        paths: ["version"],
        counts: true,
        when: { changed: ["value", "description"] },
        evidence: source("ssm/parameter.go"),
      },
    ],
    ["dynamodb_table", { paths: ["stream_arn"], when: { changed: "stream_enabled" } }],
    [
      "vpc",
      { paths: ["ipv6_cidr_block", "ipv6_association_id"], when: { changed: "assign_generated_ipv6_cidr_block" } },
    ],
  ]);
