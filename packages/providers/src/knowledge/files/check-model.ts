import type { JsonPath } from "@tfsim/core/files/json.js";
import { describeType } from "@tfsim/core/values/inspect.js";
import { uniqueOf } from "../../cloud/cloud-rules.js";
import type { Layout } from "../../generic/layout.js";
import { typeAtPath } from "../../generic/paths.js";
import { hasPlaceholder } from "../../generic/template.js";
import { fitted } from "../../generic/values.js";
import type { AnyModel } from "../layers.js";

export interface Misfit {
  /** From the type's entry in the model. */
  readonly at: JsonPath;
  readonly reason: string;
}

const PATH_LISTS = ["force_new", "undecided", "empty_as_null", "unset_as_zero", "computed_blocks", "by"] as const;

const PATH_TABLES = ["defaults", "computed", "references"] as const;

/** The paths that a type's model names, each with where it does. */
export function pathsIn(model: AnyModel): readonly { readonly path: string; readonly at: JsonPath }[] {
  return [
    ...PATH_LISTS.flatMap((key) => (model[key] ?? []).map((path, index) => ({ path, at: [key, index] }))),
    ...PATH_TABLES.flatMap((key) => Object.keys(model[key] ?? {}).map((path) => ({ path, at: [key, path] }))),
    ...uniqueOf(model).flatMap((group) => group.map((path) => ({ path, at: ["unique"] }))),
  ];
}

/** The first thing in a type's model that its schema does not bear out. */
export function misfitOf(model: AnyModel, layout: Layout): Misfit | undefined {
  for (const { path, at } of pathsIn(model)) {
    const type = typeAtPath(layout, path);
    if (type === undefined)
      return { at, reason: `names ${JSON.stringify(path)}, which the type's schema does not have` };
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
