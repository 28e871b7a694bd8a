import { formatAddress, type InstanceKey, parseAddress } from "@tfsim/core/addresses.js";
import type { JsonDocument, JsonPath } from "@tfsim/core/files/json.js";
import { normalize } from "@tfsim/core/values/strings.js";
import type { Value } from "@tfsim/core/values/value.js";
import type { PathStep } from "@tfsim/events/state-file/sensitive-paths.js";
import type { ProviderAddress } from "@tfsim/events/world.js";

/** An object or a data source's answer, in whichever form Terraform gave it. */
export interface StoredInstance {
  readonly address: string;
  readonly mode: "managed" | "data";
  readonly type: string;
  /** Only the source, where the file does not say which block of the provider it was. */
  readonly provider: ProviderAddress | string;
  readonly attributes: Readonly<Record<string, unknown>>;
  readonly sensitive: readonly (readonly PathStep[])[];
  readonly isTainted: boolean;
  /** Its key, if it is deposed. */
  readonly deposed: string | undefined;
  readonly dependencies: readonly string[];
  /** Nothing where the file does not say. */
  readonly createBeforeDestroy: boolean | undefined;
  /** It is in the cloud, and enters the state only by a plan's import. */
  readonly isImported?: boolean;
  /** It is in the state, and a plan found that it has gone from the cloud. */
  readonly isMissing?: boolean;
  /** Where the file has it. */
  readonly path: JsonPath;
}

export interface StoredOutput {
  readonly name: string;
  readonly value: Value;
  readonly sensitive: boolean;
}

/** A real state, read but not yet fitted to any schema. */
export interface StoredState {
  readonly document: JsonDocument;
  /** Values of no fixed type bring their own, as they do in a state file. */
  readonly isTyped: boolean;
  readonly instances: readonly StoredInstance[];
  readonly outputs: readonly StoredOutput[];
}

/** In tfsim's spelling. Throws an `InputError` unless the text is the address of a resource or of an instance. */
export function storedAddress(document: JsonDocument, path: JsonPath, text: string, key?: InstanceKey): string {
  const { module, resource } = parseAddress(text) ?? {};
  if (!module || !resource) throw document.errorAt(path, `${JSON.stringify(text)} is not a resource's address`);
  return formatAddress({
    module,
    resource: { ...resource, key: typeof key === "string" ? normalize(key) : (key ?? resource.key) },
  });
}
