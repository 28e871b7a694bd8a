import { DEFAULT_WORKSPACE } from "@tfsim/core/eval/scope.js";
import type { Rules } from "../engine/rules.js";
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
}

/** The rules under these circumstances. What they do not mention stays as it is. */
export function rulesUnder(rules: Rules, { workspace, called, imported, providerSettings }: Circumstances): Rules {
  return {
    ...rules,
    workspace: workspace ?? rules.workspace,
    rootIsCalled: called ?? rules.rootIsCalled,
    skipsImports: imported ?? rules.skipsImports,
    providerSettings: providerSettings ?? rules.providerSettings,
  };
}

/** Those that are not the default. */
export function circumstancesOf({ workspace, rootIsCalled, skipsImports, providerSettings }: Rules): Circumstances {
  return {
    ...(workspace !== DEFAULT_WORKSPACE && { workspace }),
    ...(rootIsCalled && { called: true }),
    ...(skipsImports && { imported: true }),
    ...(providerSettings && { providerSettings }),
  };
}
