import type { Address, ResourceAddress, ResourceMode } from "../addresses.js";
import type { SourceFile, SourceRange } from "../diagnostics.js";
import type { Reference } from "../eval/scope.js";
import type { Attribute, Body, Expression, StaticStep } from "../syntax/ast.js";
import type { TypeConstraint } from "../values/constraint.js";
import type { Value } from "../values/value.js";

interface Declared {
  /** The block's header. */
  readonly range: SourceRange;
}

/** A `validation`, `precondition`, `postcondition` or `assert` block. */
export interface Condition extends Declared {
  readonly condition: Expression;
  readonly errorMessage: Expression;
}

export interface Variable extends Declared {
  readonly name: string;
  readonly description: string | undefined;
  /** Nothing when no `type` is written. */
  readonly constraint: TypeConstraint | undefined;
  /** @internal What `type` is set to. */
  readonly writtenType?: Expression | undefined;
  /** @internal The message of the `deprecated` argument. */
  readonly deprecated?: string | undefined;
  /** Already converted to the constraint. */
  readonly default: Value | undefined;
  /** Nothing when `nullable` is not written, which allows null. */
  readonly nullable: boolean | undefined;
  readonly sensitive: boolean;
  readonly ephemeral: boolean;
  /** `const`: the variable may be read while the configuration loads. */
  readonly constant: boolean;
  readonly validations: readonly Condition[];
}

export interface Local extends Declared {
  readonly name: string;
  readonly value: Expression;
}

export interface Output extends Declared {
  readonly name: string;
  readonly value: Expression;
  readonly constraint: TypeConstraint | undefined;
  readonly sensitive: boolean;
  readonly ephemeral: boolean;
  readonly dependsOn: readonly Reference[];
  readonly preconditions: readonly Condition[];
}

export interface Repeatable extends Declared {
  readonly count: Expression | undefined;
  readonly forEach: Expression | undefined;
  /** OpenTofu's `lifecycle { enabled }`. */
  readonly enabled: Expression | undefined;
  readonly dependsOn: readonly Reference[];
}

export interface Provisioner extends Declared {
  readonly type: string;
  readonly when: "create" | "destroy";
  readonly onFailure: "fail" | "continue";
  /** All but `when`, `on_failure` and `connection`. */
  readonly arguments: ReadonlyMap<string, Attribute>;
  /** The resource's `connection` arguments with the provisioner's own laid over them. */
  readonly connection: ReadonlyMap<string, Attribute>;
}

/** Attribute names, map keys and list indexes, from a resource down. */
export type AttributePath = readonly (string | number)[];

/** An entry of `replace_triggered_by`. */
export interface Trigger extends Declared {
  /** The key in `Module.resources`. */
  readonly resource: string;
  readonly key: Expression | undefined;
  readonly path: AttributePath;
}

export interface Resource extends Repeatable {
  readonly mode: ResourceMode;
  readonly type: string;
  readonly name: string;
  /** The key in `Module.resources`. */
  readonly id: string;
  /** `NAME` or `NAME.ALIAS`: the `provider` argument, else the start of the type. */
  readonly provider: string;
  /** What is left for the provider once the meta-arguments are taken out. */
  readonly body: Body;
  readonly createBeforeDestroy: boolean;
  readonly preventDestroy: boolean;
  readonly ignoreChanges: "all" | readonly AttributePath[];
  /** The entries of `ignore_changes` as they are written. */
  readonly ignoredSteps: readonly (readonly StaticStep[])[];
  readonly replaceTriggeredBy: readonly Trigger[];
  readonly preconditions: readonly Condition[];
  readonly postconditions: readonly Condition[];
  readonly provisioners: readonly Provisioner[];
  /** The `check` block that a data source is declared in. */
  readonly check: string | undefined;
}

