// Short ways to write the rules that recur.
import type { ResourceModel } from "../../../knowledge/model.js";
import type { Term } from "../../../knowledge/rule-language.js";
import type { FactSource, NameModel, UseModel } from "../../../knowledge/rule-models.js";

/** A page of AWS's reference for its API, such as `iam CreateRole`. */
export const api = (operation: string): FactSource => `docs: AWS API, ${operation}`;

/** A resource's page in the provider's documentation. */
export const page = (name: string): FactSource => `docs: r/${name}`;

export const issue = (number: number): FactSource => `issue: hashicorp/terraform-provider-aws#${number}`;

export function uniqueBy(of: readonly Term[], evidence?: FactSource, more?: Partial<NameModel>): ResourceModel {
  return { names: [{ of, evidence, ...more }] };
}

/** The object that `path` names by its attribute `by` cannot be deleted meanwhile. */
export function holding(path: string, type: string, evidence?: FactSource, by = "id"): UseModel {
  return { type, by: { [by]: path }, evidence };
}
