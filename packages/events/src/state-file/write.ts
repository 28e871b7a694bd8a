import { createHash } from "node:crypto";
import { formatAddress, parseAddress } from "@tfsim/core/addresses.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import type { Dialect } from "@tfsim/core/eval/scope.js";
import { isNull } from "@tfsim/core/values/inspect.js";
import { fromPlain, toJsonText } from "@tfsim/core/values/json.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import type { Type } from "@tfsim/core/values/type.js";
import type { ProviderAddress, State, TrackedData, TrackedObject } from "../world.js";
import { sensitivePaths } from "./sensitive-paths.js";
import { withType, writeStateValue } from "./typed-json.js";

/** What a state file needs to know of a type's schema, which a log does not hold. */
export interface StoredLayout {
  readonly version: number;
  /** Without it, attributes are written as they are. */
  readonly type?: Type;
}

export type Layouts = (source: string, section: "resources" | "data", type: string) => StoredLayout;

const REGISTRIES = { terraform: "registry.terraform.io", opentofu: "registry.opentofu.org" };

/** The oldest release that writes all that is written here, so that no current one takes the state for too new. */
const WRITTEN_AS = "1.0.0";

function providerText({ module, source, alias }: ProviderAddress, dialect: Dialect): string {
  const host = source.startsWith("builtin/") ? "terraform.io" : REGISTRIES[dialect];
  return `${module && `${module}.`}provider["${host}/${source}"]${alias ? `.${alias}` : ""}`;
}

function lifecycleOf(resource: TrackedObject, state: State): object {
  return {
    ...(resource.status === "tainted" && { status: "tainted" }),
    ...(state.deposed.has(resource.object) && { deposed: resource.object.toString(16).padStart(8, "0") }),
    ...(resource.dependencies.length > 0 && { dependencies: resource.dependencies }),
    ...(resource.createBeforeDestroy && { create_before_destroy: true }),
  };
}

function resourcesOf(state: State, dialect: Dialect, layouts: Layouts): object[] {
  const held: (TrackedObject | TrackedData)[] = [
    ...state.data.values(),
    ...state.resources.values(),
    ...state.deposed.values(),
  ];
  const blocks = new Map<string, { instances: object[] }>();
  for (const entry of held.sort((a, b) => Number(a.address > b.address) - Number(a.address < b.address))) {
    const { module, resource } = parseAddress(entry.address) ?? {};
    if (!module || !resource)
      throw new InputError(`the log has an object at ${JSON.stringify(entry.address)}, which is no address`);
    const { mode, type, name, key } = resource;
    const id = formatAddress({ module, resource: { ...resource, key: undefined } });
    const place = module.length > 0 && { module: formatAddress({ module }) };
    const block = blocks.get(id) ?? {
      ...place,
      mode,
      type,
      name,
      provider: providerText(entry.provider, dialect),
      instances: [] as object[],
    };
    blocks.set(id, block);
    const layout = layouts(entry.provider.source, mode === "data" ? "data" : "resources", type);
    const value = unmarkDeep(entry.value);
    block.instances.push({
      ...(key !== undefined && { index_key: key }),
      ...("object" in entry && lifecycleOf(entry, state)),
      schema_version: layout.version,
      attributes: layout.type ? writeStateValue(value, layout.type) : value,
      sensitive_attributes: sensitivePaths(entry.value),
    });
  }
  return [...blocks.values()];
}

/** The state as a version 4 `terraform.tfstate`, sensitive values included. */
export function stateFileText(state: State, dialect: Dialect, layouts: Layouts): string {
  const outputs = [...state.outputs.values()]
    .filter(({ value }) => !isNull(value))
    .map(({ name, value, sensitive }) => [name, { ...withType(unmarkDeep(value)), ...(sensitive && { sensitive }) }]);
  const contents = toJsonText(
    fromPlain({ outputs: Object.fromEntries(outputs), resources: resourcesOf(state, dialect, layouts) }),
  );
  return `${openingFor(contents) + contents.slice(1)}\n`;
}

/** Whether a text is just as `stateFileText` gave it, so that no real resource can depend on it. */
export function isOwnStateText(text: string): boolean {
  const { length } = openingFor("");
  return text.startsWith(openingFor(`{${text.slice(length).trimEnd()}`));
}

/** A lineage of its own keeps Terraform from taking this for a later version of a real state. */
function openingFor(contents: string): string {
  const lineage = createHash("sha256")
    .update(contents)
    .digest("hex")
    .replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
  return `{"version":4,"terraform_version":"${WRITTEN_AS}","serial":1,"lineage":"${lineage}",`;
}
