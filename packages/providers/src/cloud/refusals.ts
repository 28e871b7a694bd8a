// Why the cloud refuses an operation, by the rules of the object's own type.
import { object as objectOf } from "@tfsim/core/values/build.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import { objectsUnder, remnantsUnder } from "@tfsim/events/cloud.js";
import type { CloudObject } from "@tfsim/events/world.js";
import { fieldAt } from "../generic/layout.js";
import { Mentions } from "../knowledge/mentions.js";
import { isPlainName, listed } from "../knowledge/name-pattern.js";
import type { RelationModel } from "../knowledge/rule-language.js";
import type { GuardedOperation, GuardKind, NameModel, NeedModel, RuleLists } from "../knowledge/rule-models.js";
import { Refusal } from "../provider.js";
import { applying, type Grounds, holds, leadsTo, relatedObjects } from "./conditions.js";
import { keysOwned, keysSought, sidesOf } from "./keys.js";
import { type Situation, sharePlace, situationOf } from "./situation.js";
import { isUndecided, valuesOf } from "./terms.js";
import { stepsOf, wholeValuesAt } from "./value-paths.js";

const DONE: Readonly<Record<GuardedOperation, string>> = {
  plan: "planned",
  create: "created",
  read: "read",
  update: "updated",
  delete: "deleted",
};

const REASONS: Readonly<Record<GuardKind, string>> = {
  protection: "it is protected",
  "not-empty": "it is not empty",
  lock: "it is locked",
  "needs-argument": "that takes another argument",
  "one-way": "this change cannot be made in that direction",
  invalid: "its arguments are not allowed",
};

/** The paths among these mentions that a refusal can be said to be about. */
export const pathsOf = (mentions: Mentions): string[] =>
  mentions.ownPaths.flatMap((path) => path.split("|")).filter(isPlainName);

const ownPathsOf = (relation: RelationModel): string[] => pathsOf(new Mentions().term(sidesOf(relation).own));

function guardRefusal(
  { guards = [] }: RuleLists,
  operation: GuardedOperation,
  situation: Situation,
): Refusal | undefined {
  for (const { on, when, kind, because, guess, waits } of guards) {
    const grounds: Grounds = { objects: [], isGuess: Boolean(guess) };
    if (!listed(on).includes(operation) || !holds(when, situation, grounds)) continue;
    const paths = pathsOf(new Mentions().condition(when));
    const reason = because ?? REASONS[kind] + (paths.length > 0 ? ` (see ${paths.join(", ")})` : "");
    return new Refusal(kind === "invalid" ? kind : "forbidden", `it cannot be ${DONE[operation]}, since ${reason}.`, {
      rule: "guards",
      guard: kind,
      flaw: kind === "invalid" && paths.length > 1 && grounds.objects.length === 0 ? "clash" : undefined,
      paths,
      isGuess: grounds.isGuess,
      blockers: grounds.objects,
      waits,
    });
  }
  return undefined;
}

function needRefusal(need: NeedModel, operation: GuardedOperation, situation: Situation): Refusal | undefined {
  const { on, when, objects, required = false, because, guess, waits } = need;
  if (!listed(on).includes(operation) || !holds(when, situation)) return undefined;
  const mayBeMet = (relation: RelationModel): boolean =>
    !keysSought(relation, situation) || relatedObjects(relation, situation).length > 0;
  if (objects.some(mayBeMet)) return undefined;
  const gone = objects.flatMap((relation) =>
    (keysSought(relation, situation) ?? [])
      .flatMap((key) => remnantsUnder(situation.cloud, key))
      .filter((remnant) => leadsTo(relation, situation, remnant)),
  );
  if (gone.length === 0 && (situation.isEstablished || !holds(required, situation))) return undefined;
  const types = gone[0]?.type ?? objects.flatMap(({ type }) => type).join(" or ");
  const reason = because ?? `the ${types} that it needs does not exist`;
  return new Refusal("not-found", `it cannot be ${DONE[operation]}, since ${reason}.`, {
    rule: "needs",
    paths: [...new Set(objects.flatMap(ownPathsOf))],
    isGuess: guess,
    blockers: gone.map(({ object }) => object),
    waits,
  });
}

/** By the type's `guards` and `needs`. */
export function operationRefusal(
  lists: RuleLists,
  operation: GuardedOperation,
  situation: Situation,
): Refusal | undefined {
  let refusal = guardRefusal(lists, operation, situation);
  for (const need of lists.needs ?? []) refusal ??= needRefusal(need, operation, situation);
  return refusal;
}

