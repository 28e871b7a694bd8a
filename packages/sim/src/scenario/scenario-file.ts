import { parseAddress } from "@tfsim/core/addresses.js";
import type { JsonPath } from "@tfsim/core/files/json.js";
import { refuseOtherKinds } from "@tfsim/core/files/json-kinds.js";
import { type Checkable, checked } from "@tfsim/core/files/json-shape.js";
import { answersShape, checkAnswerAddresses, type GivenAnswers } from "@tfsim/providers/answers/given.js";
import * as z from "zod/mini";
import { OLDER_RELEASES, PROFILES, type Profile } from "../engine/rules.js";
import type { CommandStep, DriftStep, Step } from "../engine/step.js";
import type { Circumstances } from "./circumstances.js";
import { workspaceMistake } from "./workspace.js";

const SCENARIO_VERSION = 1;

/** A scenario as its file holds it. */
export interface ScenarioFile extends Circumstances {
  readonly $schema?: string;
  readonly version?: typeof SCENARIO_VERSION;
  readonly description?: string;
  /** The seed, unless the run is given one. The default is 0. */
  readonly seed?: number;
  /** A state to start from, relative to the scenario file: a state file, or what `terraform show -json` prints. */
  readonly state?: string;
  /** In place of `state`: a saved plan, as `terraform show -json` prints it, of the module of the first command. */
  readonly plan?: string;
  /** From the address of a data source to attributes of its answer. These come before a model's. */
  readonly answers?: GivenAnswers;
  readonly steps: readonly Step[];
}

const text = z.optional(z.string());
const natural = z.optional(z.int().check(z.gte(0)));
const values = z.optional(z.record(z.string(), z.unknown()));
const sticky = { module: text, revision: text, vars: values };

const commandShape = z.strictObject({
  ...sticky,
  do: z.enum(["apply", "plan", "refresh", "destroy"]),
  faults: z.optional(
    z.array(
      z.strictObject({
        address: z.string(),
        on: z.enum(["create", "update", "delete", "read", "provision"]),
        leaves: z.optional(z.enum(["nothing", "tainted", "untracked"])),
      }),
    ),
  ),
  target: z.optional(z.array(z.string())),
  replace: z.optional(z.array(z.string())),
  refresh: z.optional(z.boolean()),
  schedule: natural,
  interruptAfter: natural,
  newState: z.optional(z.boolean()),
  caller: z.optional(
    z.strictObject({
      unknown: z.optional(z.array(z.string())),
      maps: z.optional(z.array(z.string())),
      asRoot: z.optional(z.boolean()),
      dependsOn: z.optional(z.boolean()),
      terraform: z.optional(z.enum(OLDER_RELEASES)),
    }),
  ),
});

const driftShape = z.strictObject({
  ...sticky,
  do: z.literal("drift"),
  address: text,
  delete: z.optional(z.boolean()),
  create: text,
  set: values,
});

const stepShape = z.looseObject({ do: z.enum(["apply", "plan", "refresh", "destroy", "drift"]) });

const fileShape = z.strictObject({
  $schema: text,
  version: z.optional(z.literal(SCENARIO_VERSION)),
  description: text,
  seed: natural,
  state: text,
  plan: text,
  workspace: text,
  called: z.optional(z.boolean()),
  answers: answersShape(),
  imported: z.optional(z.boolean()),
  profile: z.optional(z.enum(Object.keys(PROFILES) as Profile[])),
  guessed: z.optional(z.array(z.string())),
  absent: z.optional(z.array(z.string())),
  waived: z.optional(z.array(z.string())),
  partial: z.optional(z.boolean()),
  providerSettings: z.optional(z.record(z.string(), z.record(z.string(), z.unknown()))),
  steps: z.array(stepShape),
});

/** What `schemas/scenario.schema.json` is made from. The reader picks a step's shape itself, for plainer errors. */
export function scenarioShape(): z.ZodMiniType {
  return z.extend(fileShape, { steps: z.array(z.union([commandShape, driftShape])) });
}

function checkAddress(document: Checkable, path: JsonPath, written: string, mayBeModule = false): void {
  const address = parseAddress(written);
  if (address?.resource || (address && mayBeModule)) return;
  const wanted = mayBeModule ? "a module or a resource" : "a resource instance";
  throw document.errorAt(path, `${JSON.stringify(written)} is not the address of ${wanted}`);
}

function checkCommand(document: Checkable, path: JsonPath): void {
  const { faults, target, replace }: CommandStep = checked(document, commandShape, path);
  for (const [at, { address, on, leaves = "nothing" }] of faults?.entries() ?? []) {
    checkAddress(document, [...path, "faults", at, "address"], address);
    if (leaves === "nothing" || on === "create") continue;
    throw document.errorAt([...path, "faults", at, "leaves"], "only a failed create leaves an object behind");
  }
  for (const [at, address] of target?.entries() ?? []) checkAddress(document, [...path, "target", at], address, true);
  for (const [at, address] of replace?.entries() ?? []) checkAddress(document, [...path, "replace", at], address);
}

function checkDrift(document: Checkable, path: JsonPath): void {
  const { address, delete: deletes = false, create, set }: DriftStep = checked(document, driftShape, path);
  if (address !== undefined) checkAddress(document, [...path, "address"], address);
  const fits = address === undefined ? create !== undefined && !deletes : create === undefined && deletes === !set;
  if (!fits) throw document.errorAt(path, 'a drift step takes "address" with "delete" or "set", or else "create"');
}

/** Throws an `InputError` unless the data at `path` is a step. */
export function checkStep(document: Checkable, path: JsonPath): void {
  const step = checked(document, stepShape, path);
  (step.do === "drift" ? checkDrift : checkCommand)(document, path);
  if (step.revision !== undefined && step.module === undefined) {
    throw document.errorAt([...path, "revision"], 'a step with "revision" needs "module" too');
  }
}

/** Throws an `InputError` with the line of whatever is wrong. */
export function scenarioFileOf(document: Checkable): ScenarioFile {
  refuseOtherKinds(document, "a scenario");
  const version = (document.data as { version?: unknown } | null)?.version;
  if (typeof version === "number" && version > SCENARIO_VERSION) {
    throw document.errorAt(["version"], `this scenario has version ${version}, which needs a newer tfsim`);
  }
  const { state, plan, workspace, answers, steps } = checked(document, fileShape);
  if (state !== undefined && plan !== undefined)
    throw document.errorAt(["state"], 'a plan brings its own state, so leave out "state" or "plan"');
  const mistake = workspace === undefined ? undefined : workspaceMistake(workspace);
  if (mistake) throw document.errorAt(["workspace"], mistake);
  checkAnswerAddresses(document, answers);
  for (const at of steps.keys()) checkStep(document, ["steps", at]);
  return document.data as ScenarioFile;
}
