import { dirname, isAbsolute, join } from "node:path";
import { memoized } from "@tfsim/core/cached.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import { readJson } from "@tfsim/core/files/json.js";
import { givenData } from "@tfsim/core/files/json-shape.js";
import type { Event } from "@tfsim/events/events.js";
import type { Configuration } from "../engine/configuration.js";
import type { Step } from "../engine/step.js";
import { ConfigurationLoader } from "./load-configuration.js";
import type { LoadOptions } from "./load-options.js";
import { type ScenarioFile, scenarioFileOf } from "./scenario-file.js";

export interface ScenarioStep {
  readonly step: Step;
  /** The module that is in force at this step. */
  readonly configuration: Configuration;
}

/** A scenario with every file that it needs already read. It can be run any number of times. */
export interface Scenario {
  readonly description?: string | undefined;
  /** The seed that its file names. */
  readonly seed?: number | undefined;
  /** @internal The profile that its file names. */
  readonly profile?: ScenarioFile["profile"];
  /** @internal The events that bring in the state which it starts from. */
  readonly adopted?: readonly Event[] | undefined;
  /** @internal */
  readonly steps: readonly ScenarioStep[];
  /** @internal Gives an error about a step its file and line. */
  readonly locate?: (step: number, reason: string) => InputError;
}

/**
 * Reads a scenario and parses its modules. It is a file's path, or what such a file would hold, whose own paths are
 * then relative to the working directory. What cannot be read throws an `InputError` with file and line.
 */
export async function loadScenario(source: string | ScenarioFile, options: LoadOptions = {}): Promise<Scenario> {
  const [document, home] = typeof source === "string" ? [readJson(source), dirname(source)] : [givenData(source), "."];
  const {
    description,
    seed,
    state,
    plan,
    workspace,
    called,
    imported,
    answers,
    providerSettings,
    profile,
    guessed,
    absent,
    waived,
    partial,
    steps: written,
  } = scenarioFileOf(document);
  const loader = new ConfigurationLoader({
    ...options,
    isOldVersion: written.slice(1).some((step) => step.module !== undefined),
    isPlanned: plan !== undefined,
    workspace: options.workspace ?? workspace,
    called: options.called ?? called,
    answers: { ...answers, ...options.answers },
    imported: options.imported ?? imported,
    providerSettings: options.providerSettings ?? providerSettings,
    profile: options.profile ?? profile,
    guessed: options.guessed ?? guessed,
    absent: options.absent ?? absent,
    waived: options.waived ?? waived,
    partial: options.partial ?? partial,
  });
  const beside = (path: string): string => (isAbsolute(path) ? path : join(home, path));
  const configurationIn = memoized((folder) =>
    memoized((revision) => loader.fromDirectory(folder, revision || undefined)),
  );
  let [folder, revision] = [beside("."), ""];
  const steps = written.map((step, at) => {
    if (step.module !== undefined) [folder, revision] = [beside(step.module), step.revision ?? ""];
    try {
      return { step, configuration: configurationIn(folder)(revision) };
    } catch (error) {
      const isAboutFolder = error instanceof InputError && error.file === folder;
      throw isAboutFolder ? document.errorAt(["steps", at, "module"], error.message) : error;
    }
  });
  const locate = (at: number, reason: string): InputError => document.errorAt(["steps", at], reason);
  const file = plan ?? state;
  if (file === undefined) return { description, seed, profile, steps, locate };
  const { fromPlan, fromState } = await import("./real/scenario-start.js");
  return { description, seed, profile, locate, ...(plan === undefined ? fromState : fromPlan)(beside(file), steps) };
}
