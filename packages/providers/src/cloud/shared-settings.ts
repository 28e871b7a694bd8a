// The `writes` rule: a member writes a setting of its owner, and each then reads back what the other wrote.
import { identical } from "@tfsim/core/values/equality.js";
import { type Mapping, NULL, Null, type Value } from "@tfsim/core/values/value.js";
import type { CloudObject } from "@tfsim/events/world.js";
import { conform, leftUnset } from "../generic/conform.js";
import { fieldAt } from "../generic/layout.js";
import { fitted, fittedValue, isZero, mapObjects, mapValues } from "../generic/values.js";
import { Mentions } from "../knowledge/mentions.js";
import type { Term } from "../knowledge/rule-language.js";
import type { RuleLists, WriteModel } from "../knowledge/rule-models.js";
import { Refusal } from "../provider.js";
import { applying, hasChanged, relatedObjects } from "./conditions.js";
import { textOf } from "./directory.js";
import { Entries } from "./entries.js";
import type { Reactions } from "./reactions.js";
import { pathsOf } from "./refusals.js";
import { type Situation, situationOf } from "./situation.js";
import { valuesOf } from "./terms.js";
import { leadingTo, type Namer, namersOf } from "./ties.js";
import { asOneValue, changedAt, stepsOf, typeAt, wholeValuesAt } from "./value-paths.js";

const writesEntries = ({ entry, fields }: WriteModel): boolean => entry !== undefined || fields !== undefined;

const entriesFor = (write: WriteModel, member: Situation, owner: Situation): Entries =>
  Entries.of(write, member, typeAt(owner.layout, write.path));

const settingsOf = ({ value }: Situation, path: string): Value[] => wholeValuesAt(value, stepsOf(path));

function withSetting({ value }: Situation, path: string, change: (setting: Value) => Value | undefined): Mapping {
  return changedAt(value, stepsOf(path), (before) => {
    const after = change(before) ?? before;
    return identical(before, after) || (isZero(before) && isZero(after)) ? before : after;
  }) as Mapping;
}

function bounded(setting: Value, { at_least: least, at_most: most }: WriteModel, member: Situation): number {
  const numbers = (term: Term = []): number[] => valuesOf(term, member).map((value) => Number(textOf(value)));
  return Math.max(Math.min(Number(textOf(setting)), ...numbers(most)), ...numbers(least));
}

/** A block is read back with its defaults, or an owner that ignores the setting would still plan to add them. */
function withDefaults(setting: Value, { layout }: Situation, path: string): Value {
  const nested = layout && fieldAt(layout, path)?.nested;
  if (!nested) return setting;
  return mapObjects(setting, nested.nesting, (block) =>
    // Where an attribute has no one type, neither has the block, and nothing has yet given an entry the others.
    mapValues(conform(nested.layout, block, leftUnset), (value, position) =>
      value instanceof Null ? (nested.layout.fields[position]?.default ?? value) : value,
    ),
  );
}

/** The owner's value once the member has had its say. */
function written(write: WriteModel, member: Situation, owner: Situation): Mapping {
  const type = typeAt(owner.layout, write.path);
  return withSetting(owner, write.path, (setting) => {
    if (writesEntries(write)) return withDefaults(entriesFor(write, member, owner).addedTo(setting), owner, write.path);
    if (write.value !== undefined) return asOneValue(valuesOf(write.value, member), type);
    const number = bounded(setting, write, member);
    return Number.isFinite(number) && number !== Number(textOf(setting)) ? fitted(number, type) : setting;
  });
}

/** The owner's value once the member has gone. */
function withdrawn(write: WriteModel, member: Situation, owner: Situation): Mapping {
  return withSetting(owner, write.path, (setting) => {
    if (writesEntries(write)) return entriesFor(write, member, owner).takenFrom(setting);
    return write.value === undefined ? setting : fittedValue(NULL, typeAt(owner.layout, write.path));
  });
}

/** An owner that leaves the setting to the cloud sees no difference, so its copy is not kept up. */
const ownersOf = (write: WriteModel, member: Situation): CloudObject[] =>
  relatedObjects(write, member).filter(({ links }) => links.claims?.includes(write.path));

