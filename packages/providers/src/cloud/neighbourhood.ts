import { cached, memoized } from "@tfsim/core/cached.js";
import { type Module, modulesOf } from "@tfsim/core/config/module.js";
import { impliedProviderName, sourceOf } from "@tfsim/core/config/provider-names.js";
import { withStem } from "../knowledge/families.js";
import { type MentionedRelation, mentionsIn } from "../knowledge/mentions.js";
import { fitsPattern, isPlainName } from "../knowledge/name-pattern.js";
import type { NamePattern } from "../knowledge/rule-language.js";
import type { WrittenFacts } from "../knowledge/written-facts.js";
import type { Providers } from "../provider.js";
import type { CloudRules } from "./cloud-rules.js";
import type { Neighbours } from "./situation.js";

const ANY_TYPE = "*";

/** By the type that they lead to. Those with a pattern are under `ANY_TYPE`. */
const relationsIn = cached(({ families = [], resources = {} }: WrittenFacts) => {
  const byType = new Map<string, MentionedRelation[]>();
  for (const model of [...withStem(families, "*"), ...Object.values(resources)]) {
    for (const mention of mentionsIn(model).flatMap(({ found }) => found.relations)) {
      const type = isPlainName(mention.relation.type) ? mention.relation.type : ANY_TYPE;
      byType.set(type, [...(byType.get(type) ?? []), mention]);
    }
  }
  return byType;
});

/** The resource types of one configuration. */
export class Neighbourhood implements Neighbours {
  #sources: ReadonlyMap<string, string> | undefined;

  /**
   * `factsAround` gives all that may speak of these providers' types. That goes beyond the types in use, since a later
   * version of the module must find the objects that this one made.
   */
  constructor(
    private readonly module: Module,
    private readonly providers: Providers,
    private readonly factsAround: (sources: readonly string[]) => readonly WrittenFacts[],
  ) {}

  /** The provider of each type that has a resource block. */
  get #declared(): ReadonlyMap<string, string> {
    this.#sources ??= new Map(
      [...modulesOf(this.module)].flatMap((module) =>
        [...module.resources.values()].flatMap(({ mode, type, provider }) =>
          mode === "managed" ? [[type, sourceOf(module, provider)] as const] : [],
        ),
      ),
    );
    return this.#sources;
  }

  #sourceOf(type: string): string {
    return this.#declared.get(type) ?? sourceOf(this.module, impliedProviderName(type));
  }

  readonly rulesOf: (type: string) => CloudRules | undefined = memoized(
    (type) => this.providers(this.#sourceOf(type)).managed(type)?.rules,
  );

  relationsTo(type: string): readonly MentionedRelation[] {
    const sources = new Set([...this.#declared.values(), this.#sourceOf(type)]);
    return this.factsAround([...sources].sort()).flatMap((facts) => {
      const byType = relationsIn(facts);
      const fitting = byType.get(ANY_TYPE)?.filter(({ relation }) => fitsPattern(relation.type, type));
      return [...(byType.get(type) ?? []), ...(fitting ?? [])];
    });
  }

  declares(types: NamePattern): boolean {
    return [...this.#declared.keys()].some((type) => fitsPattern(types, type));
  }
}
