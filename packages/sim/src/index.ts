// `tfsim`. Every name here, and every type that one reaches, is promised: see docs/contributing.md.
export { InputError } from "@tfsim/core/diagnostics.js";
export type { StepResult } from "@tfsim/events/step-results.js";
export type { Configuration } from "./engine/configuration.js";
export type { Profile, Quirk } from "./engine/rules.js";
export type { CommandStep, DriftStep, Fault, Step, Values } from "./engine/step.js";
export { type Arbitraries, type ArbitraryOptions, arbitraries } from "./explore/arbitraries.js";
export { type CheckResult, check } from "./explore/check.js";
export type { Finding } from "./explore/finding.js";
export type { CheckOptions } from "./explore/options.js";
export type { CustomProperty, FinishedStep } from "./explore/properties/custom.js";
export { type SimulatedStep, Simulation, type SimulationOptions } from "./library/simulation.js";
export type { CustomData, CustomProvider, CustomResource } from "./providers/custom.js";
export { configurationFrom, loadConfiguration } from "./scenario/load-configuration.js";
export type { LoadOptions } from "./scenario/load-options.js";
export { loadScenario, type Scenario } from "./scenario/load-scenario.js";
export { type RunOptions, type RunResult, runScenario } from "./scenario/run-scenario.js";
export type { ScenarioFile } from "./scenario/scenario-file.js";
