// `tfsim`. Every name here, and every type that one reaches, is promised: see docs/contributing.md.

export { InputError } from "@tfsim/core/diagnostics.js";
export type { StepResult } from "@tfsim/events/step-results.js";
export type { CustomData, CustomProvider, CustomResource } from "@tfsim/providers/knowledge/custom.js";
export type { Configuration } from "@tfsim/sim/engine/configuration.js";
export type { ConfigurationRemark } from "@tfsim/sim/engine/remark.js";
export type { Profile, Quirk } from "@tfsim/sim/engine/rules.js";
export type { Caller, CommandStep, DriftStep, Fault, Step, Values } from "@tfsim/sim/engine/step.js";
export { type SimulatedStep, Simulation, type SimulationOptions } from "@tfsim/sim/library/simulation.js";
export { configurationFrom, loadConfiguration } from "@tfsim/sim/scenario/load-configuration.js";
export type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
export { loadScenario, type Scenario } from "@tfsim/sim/scenario/load-scenario.js";
export { type RunOptions, type RunResult, runScenario } from "@tfsim/sim/scenario/run-scenario.js";
export type { ScenarioFile } from "@tfsim/sim/scenario/scenario-file.js";
export { type Arbitraries, type ArbitraryOptions, arbitraries } from "./arbitraries.js";
export { type CheckResult, check } from "./check.js";
export type { Finding, Remedy } from "./findings/finding.js";
export type { CheckOptions } from "./options.js";
export type { CustomProperty, FinishedStep } from "./properties/custom.js";
export { type RehearseOptions, rehearse } from "./rehearse/rehearse.js";
export type { Rehearsal } from "./rehearse/result.js";
