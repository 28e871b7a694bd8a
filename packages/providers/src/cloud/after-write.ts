// What the cloud does by itself once an object is created or updated.
import { withAttributes } from "@tfsim/core/values/build.js";
import { identical } from "@tfsim/core/values/equality.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import type { Mapping, Value } from "@tfsim/core/values/value.js";
import { objectsUnder } from "@tfsim/events/cloud.js";
import type { CloudReacted } from "@tfsim/events/events.js";
import type { CloudObject } from "@tfsim/events/world.js";
import { fieldAt } from "../generic/layout.js";
import { fitted, isZero } from "../generic/values.js";
import { Mentions } from "../knowledge/mentions.js";
import { listed } from "../knowledge/name-pattern.js";
import type { MarkModel, SingletonModel, StoredFormModel } from "../knowledge/rule-models.js";
import type { CloudRules } from "./cloud-rules.js";
import { applying, relatedObjects } from "./conditions.js";
import { Entries } from "./entries.js";
import { keysOwned } from "./keys.js";
import { Reactions } from "./reactions.js";
import { pathsOf } from "./refusals.js";
import { settleWithMembers, withdrawFromOwners, writeToOwners } from "./shared-settings.js";
import { type Situation, sharePlace } from "./situation.js";
import { expressionOf, valuesOf } from "./terms.js";
import { asOneValue, changedAt, flattened, stepsOf, typeAt } from "./value-paths.js";

/** Older twins were overwritten by these, and so differ already. The bound keeps a thousand twins from costing a million events. */
const MOST_OVERWRITTEN = 16;

const NEVER_SHARED = ["id", "timeouts"];

function inStoredForm({ path, as, adds, drops }: StoredFormModel, situation: Situation): Mapping {
  const { value, layout } = situation;
  const type = typeAt(layout, path);
  const steps = stepsOf(path);
  return changedAt(value, steps, (sent) => {
    if (drops !== undefined) {
      const given = flattened(sent);
      const kept = given.filter((part) => typeof part !== "string" || !expressionOf(drops).test(part));
      return kept.length === given.length ? sent : (asOneValue(kept, type) ?? sent);
    }
    if (as === undefined && typeof type === "string" && type !== "dynamic")
      return flattened(sent).length === 0 ? (fitted(adds ?? null, type) ?? sent) : sent;
    if (as === undefined) return new Entries(listed(adds ?? []), type).addedTo(sent);
    if (flattened(sent).length === 0) return sent;
    // Of several blocks, each has its own value stored.
    const seen = { ...situation, value: changedAt(value, steps, () => sent) as Mapping };
    const values = [...new Set(valuesOf(as, seen))];
    const stored = values.length === 0 ? undefined : asOneValue(values, type);
    const isSame =
      stored === undefined ||
      identical(stored, sent) ||
      (layout && fieldAt(layout, path)?.isEquivalent?.(stored, sent));
    return isSame ? sent : stored;
  }) as Mapping;
}

/** The other live objects that are the same thing in the cloud, oldest first. */
export function twinsOf(one: SingletonModel, situation: Situation, most = Number.POSITIVE_INFINITY): CloudObject[] {
  const { cloud, links, object: own } = situation;
  const found = keysOwned("one", one, situation).flatMap((key) => objectsUnder(cloud, key));
  const twins: CloudObject[] = [];
  for (let at = found.length - 1; at >= 0 && twins.length < most; at--) {
    const other = cloud.objects.get(found[at] ?? 0) as CloudObject;
    if (other.object !== own && sharePlace(links, other.links, one.within)) twins.push(other);
  }
  return [...new Set(twins)].reverse();
}

function sharedPaths({ paths, of }: SingletonModel, { layout }: Situation): readonly string[] {
  if (paths) return paths;
  const kept = [...NEVER_SHARED, ...pathsOf(new Mentions().term(of)).map((path) => stepsOf(path)[0])];
  return (layout?.fields ?? []).flatMap(({ name, configurable }) => (configurable && !kept.includes(name) ? name : []));
}

function overwriteTwins(one: SingletonModel, reactions: Reactions): void {
  const { own } = reactions;
  for (const twin of twinsOf(one, own, MOST_OVERWRITTEN)) {
    const changes = sharedPaths(one, own).flatMap((name): [string, Value][] => {
      const [ours, theirs] = [own.value.get(name), twin.value.get(name)];
      if (ours === undefined || theirs === undefined || (isZero(ours) && isZero(theirs))) return [];
      return identical(ours, unmarkDeep(theirs)) ? [] : [[name, ours]];
    });
    if (changes.length === 0) continue;
    const cause = {
      rule: "one-owner",
      by: own.object,
      paths: changes.map(([name]) => name),
      guess: one.guess,
    } as const;
    reactions.rewrite(twin.object, cause, ({ value }) => withAttributes(value, changes));
  }
}

function leaveMark(rule: MarkModel, reactions: Reactions): void {
  const { as: name, guess } = rule;
  const { object: by } = reactions.own;
  for (const other of relatedObjects(rule, reactions.own)) {
    const { marks = [] } = other.links;
    if (marks.some((mark) => mark.name === name && (guess || !mark.guess))) continue;
    const links = { ...other.links, marks: [{ name, by, ...(guess && { guess }) }, ...marks] };
    reactions.add(other.object, { rule: "guards", by, guess }, { now: { ...other, links } });
  }
}

/** `situation` has the cloud as it was before the write, and the links that the object has after it. */
export function afterWrite({ lists }: CloudRules, situation: Situation): readonly CloudReacted[] {
  const { object, type, value, links, prior } = situation;
  if (!(lists.stored || lists.one_per || lists.writes || lists.marks || links.claims)) return [];
  const stored = { object, type, value, links };
  const reactions = new Reactions(situation, stored);
  for (const form of applying(lists.stored, situation)) {
    const cause = { rule: "stored-form", by: object, paths: [form.path], guess: form.guess } as const;
    reactions.rewrite(object, cause, (now) => inStoredForm(form, now));
  }
  for (const one of applying(lists.one_per, situation)) overwriteTwins(one, reactions);
  if (prior) withdrawFromOwners(lists, { ...situation, value: prior }, reactions);
  writeToOwners(lists, situation, reactions);
  settleWithMembers(stored, reactions);
  for (const rule of applying(lists.marks, situation)) leaveMark(rule, reactions);
  return reactions.events;
}
