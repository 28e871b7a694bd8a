import type { Input } from "@tfsim/core/config/inputs.js";
import type { Module } from "@tfsim/core/config/module.js";
import type { Diagnostic } from "@tfsim/core/diagnostics.js";
import type { ProviderFunctions } from "@tfsim/core/eval/scope.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import type { Answers } from "@tfsim/providers/answers/answers.js";
import type { Model } from "@tfsim/providers/knowledge/model.js";
import type { Providers } from "@tfsim/providers/provider.js";
import type { Precedents } from "@tfsim/providers/recorded/precedents.js";
import type { Graph } from "./graph/graph.js";
import type { ConfigurationRemark } from "./remark.js";
import type { Rules } from "./rules.js";

/** A root module, read and checked once, that any number of simulations can share. */
export interface Configuration {
  /** @internal */
  readonly module: Module;
  /** @internal */
  readonly files: FileSystem;
  /** @internal */
  readonly providers: Providers;
  /** @internal */
  readonly functions: ProviderFunctions;
  /** @internal */
  readonly answers: Answers;
  /** @internal What real providers stored and decided, when it is run on a real state or plan. */
  readonly precedents?: Precedents;
  /** @internal */
  readonly model: Model;
  /** @internal */
  readonly rules: Rules;
  /** @internal What the environment, tfvars files and flags give the root module's variables. */
  readonly inputs: ReadonlyMap<string, Input>;
  /** Whether its files could be read as a configuration, be it a valid one or not. */
  readonly loads: boolean;
  /** Why it does not load or validate. Any of these fails every step. */
  readonly diagnostics: readonly Diagnostic[];
  /** What was taken for granted in order to run it. */
  readonly remarks?: readonly ConfigurationRemark[];
  /** @internal What is amiss in its inputs, and fails nothing. */
  readonly warnings: readonly Diagnostic[];
  /** @internal Nothing when there are diagnostics. */
  readonly graph: Graph | undefined;
  /** @internal Loads other text in the way that this was loaded. */
  reread(files: FileSystem): Configuration;
}
