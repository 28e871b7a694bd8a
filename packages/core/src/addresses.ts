/** A `count` index, a `for_each` key, or nothing for a block that has neither. */
export type InstanceKey = number | string | undefined;

export type ResourceMode = "managed" | "data" | "ephemeral";

export interface ModuleStep {
  readonly name: string;
  readonly key: InstanceKey;
}

export interface ResourceStep {
  readonly mode: ResourceMode;
  readonly type: string;
  readonly name: string;
  readonly key: InstanceKey;
}

/** A module, a resource or an instance of either, as in `-target` and `moved`. */
export interface Address {
  readonly module: readonly ModuleStep[];
  readonly resource?: ResourceStep;
}

export interface ResourceAddress extends Address {
  readonly resource: ResourceStep;
}
