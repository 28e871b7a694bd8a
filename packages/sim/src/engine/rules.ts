import { InputError } from "@tfsim/core/diagnostics.js";
import { DEFAULT_WORKSPACE, type Dialect } from "@tfsim/core/eval/scope.js";
import type { Caller } from "./step.js";

/** Every way in which the engine's behaviour varies. Profiles and quirks are only settings of these. */
export interface Rules {
  readonly dialect: Dialect;
  /** What `terraform.workspace` gives. */
  readonly workspace: string;
  /** The root module's outputs are those of a called module: they may be ephemeral, or sensitive without saying so. */
  readonly rootIsCalled: boolean;
  /** `import` blocks are passed over. */
  readonly skipsImports: boolean;
  /** The expressions, by their text, that get an invented value where they fail. */
  readonly guessed?: readonly string[] | undefined;
  /** The calls, by their text, that get an invented value where their file is one that a checkout cannot have. */
  readonly absent?: readonly string[] | undefined;
  /** The blocks, by address, whose arguments and whose first creation are not refused. */
  readonly waived?: readonly string[] | undefined;
  /** What a checkout lacks of the configuration is passed over. */
  readonly isPartial?: boolean | undefined;
  /** The settings of default providers that have no block, by type. */
  readonly providerSettings?: Readonly<Record<string, Readonly<Record<string, unknown>>>> | undefined;
  /** An apply overlooks an unchanged resource that only root outputs read: they are set even if it is not reached. */
  readonly prunesIdleResources: boolean;
  /** In a repeated module, a resource waits for the resources of its own module instance, and not of all. */
  readonly isolatesModuleInstances: boolean;
  /** Adding or removing a module's `count` moves its instance between no key and `[0]`. */
  readonly impliesModuleMoves: boolean;
  /** A repeated module is known by its outputs alone: a tuple or an object, and empty if it has none. */
  readonly knowsModulesByOutputs: boolean;
  /** An apply stores `create_before_destroy` with a dependency only if the dependent that asks for it changes too. */
  readonly spreadsOnlyFromChanges: boolean;
  /** The provisioners of a `removed` block in a child module go to its address as seen from the root module. */
  readonly misplacesRemovedProvisioners: boolean;
  /** An output is withdrawn before an object that it reads goes, and is never computed from a planned object. */
  readonly guardsOutputs: boolean;
  /** Destroy, and destroy provisioners, use what was recorded with each object and no configuration. */
  readonly destroysFromRecord: boolean;
  /** A data source waits for pending changes behind locals and modules too. */
  readonly defersIndirectReads: boolean;
  /** Where a destroy provisioner gets `each.value`. */
  readonly eachValueOnDestroy: "rejected" | "recorded" | "current";
  /** `try` and `can` are unknown when any reference written in the argument is. */
  readonly cautiousTry: boolean;
  /** `&&` and `||` need both of their sides, even where one decides the result. */
  readonly eagerLogic: boolean;
  /** A refresh walk precedes the plan, and sees instances beyond the new count. */
  readonly separateRefresh: boolean;
  /** Applying a destroy evaluates each output and local before the deletes of the resources that it names. */
  readonly destroyEvaluatesOutputs: boolean;
  /** A destroy deletes what has `prevent_destroy` too. */
  readonly destroyIgnoresProtection: boolean;
  /** The same error in many instances of a block is reported for each, and not once. */
  readonly reportsEachInstance: boolean;
  /** As `-refresh-only`: no change is planned for a managed resource, and a failed condition only warns. */
  readonly refreshesOnly: boolean;
}

const TERRAFORM: Rules = {
  dialect: "terraform",
  workspace: DEFAULT_WORKSPACE,
  rootIsCalled: false,
  skipsImports: false,
  prunesIdleResources: false,
  isolatesModuleInstances: false,
  impliesModuleMoves: false,
  knowsModulesByOutputs: false,
  spreadsOnlyFromChanges: false,
  misplacesRemovedProvisioners: true,
  guardsOutputs: false,
  destroysFromRecord: false,
  defersIndirectReads: false,
  eachValueOnDestroy: "rejected",
  cautiousTry: false,
  eagerLogic: false,
  separateRefresh: false,
  destroyEvaluatesOutputs: false,
  destroyIgnoresProtection: false,
  reportsEachInstance: false,
  refreshesOnly: false,
};

export const PROFILES = {
  terraform: TERRAFORM,
  opentofu: {
    ...TERRAFORM,
    dialect: "opentofu",
    prunesIdleResources: true,
    isolatesModuleInstances: true,
    impliesModuleMoves: true,
    knowsModulesByOutputs: true,
    spreadsOnlyFromChanges: true,
    misplacesRemovedProvisioners: false,
  },
  sound: {
    ...TERRAFORM,
    misplacesRemovedProvisioners: false,
    guardsOutputs: true,
    destroysFromRecord: true,
    defersIndirectReads: true,
    eachValueOnDestroy: "recorded",
  },
} as const satisfies Record<string, Rules>;

export const QUIRKS = {
  "eager-logic": { eagerLogic: true },
  "cautious-try": { cautiousTry: true },
  "separate-refresh": { separateRefresh: true },
  "each-value-on-destroy": { eachValueOnDestroy: "current" },
  "destroy-evaluates-outputs": { destroyEvaluatesOutputs: true },
} as const satisfies Record<string, Partial<Rules>>;

/** The last release of Terraform with each quirk that modules still have to live with, and its quirks. Newest first. */
const RELEASES: Readonly<Record<string, Partial<Rules>>> = {
  "1.11.4": QUIRKS["eager-logic"],
  "1.5.7": { ...QUIRKS["eager-logic"], ...QUIRKS["cautious-try"] },
};

export const OLDER_RELEASES = Object.keys(RELEASES);

export function rulesFor(rules: Rules, caller: Caller | undefined): Rules {
  if (!caller) return rules;
  const quirks = caller.terraform === undefined ? {} : entry(RELEASES, "older release", caller.terraform);
  return { ...rules, ...quirks, rootIsCalled: rules.rootIsCalled && !caller.asRoot };
}

/** A test tears down whatever it made, and may expect the failure of each instance. */
export const UNDER_TEST = {
  destroyIgnoresProtection: true,
  reportsEachInstance: true,
} as const satisfies Partial<Rules>;

export type Profile = keyof typeof PROFILES;
export type Quirk = keyof typeof QUIRKS;

function entry<T>(table: Readonly<Record<string, T>>, kind: string, name: string): T {
  if (Object.hasOwn(table, name)) return table[name] as T;
  throw new InputError(`there is no ${kind} ${JSON.stringify(name)}; use one of ${Object.keys(table).join(", ")}`);
}

export function rulesOf(profile: Profile = "terraform", quirks: readonly Quirk[] = []): Rules {
  const defects = quirks.map((quirk) => entry<Partial<Rules>>(QUIRKS, "quirk", quirk));
  return Object.assign({}, entry<Rules>(PROFILES, "profile", profile), ...defects);
}
