import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";
import { DEFAULT_WORKSPACE } from "@tfsim/core/eval/scope.js";
import { fromPlain, toJsonText } from "@tfsim/core/values/json.js";
import { at, type Message } from "@tfsim/events/terraform/messages.js";
import type { StepError } from "@tfsim/events/world.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { CommandStep, Values } from "@tfsim/sim/engine/step.js";
import type { Copy } from "../copy/copy.js";
import { Invocation } from "./invocation.js";
import {
  type Changes,
  changedOutputsIn,
  changesIn,
  createdFirstIn,
  createdFirstInPlan,
  errorsAmong,
  errorsIn,
} from "./reports.js";

/** The binary reads these by itself. */
const AUTOMATIC = /^(?:terraform|[^/]*\.auto)\.tfvars(?:\.json)?$/;

export interface ScratchPlace {
  readonly binary: string;
  /** An empty folder for the binary's own files. */
  readonly folder: string;
  /** The folder below which the copy has each file at its own absolute path. */
  readonly mirror: string;
  readonly copy: Copy;
  /** The value of `TF_REATTACH_PROVIDERS`. */
  readonly providers: string;
  readonly signal?: AbortSignal | undefined;
}

export interface CommandResult {
  readonly errors: readonly StepError[];
  readonly changes: Changes;
  /** Only from a `plan` step that succeeds. */
  readonly changedOutputs?: readonly string[];
  /** The text of the state afterwards. */
  readonly state: string | undefined;
}

interface Finished {
  readonly invocation: Invocation;
  readonly errors: readonly StepError[];
}

/** Runs the binary's commands on one copy. `init` is never among them, so nothing is downloaded. */
export class Workspace {
  readonly #env: Record<string, string>;
  readonly #stateFile: string;
  #running = new Invocation();

