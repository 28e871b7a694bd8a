import { EMPTY_OBJECT } from "@tfsim/core/values/build.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import { EMPTY_WORLD, type Links, NO_LINKS } from "@tfsim/events/world.js";
import { placeOf } from "../forms/clouds.js";
import type { Layout } from "../generic/layout.js";
import { Mentions } from "../knowledge/mentions.js";
import type { ResourceModel } from "../knowledge/model.js";
import { fitsPattern, listed } from "../knowledge/name-pattern.js";
import type { RelationModel } from "../knowledge/rule-language.js";
import { type FactModel, RULE_KEYS, type RuleLists, type ScopePart } from "../knowledge/rule-models.js";
import type { Request } from "../provider.js";
import { applying, hasChanged } from "./conditions.js";
import { followerKey, importPrefix, keysOffered, keysOwned, keysSought, sidesOf } from "./keys.js";
import { ShortForms } from "./short-forms.js";
import type { Neighbours, Situation } from "./situation.js";
import { isUndecided, keysFrom } from "./terms.js";
import { stepsOf, wholeValuesAt } from "./value-paths.js";

const NOWHERE = { cloud: EMPTY_WORLD.cloud, object: 0, settings: EMPTY_OBJECT };

const SHAPING_PLANS = ["replaces", "known_at_plan", "renewed"];

const OUTSIDE_THE_CLOUD = [...SHAPING_PLANS, "with_use", "equivalent", "holds_data", "serves"];

/** Where two rules say the same, the one with evidence is the one that is met first. */
function factsFirst(model: RuleLists): RuleLists {
  const byCertainty = (a: FactModel, b: FactModel): number => Number(Boolean(a.guess)) - Number(Boolean(b.guess));
  return Object.fromEntries(
    RULE_KEYS.filter((key) => model[key]?.length).map((key) => [key, model[key]?.toSorted(byCertainty)]),
  );
}

const oneForEachPrefix = (relations: readonly { readonly relation: RelationModel }[]): RelationModel[] => [
  ...new Map(relations.map(({ relation }) => [sidesOf(relation).prefix, relation])).values(),
];

const distinct = (keys: readonly string[]): readonly string[] => (keys.length > 1 ? [...new Set(keys)] : keys);

/** What the cloud does with one type's objects. */
export class CloudRules {
  readonly lists: RuleLists;
  readonly short: ShortForms;
  /** No rule but the short forms bears on its objects, which therefore skip all the rest. */
  readonly isSimple: boolean;
  readonly guardsReads: boolean;
  readonly shapesPlans: boolean;
  /** The relations by which other objects need this type's. */
  readonly neededBy: readonly RelationModel[];
  readonly #foundBy: readonly RelationModel[];
  /** The settings that other objects write. */
  readonly #shared: readonly string[];
  readonly #scope: readonly ScopePart[];

  /** `namedBy` holds the attributes by which `references` and lookups name objects of this type. */
  constructor(
    readonly type: string,
    model: ResourceModel,
    readonly layout: Layout,
    namedBy: readonly string[],
    readonly neighbours: Neighbours,
  ) {
    const incoming = neighbours.relationsTo(type);
    this.lists = factsFirst(model);
    this.short = new ShortForms(type, model, namedBy);
    this.isSimple = incoming.length === 0 && Object.keys(this.lists).every((key) => OUTSIDE_THE_CLOUD.includes(key));
    const guarded = [...(model.guards ?? []), ...(model.needs ?? [])].flatMap(({ on }) => on);
    this.guardsReads = guarded.includes("read");
    this.shapesPlans = guarded.includes("plan") || SHAPING_PLANS.some((key) => key in this.lists);
    this.neededBy = oneForEachPrefix(incoming.filter(({ isNeed }) => isNeed));
    this.#foundBy = oneForEachPrefix(incoming);
    this.#shared = distinct(incoming.flatMap(({ written }) => written ?? []));
    this.#scope = model.scope ?? [];
  }

