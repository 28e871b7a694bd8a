import type { Mapping } from "@tfsim/core/values/value.js";
import { afterReaction, indexed, withObject } from "@tfsim/events/cloud.js";
import type { CloudReacted, CloudRule } from "@tfsim/events/events.js";
import type { CloudObject, ObjectId } from "@tfsim/events/world.js";
import { type Situation, situationOf } from "./situation.js";

/** Why the cloud changes an object by itself. */
export interface ReactionCause {
  readonly rule: CloudRule;
  readonly by: ObjectId;
  readonly paths?: readonly string[] | undefined;
  readonly guess?: boolean | undefined;
}

/** Gathers what follows from one operation, and keeps the cloud that it has led to so far. */
export class Reactions {
  readonly events: CloudReacted[] = [];
  /** The object of the operation as it was sent, in the cloud as it is now. */
  own: Situation;

  /** `stored` is what the operation itself leaves of the object. */
  constructor(own: Situation, stored: CloudObject | undefined) {
    this.own = { ...own, cloud: withObject(indexed(own.cloud), own.object, stored) };
  }

  live(object: ObjectId): CloudObject | undefined {
    return this.own.cloud.objects.get(object);
  }

  /** `change` gets a value with no marks, and gives the very same one to leave the object alone. */
  rewrite(object: ObjectId, cause: ReactionCause, change: (situation: Situation) => Mapping): void {
    const live = this.live(object);
    if (!live) return;
    const before = situationOf(live, this.own);
    const value = change(before);
    if (value === before.value) return;
    const links = before.neighbours.rulesOf(live.type)?.links({ ...before, value }) ?? live.links;
    this.add(object, cause, { now: { ...live, value, links } });
  }

  /** With neither `now` nor `remnant`, the object is deleted. */
  add(
    object: ObjectId,
    { rule, by, paths, guess }: ReactionCause,
    result?: Pick<CloudReacted, "now" | "remnant">,
  ): void {
    const event: CloudReacted = {
      type: "cloud-reacted",
      object,
      rule,
      by,
      ...(paths?.length && { paths }),
      ...(guess && { guess }),
      ...result,
    };
    this.events.push(event);
    this.own = { ...this.own, cloud: afterReaction(this.own.cloud, event) };
  }
}
