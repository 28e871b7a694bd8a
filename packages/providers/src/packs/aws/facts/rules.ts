// Short ways to write the rules that recur. Types are named without their `aws_`, several to a text.
import type { RelationModel, Term } from "../../../knowledge/rule-language.js";
import type { FactModel, FactSource, RuleLists } from "../../../knowledge/rule-models.js";
import type { WrittenFacts } from "../../../knowledge/written-facts.js";

/** A page of AWS's reference for its API, such as `iam CreateRole`. */
export const api = (operation: string): FactSource => `docs: AWS API, ${operation}`;

/** A resource's page in the provider's documentation. */
export const page = (name: string): FactSource => `docs: r/${name}`;

/** In a table, the page of each type that the row is about. */
export const OWN_PAGE: FactSource = "docs: r/";

export const issue = (number: number): FactSource => `issue: hashicorp/terraform-provider-aws#${number}`;

export const source = (file: string): FactSource => `source: internal/service/${file}`;

/** A lifecycle in conformance/aws-recordings. */
export const recording = (name: string): FactSource => `emulator: moto, aws-recordings/${name}`;

export const words = (text: string): string[] => text.trim().split(/\s+/);

const ALSO_CALLED_ALB = /^lb(_listener\w*|_target_group\w*)?$/;

const typesIn = (names: string): string[] =>
  words(names).flatMap((name) => (ALSO_CALLED_ALB.test(name) ? [`aws_${name}`, `aws_a${name}`] : `aws_${name}`));

/** A relation to the objects of these types. */
export const to = (names: string, by?: RelationModel["by"]): RelationModel => ({
  type: typesIn(names).join("|"),
  ...(by && { by }),
});

/** Gives the name itself, or the name that an ARN or a URL ends with. */
export const lastPart = (of: Term): Term => ({ of, match: "([^:/]+)$" });

/** Gives the name in a Lambda function's name or ARN, with or without a qualifier. */
export const functionIn = (of: Term): Term => ({ of, match: "^(?:.*function:)?([^:]+)" });

export type Row<K extends keyof RuleLists> = readonly [types: string, rule: NonNullable<RuleLists[K]>[number]];

/** The rules of one kind. */
export function table<K extends keyof RuleLists>(key: K, rows: readonly Row<K>[]): WrittenFacts {
  const resources: Record<string, Record<string, FactModel[]>> = {};
  for (const [names, rule] of rows) {
    for (const type of typesIn(names)) {
      const cited =
        rule.evidence === OWN_PAGE ? { ...rule, evidence: page(type.replace(/^aws_(a(?=lb))?/, "")) } : rule;
      resources[type] = { [key]: [...(resources[type]?.[key] ?? []), cited] };
    }
  }
  return { resources };
}
