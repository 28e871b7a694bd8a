import { type AnyModel, layered, withGuessesMarked } from "./layers.js";
import type { ByName, DataModel, ResourceModel } from "./model.js";
import type { FamilyModel } from "./rule-models.js";

/** What a provider's binary does not tell, in the form of a model. It is laid over what was learned. */
export interface WrittenFacts {
  readonly families?: readonly FamilyModel[];
  readonly resources?: ByName<ResourceModel>;
  readonly data?: ByName<DataModel>;
}

/** The facts of several topics as one. Those of a type that two topics speak of add up. */
export function joinedFacts(topics: readonly WrittenFacts[]): WrittenFacts {
  const joined = (section: "resources" | "data"): ByName<AnyModel> => {
    const models: Record<string, AnyModel> = {};
    for (const [type, model] of topics.flatMap((topic) => Object.entries(topic[section] ?? {}))) {
      const own = withGuessesMarked<AnyModel>(model);
      models[type] = Object.hasOwn(models, type) ? layered(models[type], own) : own;
    }
    return models;
  };
  const families = topics.flatMap((topic) => topic.families ?? []).map(withGuessesMarked);
  return { families, resources: joined("resources"), data: joined("data") };
}
