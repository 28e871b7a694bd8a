import { cleanupRuns } from "./cleanup-runs.js";
import { converges } from "./converges.js";
import { noDeadReferences } from "./no-dead-references.js";
import { noNeedlessReplacement } from "./no-needless-replacement.js";
import { outputsExist } from "./outputs-exist.js";
import type { Property } from "./property.js";
import { stepSucceeds } from "./step-succeeds.js";

export const BUILT_IN: readonly Property[] = [
  stepSucceeds,
  converges,
  noDeadReferences,
  noNeedlessReplacement,
  cleanupRuns,
  outputsExist,
];

/** What each built-in property promises. */
export const PROMISES: ReadonlyMap<string, string> = new Map([
  ["apply-succeeds", "An apply with no fault in it succeeds, whatever came before."],
  ["refresh-succeeds", "A refresh with no fault in it succeeds, whatever came before."],
  ["destroy-succeeds", "A destroy with no fault in it succeeds, whatever came before."],
  ["converges", "A plan straight after a successful apply changes nothing."],
  ["no-dead-references", "After a successful apply, nothing holds the id of a deleted object."],
  ["no-needless-replacement", "No apply deletes an object and creates one with identical settings."],
  ["cleanup-runs", "An object whose create provisioner started runs its destroy provisioner."],
  ["outputs-exist", "No output references an object that is missing from state."],
]);
