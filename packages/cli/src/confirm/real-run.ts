import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "@tfsim/core/diagnostics.js";
import { fileError } from "@tfsim/events/file-error.js";
import { outputResults, resourceResults } from "@tfsim/events/step-results.js";
import { EMPTY_WORLD, type World } from "@tfsim/events/world.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { Values } from "@tfsim/sim/engine/step.js";
import type { Scenario, ScenarioStep } from "@tfsim/sim/scenario/load-scenario.js";
import { hidesCommand, lastAnnounced } from "./binary/reports.js";
import { startingStateText, stateIn } from "./binary/state.js";
import { type CommandResult, Workspace } from "./binary/workspace.js";
import { copyConfiguration } from "./copy/copy.js";
import type { Observation } from "./observation.js";
import type { Rehearsal } from "./rehearsal.js";
import { callsOf } from "./serve/calls.js";
import { ServedCloud } from "./serve/cloud.js";
import { servedProviders, textsOf } from "./serve/needs.js";
import { PROTOCOL, recorderCommand, Sockets } from "./serve/sockets.js";

/** The limit is 104 bytes on macOS, and a few are needed for the socket's own name. */
const LONGEST_SCRATCH_PATH = 96;
const SECOND = 1000;

export interface BinaryOptions {
  /** The absolute path of `terraform` or `tofu`. */
  readonly binary: string;
  /** Ends the binary and removes the scratch folder. */
  readonly signal?: AbortSignal | undefined;
}

class RealRun {
  readonly sockets = new Sockets();
  readonly #workspaces = new Map<Configuration, Workspace>();
  readonly #mirrors: string[] = [];
  readonly #readsClock: boolean;
  #providers = "";
  #world: World;
  #state: string | undefined;
  #vars: Values = {};
  // Of the step under way.
  #cloud!: ServedCloud;
  #workspace!: Workspace;
  #commands: string[] = [];

  constructor(
    private readonly scenario: Scenario,
    private readonly rehearsal: Rehearsal,
    private readonly options: BinaryOptions,
    private readonly scratch: string,
  ) {
    const first = scenario.steps[0]?.configuration;
    this.#world = rehearsal.start;
    this.#state = scenario.adopted && first && startingStateText(rehearsal.start.state, first);
    this.#readsClock = textsOf(scenario).some((text) => /timestamp\s*\(/.test(text));
  }

  async listen(): Promise<void> {
    const reattached: Record<string, object> = {};
    for (const [number, { source, addresses, types }] of servedProviders(this.scenario, this.#world).entries()) {
      const path = join(this.scratch, `p${number}`);
      await this.sockets.serveProvider(path, () => callsOf(source, types, this.#cloud, this.#withRealPaths));
      const running = { Protocol: "grpc", ProtocolVersion: PROTOCOL, Pid: process.pid, Test: true };
      for (const address of addresses) reattached[address] = { ...running, Addr: { Network: "unix", String: path } };
    }
    this.#providers = JSON.stringify(reattached);
    await this.sockets.serveRecorder(this.#recorder, (type, command) => {
      if (type === "local-exec" && !hidesCommand(this.#workspace.messages)) this.#commands.push(command);
      return !this.#cloud.faultOn("provision");
    });
  }

  async step(at: number, current: ScenarioStep): Promise<Observation> {
    const { step, configuration } = current;
    if (configuration.rules.providerSettings) {
      throw new InputError("a real binary cannot be given providerSettings: write provider blocks instead");
    }
    if (step.do !== "drift" && step.caller) {
      throw new InputError("a real binary cannot be given a step's caller: write a module that calls this one instead");
    }
    if (step.do !== "drift" && step.newState)
      [this.#world, this.#state] = [{ ...this.#world, state: EMPTY_WORLD.state }, undefined];
    const newCloud = (): ServedCloud => {
      this.#cloud = new ServedCloud(this.rehearsal, at, current, this.#world, (operation) =>
        lastAnnounced(this.#workspace.messages, operation),
      );
      return this.#cloud;
    };
    const cloud = newCloud();
    this.#vars = step.vars ?? this.#vars;
    this.#commands = [];
    let result: CommandResult = { errors: [], changes: [], state: this.#state };
    if (step.do === "drift") {
      cloud.drift();
    } else {
      // As in a simulation, no two steps see the same time.
      if (this.#readsClock && at > 0) await sleep(SECOND + 1 - (Date.now() % SECOND));
      this.#workspace = this.#workspaceOf(configuration);
      result = await this.#workspace.run(step, this.#vars, this.#state, newCloud);
      if (this.sockets.failure) throw this.sockets.failure;
    }
    const { errors, changes, changedOutputs = [] } = result;
    const state = stateIn(result.state);
    [this.#world, this.#state] = [{ ...cloud.world, state }, result.state];
    const [resources, outputs] = [resourceResults(state), outputResults(state)];
    const summary = { ok: errors.length === 0, errors, changes, resources, outputs, commands: this.#commands };
    return { result: JSON.parse(this.#withRealPaths(JSON.stringify(summary))), changedOutputs, state };
  }

  get #recorder(): string {
    return join(this.scratch, "r");
  }

  #workspaceOf(configuration: Configuration): Workspace {
    let workspace = this.#workspaces.get(configuration);
    if (workspace) return workspace;
    // Two configurations that were never on a disk may have one path.
    const number = this.#workspaces.size;
    const [folder, mirror] = [join(this.scratch, `data${number}`), join(this.scratch, `copy${number}.root`)];
    const touched = this.rehearsal.touched(configuration.files.root);
    const copy = copyConfiguration(configuration, touched, mirror, recorderCommand(this.#recorder));
    workspace = new Workspace(configuration, { ...this.options, folder, mirror, copy, providers: this.#providers });
    this.#workspaces.set(configuration, workspace);
    this.#mirrors.push(mirror);
    return workspace;
  }

  /** `path.cwd` and `abspath` as they would be in the user's own folder. */
  readonly #withRealPaths = (text: string): string =>
    this.#mirrors.reduce((rest, mirror) => rest.replaceAll(mirror, ""), text);
}

function makeScratch(): string {
  try {
    return mkdtempSync(join(realpathSync(tmpdir()), "tfsim-"));
  } catch (error) {
    throw fileError(error, "written", tmpdir());
  }
}

/** Runs a scenario on a real binary, in a scratch copy, with tfsim's simulated providers. */
export async function runOnBinary(
  scenario: Scenario,
  rehearsal: Rehearsal,
  options: BinaryOptions,
): Promise<Observation[]> {
  const scratch = makeScratch();
  let run: RealRun | undefined;
  try {
    if (Buffer.byteLength(scratch) > LONGEST_SCRATCH_PATH) {
      throw new InputError("this path is too long for a socket; set TMPDIR to a shorter one", tmpdir());
    }
    run = new RealRun(scenario, rehearsal, options, scratch);
    await run.listen();
    const results: Observation[] = [];
    for (const [at, step] of scenario.steps.entries()) results.push(await run.step(at, step));
    return results;
  } finally {
    run?.sockets.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}
