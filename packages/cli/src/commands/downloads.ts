// What `--download` does before a command's own work. Without the flag, the code that downloads is not even loaded.
import { standInCalls, type WantedModule } from "@tfsim/core/config/remote/missing.js";
import { ifUsable } from "@tfsim/core/diagnostics.js";
import { printable } from "@tfsim/core/printable.js";
import { rulesOf } from "@tfsim/sim/engine/rules.js";
import { loadFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { olderVersion } from "@tfsim/sim/scenario/older-version.js";
import { loadOptionsFrom, type SharedFlags } from "./shared-options.js";

type FindWanted = () => readonly WantedModule[] | Promise<readonly WantedModule[]>;

/** `find` is asked again after each round, since a downloaded module may call others. */
export async function downloadWanted({ download, profile }: SharedFlags, find: FindWanted): Promise<void> {
  if (!download) return;
  const { Downloader } = await import("../download/downloader.js");
  const tell = (line: string): void => console.error(printable(line));
  const downloader = new Downloader(process.env, rulesOf(profile).dialect, tell);
  while (await downloader.download(await find()));
}

/** A folder that cannot be loaded is left for the command to report. */
export function downloadForFolders(
  [directory, from]: readonly [directory: string, from?: string | undefined],
  flags: SharedFlags,
): Promise<void> {
  return downloadWanted(flags, () =>
    [{ directory }, from === undefined ? undefined : olderVersion(from, directory)].flatMap((place) => {
      const loaded = place && ifUsable(() => loadFrom(place, loadOptionsFrom(flags)));
      return loaded ? standInCalls(loaded.module) : [];
    }),
  );
}

export function downloadForScenario(file: string, flags: SharedFlags): Promise<void> {
  return downloadWanted(flags, async () => {
    const { steps } = await loadScenario(file, loadOptionsFrom(flags));
    return steps.flatMap(({ configuration }) => standInCalls(configuration.module));
  });
}
