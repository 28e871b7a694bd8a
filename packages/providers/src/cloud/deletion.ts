// What goes with a deleted object, what keeps it from going, and what it leaves behind.
import { objectsUnder } from "@tfsim/events/cloud.js";
import type { CloudReacted } from "@tfsim/events/events.js";
import type { CloudObject, ObjectId } from "@tfsim/events/world.js";
import { Mentions } from "../knowledge/mentions.js";
import type { ParentModel, UseModel, WaitModel } from "../knowledge/rule-models.js";
import { Refusal } from "../provider.js";
import { twinsOf } from "./after-write.js";
import type { CloudRules } from "./cloud-rules.js";
import { applying, holds } from "./conditions.js";
import { keysOffered, keysOwned, sidesOf } from "./keys.js";
import { type ReactionCause, Reactions } from "./reactions.js";
import { pathsOf } from "./refusals.js";
import { listingIn, withdrawFromOwners } from "./shared-settings.js";
import { type Situation, sharePlace, situationOf } from "./situation.js";
import { leadingTo, type Namer, namersOf } from "./ties.js";

/** An object that would keep one of the doomed from being deleted. */
interface Obstacle {
  readonly holder: Situation;
  readonly held: ObjectId;
  readonly rule: "in-use" | "parents";
  /** Nothing for one of `references`. */
  readonly relation?: UseModel | ParentModel;
  readonly guess: boolean | undefined;
}

/** Works out all that would go with an object. */
class Downfall {
  /** Each with why it goes, apart from the first. */
  readonly doomed = new Map<ObjectId, ReactionCause | undefined>();
  readonly #obstacles: Obstacle[] = [];

  constructor(
    rules: CloudRules,
    private readonly own: Situation,
  ) {
    this.doomed.set(own.object, undefined);
    for (const one of applying(rules.lists.one_per, own).filter(({ outlasts }) => !outlasts)) {
      for (const { object } of twinsOf(one, own))
        this.#doom(object, { rule: "one-owner", by: own.object, guess: one.guess });
    }
    for (const [object, cause] of this.doomed) {
      const target = own.cloud.objects.get(object) as CloudObject;
      for (const namer of namersOf(target, own, true)) this.#weigh(namer, target, cause?.guess);
    }
  }

  get obstacles(): readonly Obstacle[] {
    return this.#obstacles.filter(({ holder }) => !this.doomed.has(holder.object));
  }

  #doom(object: ObjectId, cause: ReactionCause): void {
    if (!this.doomed.has(object)) this.doomed.set(object, cause);
  }

  /** Whether whoever names this key is left with nothing, which is not so while a namesake lives on. */
  #isLost(key: string, target: CloudObject): boolean {
    const { cloud } = this.own;
    return !objectsUnder(cloud, key).some((object) => {
      const other = cloud.objects.get(object) as CloudObject;
      return !this.doomed.has(object) && other.type === target.type && sharePlace(other.links, target.links);
    });
  }

  #weigh(namer: Namer, target: CloudObject, isGuess: boolean | undefined): void {
    const { rules, situation: holder } = namer;
    const held = target.object;
    const isLost = (key: string): boolean => this.#isLost(key, target);
    const uses = leadingTo(target, rules.lists.uses, holder, isLost);
    const parents = leadingTo(target, rules.lists.parents, holder, isLost);
    const keeping = parents.find(({ keeps = false }) => holds(keeps, holder));
    const relation = uses.find((use) => holds(use.holds, holder)) ?? keeping;
    if (rules.short.links(holder.value).holds.some((key) => target.links.keys.includes(key))) {
      this.#obstacles.push({ holder, held, rule: "in-use", guess: isGuess });
    } else if (relation) {
      const rule = relation === keeping ? "parents" : "in-use";
      this.#obstacles.push({ holder, held, rule, relation, guess: isGuess || relation.guess });
    } else {
      const tie = parents[0] ?? listingIn(target, namer);
      if (tie)
        this.#doom(holder.object, {
          rule: parents[0] ? "parents" : "one-owner",
          by: held,
          guess: isGuess || tie.guess,
        });
    }
  }
}

/** A delete is only as patient as it is with the least of its obstacles. */
function waitFor(obstacles: readonly Obstacle[], own: Situation): WaitModel | undefined {
  const waits = obstacles.map(({ relation, held }) => (held === own.object ? relation?.waits : undefined));
  return waits.includes(undefined) ? undefined : (waits.find((wait) => wait?.briefly) ?? waits[0]);
}

function refusalFor(obstacles: readonly Obstacle[], own: Situation): Refusal {
  const { rule, relation, held, guess } = obstacles.find((obstacle) => !obstacle.guess) ?? (obstacles[0] as Obstacle);
  const types = [...new Set(obstacles.map(({ holder }) => holder.type))].join(" and a ");
  const isDirect = held === own.object;
  const tie = rule === "parents" ? "belongs to" : "names";
  return new Refusal("in-use", `it cannot be deleted while some ${types} ${tie} ${isDirect ? "it" : "a part of it"}.`, {
    rule,
    paths: relation && isDirect ? pathsOf(new Mentions().term(sidesOf(relation).theirs)) : [],
    isGuess: guess,
    blockers: [...new Set(obstacles.map(({ holder }) => holder.object))],
    waits: waitFor(obstacles, own),
  });
}

/** A remnant keeps the names that stay taken, and the keys under which the object met others' needs. */
function leaveRemnant(rules: CloudRules, live: CloudObject, situation: Situation, reactions: Reactions): void {
  const isAsked = live.object === reactions.own.object;
  const names = applying(rules.lists.names, situation).filter(({ held = false, taken_by: takenBy }) =>
    takenBy === "delete" ? isAsked : holds(held, situation),
  );
  const held = names.flatMap((name) => keysOwned("name", name, situation));
  const keys = [...new Set([...held, ...rules.neededBy.flatMap((relation) => keysOffered(relation, situation))])];
  if (keys.length === 0) return;
  const { place } = live.links;
  const remnant = { ...live, links: { keys, holds: [], ...(place && { place }) } };
  const guess = held.length > 0 && names.every((name) => name.guess);
  reactions.add(live.object, { rule: held.length > 0 ? "held-names" : "needs", by: live.object, guess }, { remnant });
}

/** Of a live object whose own guards allow it. */
export function deletionOf(rules: CloudRules, own: Situation): readonly CloudReacted[] | Refusal {
  const { doomed, obstacles } = new Downfall(rules, own);
  if (obstacles.length > 0) return refusalFor(obstacles, own);
  if (doomed.size === 1 && !rules.lists.writes && !rules.lists.names && rules.neededBy.length === 0) return [];
  const reactions = new Reactions(own, undefined);
  for (const [object, cause] of doomed) if (cause) reactions.add(object, cause);
  for (const object of doomed.keys()) {
    const live = own.cloud.objects.get(object) as CloudObject;
    const theirs = object === own.object ? rules : own.neighbours.rulesOf(live.type);
    if (!theirs) continue;
    const situation = situationOf(live, own);
    withdrawFromOwners(theirs.lists, situation, reactions);
    leaveRemnant(theirs, live, situation, reactions);
  }
  return reactions.events;
}
