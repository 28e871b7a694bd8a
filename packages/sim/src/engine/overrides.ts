import type { Address, ResourceAddress } from "@tfsim/core/addresses.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { ProviderAddress } from "@tfsim/events/world.js";
import type { ManagedType, ReadType } from "@tfsim/providers/provider.js";

/** Stand-ins for parts of a configuration, as a test file's mocks and `override_*` blocks ask for. */
export interface Overrides {
  /** Settings for a provider in place of its block's; `mocked` for one that is not configured at all. */
  settings(provider: ProviderAddress): Mapping | "mocked" | undefined;
  managed(address: ResourceAddress, provider: ProviderAddress, real: ManagedType): ManagedType;
  read(address: ResourceAddress, provider: ProviderAddress, real: ReadType): ReadType;
  /** The outputs of a module instance whose contents are skipped. Outputs that are left out are null. */
  outputs(module: Address): Mapping | undefined;
}
