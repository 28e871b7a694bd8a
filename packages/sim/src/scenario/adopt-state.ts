import { formatAddress, parseAddress } from "@tfsim/core/addresses.js";
import { impliedType } from "@tfsim/core/eval/body/implied.js";
import { type JsonDocument, type JsonPath, readJson } from "@tfsim/core/files/json.js";
import { elementsOf } from "@tfsim/core/values/inspect.js";
import { unmark, unmarkDeep } from "@tfsim/core/values/marks.js";
import { normalize } from "@tfsim/core/values/strings.js";
import type { Mapping, Value } from "@tfsim/core/values/value.js";
import { discovery } from "@tfsim/events/discovery.js";
import type { Event } from "@tfsim/events/events.js";
import { markedAt } from "@tfsim/events/state-file/sensitive-paths.js";
import { readStateValue, readTyped } from "@tfsim/events/state-file/typed-json.js";
import type { OutputSource, ProviderAddress, TrackedObject } from "@tfsim/events/world.js";
import type { ManagedType, Providers, ReadType } from "@tfsim/providers/provider.js";
import { marked } from "../engine/objects/marks.js";
import { checkedState, type InstanceJson, type ResourceJson } from "./state-shape.js";

const PROVIDER = /^(?:(module\..+)\.)?provider\["(?:[^"/]+\/)?([^"/]+\/[^"/]+)"\](?:\.([^.[]+))?/;

function storedValue(instance: InstanceJson, type: ManagedType | ReadType): Mapping {
  const stored = readStateValue(instance.attributes, impliedType(type.schema)) as Mapping;
  const paths = (instance.sensitive_attributes ?? []).filter((path) => path.length > 0);
  const value = paths.reduce<Value>(markedAt, "upgrade" in type ? type.upgrade(stored) : stored);
  // Older releases list only what the configuration marked, and leave the rest to the schema.
  return marked(value as Mapping, undefined, type.schema);
}

class Adoption {
  readonly events: Event[] = [];
  readonly #taken = new Set<string>();
  readonly #byId = new Map<Value, OutputSource[]>();
  #lastObject = 0;

  constructor(
    readonly document: JsonDocument,
    readonly providers: Providers,
  ) {}

  addResource(resource: ResourceJson, path: JsonPath): void {
    const { mode, type } = resource;
    const provider = this.#providerOf(resource, path);
    const managed = mode === "managed" ? this.providers(provider.source).managed(type) : undefined;
    const known = mode === "data" ? this.providers(provider.source).data(type) : managed;
    if (!known) throw this.document.errorAt([...path, "type"], `the provider ${provider.source} has no type ${type}`);
    resource.instances.forEach((instance, index) => {
      const address = this.#addressOf(resource, instance, [...path, "instances", index]);
      const held = { address, type, provider, value: storedValue(instance, known) };
      if (managed) this.#addObject(held, instance, managed);
      else this.events.push({ type: "data-read", data: held });
    });
  }

  /** A state does not say what an output was read from, so this takes the objects whose ids it holds. */
  addOutput(name: string, value: Value, sensitive: boolean): void {
    const within = (part: Value): OutputSource[] => this.#byId.get(part) ?? elementsOf(part).flatMap(within);
    this.events.push({ type: "output-set", output: { name, value, sensitive, sources: [...new Set(within(value))] } });
  }

  #addObject(
    held: Pick<TrackedObject, "address" | "type" | "provider" | "value">,
    instance: InstanceJson,
    managed: ManagedType,
  ): void {
    const { address, value } = held;
    const { stateOnly } = managed;
    const object = ++this.#lastObject;
    const resource: TrackedObject = {
      ...held,
      object,
      status: instance.status ?? "ready",
      dependencies: [...(instance.dependencies ?? [])].sort(),
      createBeforeDestroy: instance.create_before_destroy ?? false,
      stateOnly,
    };
    if (!stateOnly) this.events.push(discovery(resource, managed.links(unmarkDeep(value) as Mapping)));
    this.events.push({ type: "resource-imported", resource, ...(instance.deposed && { deposed: true }) });
    const id = unmark(value.get("id") ?? false);
    if (typeof id === "string") this.#byId.set(id, [...(this.#byId.get(id) ?? []), { address, object }]);
  }

  #providerOf({ provider }: ResourceJson, path: JsonPath): ProviderAddress {
    const [, module = "", source, alias] = PROVIDER.exec(provider) ?? [];
    if (source) return { module, source: source.toLowerCase(), ...(alias && { alias }) };
    throw this.document.errorAt(
      [...path, "provider"],
      `${JSON.stringify(provider)} is not a provider address of Terraform 0.13 or later`,
    );
  }

  #addressOf({ module, mode, type, name }: ResourceJson, instance: InstanceJson, path: JsonPath): string {
    const block = `${module ? `${module}.` : ""}${mode === "data" ? "data." : ""}${type}.${name}`;
    const parsed = parseAddress(block);
    if (!parsed?.resource) throw this.document.errorAt(path, `${JSON.stringify(block)} is not a resource's address`);
    const key = typeof instance.index_key === "string" ? normalize(instance.index_key) : instance.index_key;
    const address = formatAddress({ module: parsed.module, resource: { ...parsed.resource, key } });
    const slot = `${address} ${instance.deposed ?? ""}`;
    if (this.#taken.has(slot)) throw this.document.errorAt(path, `this state holds ${address} twice`);
    this.#taken.add(slot);
    return address;
  }
}

/** The events that bring a real `terraform.tfstate` into an empty world, taking the cloud to hold just what it says. */
export function adoptState({ providers }: { readonly providers: Providers }, file: string): Event[] {
  const document = readJson(file);
  const state = checkedState(document);
  const adoption = new Adoption(document, providers);
  for (const [index, resource] of (state.resources ?? []).entries())
    adoption.addResource(resource, ["resources", index]);
  for (const [name, output] of Object.entries(state.outputs ?? {})) {
    adoption.addOutput(name, readTyped(output), output.sensitive ?? false);
  }
  return adoption.events;
}
