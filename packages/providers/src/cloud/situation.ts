import { unmarkDeep } from "@tfsim/core/values/marks.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { Cloud, CloudObject, Links, ObjectId } from "@tfsim/events/world.js";
import type { Layout } from "../generic/layout.js";
import type { MentionedRelation } from "../knowledge/mentions.js";
import type { NamePattern } from "../knowledge/rule-language.js";
import type { CloudRules } from "./cloud-rules.js";

/** What the types of one configuration know of each other, whatever their providers. */
export interface Neighbours {
  rulesOf(type: string): CloudRules | undefined;
  /** Every relation, of any type's rules, that may lead to objects of this type. */
  relationsTo(type: string): readonly MentionedRelation[];
  declares(types: NamePattern): boolean;
}

/** An object in its surroundings: all that a term or a condition can read. Its values carry no marks. */
export interface Situation {
  readonly type: string;
  readonly layout: Layout | undefined;
  readonly object: ObjectId;
  readonly value: Mapping;
  readonly links: Links;
  readonly prior?: Mapping | undefined;
  readonly other?: Situation | undefined;
  readonly settings: Mapping;
  readonly cloud: Cloud;
  readonly neighbours: Neighbours;
  /** As in `Request`. */
  readonly isEstablished?: boolean | undefined;
}

/** Another object of the cloud, in the same surroundings. */
export function situationOf({ object, type, value, links }: CloudObject, around: Situation): Situation {
  const { settings, cloud, neighbours } = around;
  const layout = neighbours.rulesOf(type)?.layout;
  return { type, layout, object, value: unmarkDeep(value) as Mapping, links, settings, cloud, neighbours };
}

/** Whether two objects agree on each part of their place that both have, or on each of `parts`. */
export function sharePlace({ place: own }: Links, { place: theirs }: Links, parts?: readonly string[]): boolean {
  if (!own || !theirs) return true;
  return Object.entries(own).every(([part, text]) => {
    const other = theirs[part as keyof typeof theirs];
    return other === undefined || other === text || parts?.includes(part) === false;
  });
}
