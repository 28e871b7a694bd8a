import type { JsonPath } from "@tfsim/core/files/json.js";
import { describeType } from "@tfsim/core/values/inspect.js";
import { uniqueOf } from "../../cloud/short-forms.js";
import type { Layout } from "../../generic/layout.js";
import { typeAtPath } from "../../generic/paths.js";
import { hasPlaceholder } from "../../generic/template.js";
import { fitted } from "../../generic/values.js";
import { pathsValidated } from "../../validation/validation-model.js";
import type { AnyModel } from "../layers.js";
import { mentionsIn } from "../mentions.js";
import type { BlockJson } from "../model.js";
import { isPlainName } from "../name-pattern.js";
import { schemaHas } from "./schema-paths.js";

export interface Misfit {
  /** From the type's entry in the model. */
  readonly at: JsonPath;
  readonly reason: string;
}

const PATH_LISTS = ["force_new", "undecided", "empty_as_null", "unset_as_zero", "computed_blocks", "by"] as const;

const PATH_TABLES = ["defaults", "computed", "references"] as const;

/** The paths that a type's model names, each with where it does. */
function pathsIn(model: AnyModel): readonly { readonly path: string; readonly at: JsonPath }[] {
  return [
    ...PATH_LISTS.flatMap((key) => (model[key] ?? []).map((path, index) => ({ path, at: [key, index] }))),
    ...PATH_TABLES.flatMap((key) => Object.keys(model[key] ?? {}).map((path) => ({ path, at: [key, path] }))),
    ...uniqueOf(model).flatMap((group) => group.map((path) => ({ path, at: ["unique"] }))),
    ...pathsValidated(model.validation).map((path) => ({ path, at: ["validation"] })),
  ];
}

/** The paths that a type must have for all of its model to make sense. */
export function pathsNeededBy(model: AnyModel): readonly string[] {
  const ofRules = mentionsIn(model).flatMap(({ found }) => found.ownPaths.filter(isPlainName));
  return [...pathsIn(model).map(({ path }) => path), ...ofRules];
}

const lacking = (path: string): string => `names ${JSON.stringify(path)}, which the type's schema does not have`;

/** The first thing in a type's model that its schema does not bear out. */
export function misfitOf(model: AnyModel, layout: Layout, schema: BlockJson): Misfit | undefined {
  for (const { at, found } of mentionsIn(model)) {
    const path = found.ownPaths.find((each) => !schemaHas(schema, each));
    if (path !== undefined) return { at, reason: lacking(path) };
  }
  for (const { path, at } of pathsIn(model)) {
    const type = typeAtPath(layout, path);
    if (type === undefined) return { at, reason: lacking(path) };
    const [key] = at;
    const given = key === "defaults" || key === "computed" ? model[key]?.[path] : undefined;
    if (given === undefined || fitted(given, type) !== undefined) continue;
    // A template such as "{digits:4}" becomes a number only once it is expanded.
    if (key === "computed" && type !== "bool" && hasPlaceholder(given) && /\{digits:/.test(JSON.stringify(given)))
      continue;
    return { at, reason: `gives ${JSON.stringify(path)} a value that does not fit its type, ${describeType(type)}` };
  }
  return undefined;
}
