import { DEFAULT_WORKSPACE } from "@tfsim/core/eval/scope.js";
import type { Profile, Rules } from "../engine/rules.js";
import type { Values } from "../engine/step.js";

/** How a module is run, apart from its variables. A scenario may hold each of these, and an option outranks it. */
export interface Circumstances {
  /** What `terraform.workspace` gives. The default is `TF_WORKSPACE` in `env`, then `default`. */
  readonly workspace?: string;
  /** Runs the root module as a called one, whose outputs may be ephemeral, or sensitive without being declared so. */
  readonly called?: boolean;
  /** Takes the `import` blocks to have done their work long ago, so that a first apply creates their objects. */
  readonly imported?: boolean;
  /** The caller's settings of providers that the module has no block for, by type: `{ aws: { region: "eu-west-1" } }`. */
  readonly providerSettings?: Readonly<Record<string, Values>>;
  /** The rules that the engine follows. The default is `terraform`. */
  readonly profile?: Profile;
  /** Calls and traversals, by the names that `check` gives them, that get an invented value where they fail. */
  readonly guessed?: readonly string[];
  /** Calls, named in the same way, that get an invented value where their file is one that a checkout cannot have. */
  readonly absent?: readonly string[];
  /** Blocks, by address, whose arguments no provider refuses, and whose creation no guard or need of the cloud does. */
  readonly waived?: readonly string[];
  /** Does without what a checkout lacks: files that git-crypt has encrypted, local modules that git leaves out, and the provider blocks that Terragrunt writes. */
  readonly partial?: boolean;
}

const joined = (old: Rules["guessed"], more: Rules["guessed"]): Rules["guessed"] =>
  more ? [...new Set([...(old ?? []), ...more])] : old;

/** The rules under these circumstances. What they do not mention stays as it is. */
export function rulesUnder(rules: Rules, circumstances: Circumstances): Rules {
  const { workspace, called, imported, providerSettings, guessed, absent, waived, partial } = circumstances;
  return {
    ...rules,
    workspace: workspace ?? rules.workspace,
    rootIsCalled: called ?? rules.rootIsCalled,
    skipsImports: imported ?? rules.skipsImports,
    providerSettings: providerSettings ?? rules.providerSettings,
    guessed: joined(rules.guessed, guessed),
    absent: joined(rules.absent, absent),
    waived: waived ?? rules.waived,
    isPartial: partial ?? rules.isPartial,
  };
}

/** Those that are not the default. */
export function circumstancesOf(rules: Rules): Circumstances {
  const { dialect, workspace, rootIsCalled, skipsImports, providerSettings, guessed, absent, waived, isPartial } =
    rules;
  return {
    ...(workspace !== DEFAULT_WORKSPACE && { workspace }),
    ...(rootIsCalled && { called: true }),
    ...(skipsImports && { imported: true }),
    ...(providerSettings && { providerSettings }),
    ...(dialect === "opentofu" && { profile: dialect }),
    ...(guessed && { guessed }),
    ...(absent && { absent }),
    ...(waived && { waived }),
    ...(isPartial && { partial: true }),
  };
}
