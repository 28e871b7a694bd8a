import type { InstanceKey } from "@tfsim/core/addresses.js";
import type {
  Check,
  Import,
  Local,
  Module,
  ModuleCall,
  Output,
  ProviderBlock,
  Resource,
  Variable,
} from "@tfsim/core/config/module.js";
import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import type { ProviderAddress } from "@tfsim/events/world.js";
import type { ManagedType, Provider, ReadType } from "@tfsim/providers/provider.js";
import type { OutputGuess } from "@tfsim/providers/stand-in/guess-output.js";

// The graph of a configuration has one node a block, however many instances the block or its module has.

/** A node that an expression reads. */
export interface NodeRead {
  readonly node: Node;
  /** Set when a resource is read at one literal key. */
  readonly key: InstanceKey;
}

interface Base {
  readonly index: number;
  readonly owner: ModuleNode;
  /** Its place in the arrays of each instance of its module. */
  readonly slot: number;
  /** Its address within its module. */
  readonly name: string;
  readonly range: SourceRange | undefined;
  /** All that it waits for. */
  readonly needs: Node[];
  /** The part of that whose values it uses. */
  readonly reads: NodeRead[];
  /** The resources that it needs only some instances of, with their keys. */
  readonly keysNeeded: Map<Node, InstanceKey[]>;
}

export interface VariableNode extends Base {
  readonly kind: "variable";
  readonly variable: Variable;
  /** What the module's caller wrote for it. */
  readonly argument: Expression | undefined;
}

export interface ValidationNode extends Base {
  readonly kind: "validation";
  readonly variable: Variable;
}

export interface LocalNode extends Base {
  readonly kind: "local";
  readonly local: Local;
}

export interface OutputNode extends Base {
  readonly kind: "output";
  readonly output: Output;
}

export interface CheckNode extends Base {
  readonly kind: "check";
  readonly check: Check;
}

export interface ProviderNode extends Base {
  readonly kind: "provider";
  readonly address: ProviderAddress;
  readonly provider: Provider;
  /** Nothing for a default provider with no block. */
  readonly block: ProviderBlock | undefined;
  /** Some resource block uses it. */
  used: boolean;
}

interface ResourceBase extends Base {
  readonly resource: Resource;
  /** Its address without keys, as stored dependencies name it. */
  readonly block: string;
  readonly provider: ProviderNode;
  /** What its own `depends_on` names. */
  readonly dependsOn: Node[];
}

export interface ManagedNode extends ResourceBase {
  readonly kind: "managed";
  readonly type: ManagedType;
  readonly imports: Import[];
}

export interface ReadNode extends ResourceBase {
  readonly kind: "data" | "ephemeral";
  readonly type: ReadType;
}

export type ResourceNode = ManagedNode | ReadNode;

/** Makes the instances of its owner. Everything in a module waits for it. */
export interface ExpandNode extends Base {
  readonly kind: "expand";
  readonly call: ModuleCall;
  readonly dependsOn: Node[];
}

/** Waits for everything in its owner. */
export interface CloseNode extends Base {
  readonly kind: "close";
}

export type Node =
  | VariableNode
  | ValidationNode
  | LocalNode
  | OutputNode
  | CheckNode
  | ProviderNode
  | ResourceNode
  | ExpandNode
  | CloseNode;

/** One place in the tree of module calls. */
export class ModuleNode {
  /** `module.a.module.b`, or empty for the root. */
  readonly path: string;
  readonly names: readonly string[];
  readonly nodes: Node[] = [];
  readonly children = new Map<string, ModuleNode>();
  readonly variables = new Map<string, VariableNode>();
  readonly validations = new Map<string, ValidationNode>();
  readonly locals = new Map<string, LocalNode>();
  readonly outputs = new Map<string, OutputNode>();
  readonly resources = new Map<string, ResourceNode>();
  /** By `providerKey`. */
  readonly providers = new Map<string, ProviderNode>();
  expand: ExpandNode | undefined;
  close: CloseNode | undefined;
  /** By the name of an output. Only the stand-in of a missing module has it. */
  guessOf: ((name: string) => OutputGuess) | undefined;

  constructor(
    readonly index: number,
    readonly module: Module,
    readonly parent?: ModuleNode,
    readonly call?: ModuleCall,
  ) {
    this.names = parent && call ? [...parent.names, call.name] : [];
    this.path = this.names.map((name) => `module.${name}`).join(".");
  }

  qualify(name: string): string {
    return this.path === "" ? name : `${this.path}.${name}`;
  }
}

export function isResource(node: Node): node is ResourceNode {
  return node.kind === "managed" || node.kind === "data" || node.kind === "ephemeral";
}

/** A resource whose instances the state records. */
export function isTracked(node: Node): node is ResourceNode {
  return node.kind === "managed" || node.kind === "data";
}

export const isRootOutput = (node: Node): node is OutputNode => node.kind === "output" && !node.owner.parent;

export function hasConditions({ resource }: ResourceNode): boolean {
  return resource.preconditions.length + resource.postconditions.length > 0;
}

/** A provider's address within its module. */
export const providerLabel = (source: string, alias?: string): string =>
  `provider["${source}"]${alias ? `.${alias}` : ""}`;

export const providerKey = (source: string, alias: string | undefined): string => `${source}.${alias ?? ""}`;