  constructor(
    private readonly configuration: Configuration,
    private readonly place: ScratchPlace,
  ) {
    const { folder, mirror, copy, providers } = place;
    const [settings, home] = [join(folder, "settings.tfrc"), join(mirror, homedir())];
    mkdirSync(join(folder, "modules"), { recursive: true });
    writeFileSync(join(folder, "modules", "modules.json"), copy.manifest);
    // With no way of installing listed, no provider can come from anywhere.
    writeFileSync(settings, "disable_checkpoint = true\nprovider_installation {}\n");
    const { workspace } = configuration.rules;
    const states =
      workspace === DEFAULT_WORKSPACE ? copy.directory : join(copy.directory, "terraform.tfstate.d", workspace);
    mkdirSync(states, { recursive: true });
    this.#stateFile = join(states, "terraform.tfstate");
    // Nothing else is passed on: no TF_* variable, and no credentials.
    this.#env = {
      PATH: process.env.PATH ?? "",
      HOME: home,
      TMPDIR: folder,
      CHECKPOINT_DISABLE: "1",
      TF_CLI_CONFIG_FILE: settings,
      TF_WORKSPACE: workspace,
      TF_DATA_DIR: folder,
      TF_REATTACH_PROVIDERS: providers,
      // The process is short-lived, and collecting its garbage would take a good part of its time.
      GOGC: "400",
    };
  }

  /** What the command under way has printed so far. */
  get messages(): readonly Message[] {
    return this.#running.messages;
  }

  /** One start of the binary as a rule. `rewind` puts the cloud back as it was before the step, to plan it again. */
  async run(step: CommandStep, vars: Values, state: string | undefined, rewind: () => void): Promise<CommandResult> {
    if (!this.place.copy.isSafe) return { errors: await this.#validate(), changes: [], state };
    const flags = this.#flagsOf(step, vars);
    const planFile = join(this.place.folder, "plan");
    const plan = (): Promise<Finished> => this.#command(["plan", ...flags, `-out=${planFile}`], state);
    const command = step.do === "refresh" ? ["refresh"] : ["apply", "-auto-approve"];
    const first = await (step.do === "plan" ? plan() : this.#command([...command, ...flags], state));
    const after = existsSync(this.#stateFile) ? readFileSync(this.#stateFile, "utf8") : state;
    const result = { errors: first.errors, changes: [], state: after };
    const { messages } = first.invocation;
    const changes = step.do === "refresh" ? [] : changesIn(messages);
    let createdFirst = createdFirstIn(messages, changes);

    // A plan that fails prints its changes too, just like an apply that fails before its first operation.
    const hasApplied = messages.some(({ type, action }) => type === "apply_start" && action !== "read");
    if (changes.length > 0 && (!createdFirst || (first.errors.length > 0 && !hasApplied))) {
      rewind();
      const { errors } = step.do === "plan" ? first : await plan();
      if (errors.length > 0) return result;
      createdFirst ??= createdFirstInPlan((await this.#command(["show", "-json", planFile], state)).invocation.stdout);
    }
    const ordered = changes.map(({ address, action }) => ({
      address,
      action: action === "replace" && createdFirst?.has(address) ? ("replace-create-first" as const) : action,
    }));
    const isPlan = step.do === "plan" && first.errors.length === 0;
    return { ...result, changes: ordered, changedOutputs: isPlan ? changedOutputsIn(messages) : [] };
  }

  #flagsOf({ do: command, target = [], replace = [], refresh }: CommandStep, vars: Values): string[] {
    const file = join(this.place.folder, "inputs.tfvars.json");
    const given = [...this.configuration.inputs].filter(([, { origin }]) => !AUTOMATIC.test(origin));
    writeFileSync(
      file,
      toJsonText(fromPlain({ ...Object.fromEntries(given.map(([name, { value }]) => [name, value])), ...vars })),
    );
    return [
      ...["-json", "-input=false", "-lock=false", "-parallelism=1", `-var-file=${file}`],
      ...target.map((address) => `-target=${address}`),
      ...(command === "destroy" ? ["-destroy"] : []),
      ...(command === "apply" || command === "plan" ? replace.map((address) => `-replace=${address}`) : []),
      ...(refresh === false && command !== "refresh" ? ["-refresh=false"] : []),
    ];
  }

  #start(args: readonly string[]): Promise<boolean> {
    const { binary, folder, copy, signal } = this.place;
    this.#running = new Invocation();
    return this.#running.run(args, {
      binary,
      cwd: copy.directory,
      env: this.#env,
      output: join(folder, "output"),
      signal,
    });
  }

  #unusable(command: string | undefined): InputError {
    const said = this.#running.stderr
      .replace(/\p{Cc}\[[\d;]*m|[│╷╵]/gu, "")
      .replace(/\s+/g, " ")
      .trim();
    const reason = `its ${command} gave no answer in the JSON of Terraform or OpenTofu`;
    return new InputError(said ? `${reason}, and said: ${said.slice(0, 400)}` : reason, this.place.binary);
  }

  async #command(args: readonly string[], state: string | undefined): Promise<Finished> {
    if (state) writeFileSync(this.#stateFile, state);
    else rmSync(this.#stateFile, { force: true });
    const ok = await this.#start(args);
    const errors = errorsIn(this.messages);
    if (ok ? this.messages.length === 0 && args[0] !== "show" : errors.length === 0) throw this.#unusable(args[0]);
    return { invocation: this.#running, errors };
  }

  /** Validating runs no provisioner and opens no backend. */
  async #validate(): Promise<StepError[]> {
    if (await this.#start(["validate", "-json", "-no-tests"])) {
      const reason = "it accepts a configuration that tfsim cannot read, which is therefore not safe to run";
      throw new InputError(reason, this.place.binary);
    }
    if (!this.#running.stdout.startsWith("{")) throw this.#unusable("validate");
    return errorsAmong([at(JSON.parse(this.#running.stdout), "diagnostics")].flat());
  }
}
