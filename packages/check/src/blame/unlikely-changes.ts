// Changes to a running stack that fail however the module is written, or that few would make.

import { withoutKeys } from "@tfsim/core/flow/site.js";
import { variablesIn } from "@tfsim/core/flow/trace.js";
import type { Json } from "@tfsim/core/values/json.js";
import { changedNames, isList, isRecord } from "../inputs/data.js";
import { neighbourOf } from "../inputs/samples.js";
import { type Evidence, lastReaction, refusedArguments } from "../lifecycle/evidence.js";
import { movesIn, type PlayedStep } from "../lifecycle/played-step.js";
import { type Deletion, deletionsIn, worthOf } from "../properties/worth.js";
import type { Replayer } from "./experiment.js";
import {
  changedLeaves,
  changingStep,
  isExtended,
  lastChange,
  NAMES_OUTSIDE_OBJECT,
  NETWORK_TYPE,
} from "./last-change.js";
import { behindArguments } from "./stand-ins.js";

/** Where a stack lives, and which of its copies it is. */
const WHEREABOUTS =
  /(?:^|_)(?:region|location|project|account|subscription|tenant|resource_group|namespace|environment|env|stage|workspace)(?:_id|_name)?$/i;
/** The network that it stands on, as an input and as an object of its own. */
const GROUND = /(?:^|_)(?:vpc|vnet|network|subnets?|subnetwork|azs|availability_zones)(?:_ids?|_name)?$/i;
const FEWEST_OF_A_SWEEP = 3;
const FEWEST_OF_A_REBUILD = 4;
/** A block that takes this many inputs is its caller's to configure, with all that the provider makes of that. */
const FEWEST_OF_CALLERS_BLOCK = 4;

function keysIn(value: Json | undefined): string[] {
  if (isList(value)) return value.flatMap(keysIn);
  return isRecord(value) ? Object.entries(value).flatMap(([key, item]) => [key, ...keysIn(item)]) : [];
}

/** The caller gives an element of its own map another key, which in Terraform goes with a `moved` block. */
export function isRenamedKey(evidence: Evidence): boolean {
  const { address = "", failure, property } = evidence.breach;
  const { space } = evidence.last.version;
  const change = lastChange(evidence);
  const [before, after] =
    change?.map((inputs) => changedNames(...change).flatMap((name) => keysIn(space.valueOf(inputs, name)))) ?? [];
  if ((failure?.refusal?.kind !== "exists" && property !== "converges") || !before || !after) return false;
  const rivals = failure?.refusal?.blockers ?? [lastReaction(evidence)?.event.by];
  const rival = changingStep(evidence)?.outcome.before.state.resources.findKey(({ object }) => rivals.includes(object));
  const hasOwnKey = (instance: string, own: readonly string[], other: readonly string[]): boolean =>
    own.some((key) => !other.includes(key) && instance.slice(instance.indexOf("[")).includes(key));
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

/** The changed variables that go to a setting which the cloud lets change in one direction only. */
export function reversedVariablesOf(evidence: Evidence): string[] {
  const { failure } = evidence.breach;
  const change = lastChange(evidence);
  if (failure?.refusal?.guard !== "one-way" || failure.refusal.paths.length === 0 || !change) return [];
  const owners = refusedArguments(failure, evidence.last.version).flatMap(({ origins }) => variablesIn(origins));
  return changedNames(...change).filter((name) => owners.includes(name));
}

/** The last change of inputs deletes or replaces several objects, or takes the network from under one. */
export function isSweeping(evidence: Evidence): boolean {
  const played = changingStep(evidence);
  const change = lastChange(evidence);
  if (!played || !change) return false;
  const isStoodOn = evidence.breach.failure?.refusal?.kind === "in-use";
  return (
    deletionsIn(played).length >= FEWEST_OF_A_SWEEP ||
    (isStoodOn && changedNames(...change).every((name) => GROUND.test(name)))
  );
}

/** The changed variables that move the stack to another place or network, or make it another copy. */
export function relocatingVariablesOf(evidence: Evidence): string[] {
  const { space } = evidence.last.version;
  const change = lastChange(evidence);
  if (!change) return [];
  const isMove = (name: string): boolean => {
    const [before, after] = change.map((inputs) => space.valueOf(inputs, name));
    const isPlace = (it: string): boolean => WHEREABOUTS.test(it) || (GROUND.test(it) && isSweeping(evidence));
    return (
      (isPlace(name) || changedLeaves(name, before, after).every(isPlace)) &&
      typeof after !== "boolean" &&
      !isExtended(before, after)
    );
  };
  const changed = changedNames(...change);
  // Beside a flag, a network or a place is what that feature takes.
  return changed.some((name) => space.partOf(name).type === "bool") ? [] : changed.filter(isMove);
}

/** The objects that the last change of inputs replaces. */
function replacedIn(played: PlayedStep): Deletion[] {
  return deletionsIn(played).filter(({ change, tracked }) => change?.reason === "attributes" && !tracked.stateOnly);
}

/** The changed variables, if they replace a network or a subnet under what is in it. */
export function renumberingVariablesOf(evidence: Evidence): string[] {
  const change = lastChange(evidence);
  const played = changingStep(evidence);
  const isReplaced = played && replacedIn(played).some(({ tracked }) => NETWORK_TYPE.test(tracked.type));
  return change && isReplaced ? changedNames(...change) : [];
}

/** The changed variables that go into an argument which replaces an object with its data, as the plan shows. */
export function sacrificingVariablesOf(evidence: Evidence): string[] {
  const change = lastChange(evidence);
  const played = changingStep(evidence);
  if (!change || !played) return [];
  const { flow } = played.version;
  const forcing = replacedIn(played)
    .filter(({ tracked }) => worthOf("holds_data", tracked, played, evidence.history))
    .flatMap(({ tracked, change }) => {
      const own = flow.sites.declarationOf(tracked.address);
      const names = change?.replacePaths?.flat() ?? change?.attributes ?? [];
      const given = flow.arguments.filter(
        ({ declaration, trace }) => declaration === own && variablesIn(trace.origins).length > 0,
      );
      const { address, refusal } = evidence.breach.failure ?? {};
      const isSpared = address === tracked.address && refusal?.kind === "in-use";
      return isSpared || given.length >= FEWEST_OF_CALLERS_BLOCK ? behindArguments(flow, own, names.map(String)) : [];
    });
  const given = variablesIn(forcing);
  return changedNames(...change).filter((name) => given.includes(name));
}

/** The changed variables, if they replace most of the stack, as a new name for all of it does. */
export function rebuildingVariablesOf(evidence: Evidence): string[] {
  const change = lastChange(evidence);
  const played = changingStep(evidence);
  if (!change || !played) return [];
  const replaced = replacedIn(played).length;
  const isRebuild = replaced >= Math.max(FEWEST_OF_A_REBUILD, played.outcome.before.state.resources.size / 2);
  return isRebuild ? changedNames(...change) : [];
}
