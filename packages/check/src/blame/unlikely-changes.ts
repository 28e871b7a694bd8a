// Changes to a running stack that fail however the module is written, or that few would make.

import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { Json } from "@tfsim/core/values/json.js";
import { changedNames, type Inputs, isList, isRecord } from "../inputs/data.js";
import { neighbourOf } from "../inputs/samples.js";
import { type Evidence, refusedArguments } from "../lifecycle/evidence.js";
import { movesIn } from "../lifecycle/played-step.js";
import type { Replayer } from "./experiment.js";

const NAMES_OUTSIDE_OBJECT = /_(ids?|arns?)$/;
const WHEREABOUTS = /(?:^|_)(?:region|location|project|project_id|resource_group_name)$/;

/** The inputs of the last two applies, if one version made the whole lifecycle. */
function lastChange({ history, last }: Evidence): [before: Inputs, after: Inputs] | undefined {
  if (history.some(({ version }) => version !== last.version)) return undefined;
  const [before, after] = movesIn(history)
    .flatMap(({ inputs }) => (inputs ? [inputs] : []))
    .slice(-2);
  return before && after && [before, after];
}

function keysIn(value: Json | undefined): string[] {
  if (isList(value)) return value.flatMap(keysIn);
  return isRecord(value) ? Object.entries(value).flatMap(([key, item]) => [key, ...keysIn(item)]) : [];
}

/** The caller gives an element of its own map another key, which in Terraform goes with a `moved` block. */
export function isRenamedKey(evidence: Evidence): boolean {
  const { address = "", refusal } = evidence.breach.failure ?? {};
  const change = lastChange(evidence);
  const [before, after] =
    change?.map((inputs) => changedNames(...change).flatMap((name) => keysIn(inputs[name]))) ?? [];
  if (refusal?.kind !== "exists" || !before || !after) return false;
  const rival = evidence.last.outcome.before.state.resources.findKey(({ object }) => refusal.blockers.includes(object));
  const hasOwnKey = (instance: string, own: readonly string[], other: readonly string[]): boolean =>
    own.some((key) => !other.includes(key) && instance.includes(`[${JSON.stringify(key)}]`));
  return (
    rival !== undefined &&
    withoutKeys(rival) === withoutKeys(address) &&
    hasOwnKey(rival, before, after) &&
    hasOwnKey(address, after, before)
  );
}

/** One id is changed and the others are not, as with a new network and the old subnet. Changing all of them works. */
export function isIncompleteChange(evidence: Evidence, replay: Replayer): boolean {
  const { breach, history, last } = evidence;
  const [before, after] = lastChange(evidence) ?? [];
  if (breach.failure?.refusal?.kind !== "in-use" || !before || !after || !last.move.inputs) return false;
  const changed = changedNames(before, after);
  const others = Object.keys(after).filter((name) => NAMES_OUTSIDE_OBJECT.test(name) && !changed.includes(name));
  const isOneId = (name: string): boolean => NAMES_OUTSIDE_OBJECT.test(name) && typeof after[name] === "string";
  if (others.length === 0 || changed.length === 0 || !changed.every(isOneId)) return false;
  const moved = (value: Json): Json =>
    typeof value === "string" ? neighbourOf(value, 5) : isList(value) ? value.map(moved) : value;
  const inputs = { ...after, ...Object.fromEntries(others.map((name) => [name, moved(after[name] as Json)])) };
  return replay(movesIn(history).with(-1, { ...last.move, inputs }))?.last?.ending === "succeeded";
}

/** The changed variables that go as they are to a setting which the cloud lets change in one direction only. */
export function reversedVariablesOf(evidence: Evidence): string[] {
  const { failure } = evidence.breach;
  const change = lastChange(evidence);
  if (failure?.refusal?.guard !== "one-way" || failure.refusal.paths.length === 0 || !change) return [];
  const owners = refusedArguments(failure, evidence.last.version).flatMap(({ is }) => is.map(({ owner }) => owner));
  return changedNames(...change).filter((name) => owners.includes(name));
}

/** The changed variables, if all that they do is move the stack to another region, project or group. */
export function relocatingVariablesOf(evidence: Evidence): string[] {
  const change = lastChange(evidence);
  const changed = change ? changedNames(...change) : [];
  return changed.every((name) => WHEREABOUTS.test(name)) ? changed : [];
}
