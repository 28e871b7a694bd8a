import { impliedType } from "@tfsim/core/eval/body/implied.js";
import { flowOf } from "@tfsim/core/flow/flow.js";
import { object as objectOf, withAttributes } from "@tfsim/core/values/build.js";
import { elementsOf } from "@tfsim/core/values/inspect.js";
import { fromPlain } from "@tfsim/core/values/json.js";
import { unmark, unmarkDeep } from "@tfsim/core/values/marks.js";
import { hasDynamic } from "@tfsim/core/values/type.js";
import type { Mapping, Value } from "@tfsim/core/values/value.js";
import { discovery } from "@tfsim/events/discovery.js";
import type { Event } from "@tfsim/events/events.js";
import { markedAt } from "@tfsim/events/state-file/sensitive-paths.js";
import { readStateValue } from "@tfsim/events/state-file/typed-json.js";
import type { ObjectId, OutputSource, ProviderAddress, TrackedData, TrackedObject } from "@tfsim/events/world.js";
import type { ManagedType, ReadType } from "@tfsim/providers/provider.js";
import type { Configuration } from "../../engine/configuration.js";
import { marked } from "../../engine/objects/marks.js";
import { placementOf } from "../../engine/placement.js";
import { withLostSets } from "./lost-sets.js";
import type { StoredInstance, StoredOutput, StoredState } from "./stored-state.js";

/** The versions of a configuration that a state is used with. The first is the one that wrote it, if that is known. */
export type Versions = readonly [Configuration, ...Configuration[]];

/** Brings a real state into an empty world, taking the cloud to hold just what it says. */
export class Adoption {
  readonly events: Event[] = [];
  /** The objects that are only in the cloud, by the address that they are to be imported at. */
  readonly imports = new Map<string, ObjectId>();
  readonly written = new Map<ObjectId, Mapping>();
  readonly #taken = new Set<string>();
  readonly #byId = new Map<Value, OutputSource[]>();
  readonly #createsFirst: (instance: StoredInstance) => boolean;
  #lastObject = 0;

  constructor(
    private readonly state: StoredState,
    private readonly versions: Versions,
  ) {
    this.#createsFirst = createdFirst(state, versions);
    for (const instance of state.instances) this.#addInstance(instance);
    for (const output of state.outputs) this.#addOutput(output);
  }

  #addInstance(instance: StoredInstance): void {
    const { address, mode, type, path } = instance;
    const { document } = this.state;
    const slot = `${address} ${instance.deposed ?? ""}`;
    if (this.#taken.has(slot)) throw document.errorAt(path, `this state holds ${address} twice`);
    this.#taken.add(slot);
    const provider = this.#providerOf(instance);
    const known = this.versions[0].providers(provider.source)[mode](type);
    if (!known) throw document.errorAt(path, `the provider ${provider.source} has no type ${type}`);
    const held = { address, type, provider, value: this.#valueOf(instance, known) };
    if ("plan" in known) this.#addObject(held, instance, known);
    else this.events.push({ type: "data-read", data: held });
  }

  /** A state does not say what an output was read from, so this takes the objects whose ids it holds. */
  #addOutput(output: StoredOutput): void {
    const within = (part: Value): OutputSource[] => this.#byId.get(part) ?? elementsOf(part).flatMap(within);
    this.events.push({ type: "output-set", output: { ...output, sources: [...new Set(within(output.value))] } });
  }

  #addObject(held: TrackedData, instance: StoredInstance, managed: ManagedType): void {
    const { address, value } = held;
    const { stateOnly } = managed;
    if ((instance.isImported || instance.isMissing) && stateOnly) return;
    const object = ++this.#lastObject;
    this.written.set(object, fromPlain(instance.attributes) as Mapping);
    const resource: TrackedObject = {
      ...held,
      object,
      status: instance.isTainted ? "tainted" : "ready",
      dependencies: [...instance.dependencies].sort(),
      createBeforeDestroy: this.#createsFirst(instance),
      stateOnly,
    };
    if (!stateOnly && !instance.isMissing)
      this.events.push(discovery(resource, managed.links(unmarkDeep(value) as Mapping)));
    if (instance.isImported) return void this.imports.set(address, object);
    this.events.push({ type: "resource-imported", resource, ...(instance.deposed && { deposed: true }) });
    const id = unmark(value.get("id") ?? false);
    if (typeof id === "string") this.#byId.set(id, [...(this.#byId.get(id) ?? []), { address, object }]);
  }

  #valueOf({ address, attributes, sensitive }: StoredInstance, type: ManagedType | ReadType): Mapping {
    const { isTyped } = this.state;
    const types = impliedType(type.schema).attributes;
    // An inferred schema has only what one version of the module uses, so what it is unsure of is kept whole.
    const isGuessed = (name: string): boolean => type.guesses.schema && hasDynamic(types.get(name) ?? "dynamic");
    const usages = this.versions.flatMap(({ module }) => {
      const declaration = flowOf(module).sites.declarationOf(address);
      return declaration ? flowOf(module).usageOf(declaration) : [];
    });
    // What an older provider did not store is invented only if the module reads it.
    const unread = [...types.keys()].filter((name) => !usages.some(({ fields }) => fields.get(name)?.isRead));
    const entries = Object.entries({ ...Object.fromEntries(unread.map((name) => [name, null])), ...attributes });
    const read = objectOf(
      entries.map(([name, json]) => {
        const known = isGuessed(name) ? undefined : types.get(name);
        return [name, isTyped ? readStateValue(json, known ?? "dynamic") : fromPlain(json)];
      }),
    );
    const stored = (type.guesses.schema || !isTyped ? usages.reduce<Value>(withLostSets, read) : read) as Mapping;
    const kept = stored.entries().filter(([name]) => isGuessed(name));
    const fitted = kept.length > 0 ? withAttributes(type.upgrade(stored), kept) : type.upgrade(stored);
    const value = sensitive.filter((path) => path.length > 0).reduce<Value>(markedAt, fitted);
    // Older releases list only what the configuration marked, and leave the rest to the schema.
    return marked(value as Mapping, undefined, type.schema);
  }

  /** Where the state does not say, it is that of the object's block, or else the default one if there is any. */
  #providerOf({ address, provider: source }: StoredInstance): ProviderAddress {
    if (typeof source !== "string") return source;
    const { block } = placementOf(address);
    const own = this.versions.flatMap(({ graph }) => graph?.resources.get(block)?.provider.address ?? []);
    const declared = this.versions.flatMap(({ graph }) => [...(graph?.root.providers.values() ?? [])]);
    const configured = declared.filter(({ block }) => block).map((node) => node.address);
    const candidates = [...own, ...configured.filter(({ alias }) => !alias), ...configured];
    return candidates.find((it) => it.source.toLowerCase() === source) ?? { module: "", source };
  }
}

/** Where a state does not say: by an object's block, and for all that a deposed or create-first object depends on. */
function createdFirst({ instances }: StoredState, versions: Versions): (instance: StoredInstance) => boolean {
  const byItself = ({ address, deposed }: StoredInstance): boolean => {
    const { block } = placementOf(address);
    const graph = versions.find((version) => version.graph?.resources.has(block))?.graph;
    const node = graph?.resources.get(block);
    return deposed !== undefined || Boolean(node && graph?.createsFirst.has(node));
  };
  const unsaid = instances.filter(({ createBeforeDestroy }) => createBeforeDestroy === undefined);
  const needed = new Set(unsaid.filter(byItself).flatMap(({ dependencies }) => dependencies));
  return (instance) =>
    instance.createBeforeDestroy ?? (byItself(instance) || needed.has(placementOf(instance.address).block));
}