/** Whether only guesses say that a deleted object leaves this name behind. */
function isHeldByGuess(remnant: CloudObject, key: string, around: Situation): boolean {
  const situation = situationOf(remnant, around);
  const leaving = (around.neighbours.rulesOf(remnant.type)?.lists.names ?? []).filter(
    (name) => (name.held || name.taken_by === "delete") && keysOwned("name", name, situation).includes(key),
  );
  return leaving.length > 0 && leaving.every(({ guess }) => guess);
}

function collision(name: NameModel, key: string, situation: Situation): Refusal | undefined {
  const { cloud, links, object: own } = situation;
  const isInTheWay = (other: CloudObject): boolean =>
    other.object !== own && sharePlace(links, other.links, name.within);
  const live = objectsUnder(cloud, key)
    .flatMap((object) => cloud.objects.get(object) ?? [])
    .filter(isInTheWay);
  const isLost = (remnant: CloudObject): boolean =>
    isInTheWay(remnant) && !holds(name.recovers ?? false, { ...situation, other: situationOf(remnant, situation) });
  const others = live.length > 0 ? live : remnantsUnder(cloud, key).filter(isLost);
  const [first] = others;
  if (!first) return undefined;
  const paths = pathsOf(new Mentions().term(name.of));
  const named = paths.join(" and ") || "name";
  const blockers = others.map(({ object }) => object);
  if (live.length > 0) {
    const detail = `Another ${first.type} with this ${named} already exists.`;
    return new Refusal("exists", detail, { rule: "names", paths, blockers, isGuess: name.guess });
  }
  const isGuess = name.guess || others.every((remnant) => isHeldByGuess(remnant, key, situation));
  const detail = `This ${named} is still taken by what a deleted ${first.type} left behind.`;
  return new Refusal("exists", detail, { rule: "held-names", paths, blockers, isGuess });
}

/** What the cloud picks for an argument that was left unset is free, whatever value the simulation invents for it. */
function isPickedByCloud({ of: [first] }: NameModel, { layout }: Situation, planned: Mapping | undefined): boolean {
  if (!planned || !layout || typeof first !== "string" || first === "id" || !isPlainName(first)) return false;
  return Boolean(fieldAt(layout, first)?.configurable) && wholeValuesAt(planned, stepsOf(first)).some(isUndecided);
}

/** Only a name that the object does not have yet is checked, so that drift does not block an update of something else. */
export function nameRefusal(
  { names }: RuleLists,
  takenBy: "create" | "delete",
  situation: Situation,
  planned?: Mapping,
): Refusal | undefined {
  for (const name of applying(names, situation)) {
    if ((name.taken_by ?? "create") !== takenBy || isPickedByCloud(name, situation, planned)) continue;
    for (const key of keysOwned("name", name, situation)) {
      const refusal = situation.links.keys.includes(key) ? undefined : collision(name, key, situation);
      if (refusal) return refusal;
    }
  }
  return undefined;
}

/** What an object would have to hold to be found, where a relation says that plainly. */
function missingFor({ type, by = {}, same }: RelationModel, situation: Situation): Refusal["missing"] {
  if (!isPlainName(type) || same || !Object.keys(by).every((path) => /^\w+$/.test(path))) return undefined;
  const entries = Object.entries(by).flatMap(([path, term]) => {
    const values = valuesOf(term, situation);
    return values.length === 1 ? values.map((value) => [path, value] as const) : [];
  });
  return entries.length === 0 ? undefined : { type, attributes: objectOf(entries) };
}

/** By the `uses` and `parents` that are `required`. A parent may be any of those named; each thing used must be there. */
export function absenceRefusal({ uses = [], parents = [] }: RuleLists, situation: Situation): Refusal | undefined {
  const { cloud, prior } = situation;
  for (const relation of [...parents, ...uses]) {
    if (!relation.required || !holds(relation.when, situation)) continue;
    const before = (prior && keysSought(relation, { ...situation, value: prior })) ?? [];
    const keys = keysSought(relation, situation)?.filter((key) => !before.includes(key)) ?? [];
    const isAbsent = (key: string): boolean =>
      !objectsUnder(cloud, key).some((object) =>
        leadsTo(relation, situation, cloud.objects.get(object) as CloudObject),
      );
    const isParent = parents.includes(relation);
    if (keys.length === 0 || !(isParent ? keys.every(isAbsent) : keys.some(isAbsent))) continue;
    const paths = ownPathsOf(relation);
    const detail = `The ${listed(relation.type).join(" or ")} that ${paths.join(" and ") || "it"} names does not exist.`;
    const missing = missingFor(relation, situation);
    return new Refusal("not-found", detail, {
      rule: isParent ? "parents" : "needs",
      paths,
      isGuess: relation.guess,
      missing,
    });
  }
  return undefined;
}
