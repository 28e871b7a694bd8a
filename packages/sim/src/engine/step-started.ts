import { DEFAULT_WORKSPACE } from "@tfsim/core/eval/scope.js";
import { object } from "@tfsim/core/values/build.js";
import { fromPlain } from "@tfsim/core/values/json.js";
import { mark } from "@tfsim/core/values/marks.js";
import { type Mapping, SENSITIVE, type Value } from "@tfsim/core/values/value.js";
import type { StepStarted } from "@tfsim/events/events.js";
import type { Configuration } from "./configuration.js";
import type { CommandStep, Step, Values } from "./step.js";

type Given = readonly (readonly [name: string, value: unknown])[];

function logged({ module }: Configuration, given: Given): Mapping {
  const entries = given.flatMap(([name, plain]): [string, Value][] => {
    const variable = module.variables.get(name);
    return !variable || variable.ephemeral ? [] : [[name, mark(fromPlain(plain), variable.sensitive ? SENSITIVE : 0)]];
  });
  return object(entries);
}

function inheritedInputs(configuration: Configuration, step: CommandStep, vars: Values): Mapping | undefined {
  const given = step.vars ? [] : Object.entries(vars);
  for (const [name, { value }] of configuration.inputs) if (!Object.hasOwn(vars, name)) given.push([name, value]);
  const inherited = given.length > 0 ? logged(configuration, given) : undefined;
  return inherited?.keys.length ? inherited : undefined;
}

/** The record of what a step was asked. `vars` are those in force for it. */
export function stepStarted(configuration: Configuration, step: Step, vars: Values): StepStarted {
  const event: { -readonly [Key in keyof StepStarted]: StepStarted[Key] } = { type: "step-started", action: step.do };
  if (step.vars) event.inputs = logged(configuration, Object.entries(step.vars));
  if (step.module !== undefined) event.module = step.revision ? `${step.module} at ${step.revision}` : step.module;
  if (step.do === "drift") return event;
  const inherited = inheritedInputs(configuration, step, vars);
  const { workspace } = configuration.rules;
  if (inherited) event.inherited = inherited;
  if (workspace !== DEFAULT_WORKSPACE) event.workspace = workspace;
  if (step.target?.length) event.target = step.target;
  if (step.replace?.length) event.replace = step.replace;
  if (step.refresh === false) event.refresh = false;
  if (step.faults?.length) event.faults = step.faults;
  if (step.schedule !== undefined) event.schedule = step.schedule;
  if (step.interruptAfter !== undefined) event.interruptAfter = step.interruptAfter;
  if (step.newState) event.newState = true;
  if (step.caller) event.caller = step.caller;
  return event;
}
