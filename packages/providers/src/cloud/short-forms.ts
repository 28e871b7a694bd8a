import { object } from "@tfsim/core/values/build.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import { isKeyInUse, objectsUnder } from "@tfsim/events/cloud.js";
import type { Links } from "@tfsim/events/world.js";
import { stringsAt } from "../generic/paths.js";
import type { Path, ReferenceModel, ResourceModel } from "../knowledge/model.js";
import { Refusal, type Request } from "../provider.js";
import { BY_ID, type Index, keyFor, keyOf } from "./directory.js";

export interface Reference extends Required<ReferenceModel> {
  readonly path: Path;
  readonly steps: readonly string[];
}

export function referencesOf({ references = {} }: ResourceModel): readonly Reference[] {
  return Object.entries(references).map(([path, target]) => {
    const { type, by = "id", outside = false } = typeof target === "string" ? { type: target } : target;
    return { path, steps: path.split("."), type, by, outside };
  });
}

export function uniqueOf({ unique = [] }: ResourceModel): readonly Index[] {
  const groups = typeof unique[0] === "string" ? [unique] : unique;
  return (groups as readonly Index[]).filter((group) => group.length > 0);
}

/** A type's `unique` and `references`. Unlike the longer rules, they know no scope, and take `""` for a name. */
export class ShortForms {
  readonly references: readonly Reference[];
  readonly indexes: readonly Index[];
  readonly unique: readonly Index[];
  readonly #legacy: boolean;

  /** `namedBy` holds the attributes by which other types refer to this one. */
  constructor(
    private readonly type: string,
    model: ResourceModel,
    namedBy: readonly string[],
  ) {
    this.references = referencesOf(model);
    this.unique = uniqueOf(model);
    this.#legacy = Boolean(model.legacy);
    const indexes = [BY_ID, ...this.unique, ...namedBy.map((name) => [name])];
    this.indexes = [...new Map(indexes.map((index) => [index.join(), index])).values()];
  }

  links(value: Mapping): Links {
    const keys: string[] = [];
    for (const index of this.indexes) {
      const key = keyOf(this.type, index, value);
      if (key !== undefined) keys.push(key);
    }
    const holds: string[] = [];
    for (const { steps, type, by } of this.references) {
      for (const text of stringsAt(value, steps)) holds.push(keyFor(type, by, text));
    }
    return { keys, holds: holds.length > 1 ? [...new Set(holds)] : holds };
  }

  /** Only what is set or changed is checked, so that drift does not block an update of something else. */
  refusal(
    prior: Mapping | undefined,
    value: Mapping,
    { cloud, object: own }: Pick<Request, "cloud" | "object">,
  ): Refusal | undefined {
    for (const index of this.unique) {
      const key = keyOf(this.type, index, value);
      if (key === undefined || !isKeyInUse(cloud, key) || (prior && keyOf(this.type, index, prior) === key)) continue;
      if (this.#legacy && index.every((name) => value.get(name) === "")) continue;
      const others = objectsUnder(cloud, key).filter((other) => other !== own);
      if (others.length === 0) continue;
      return new Refusal("exists", `Another ${this.type} with this ${index.join(" and ")} already exists.`, {
        rule: "names",
        paths: index,
        blockers: others,
      });
    }
    for (const { path, steps, type, by, outside } of this.references) {
      if (outside) continue;
      for (const text of stringsAt(value, steps)) {
        if (this.#legacy && text === "") continue;
        if (isKeyInUse(cloud, keyFor(type, by, text)) || stringsAt(prior, steps).includes(text)) continue;
        const missing = { type, attributes: object([[by, text]]) };
        return new Refusal("not-found", `The ${type} that ${path} names does not exist.`, {
          rule: "needs",
          paths: [path],
          missing,
        });
      }
    }
    return undefined;
  }
}
