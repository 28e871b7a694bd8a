import { dirname, posix, resolve, sep } from "node:path";
import { parseAddress } from "@tfsim/core/addresses.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import { type JsonDocument, type JsonPath, readJson } from "@tfsim/core/files/json.js";
import { refuseOtherKinds } from "@tfsim/core/files/json-kinds.js";
import { checked } from "@tfsim/core/files/json-shape.js";
import { checkAnswerAddresses } from "../../answers/given.js";
import { type ByName, MODEL_VERSION, type Model } from "../model.js";
import { modelShape } from "./model-shape.js";

const documents = new WeakMap<Model, readonly JsonDocument[]>();

/** Reads a model file. Throws an `InputError` with the line of whatever is wrong. `name` is how messages show it. */
export function readModel(file: string, name: string = file): Model {
  const document = readJson(file, name);
  refuseOtherKinds(document, "a model");
  const version = (document.data as Model | null)?.version;
  if (typeof version === "number" && version > MODEL_VERSION) {
    throw document.errorAt(["version"], `this model has version ${version}, which needs a newer tfsim`);
  }
  const written = checked(document, modelShape());
  for (const [variable, { value, values }] of Object.entries(written.variables ?? {})) {
    if (value === undefined || values === undefined) continue;
    throw document.errorAt(["variables", variable], `give variables.${variable} "value" or "values", not both`);
  }
  checkAnswerAddresses(document, written.answers);
  for (const list of ["keep", "available"] as const) {
    const wrong = written[list]?.findIndex((address) => !parseAddress(address)) ?? -1;
    if (wrong < 0) continue;
    throw document.errorAt(
      [list, wrong],
      `${JSON.stringify(written[list]?.[wrong])} is not the address of a module or a resource`,
    );
  }
  const model = withAbsolutePaths(written, dirname(file));
  documents.set(model, [document]);
  return model;
}

function withAbsolutePaths(written: Model, folder: string): Model {
  const { modules, baseline, exclude, environments } = written;
  const absolute = (path: string): string => resolve(folder, path);
  const eachOf = <T>(entries: ByName<T>, change: (entry: T) => T): ByName<T> =>
    Object.fromEntries(Object.entries(entries).map(([name, entry]) => [name, change(entry)]));
  // The folder's own name is no pattern.
  const base = resolve(folder)
    .replaceAll(sep, "/")
    .replace(/[^\w/ .:-]/g, "\\$&");
  return {
    ...written,
    ...(modules && { modules: eachOf(modules, absolute) }),
    ...(baseline !== undefined && { baseline: absolute(baseline) }),
    ...(exclude && { exclude: exclude.map((glob) => posix.join(base, glob, ".").replace(/\/$/, "")) }),
    ...(environments && {
      environments: eachOf(environments, (it) => ({ ...it, var_files: it.var_files?.map(absolute) })),
    }),
  };
}

/** One model from several, each as it was read and as far as it is used. Lists are joined, and a later entry wins. */
export function layeredModel(layers: readonly (readonly [written: Model, used: Model])[]): Model {
  const merged: Record<string, unknown> = {};
  for (const [key, value] of layers.flatMap(([, used]) => Object.entries(used))) {
    const earlier = merged[key];
    if (Array.isArray(earlier)) merged[key] = [...earlier, ...value];
    else merged[key] = typeof earlier === "object" ? { ...earlier, ...value } : value;
  }
  documents.set(
    merged,
    layers.flatMap(([written]) => documents.get(written) ?? []),
  );
  return merged;
}

/** An error about an entry of a model, with its file and line if it was read from one. */
export function modelError(model: Model, path: JsonPath, reason: string): InputError {
  const [key = "", name = ""] = path;
  const hasEntry = ({ data }: JsonDocument): boolean => name in ((data as Record<PropertyKey, object>)[key] ?? {});
  const read = documents.get(model);
  return (read?.findLast(hasEntry) ?? read?.at(-1))?.errorAt(path, reason) ?? new InputError(reason);
}
