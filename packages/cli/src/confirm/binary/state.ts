// The binary's own state file.
import { formatAddress, parseAddress, type ResourceAddress } from "@tfsim/core/addresses.js";
import { impliedType } from "@tfsim/core/eval/body/implied.js";
import { jsonDocument } from "@tfsim/core/files/json.js";
import { fromPlain, toJsonText } from "@tfsim/core/values/json.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import { readTyped } from "@tfsim/events/state-file/typed-json.js";
import { stateFileText } from "@tfsim/events/state-file/write.js";
import { EMPTY_WORLD, type State, type TrackedObject } from "@tfsim/events/world.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { identityBytes, identityIn } from "../serve/calls.js";

interface StoredInstance {
  readonly index_key?: string | number;
  readonly status?: "tainted";
  readonly deposed?: string;
  readonly attributes: object;
  private?: string;
}

interface StoredResource {
  readonly module?: string;
  readonly mode: string;
  readonly type: string;
  readonly name: string;
  readonly provider: string;
  readonly instances: readonly StoredInstance[];
}

interface Stored {
  readonly resources: readonly StoredResource[];
  readonly outputs: Readonly<Record<string, { readonly sensitive?: boolean }>>;
}

const parsed = (text: string): Stored => jsonDocument({ name: "terraform.tfstate", text }).data as Stored;

function* managedIn({ resources }: Stored): Generator<[address: string, StoredInstance, StoredResource]> {
  for (const resource of resources.filter(({ mode }) => mode === "managed")) {
    const block = parseAddress(
      [resource.module, resource.type, resource.name].filter(Boolean).join("."),
    ) as ResourceAddress;
    for (const instance of resource.instances) {
      yield [formatAddress({ ...block, resource: { ...block.resource, key: instance.index_key } }), instance, resource];
    }
  }
}

/** As much of a state as a comparison and a drift need. Attributes are plain data, with no types. */
export function stateIn(text: string | undefined): State {
  let { resources, deposed, outputs } = EMPTY_WORLD.state;
  const stored = text ? parsed(text) : { resources: [], outputs: {} };
  for (const [address, instance, { type, provider }] of managedIn(stored)) {
    const tracked: TrackedObject = {
      object: identityIn(Buffer.from(instance.private ?? "", "base64")),
      address,
      type,
      provider: { module: "", source: /([^"/]+\/[^"/]+)"\]/.exec(provider)?.[1] ?? "" },
      status: instance.status ?? "ready",
      value: fromPlain(instance.attributes) as Mapping,
      dependencies: [],
      createBeforeDestroy: false,
      stateOnly: false,
    };
    if (instance.deposed) deposed = deposed.set(deposed.size, tracked);
    else resources = resources.set(address, tracked);
  }
  for (const [name, output] of Object.entries(stored.outputs)) {
    outputs = outputs.set(name, { name, value: readTyped(output), sensitive: output.sensitive ?? false, sources: [] });
  }
  return { ...EMPTY_WORLD.state, resources, deposed, outputs };
}

/** The state that a scenario starts from, as if the served providers had written it. */
export function startingStateText(state: State, { rules, providers }: Configuration): string {
  const stored = parsed(
    stateFileText(state, rules.dialect, (source, section, type) => {
      const known = providers(source)[section === "data" ? "data" : "managed"](type);
      return { version: 0, type: known && impliedType(known.schema) };
    }),
  );
  for (const [address, instance] of managedIn(stored)) {
    // A deposed object's key is its identity.
    const object = instance.deposed ? Number.parseInt(instance.deposed, 16) : state.resources.get(address)?.object;
    instance.private = identityBytes(object ?? 0).toString("base64");
  }
  return toJsonText(fromPlain(stored));
}
