import type { GivenAnswers } from "@tfsim/providers/answers/given.js";
import type { CustomProviders } from "@tfsim/providers/knowledge/custom.js";
import type { Profile, Quirk } from "../engine/rules.js";
import type { Circumstances } from "./circumstances.js";

/** As `-var NAME=VALUE` or `-var-file FILE`. */
export type InputArgument = { readonly var: string } | { readonly varFile: string };

/** How a module is read. Paths are relative to the working directory. */
export interface LoadOptions extends Circumstances {
  /** Files that hold the output of `terraform providers schema -json`. */
  readonly schema?: string | readonly string[];
  /** A model file. The default is `tfsim.json` in the module, laid over those above it in its repository. */
  readonly model?: string;
  /** Providers' behaviour in code, which comes before the model. */
  readonly providers?: CustomProviders;
  /** From the address of a data source to attributes of its answer. These come before a scenario's and a model's. */
  readonly answers?: GivenAnswers;
  /** The rules that the engine follows. The default is `terraform`. */
  readonly profile?: Profile;
  /** Defects of older versions of Terraform to switch on. */
  readonly quirks?: readonly Quirk[];
  /** Folders outside the module's repository that `file()` and its kin may read. */
  readonly allowRead?: readonly string[];
  /** Variable values, over those of the tfvars files that Terraform loads by itself. Later ones win. */
  readonly inputs?: readonly InputArgument[];
  /** @internal The folder that stands for the top of the repository, where git knows of none. */
  readonly top?: string;
  /** @internal A flag in `inputs` may set a variable that only another version has. */
  readonly isOldVersion?: boolean;
  /** @internal Real providers have planned it, so what a pack would refuse in it is allowed after all. */
  readonly isPlanned?: boolean;
  /** Where `TF_VAR_*`, `TF_WORKSPACE`, `TF_DATA_DIR` and the place of the module cache are looked up. The default is nowhere. */
  readonly env?: Readonly<Record<string, string | undefined>>;
}