export interface ModuleCall extends Repeatable {
  readonly name: string;
  readonly source: string;
  /** The constraint on a registry module's version. */
  readonly version: string | undefined;
  /** Calls with one source share one object. */
  readonly module: Module;
  readonly inputs: ReadonlyMap<string, Attribute>;
  /** From the child's `NAME` or `NAME.ALIAS` to the caller's. Nothing when `providers` is not written. */
  readonly providers: ReadonlyMap<string, string> | undefined;
  /** Where each key of `providers` is written. */
  readonly providerRanges: ReadonlyMap<string, SourceRange>;
}

export interface ProviderBlock extends Declared {
  readonly name: string;
  readonly alias: string | undefined;
  readonly version?: string | undefined;
  readonly body: Body;
}

/** Addresses here and in `Removed` are relative to the module that holds the block. */
export interface Moved extends Declared {
  readonly from: Address;
  readonly to: Address;
}

export interface Removed extends Declared {
  readonly from: Address;
  readonly destroy: boolean;
  readonly provisioners: readonly Provisioner[];
}

export interface Import extends Declared {
  /** Without keys. */
  readonly to: ResourceAddress;
  readonly toRange: SourceRange;
  /** The key written after each module step of `to`, then after its resource. */
  readonly keys: readonly (Expression | undefined)[];
  readonly id: Expression | undefined;
  readonly identity: Expression | undefined;
  readonly forEach: Expression | undefined;
}

export interface Check extends Declared {
  readonly name: string;
  readonly asserts: readonly Condition[];
}

/** What marks a module as taking the place of one that is not at hand. */
export interface StandIn {
  /** The version or the source that is installed in place of the one that the call asks for. */
  readonly installed: string | undefined;
  /** To the flow analysis, its outputs are the attributes of this block, which is in no module and never read. */
  readonly lookup: Resource;
  /** The module's own, which are added once the whole configuration is loaded. */
  readonly outputs: Map<string, Output>;
}

/** One folder of configuration, with overrides merged and its child modules loaded. */
export interface Module {
  /** `path.module`: relative to the root module, whose own is `.`. */
  readonly directory: string;
  /** `path.root`, which is `.` unless a test starts from another folder. */
  readonly rootDirectory?: string;
  readonly standIn?: StandIn;
  /** It says where its state is kept, and so is a root stack. */
  readonly hasBackend?: boolean;
  /** Its `required_version`. */
  readonly versionConstraint?: string | undefined;
  readonly files: readonly SourceFile[];
  readonly variables: ReadonlyMap<string, Variable>;
  readonly locals: ReadonlyMap<string, Local>;
  readonly outputs: ReadonlyMap<string, Output>;
  readonly resources: ReadonlyMap<string, Resource>;
  readonly calls: ReadonlyMap<string, ModuleCall>;
  /** By `NAME` or `NAME.ALIAS`. */
  readonly providers: ReadonlyMap<string, ProviderBlock>;
  /** From `required_providers`: local name to `NAMESPACE/TYPE`, without a host. */
  readonly providerSources: ReadonlyMap<string, string>;
  /** By source: the version constraints of `required_providers` and of `provider` blocks. */
  readonly providerConstraints?: ReadonlyMap<string, readonly string[]>;
  /** From `configuration_aliases`: each `NAME.ALIAS` that callers must pass. */
  readonly providerAliases: readonly string[];
  readonly moved: readonly Moved[];
  readonly removed: readonly Removed[];
  readonly imports: readonly Import[];
  readonly checks: ReadonlyMap<string, Check>;
}

/** The root and every module below it, each once. */
export function modulesOf(root: Module): ReadonlySet<Module> {
  const modules = new Set([root]);
  for (const module of modules) for (const call of module.calls.values()) modules.add(call.module);
  return modules;
}

/** Whether an argument holds defaults for the others, as a `context` object does. */
export const isContext = (argument: string): boolean => /(?:^|_)(?:context|config|settings|defaults)$/.test(argument);
