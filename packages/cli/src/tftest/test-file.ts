// A `.tftest.hcl` file as it is written.

import type { Address } from "@tfsim/core/addresses.js";
import type { Condition, ProviderBlock, Variable } from "@tfsim/core/config/module.js";
import type { WantedModule } from "@tfsim/core/config/remote/missing.js";
import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Reference } from "@tfsim/core/eval/scope.js";
import type { Attribute, Expression } from "@tfsim/core/syntax/ast.js";

/** What a `mock_*` or an `override_*` block puts in place of a provider's answers. */
export interface StandIn {
  readonly range: SourceRange;
  readonly values: Expression | undefined;
  /** `override_during = plan`: computed values are known as soon as they are planned. */
  readonly duringPlan: boolean;
}

export interface Override extends StandIn {
  readonly target: Address;
}

/** By the text of the target. */
export type OverrideTable = ReadonlyMap<string, Override>;

export interface MockData {
  /** By type, after `data.` for a data source. */
  readonly defaults: ReadonlyMap<string, StandIn>;
  readonly overrides: OverrideTable;
}

export interface TestProvider extends ProviderBlock {
  /** Present for a `mock_provider`. */
  readonly mock?: MockData;
}

export interface PlanOptions {
  readonly refreshOnly: boolean;
  readonly refresh: boolean;
  readonly target: readonly string[];
  readonly replace: readonly string[];
}

export interface RunBlock {
  readonly name: string;
  readonly range: SourceRange;
  readonly command: "plan" | "apply";
  readonly options: PlanOptions;
  readonly variables: ReadonlyMap<string, Attribute>;
  readonly asserts: readonly Condition[];
  readonly expectFailures: readonly Reference[];
  /** The module that it tests in place of the root module. */
  readonly module: WantedModule | undefined;
  /** Runs with one key share a state. */
  readonly stateKey: string;
  readonly parallel: boolean;
  /** From the module's `NAME` or `NAME.ALIAS` to the file's. Empty when the file's are passed by their own names. */
  readonly providers: ReadonlyMap<string, string>;
  readonly overrides: OverrideTable;
}

export interface TestFile {
  /** Relative to the root module. */
  readonly path: string;
  /** Its `variable` blocks. */
  readonly declared: ReadonlyMap<string, Variable>;
  /** Its `variables` block. */
  readonly variables: ReadonlyMap<string, Attribute>;
  /** By `NAME` or `NAME.ALIAS`. */
  readonly providers: ReadonlyMap<string, TestProvider>;
  readonly overrides: OverrideTable;
  readonly runs: readonly RunBlock[];
}
