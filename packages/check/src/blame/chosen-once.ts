// Names, addresses and outside objects, which are mostly chosen when a stack is first built.

import type { Json } from "@tfsim/core/values/json.js";
import { changedNames, isList, isOff } from "../inputs/data.js";
import type { Evidence } from "../lifecycle/evidence.js";
import { changedLeaves, isExtended, lastChange, NAMES_OUTSIDE_OBJECT, NETWORK_TYPE } from "./last-change.js";

const ADDRESSES = /cidr|address_(?:prefix|space)|ip_range|subnet_size|newbits/;
const IDENTITY = /(?:^|_)(?:name|prefix|suffix|identifier)(?:_overrides?)?$|_(?:id|arn)$/;

/** The changed variables, if all that changes in them is one text or number for another in parts whose names match. */
function reassignedVariablesOf(evidence: Evidence, pattern: RegExp): string[] {
  const { space } = evidence.last.version;
  const change = lastChange(evidence);
  const changed = change ? changedNames(...change) : [];
  const isReassigned = (name: string): boolean => {
    const [before, after] = (change ?? []).map((inputs) => space.valueOf(inputs, name));
    const leaves = name.endsWith("_overrides") ? [name] : changedLeaves(name, before, after);
    return typeof after !== "boolean" && leaves.every((leaf) => pattern.test(leaf));
  };
  return changed.every(isReassigned) ? changed : [];
}

/** The changed variables, if all that they do is ask for fewer of the networks that are in use, or for none of anything that is. */
export function shrinkingVariablesOf(evidence: Evidence): string[] {
  const { space, flow } = evidence.last.version;
  const type = flow.sites.declarationOf(evidence.breach.address)?.resource.type ?? "";
  const [before = {}, after = {}] = lastChange(evidence) ?? [];
  const sizeOf = (value: Json | undefined): number =>
    isList(value) ? value.length : typeof value === "number" ? value : Number.NaN;
  const changed = changedNames(before, after);
  const isFewer = (name: string): boolean => sizeOf(space.valueOf(after, name)) < sizeOf(space.valueOf(before, name));
  const isInUse = evidence.breach.failure?.refusal?.kind === "in-use";
  const isZeroed = changed.every((name) => space.valueOf(after, name) === 0 && space.defaultOf(name) !== 0);
  return isInUse && (isZeroed || (NETWORK_TYPE.test(type) && changed.every(isFewer))) ? changed : [];
}

/** The changed variables, if all that they do is give other addresses to what has some. */
export function readdressingVariablesOf(evidence: Evidence): string[] {
  const { space } = evidence.last.version;
  const type = evidence.last.version.flow.sites.declarationOf(evidence.breach.address)?.resource.type ?? "";
  const [before = {}, after = {}] = lastChange(evidence) ?? [];
  const isGrown = (name: string): boolean => isExtended(space.valueOf(before, name), space.valueOf(after, name));
  const variables = NETWORK_TYPE.test(type) ? reassignedVariablesOf(evidence, ADDRESSES) : [];
  return variables.some((name) => isGrown(name) && !isOff(space.valueOf(before, name))) ? [] : variables;
}

/** The changed variables, if all that they do is rename objects, or put one outside object in the place of another. */
export function renamingVariablesOf(evidence: Evidence): string[] {
  const { space } = evidence.last.version;
  const [before = {}, after = {}] = lastChange(evidence) ?? [];
  // To give an id where there was none is to choose a mode.
  const isSwapped = (name: string): boolean =>
    !NAMES_OUTSIDE_OBJECT.test(name) ||
    [before, after].map((inputs) => space.valueOf(inputs, name)).every((it) => typeof it === "string" && it !== "");
  const variables = reassignedVariablesOf(evidence, IDENTITY);
  return variables.every(isSwapped) ? variables : [];
}