  /** Whether a top-level attribute names other objects. */
  isReference(attribute: string): boolean {
    const { uses = [], parents = [], writes = [] } = this.lists;
    const terms = [...uses, ...parents, ...writes].flatMap((relation) => sidesOf(relation).own);
    const paths = new Mentions().term(terms).ownPaths.flatMap((path) => path.split("|"));
    const firstSteps = [...this.short.references.map(({ path }) => path), ...paths].map(
      (path) => stepsOf(path)[0] ?? "",
    );
    return firstSteps.some((step) => step !== "*" && fitsPattern(step, attribute));
  }

  /** Whether a guard may refuse an update because of this top-level attribute. */
  guardsChangesOf(attribute: string): boolean {
    const guards = this.lists.guards?.filter(({ on }) => listed(on).some((it) => it === "update" || it === "plan"));
    const paths = guards?.flatMap(({ when }) => new Mentions().condition(when).ownPaths) ?? [];
    return paths.some((path) => stepsOf(path)[0] === attribute);
  }

  situation(
    value: Mapping,
    { cloud, object, settings, isEstablished }: Pick<Request, keyof typeof NOWHERE | "isEstablished"> = NOWHERE,
    prior?: Mapping,
  ): Situation {
    const { type, layout, neighbours } = this;
    const links = cloud.objects.get(object)?.links ?? NO_LINKS;
    return { type, layout, object, value, links, prior, settings, cloud, neighbours, isEstablished };
  }

  /** The situation of an object that Terraform is about to write: where it will be, and which settings it has a say in. */
  placed(situation: Situation, planned: Mapping): Situation {
    const { value, settings, links, prior } = situation;
    const claims = this.#shared.filter((path) => {
      if (links.claims?.includes(path)) return true;
      const isWritten = !prior || hasChanged(path, { ...situation, value: planned });
      return isWritten && !wholeValuesAt(planned, stepsOf(path)).some(isUndecided);
    });
    const { keys, holds, marks, place = this.#placeOf(value, settings) } = links;
    return { ...situation, links: { keys, holds, place, claims: claims.length > 0 ? claims : undefined, marks } };
  }

  #placeOf(value: Mapping, settings: Mapping): Links["place"] {
    if (this.#scope.length === 0) return undefined;
    const whole = placeOf(this.type, value, settings);
    return Object.fromEntries(this.#scope.map((part) => [part, whole[part]]));
  }

  /**
   * The links of an object that Terraform did not write. With none from `before` it may be in any place, and nothing
   * says that its configuration leaves any setting to the cloud.
   */
  linksOutside(value: Mapping, before?: Links): Links {
    if (this.isSimple) return this.short.links(value);
    return this.links({ ...this.situation(value), links: before ?? { ...NO_LINKS, claims: this.#shared } });
  }

  /** It keeps the place, claims and marks that the situation's links have. */
  links(situation: Situation): Links {
    const { names, one_per: singletons, uses, parents, writes, imports = [] } = this.lists;
    const { keys, holds } = this.short.links(situation.value);
    const { place, claims, marks } = situation.links;
    const sought = (relation: RelationModel): string[] => keysSought(relation, situation) ?? [];
    const above = applying(parents, situation);
    const followed = [...above.filter(({ keeps }) => !keeps), ...applying(writes, situation)];
    const held = [
      ...above.filter(({ keeps }) => keeps),
      ...applying(uses, situation).filter((use) => use.holds !== false),
    ];
    const taken = applying(names, situation).filter((name) => name.taken_by !== "delete");
    return {
      keys: distinct([
        ...keys,
        ...this.#foundBy.flatMap((relation) => keysOffered(relation, situation)),
        ...taken.flatMap((name) => keysOwned("name", name, situation)),
        ...applying(singletons, situation).flatMap((one) => keysOwned("one", one, situation)),
        ...imports.flatMap(({ ids = [] }) => keysFrom(importPrefix(this.type), [ids], situation) ?? []),
        ...followed.flatMap(sought).map(followerKey),
      ]),
      holds: distinct([...holds, ...held.flatMap(sought)]),
      ...(place && { place }),
      ...(claims?.length && { claims }),
      ...(marks && { marks }),
    };
  }
}
