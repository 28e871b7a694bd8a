// `tfsim/events`. Every name here, and every type that one reaches, is promised: see docs/contributing.md.
export { type DanglingOutput, danglingOutputs } from "./dangling-outputs.js";
export type { Event, Recorded } from "./events.js";
export { evolve } from "./evolve.js";
export { violations } from "./invariants/operator.js";
export type { Violation } from "./invariants/violation.js";
export { logText } from "./log/encoder.js";
export type { LogHeader } from "./log/header.js";
export type { Log } from "./log/log.js";
export { parseLog, readLog } from "./log/reader.js";
export { type LogWriter, openLog } from "./log/writer.js";
export { type Plan, planIn } from "./plan.js";
export { describeEvent } from "./replay/describe.js";
export { foldLog, type Replay, type ReplayEnd, type ReplayOptions, replay } from "./replay/replay.js";
export type { StepResult } from "./step-results.js";
export {
  type CloudObject,
  EMPTY_WORLD,
  type State,
  type StepError,
  type TrackedObject,
  type TrackedOutput,
  type World,
} from "./world.js";
