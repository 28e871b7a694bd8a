import { cached, memoized } from "@tfsim/core/cached.js";
import type { Output } from "@tfsim/core/config/module.js";
import { sourceOf } from "@tfsim/core/config/provider-names.js";
import { type Flow, flowOf } from "@tfsim/core/flow/flow.js";
import type { Declaration } from "@tfsim/core/flow/site.js";
import { EACH, type Feed, type Usage, WORKSPACE } from "@tfsim/core/flow/usage.js";
import type { Type } from "@tfsim/core/values/type.js";
import { NULL } from "@tfsim/core/values/value.js";
import { entryOf } from "@tfsim/providers/knowledge/model.js";
import type { ManagedType, Provider, ReadType } from "@tfsim/providers/provider.js";
import type { ValueRule } from "@tfsim/providers/validation/validation-model.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { rulesUnder } from "@tfsim/sim/scenario/circumstances.js";
import { CIRCUMSTANCES, circumstancesIn } from "../inputs/circumstances.js";
import { changedNames, type Inputs, without } from "../inputs/data.js";
import { identityOf, identityPins } from "../inputs/identity.js";
import type { WrittenValues } from "../inputs/partial-scope.js";
import { InputSpace } from "../inputs/space.js";
import { type Starts, startingInputs, whollyKnown, writtenInputs } from "../inputs/starts.js";
import { stateOf } from "../inputs/value-state.js";
import { REAL_TFVARS, tfvarsInputs } from "../inputs/variable-files.js";
import { knownWorkspaces } from "../inputs/workspaces.js";

/** The version that is checked, and the one that is upgraded from. */
export type VersionName = "current" | "previous";

/** One version of a module, with what its text tells. */
export class ModuleVersion {
  readonly flow: Flow;
  readonly space: InputSpace;
  readonly starts: Starts;

  /** By the circumstances among the inputs, as JSON. */
  readonly #configurations = memoized((json): Configuration => {
    return { ...this.configuration, rules: rulesUnder(this.configuration.rules, JSON.parse(json)) };
  });

  /** `given` holds the values of tfvars files, the environment and flags. `open` names the circumstances to vary. */
  constructor(
    readonly name: VersionName,
    readonly configuration: Configuration,
    private readonly given: Inputs,
    private readonly open: readonly string[],
    private readonly isStack = false,
    private readonly written = writtenInputs(configuration),
  ) {
    this.flow = flowOf(configuration.module);
    const opened = (source: WrittenValues): WrittenValues =>
      new Map([...source].filter(([key]) => !CIRCUMSTANCES.includes(key) || open.includes(key)));
    const trusted = written.trusted.map(opened);
    const sources = [...trusted, ...written.illustrative.map(opened)];
    const isSetIn = (key: string, source: WrittenValues): boolean =>
      ["filled", "unknown"].includes(stateOf(source.get(key) ?? NULL));
    const { module, model } = configuration;
    const identity = isStack ? identityOf(module).filter((key) => !entryOf(model.variables, key)) : [];
    const environments = isStack ? tfvarsInputs(configuration).map(whollyKnown) : [];
    const areTemplates = environments.length > 0 && tfvarsInputs(configuration, REAL_TFVARS).length === 0;
    this.space = new InputSpace(this.flow, {
      pins: { ...identityPins(module, identity, given, environments, areTemplates), ...model.variables },
      identity,
      written: [given, ...sources.map(whollyKnown)],
      setEverywhere: new Set([...(trusted[0]?.keys() ?? [])].filter((key) => trusted.every((it) => isSetIn(key, it)))),
      accepted: cached((usage: Usage) => this.#accepted(usage)),
      demanded: cached((usage: Usage) => this.#demanded(usage)),
    });
    const workspaces = open.includes(WORKSPACE) ? knownWorkspaces(configuration) : [];
    this.starts = startingInputs({ sources, trusted, workspaces }, this.space, given);
  }

  /** The same version after an edit that leaves its examples and tests as they are. */
  edited(configuration: Configuration): ModuleVersion {
    return new ModuleVersion(this.name, configuration, this.given, this.open, this.isStack, this.written);
  }

  /** The configuration in the workspace, and with the provider settings, that these inputs come with. */
  configurationFor(inputs: Inputs): Configuration {
    const json = JSON.stringify(circumstancesIn(inputs));
    return json === "{}" ? this.configuration : this.#configurations(json);
  }

  /** The variables that these inputs set otherwise than the search began. */
  changedIn(inputs: Inputs): string[] {
    return changedNames(this.starts.bare, inputs).filter((name) => this.space.variables.has(name));
  }

  #demanded(usage: Usage): Type | undefined {
    const fed = usage.feeds.flatMap(({ declaration, path }) => {
      const schema = this.typeOf(declaration)?.schema;
      const block = path.slice(0, -1).reduce((within, step) => within?.blocks.get(step)?.block, schema);
      return block?.attributes.get(path.at(-1) ?? "")?.type ?? [];
    });
    return [...usage.types, ...fed].find((type) => type !== "dynamic");
  }

  #accepted(usage: Usage): ValueRule | undefined {
    return usage
      .allFeeds()
      .map((feed) => this.ruleFor(feed))
      .find((rule) => rule !== undefined);
  }

  /** What the provider takes in the argument that is fed. */
  ruleFor({ declaration, path }: Feed): ValueRule | undefined {
    return this.typeOf(declaration)?.accepts(path.filter((step) => step !== EACH).join("."));
  }

  providerOf({ site, resource }: Declaration): Provider {
    return this.configuration.providers(sourceOf(site.module, resource.provider));
  }

  typeOf(declaration: Declaration): ManagedType | ReadType | undefined {
    if (declaration.site.guessed) return undefined;
    return this.providerOf(declaration)[declaration.resource.mode](declaration.resource.type);
  }

  outputAt(address: string): Output | undefined {
    return address.startsWith("output.") ? this.configuration.module.outputs.get(address.slice(7)) : undefined;
  }

  /** The type of the managed object at an address, while its block is declared. */
  managedAt(address: string): ManagedType | undefined {
    const declaration = this.flow.sites.declarationOf(address);
    const type = declaration && this.typeOf(declaration);
    return type && "plan" in type ? type : undefined;
  }
}

/** Whether a saved plan says what this version does to an object, so that it is no guess. */
export const isDecided = ({ name, configuration }: ModuleVersion, address: string | undefined): boolean =>
  name === "current" && address !== undefined && configuration.precedents?.decides(address) === true;

/**
 * A step's `vars`. A variable that tfvars or a flag sets would take that value if left out, so its default is spelled
 * out. What a saved plan gives is left out, so that no scenario repeats its secrets.
 */
export function varsOf({ configuration, space }: ModuleVersion, inputs: Inputs): Inputs {
  const hidden = [...configuration.inputs.keys()].filter((name) => !Object.hasOwn(inputs, name));
  const declared = hidden.filter((name) => space.defaultOf(name) !== undefined);
  const planned = [...configuration.inputs].flatMap(([name, { isPlanned }]) => (isPlanned ? name : []));
  return {
    ...Object.fromEntries(declared.map((name) => [name, space.defaultOf(name) ?? null])),
    ...without(inputs, [...CIRCUMSTANCES, ...planned]),
  };
}
