import type { InstanceKey } from "@tfsim/core/addresses.js";
import { type Diagnostic, diagnose, textOf } from "@tfsim/core/diagnostics.js";
import { impliedType } from "@tfsim/core/eval/body/implied.js";
import type { Reference } from "@tfsim/core/eval/scope.js";
import type { Label } from "@tfsim/core/labels.js";
import { EMPTY_OBJECT, EMPTY_TUPLE, object, tuple } from "@tfsim/core/values/build.js";
import { NULL, UNKNOWN, Unknown, type Value } from "@tfsim/core/values/value.js";
import type { ObjectId, OutputSource } from "@tfsim/events/world.js";
import type { ResourceNode } from "../graph/nodes.js";
import type { WalkContext } from "./walk-context.js";

interface SlotEntry {
  readonly value: Value;
  readonly source: OutputSource;
}

/** What expressions see of one resource in one module instance: the state, with the plan so far laid over it. */
export class ResourceSlot {
  readonly entries = new Map<InstanceKey, SlotEntry>();
  /** How many instances the configuration asks for, once its block is expanded. */
  wanted: number | undefined;
  #value: Value | undefined;
  /** The keys set since `#value` was composed. Reading another key needs no new value, which keeps applies linear. */
  #stale: Set<InstanceKey> | undefined;

  constructor(
    private readonly node: ResourceNode,
    prefix: string,
    private readonly walk: WalkContext,
  ) {
    const { index } = walk;
    const resource = prefix + node.resource.id;
    if (node.kind === "managed") {
      for (const { placement, item } of index.current.ofResource(resource)) {
        this.set(placement.key, item.address, item.value, item.object);
      }
    } else {
      for (const { placement, item } of index.data.ofResource(resource))
        this.set(placement.key, item.address, item.value);
    }
  }

  /** `object` is nothing for one that does not exist yet. */
  set(key: InstanceKey, address: string, value: Value, object?: ObjectId): void {
    this.entries.set(key, { value, source: object === undefined ? { address } : { address, object } });
    if (this.#value) this.#stale = (this.#stale ?? new Set<InstanceKey>()).add(key);
  }

  delete(key: InstanceKey): void {
    if (this.entries.delete(key)) this.#value = undefined;
  }

  read(reference: Reference & { kind: "resource" }, diagnostics: Diagnostic[]): Value {
    if (this.entries.size === 0 && this.walk.strict && reference.attribute !== undefined) {
      const { id, range } = reference;
      const label: Label = ["resource-not-found", id, `${id}.${reference.attribute}`];
      diagnostics.push(diagnose(label, `${textOf(range)} is not in the state.`, range));
      return UNKNOWN;
    }
    const isStale = this.#stale && (reference.key === undefined || this.#stale.has(reference.key));
    if (this.#value === undefined || isStale) {
      this.#value = this.#compose();
      this.#stale = undefined;
    }
    return this.#value;
  }

  #compose(): Value {
    const { entries } = this;
    const { count, forEach } = this.node.resource;
    if (!count && !forEach) return entries.get(undefined)?.value ?? (this.wanted === 0 ? NULL : this.#absent());
    if (entries.size === 0 && this.walk.mode === "destroy") return UNKNOWN;
    if (entries.size === 0) return count ? EMPTY_TUPLE : EMPTY_OBJECT;
    const items: Value[] = [];
    const named: [string, Value][] = [];
    for (const [key, { value }] of entries) {
      if (typeof key === "number") items[key] = value;
      else if (key !== undefined) named.push([key, value]);
    }
    for (let index = 0; index < items.length; index++) items[index] ??= this.#absent();
    return count ? tuple(items) : object(named);
  }

  #absent(): Value {
    return new Unknown(impliedType(this.node.type.schema));
  }
}
