// The last change of inputs in a lifecycle, and what differs in it.

import type { Json } from "@tfsim/core/values/json.js";
import { changedNames, type Inputs, isList, isRecord, sameData } from "../inputs/data.js";
import type { Evidence } from "../lifecycle/evidence.js";
import { movesIn, type PlayedStep } from "../lifecycle/played-step.js";

export const NAMES_OUTSIDE_OBJECT = /_(ids?|arns?)$/;
export const NETWORK_TYPE = /_(?:vpc|vcn|subnet|subnetwork|network)$/;

/** The inputs of the last two applies, if one version made the whole lifecycle. */
export function lastChange({ history, last }: Evidence): [before: Inputs, after: Inputs] | undefined {
  if (history.some(({ version }) => version !== last.version)) return undefined;
  const [before, after] = movesIn(history)
    .flatMap(({ inputs }) => (inputs ? [inputs] : []))
    .slice(-2);
  return before && after && [before, after];
}

/** The whole lifecycle has one version and one set of inputs. */
export const isUnchanged = ({ history, last }: Evidence): boolean =>
  history.every(({ inputs, version }) => version === last.version && sameData(inputs, last.inputs));

/** The step that made the last change of inputs. */
export const changingStep = ({ history }: Evidence): PlayedStep | undefined =>
  history.findLast(({ move }) => move.inputs);

export const isExtended = (before: Json | undefined, after: Json | undefined): boolean =>
  isList(before) && isList(after) && sameData(before, after.slice(0, before.length));

/** The names of the innermost attributes that differ, or `name` where the two differ in more than their attributes. */
export function changedLeaves(name: string, before: Json | undefined, after: Json | undefined): string[] {
  if (isList(before) && isList(after) && before.length === after.length && before.every(isRecord))
    return before.flatMap((item, at) => changedLeaves(name, item, after[at]));
  if (!isRecord(before) || !isRecord(after)) return [name];
  return changedNames(before, after).flatMap((key) => changedLeaves(key, before[key], after[key]));
}
