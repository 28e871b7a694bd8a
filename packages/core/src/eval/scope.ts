import type { InstanceKey, ResourceMode } from "../addresses.js";
import type { Diagnostic, SourceRange } from "../diagnostics.js";
import type { FileSystem } from "../files/file-system.js";
import type { FunctionDefinition } from "../functions/definition.js";
import type { Call } from "../syntax/ast.js";
import type { Value } from "../values/value.js";

/** The part of a traversal that names something outside the expression. */
export type Reference = { readonly range: SourceRange } & (
  | {
      readonly kind: "var" | "local" | "count" | "each" | "path" | "terraform" | "output" | "run" | "check";
      readonly name: string;
    }
  | { readonly kind: "self"; readonly attribute: string | undefined }
  | {
      readonly kind: "resource";
      readonly mode: ResourceMode;
      readonly type: string;
      readonly name: string;
      /** `type.name`, after `data.` or `ephemeral.` for those modes: the key in `Module.resources`. */
      readonly id: string;
      /** A literal index written straight after the name. */
      readonly key: InstanceKey;
      /** The attribute written straight after the name, or after its literal index. */
      readonly attribute: string | undefined;
    }
  | {
      readonly kind: "module";
      readonly name: string;
      readonly key: InstanceKey;
      /** The output written straight after the name, or after its literal index. */
      readonly output: string | undefined;
    }
);

export type Dialect = "terraform" | "opentofu";

export const DEFAULT_WORKSPACE = "default";

/** What a call of `provider::NAME::FUNCTION` stands for. Nothing if its module requires no such provider. */
export type ProviderFunctions = (call: Call) => FunctionDefinition | undefined;

/** Everything that a function may know beyond its arguments. */
export interface Host {
  readonly dialect: Dialect;
  /** `try` and `can` are unknown when any reference written in the argument is not wholly known. */
  readonly cautiousTry: boolean;
  /** `&&` and `||` need both of their sides, even where one decides the result. */
  readonly eagerLogic?: boolean | undefined;
  /**
   * The same module is evaluated again and again, so results are kept. Nobody will check a hash against its password,
   * so `bcrypt` may skip the work that its cost asks for.
   */
  readonly isSearching?: boolean | undefined;
  /** What `terraform.workspace` gives, if not `default`. */
  readonly workspace?: string | undefined;
  /** While this is false, `timestamp`, `uuid` and `bcrypt` are unknown. */
  readonly applying: boolean;
  /** Milliseconds since 1970, for `timestamp` and `plantimestamp`; nothing while validating. */
  readonly time: number | undefined;
  readonly files: FileSystem;
  readonly providerFunctions?: ProviderFunctions | undefined;
  randomBytes(count: number): Uint8Array;
  /** Asked for a value in the place of a call, or of a traversal up to some step, that has failed on `given`. */
  readonly guess?: ((failed: SourceRange, given: readonly Value[]) => Value | undefined) | undefined;
  /** Told which way each conditional expression went, when its condition is known. */
  readonly onBranch?: ((conditional: SourceRange, taken: boolean) => void) | undefined;
}

/** What functions see while a configuration is loaded and validated, when no clock runs and nothing is random yet. */
export function validatingHost(
  { dialect, cautiousTry, workspace }: Pick<Host, "dialect" | "cautiousTry" | "workspace">,
  files: FileSystem,
  providerFunctions?: ProviderFunctions,
): Host {
  return {
    dialect,
    cautiousTry,
    workspace,
    files,
    providerFunctions,
    applying: false,
    time: undefined,
    randomBytes: (count) => new Uint8Array(count),
  };
}

/** What an expression is evaluated against. */
export interface Scope {
  readonly host: Host;
  /** Bare names with values of their own, such as a dynamic block's iterator. See `withBindings`. */
  readonly bindings?: ReadonlyMap<string, Value>;
  /** Only the bindings can be named, as in a template file. */
  readonly closed?: boolean;
  /**
   * The value of the whole variable, local, resource (all instances), module call (all instances) or `self`.
   * The evaluator applies any key, attribute or output itself. On an error: adds it, and gives an unknown value.
   */
  resolve(reference: Reference, diagnostics: Diagnostic[]): Value;
}
