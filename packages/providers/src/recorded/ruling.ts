import { impliedType } from "@tfsim/core/eval/body/implied.js";
import { mapEntries } from "@tfsim/core/values/build.js";
import { identical } from "@tfsim/core/values/equality.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { type Mapping, NULL, Unknown, type Value } from "@tfsim/core/values/value.js";
import type { ValuePath } from "@tfsim/events/events.js";
import type { World } from "@tfsim/events/world.js";
import type { ManagedType, Planned } from "../provider.js";
import { type Decision, isUnset } from "./decision.js";
import { isSameData } from "./same-data.js";

/** One plan of one instance. Its values have no marks. */
export interface PlanQuestion {
  readonly address: string;
  readonly type: ManagedType;
  /** The name of the type. */
  readonly name: string;
  /** As it is written, before `ignore_changes`. */
  readonly config: Mapping;
  /** Nothing for a create. */
  readonly prior: Mapping | undefined;
  readonly world: World;
}

export interface Ruling extends Planned {
  readonly replacePaths?: readonly ValuePath[];
  /** The value is sensitive wherever this is too. */
  readonly sensitive?: Value | undefined;
  /** Nothing changes, not even what is sensitive. */
  readonly isKept?: boolean;
}

export const topOf = ([name]: ValuePath): string => String(name);

/** A computed value that is left open because something else changes. */
export const isRenewed = ({ type, config }: PlanQuestion, value: Mapping, key: string): boolean =>
  isUnset(type, config, key) && !isWhollyKnown(value.get(key) ?? NULL);

export function decidedValue({ type, config, prior }: PlanQuestion, decision: Decision, { value }: Planned): Mapping {
  const types = impliedType(type.schema).attributes;
  return mapEntries(value, (own, key) => {
    const [real, known] = [decision.after.get(key), decision.knownFor(type).get(key)];
    if (real === undefined || !decision.isSame(type, config, key)) return own;
    // These may hold the types that the plan has lost.
    if (known !== undefined)
      return [prior?.get(key), own].find((it) => it !== undefined && isSameData(it, known)) ?? known;
    const isOpen = real instanceof Unknown && isUnset(type, config, key) && !(own instanceof Unknown);
    return isOpen ? new Unknown(types.get(key) ?? "dynamic") : own;
  });
}

/** For an object that is as the plan saw it. An argument that was unknown then may turn out not to change. */
export function decidedChange(
  question: PlanQuestion & { prior: Mapping },
  decision: Decision,
  settled: Ruling,
): Ruling {
  const { type, config, prior } = question;
  const { action, after, replacePaths: paths } = decision.change;
  const isSame = (key: string): boolean => config.get(key) === undefined || decision.isSame(type, config, key);
  const differs = (value: Mapping, key: string): boolean => !identical(prior.get(key) ?? NULL, value.get(key) ?? NULL);
  if (action === "replace") {
    const replacePaths = paths.filter((path) => isSame(topOf(path)) || differs(settled.value, topOf(path)));
    return { ...settled, replaces: [...new Set(replacePaths.map(topOf))].sort(), replacePaths };
  }
  const value = decidedValue(question, decision, settled);
  const isEdited = (key: string): boolean => differs(value, key) && !isRenewed(question, value, key);
  const changes = action === "update" && (config.keys.every(isSame) || value.keys.some(isEdited));
  return changes ? { ...settled, value, replaces: [], sensitive: after } : { value: prior, replaces: [], isKept: true };
}
