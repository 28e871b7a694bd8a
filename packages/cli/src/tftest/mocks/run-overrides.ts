import { type Address, formatAddress, type ResourceAddress } from "@tfsim/core/addresses.js";
import { type Diagnostic, diagnose } from "@tfsim/core/diagnostics.js";
import { evaluate } from "@tfsim/core/eval/evaluate.js";
import type { Host, Scope } from "@tfsim/core/eval/scope.js";
import { EMPTY_OBJECT } from "@tfsim/core/values/build.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { Mapping } from "@tfsim/core/values/value.js";
import type { ProviderAddress } from "@tfsim/events/world.js";
import type { ManagedType, ReadType } from "@tfsim/providers/provider.js";
import { providerKey } from "@tfsim/sim/engine/graph/nodes.js";
import type { Overrides } from "@tfsim/sim/engine/overrides.js";
import { refuse } from "../file-scope.js";
import type { MockData, Override, OverrideTable, StandIn } from "../test-file.js";
import { type Mock, mockManaged, mockRead } from "./mock-type.js";

/** The values of one file's `mock_*` and `override_*` blocks, which may call functions and refer to nothing. */
export class StandInValues {
  readonly #values = new Map<StandIn, Mapping>();
  readonly #scope: Scope;

  constructor(host: Host) {
    this.#scope = {
      host,
      resolve: (reference, diagnostics) =>
        refuse("invalid-reference", "cannot be read in a mock or an override", reference, diagnostics),
    };
  }

  prepare(standIns: Iterable<StandIn>, diagnostics: Diagnostic[]): void {
    for (const standIn of standIns) {
      const { values } = standIn;
      if (!values || this.#values.has(standIn)) continue;
      const errors = diagnostics.length;
      const value = evaluate(values, this.#scope, diagnostics);
      if (diagnostics.length > errors) continue;
      if (value instanceof Mapping) this.#values.set(standIn, value);
      else diagnostics.push(diagnose("invalid-outputs-attribute", "This must be an object.", values.range));
    }
  }

  of(standIn: StandIn | undefined): Mapping {
    return (standIn && this.#values.get(standIn)) ?? EMPTY_OBJECT;
  }
}

export interface RunStandIns {
  /** Tells this run's generated values from those of other runs. */
  readonly name: string;
  readonly values: StandInValues;
  /** The file's overrides with the run's own laid over them. */
  readonly overrides: OverrideTable;
  /** What the file supplies, by `providerKey`: a mock, or the settings of a provider. */
  readonly providers: ReadonlyMap<string, MockData | Mapping>;
}

/** The sources of the providers for which a test's result rests on more than its mocks. */
export interface Noted {
  readonly simulated: Set<string>;
  readonly inferred: Set<string>;
}

function withoutKey({ module, resource }: Address): Address {
  if (resource) return { module, resource: { ...resource, key: undefined } };
  return { module: module.map((step, depth) => (depth === module.length - 1 ? { ...step, key: undefined } : step)) };
}

/** One that names the instance wins over one that names its block. After that, the earlier table wins. */
function overrideOf(address: Address, tables: readonly (OverrideTable | undefined)[]): Override | undefined {
  if (!tables.some((table) => table?.size)) return undefined;
  const texts = [formatAddress(address), formatAddress(withoutKey(address))];
  return texts.flatMap((text) => tables.flatMap((table) => table?.get(text) ?? []))[0];
}

export class RunOverrides implements Overrides {
  constructor(
    private readonly standIns: RunStandIns,
    private readonly noted: Noted,
  ) {}

  settings(provider: ProviderAddress): Mapping | "mocked" | undefined {
    const supplied = this.#supplied(provider);
    return supplied instanceof Mapping ? supplied : supplied && "mocked";
  }

  managed(address: ResourceAddress, provider: ProviderAddress, real: ManagedType): ManagedType {
    const mock = this.#mockOf(address, provider, real);
    return mock ? mockManaged(real, mock) : real;
  }

  read(address: ResourceAddress, provider: ProviderAddress, real: ReadType): ReadType {
    const mock = this.#mockOf(address, provider, real);
    return mock ? mockRead(real, mock) : real;
  }

  outputs(module: Address): Mapping | undefined {
    const { overrides, values } = this.standIns;
    const override = overrideOf(module, [overrides]);
    return override && values.of(override);
  }

  #supplied({ module, source, alias }: ProviderAddress): MockData | Mapping | undefined {
    return module === "" ? this.standIns.providers.get(providerKey(source, alias)) : undefined;
  }

  #mockOf(address: ResourceAddress, provider: ProviderAddress, real: ManagedType | ReadType): Mock | undefined {
    if (real.guesses.schema) this.noted.inferred.add(provider.source);
    const { name, overrides, values } = this.standIns;
    const supplied = this.#supplied(provider);
    const mocked = supplied instanceof Mapping ? undefined : supplied;
    const override = overrideOf(address, [overrides, mocked?.overrides]);
    if (!override && !mocked) return void this.noted.simulated.add(provider.source);
    const { mode, type } = address.resource;
    const standIn = override ?? mocked?.defaults.get(mode === "managed" ? type : `${mode}.${type}`);
    return {
      values: unmarkDeep(values.of(standIn)),
      duringPlan: standIn?.duringPlan ?? false,
      isOverride: override !== undefined,
      place: `${name} ${formatAddress(address)}`,
    };
  }
}
