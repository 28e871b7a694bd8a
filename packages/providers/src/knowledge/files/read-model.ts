import { dirname, resolve } from "node:path";
import { parseAddress } from "@tfsim/core/addresses.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import { type JsonDocument, type JsonPath, readJson } from "@tfsim/core/files/json.js";
import { refuseOtherKinds } from "@tfsim/core/files/json-kinds.js";
import { checked } from "@tfsim/core/files/json-shape.js";
import { checkAnswerAddresses } from "../../answers/given.js";
import { MODEL_VERSION, type Model } from "../model.js";
import { modelShape } from "./model-shape.js";

const documents = new WeakMap<Model, JsonDocument>();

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
  const folders = Object.entries(written.modules ?? {}).map(([source, path]) => [source, resolve(dirname(file), path)]);
  const model = written.modules ? { ...written, modules: Object.fromEntries(folders) } : written;
  documents.set(model, document);
  return model;
}

/** An error about an entry of a model, with its file and line if it was read from one. */
export function modelError(model: Model, path: JsonPath, reason: string): InputError {
  return documents.get(model)?.errorAt(path, reason) ?? new InputError(reason);
}