function inOwners(change: typeof written, { writes }: RuleLists, from: Situation, reactions: Reactions): void {
  const member = { ...from, cloud: reactions.own.cloud };
  for (const write of applying(writes, member)) {
    const cause = { rule: "one-owner", by: member.object, paths: [write.path], guess: write.guess } as const;
    for (const { object } of ownersOf(write, member)) {
      reactions.rewrite(object, cause, (owner) => change(write, member, owner));
    }
  }
}

export function writeToOwners(lists: RuleLists, member: Situation, reactions: Reactions): void {
  inOwners(written, lists, member, reactions);
}

export function withdrawFromOwners(lists: RuleLists, member: Situation, reactions: Reactions): void {
  inOwners(withdrawn, lists, member, reactions);
}

/** Whether the owner's setting has the entries that the member writes, if it writes any. */
function isListed(write: WriteModel, member: Situation, owner: Situation): boolean | undefined {
  const entries = entriesFor(write, member, owner);
  return entries.isEmpty ? undefined : settingsOf(owner, write.path).some((setting) => entries.areIn(setting));
}

/** Of a member that is being created. */
export function duplicateRefusal({ writes }: RuleLists, member: Situation): Refusal | undefined {
  for (const write of applying(writes, member).filter(({ exclusive }) => exclusive)) {
    const owner = ownersOf(write, member).find((live) => isListed(write, member, situationOf(live, member)));
    if (!owner) continue;
    return new Refusal("exists", `The ${write.path} of the ${owner.type} has this entry already.`, {
      rule: "one-owner",
      paths: pathsOf(new Mentions().term([write.entry ?? [], Object.values(write.fields ?? {})])),
      isGuess: write.guess,
      blockers: [owner.object],
    });
  }
  return undefined;
}

const writesTo = (owner: CloudObject, { rules, situation }: Namer): WriteModel[] =>
  leadingTo(owner, rules.lists.writes, situation).filter(({ path }) => owner.links.claims?.includes(path));

/** The rule by which a member is an entry of this owner's list, and so goes when the owner does. */
export function listingIn(owner: CloudObject, member: Namer): WriteModel | undefined {
  const { situation } = member;
  return writesTo(owner, member).find((write) => isListed(write, situation, situation.other as Situation));
}

/** An update sends only the keys of a map that differ, and so leaves alone one that the owner has not seen. */
function isUnseenKey(write: WriteModel, member: Situation, owner: Situation): boolean {
  const { prior, layout } = owner;
  const type = typeAt(layout, write.path);
  if (!prior || typeof type !== "object" || type.kind !== "map") return false;
  return isListed(write, member, { ...owner, value: prior }) === false;
}

/** After a write of an owner. A setting that it has just set overrules the members, and any other stays theirs. */
export function settleWithMembers(owner: CloudObject, reactions: Reactions): void {
  if (!owner.links.claims) return;
  const { own } = reactions;
  for (const namer of namersOf(owner, own, false)) {
    const member = namer.situation;
    const writes = writesTo(owner, namer);
    // One key may be read back into several maps, as a tag is.
    const isUnseen = writes.some((write) => isUnseenKey(write, member, own));
    for (const write of writes) {
      const { path, value: term, guess } = write;
      const isSet = !own.prior || (hasChanged(path, own) && !isUnseen);
      if (isSet && writesEntries(write)) {
        if (isListed(write, member, own) !== false || !reactions.live(member.object)) continue;
        reactions.add(member.object, { rule: "one-owner", by: own.object, guess });
      } else if (isSet && typeof term === "string") {
        const setting = fittedValue(settingsOf(own, path)[0] ?? NULL, typeAt(member.layout, term));
        const cause = { rule: "one-owner", by: own.object, paths: [term], guess } as const;
        reactions.rewrite(member.object, cause, (now) => withSetting(now, term, () => setting));
      } else {
        const cause = { rule: "one-owner", by: member.object, paths: [path], guess } as const;
        reactions.rewrite(own.object, cause, (now) => written(write, member, now));
      }
    }
  }
}
