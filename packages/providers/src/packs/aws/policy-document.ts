import { isObject } from "@tfsim/core/values/json.js";
import { compareStrings } from "@tfsim/core/values/strings.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import { blocksAt, itemsAt, textAt, textsAt } from "../../forms/attributes.js";
import { Refusal } from "../../provider.js";

/** In the order in which the provider writes them. */
const STATEMENT_KEYS = [
  "Sid",
  "Effect",
  "Action",
  "NotAction",
  "Resource",
  "NotResource",
  "Principal",
  "NotPrincipal",
  "Condition",
] as const;

type Statement = { readonly [K in (typeof STATEMENT_KEYS)[number]]?: unknown };

interface Policy {
  readonly Version?: unknown;
  readonly Id?: unknown;
  readonly Statement?: readonly Statement[];
}

/** `&{aws:username}` is how a configuration writes a policy variable without Terraform taking it for its own. */
const withVariables = (text: string): string => text.replaceAll("&{", () => "${");
const collapsed = (texts: readonly string[]): unknown => (texts.length > 1 ? texts : texts[0]);

const descending = (block: Mapping, name: string): string[] =>
  textsAt(block, name).sort(compareStrings).reverse().map(withVariables);

function groupedBy(blocks: readonly Mapping[], name: string, describe: (group: Mapping[]) => unknown): unknown {
  const keys = [...new Set(blocks.map((block) => textAt(block, name) ?? ""))].sort(compareStrings);
  const groups = keys.map((key) => [key, describe(blocks.filter((block) => (textAt(block, name) ?? "") === key))]);
  return groups.length > 0 ? Object.fromEntries(groups) : undefined;
}

function principalsOf(blocks: readonly Mapping[]): unknown {
  const [only] = blocks;
  if (only && blocks.length === 1 && only.get("type") === "*" && textsAt(only, "identifiers").join() === "*")
    return "*";
  return groupedBy(
    blocks,
    "type",
    (group) => collapsed(group.flatMap((block) => descending(block, "identifiers"))) ?? [],
  );
}

const conditionsOf = (blocks: readonly Mapping[]): unknown =>
  groupedBy(blocks, "test", (tests) =>
    groupedBy(
      tests,
      "variable",
      (group) => collapsed(group.flatMap((block) => textsAt(block, "values").map(withVariables))) ?? [],
    ),
  );

const statementOf = (block: Mapping): Statement => ({
  Sid: textAt(block, "sid"),
  Effect: textAt(block, "effect") ?? "Allow",
  Action: collapsed(descending(block, "actions")),
  NotAction: collapsed(descending(block, "not_actions")),
  Resource: collapsed(descending(block, "resources")),
  NotResource: collapsed(descending(block, "not_resources")),
  Principal: principalsOf(blocksAt(block, "principals")),
  NotPrincipal: principalsOf(blocksAt(block, "not_principals")),
  Condition: conditionsOf(blocksAt(block, "condition")),
});

function parsed(text: string): Policy | undefined {
  try {
    const policy: unknown = JSON.parse(text);
    if (!isObject(policy)) return undefined;
    const statements = (policy as Policy).Statement ?? [];
    return Array.isArray(statements) && statements.every(isObject) ? policy : undefined;
  } catch {
    return undefined;
  }
}

const policiesAt = (config: Mapping, name: string): (Policy | undefined)[] =>
  itemsAt(config, name)
    .filter((item) => item !== "")
    .map((item) => (typeof item === "string" ? parsed(item) : undefined));

/** A later statement takes the place of an earlier one with the same Sid. */
function merged(earlier: Policy, later: Policy): Policy {
  const statements = [...(earlier.Statement ?? [])];
  for (const statement of later.Statement ?? []) {
    const position = statement.Sid ? statements.findIndex(({ Sid }) => Sid === statement.Sid) : -1;
    const ordered = Object.fromEntries(STATEMENT_KEYS.map((key) => [key, statement[key] ?? undefined]));
    statements[position < 0 ? statements.length : position] = { ...ordered, Sid: statement.Sid || undefined };
  }
  return {
    Version: String(later.Version ?? "") > String(earlier.Version ?? "") ? later.Version : earlier.Version,
    Id: later.Id || earlier.Id,
    Statement: statements.length > 0 ? statements : undefined,
  };
}

function repeatsSid(policies: readonly Policy[]): boolean {
  const sids = policies.flatMap(({ Statement = [] }) => Statement ?? []).flatMap(({ Sid }) => Sid || []);
  return new Set(sids).size < sids.length;
}

/** The provider's JSON encoder escapes the characters that HTML would take for its own. */
const encoded = (policy: Policy, indent: number): string =>
  JSON.stringify(policy, null, indent).replace(/[<>&]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);

/** What `aws_iam_policy_document` computes. */
export function policyDocument(config: Mapping): { json: string; minified_json: string } | Refusal {
  const own: Policy = {
    Version: textAt(config, "version") ?? "2012-10-17",
    Id: textAt(config, "policy_id"),
    Statement: blocksAt(config, "statement").map(statementOf),
  };
  const sources = policiesAt(config, "source_policy_documents");
  const overrides = policiesAt(config, "override_policy_documents");
  if (!sources.every((source) => source !== undefined) || !overrides.every((override) => override !== undefined)) {
    return new Refusal(
      "invalid",
      "one of source_policy_documents or override_policy_documents is null or not a JSON policy",
      { paths: ["source_policy_documents", "override_policy_documents"] },
    );
  }
  if (repeatsSid(sources))
    return new Refusal("invalid", "two statements in source_policy_documents have the same Sid", {
      paths: ["source_policy_documents"],
    });
  if (repeatsSid([own]))
    return new Refusal("invalid", "two statement blocks have the same sid", { paths: ["statement.sid"] });
  const policy = [...sources, own, ...overrides].reduce(merged, {});
  return { json: encoded(policy, 2), minified_json: encoded(policy, 0) };
}
