import { InputError } from "@tfsim/core/diagnostics.js";
import { readGivenBytes } from "@tfsim/core/files/bytes.js";
import { type JsonDocument, jsonDocument } from "@tfsim/core/files/json.js";
import { decodeText } from "@tfsim/core/files/text.js";
import { isObject } from "@tfsim/core/values/json.js";
import { type SavedPlan, savedPlanIn } from "./saved-plan.js";
import { checkFormat, stateShownIn } from "./shown-state.js";
import { stateInFile } from "./state-file.js";
import type { StoredState } from "./stored-state.js";

const ZIP_START = "PK\u0003\u0004";
const GIVE_JSON = "give what `terraform show -json PLAN_FILE` prints";

function documentIn(name: string): JsonDocument {
  const bytes = readGivenBytes(name);
  const start = Buffer.from(bytes.subarray(0, 16)).toString("latin1");
  if (start.startsWith(ZIP_START)) throw new InputError(`this is Terraform's own form of a plan: ${GIVE_JSON}`, name);
  if (start.startsWith('{"@level"')) throw new InputError(`this is a log of \`-json\` messages: ${GIVE_JSON}`, name);
  return jsonDocument({ name, text: decodeText(bytes, name) });
}

const has = ({ data }: JsonDocument, ...keys: string[]): boolean => isObject(data) && keys.some((key) => key in data);

const isPlan = (document: JsonDocument): boolean => has(document, "planned_values", "resource_changes", "prior_state");

/** Reads a state file, or what `terraform show -json` prints of one. Throws an `InputError` for anything else. */
export function readState(file: string): StoredState {
  const document = documentIn(file);
  if (isPlan(document)) throw document.errorAt([], "this is a saved plan, and a state is needed");
  if (has(document, "provider_schemas")) throw document.errorAt([], "this is a provider schema, and a state is needed");
  if (!has(document, "format_version")) return stateInFile(document);
  checkFormat(document);
  return stateShownIn(document);
}

/** Reads what `terraform show -json` prints of a plan. Throws an `InputError` for anything else. */
export function readPlan(file: string): SavedPlan {
  const document = documentIn(file);
  if (!isPlan(document)) {
    const kind = has(document, "lineage", "values") ? "a state, and no saved plan" : "not a saved plan";
    throw document.errorAt([], `this is ${kind}: ${GIVE_JSON}`);
  }
  checkFormat(document);
  return savedPlanIn(document);
}
