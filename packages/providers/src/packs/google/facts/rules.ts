// Short ways to write the rules that recur. Types are named without `google_`.
import type { ByName, ResourceModel } from "../../../knowledge/model.js";
import type { RelationModel, RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { FactSource, ParentModel, UseModel } from "../../../knowledge/rule-models.js";

/** A resource's page in the provider's documentation. */
export const page = (name: string): FactSource => `docs: r/${name}`;

/** A method in Google's reference for its APIs, such as `compute instanceTemplates.delete`. */
export const api = (method: string): FactSource => `docs: Google API, ${method}`;

export const source = (service: string, type = "*"): FactSource =>
  `source: google/services/${service}/resource_${type}.go`;

export const issue = (number: number): FactSource => `issue: hashicorp/terraform-provider-google#${number}`;

/** A pattern for the types that white space parts. */
export const types = (names: string): string[] =>
  names
    .trim()
    .split(/\s+/)
    .map((name) => name.replace(/^!?/, "$&google_"));

export const byType = (models: ByName<ResourceModel>): ByName<ResourceModel> =>
  Object.fromEntries(Object.entries(models).map(([name, model]) => [`google_${name}`, model]));

/** Most arguments take a name, an id or a link, which all end in the name. */
export const nameIn = (of: Term): Term => ({ of, match: "([^/]+)$" });

/** A delete that only forgets the object meets no obstacle, and takes nothing with it. */
export const reallyDeleted = (owner: "" | "other." = ""): RuleCondition => ({
  not: { at: `${owner}deletion_policy`, is: "ABANDON" },
});

/** The objects of these types whose id or link is at a path. */
export const linkedAt = (paths: string, names: string): RelationModel => ({
  type: types(names),
  by: { "id|self_link|self_link_unique|instance_group": { of: paths, match: "projects/" } },
  anywhere: true,
});

/** The objects of these types, in the same project and region or zone, whose bare name is at a path. */
export const namedAt = (paths: string, names: string): RelationModel => ({ type: types(names), by: { name: paths } });

/** The objects of these types whose id this one's id starts with. */
export const above = (names: string): RelationModel => ({
  type: types(names),
  by: { id: { of: "id", ancestors: true } },
  anywhere: true,
});

export const holding = (relation: RelationModel, evidence?: FactSource): UseModel => ({
  ...relation,
  holds: reallyDeleted("other."),
  ...(evidence && { evidence }),
});

export const childOf = (relation: RelationModel, evidence?: FactSource, keeps?: RuleCondition): ParentModel => ({
  ...relation,
  where: reallyDeleted("other."),
  ...(evidence && { evidence }),
  ...(keeps && { keeps }),
});
