import { formatKey, type InstanceKey } from "@tfsim/core/addresses.js";
import type { Diagnostic, SourceRange } from "@tfsim/core/diagnostics.js";
import type { Host, Reference, Scope } from "@tfsim/core/eval/scope.js";
import { int } from "@tfsim/core/values/number.js";
import type { Value } from "@tfsim/core/values/value.js";
import type { ResourceNode } from "../graph/nodes.js";
import { knownPlacement, type Placement, placementAt } from "../placement.js";
import type { ModuleInstance } from "./module-instance.js";

/** A scope with `count.index`, `each` and `self` added. */
export class RepeatedScope implements Scope {
  readonly host: Host;
  self: Value | undefined;

  constructor(
    private readonly outer: Scope,
    readonly key: InstanceKey,
    public each: Value | undefined,
  ) {
    this.host = outer.host;
  }

  resolve(reference: Reference, diagnostics: Diagnostic[]): Value {
    return this.#own(reference) ?? this.outer.resolve(reference, diagnostics);
  }

  #own(reference: Reference): Value | undefined {
    const { key } = this;
    if (reference.kind === "self") return this.self;
    if (reference.kind === "count") return typeof key === "number" ? int(key) : undefined;
    if (reference.kind !== "each") return undefined;
    if (reference.name === "value") return this.each;
    return typeof key === "string" ? key : undefined;
  }
}

/** One instance of a resource block, and the scope of its arguments. */
export class Instance<N extends ResourceNode = ResourceNode> extends RepeatedScope {
  readonly placement: Placement;
  readonly address: string;
  readonly range: SourceRange;

  constructor(
    readonly node: N,
    readonly module: ModuleInstance,
    key: InstanceKey,
    each: Value | undefined,
    /** Whether its object is stored with `create_before_destroy`. */
    public createsFirst: boolean,
  ) {
    super(module, key, each);
    const { mode, type, name, id, range } = node.resource;
    this.placement =
      knownPlacement(module.prefix + id + formatKey(key)) ??
      placementAt({ module: module.path, resource: { mode, type, name, key } });
    this.address = this.placement.text;
    this.range = range;
  }
}
