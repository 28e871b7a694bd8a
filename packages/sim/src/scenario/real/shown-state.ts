// A state as `terraform show -json` prints it, alone or within a plan.
import { sourceWithoutHost } from "@tfsim/core/config/provider-names.js";
import type { JsonDocument, JsonPath } from "@tfsim/core/files/json.js";
import { checked } from "@tfsim/core/files/json-shape.js";
import { isObject } from "@tfsim/core/values/json.js";
import type { PathStep } from "@tfsim/events/state-file/sensitive-paths.js";
import * as z from "zod/mini";
import { outputsShape, storedOutputs } from "./state-file.js";
import { type StoredInstance, type StoredState, storedAddress } from "./stored-state.js";

const resource = z.object({
  address: z.string(),
  mode: z.enum(["managed", "data"]),
  type: z.string(),
  provider_name: z.string(),
  values: z.nullish(z.object({})),
  sensitive_values: z.optional(z.unknown()),
  depends_on: z.nullish(z.array(z.string())),
  tainted: z.optional(z.boolean()),
  deposed_key: z.optional(z.string()),
});

const module = z.object({ resources: z.nullish(z.array(resource)), child_modules: z.nullish(z.array(z.object({}))) });

const shown = z.object({
  values: z.nullish(z.object({ outputs: outputsShape, root_module: z.nullish(z.object({})) })),
});

/** The paths at which a mask, which has the shape of a value, is true. */
export function pathsInMask(mask: unknown, path: readonly PathStep[] = []): (readonly PathStep[])[] {
  if (mask === true) return [path];
  const parts = Array.isArray(mask) ? [...mask.entries()] : isObject(mask) ? Object.entries(mask) : [];
  return parts.flatMap(([value, part]) => pathsInMask(part, [...path, { type: "index", value: { value } }]));
}

/** Throws an `InputError` for a version of the format in which keys may mean something else. */
export function checkFormat(document: JsonDocument): void {
  const { format_version: version } = checked(document, z.object({ format_version: z.string() }));
  if (/^(?:1\.|0\.2$)/.test(version)) return;
  const reason = `this JSON has the format ${JSON.stringify(version)}, and tfsim reads those of Terraform 1.x`;
  throw document.errorAt(["format_version"], reason);
}

function instancesIn(document: JsonDocument, at: JsonPath): StoredInstance[] {
  const { resources, child_modules: children } = checked(document, module, at);
  const own = (resources ?? []).map((held, index): StoredInstance => {
    const path = [...at, "resources", index];
    return {
      address: storedAddress(document, path, held.address),
      mode: held.mode,
      type: held.type,
      provider: sourceWithoutHost(held.provider_name),
      attributes: held.values ?? {},
      sensitive: pathsInMask(held.sensitive_values),
      isTainted: held.tainted ?? false,
      deposed: held.deposed_key,
      dependencies: held.depends_on ?? [],
      createBeforeDestroy: undefined,
      path,
    };
  });
  return [...own, ...(children ?? []).flatMap((_, index) => instancesIn(document, [...at, "child_modules", index]))];
}

/** The state at a path of the document. Throws an `InputError` with the line of whatever is wrong. */
export function stateShownIn(document: JsonDocument, at: JsonPath = []): StoredState {
  const { values } = checked(document, z.nullish(shown), at) ?? {};
  const instances = values?.root_module ? instancesIn(document, [...at, "values", "root_module"]) : [];
  return { document, isTyped: false, instances, outputs: storedOutputs(values?.outputs) };
}
