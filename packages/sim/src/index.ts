export { InputError } from "@tfsim/core/diagnostics.js";
export type { StepResult } from "@tfsim/events/step-results.js";
export type { Configuration } from "./engine/configuration.js";
export type { Cause, Failure, Outcome } from "./engine/outcome.js";
export type { Profile, Quirk } from "./engine/rules.js";
export { Simulation, type SimulationOptions } from "./engine/simulation.js";
export type { CommandStep, DriftStep, Fault, Step, Values } from "./engine/step.js";
export { type Arbitraries, type ArbitraryOptions, arbitraries } from "./explore/arbitraries.js";
export { type CheckResult, check } from "./explore/check.js";
export type { Coverage } from "./explore/coverage.js";
export type { Explanation, Finding, FindingScenario, Obstacle } from "./explore/finding.js";
export type { CheckOptions, Progress } from "./explore/options.js";
export type { CustomProperty, FinishedStep } from "./explore/properties/custom.js";
export type {
  Attributes,
  CustomCall,
  CustomData,
  CustomProvider,
  CustomProviders,
  CustomResource,
} from "./providers/custom.js";
export type { Model } from "./providers/model.js";
export { configurationFrom, loadConfiguration } from "./scenario/load-configuration.js";
export type { InputArgument, LoadOptions } from "./scenario/load-options.js";
export { loadScenario, type Scenario } from "./scenario/load-scenario.js";
export { type RunOptions, type RunResult, runScenario } from "./scenario/run-scenario.js";
export type { ScenarioFile } from "./scenario/scenario-file.js";
