import { memoized } from "@tfsim/core/cached.js";
import { validateModule } from "@tfsim/core/config/validate/validate.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import { validatingHost } from "@tfsim/core/eval/scope.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import { EMPTY_WORLD, type World } from "@tfsim/events/world.js";
import { schemasOf } from "@tfsim/providers/validation-schemas.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { Scenario } from "@tfsim/sim/scenario/load-scenario.js";
import { runScenario } from "@tfsim/sim/scenario/run-scenario.js";
import { Identities } from "./identities.js";

/** What simulating a scenario once, as it is written, tells the real run. */
export interface Rehearsal {
  readonly seed: number;
  /** The world before the first step, with the state that the scenario starts from. */
  readonly start: World;
  readonly identities: Identities;
  /** The paths that functions asked about, by `FileSystem.root`. */
  readonly touched: (root: string) => ReadonlySet<string>;
}

function watched(files: FileSystem, paths: Set<string>): FileSystem {
  const noting = (path: string): string => paths.add(path) && path;
  return {
    ...files,
    read: (path) => files.read(noting(path)),
    kindOf: (path) => files.kindOf(noting(path)),
    list: (path) => files.list(noting(path)),
    realPath: (path) => files.realPath?.(noting(path)) ?? path,
  };
}

/** A binary would not be stopped from reading what the simulation was refused, and could print it. */
function refuseOutsideReads(configuration: Configuration, touched: Set<string>): void {
  const { module, files, providers, rules, loads, diagnostics } = configuration;
  // A read that failed while the module was validated keeps every step from running, unless its result is guessed.
  if (loads && (diagnostics.length > 0 || rules.guessed || rules.absent)) {
    validateModule(module, schemasOf(providers), validatingHost(rules, watched(files, touched)), false);
  }
  for (const path of touched) {
    try {
      files.kindOf(path);
    } catch (error) {
      if (!(error instanceof InputError) || error.code === "outside-repository") throw error;
    }
  }
}

export function rehearse(scenario: Scenario, seed: number = scenario.seed ?? 0): Rehearsal {
  const identities = new Identities();
  const touched = memoized(() => new Set<string>());
  const watching = (configuration: Configuration): Configuration => ({
    ...configuration,
    files: watched(configuration.files, touched(configuration.files.root)),
  });
  const before = scenario.adopted ? 1 : 0;
  let start = EMPTY_WORLD;
  runScenario(
    {
      ...scenario,
      steps: scenario.steps.map(({ step, configuration }) => ({ step, configuration: watching(configuration) })),
    },
    {
      seed,
      observer: {
        next({ event, world }) {
          if (world.steps === before) start = world;
          identities.note(world.steps - before - 1, event, world.lastObject);
        },
      },
    },
  );
  for (const configuration of new Set(scenario.steps.map((step) => step.configuration))) {
    refuseOutsideReads(configuration, touched(configuration.files.root));
  }
  return { seed, start, identities, touched };
}
