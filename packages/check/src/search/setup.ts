import type { Event } from "@tfsim/events/events.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { Move } from "../lifecycle/move.js";
import type { ModuleVersion, VersionName } from "../lifecycle/version.js";
import type { Property } from "../properties/property.js";

/** What a search is about. */
export interface Setup {
  /** Each run applies `previous` first, if there is one. */
  readonly versions: { readonly current: ModuleVersion } & { readonly [name in VersionName]?: ModuleVersion };
  /** The events that bring in the state that each run starts from. */
  readonly adopted: readonly Event[] | undefined;
  /** Gives a configuration what that state tells of its providers. */
  readonly informed?: (configuration: Configuration) => Configuration;
  readonly properties: readonly Property[];
  readonly seed: number;
  /** The warm-up tries the written inputs, and looks for no others. */
  readonly keepsToWritten?: boolean;
}

export const versionOf = ({ version }: Move, { versions }: Setup): ModuleVersion =>
  versions[version] ?? versions.current;
