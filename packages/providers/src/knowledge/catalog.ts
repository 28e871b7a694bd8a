import { memoized } from "@tfsim/core/cached.js";
import type { Module } from "@tfsim/core/config/module.js";
import { referencesOf } from "../cloud/short-forms.js";
import type { Layout } from "../generic/layout.js";
import { subjectOf } from "../generic/plausible.js";
import type { Knowledge } from "../generic/simulated-type.js";
import { inferSchema, templateAsRead } from "../infer/conclude.js";
import type { UsageIndex } from "../infer/type-usage.js";
import { widenSchema } from "../infer/widen.js";
import type { Provenance } from "../validation/provenance.js";
import { type CustomProvider, customBehaviour } from "./custom.js";
import { rulesFromFamily } from "./families.js";
import { misfitOf, pathsNeededBy } from "./files/check-model.js";
import { modelError } from "./files/read-model.js";
import type { ProviderSchemas } from "./files/schema-file.js";
import { type AnyModel, layered } from "./layers.js";
import { type BlockJson, entryOf, type Model, type ProviderModel, type Section } from "./model.js";
import type { Pack, PackedType, ReadBehaviour, ResourceBehaviour } from "./pack.js";
import type { FamilyModel } from "./rule-models.js";
import type { WrittenFacts } from "./written-facts.js";

/** Everything that may know about one provider. */
export interface KnowledgeSources {
  readonly source: string;
  readonly module: Module;
  readonly custom: CustomProvider | undefined;
  readonly model: Model;
  /** The model's entry for the provider. */
  readonly declared: ProviderModel | undefined;
  readonly schemas: ProviderSchemas | undefined;
  readonly pack: Pack | undefined;
  readonly facts: WrittenFacts;
  usage(): UsageIndex;
  provenanceOf(type: string, path: string): Provenance;
}

type AnyBehaviour = ResourceBehaviour & ReadBehaviour;

/** Merges what is known of a provider, first match first: code, the model, a schema file, a pack, inference. */
export class Catalog {
  readonly #packedResource = memoized((type) => this.sources.pack?.resource(type));
  #targets: readonly { readonly type: string; readonly by: string }[] | undefined;

  constructor(private readonly sources: KnowledgeSources) {}

  get requires(): readonly string[] {
    const { custom, declared, pack } = this.sources;
    return custom?.requires ?? declared?.requires ?? pack?.provider().requires ?? [];
  }

  get settings(): BlockJson {
    const { source, custom, declared, schemas, pack, usage } = this.sources;
    const known = custom?.schema ?? declared?.schema ?? schemas?.settings();
    const packed = known ? undefined : pack?.provider().schema;
    if (packed) return pack?.isGuide ? widenSchema(packed, usage().settings(source)) : packed;
    return known ?? inferSchema(usage().settings(source), {}, this.requires);
  }

  /** Nothing for a type that the provider is known not to have. */
  knowledgeOf(section: Section, type: string): Knowledge<AnyModel, AnyBehaviour> | undefined {
    const { source, schemas, pack, facts, usage } = this.sources;
    const custom = entryOf(this.sources.custom?.[section], type);
    const declared = entryOf<AnyModel>(this.sources.model[section], type);
    const packed: PackedType<AnyModel, AnyBehaviour> | undefined =
      section === "resources" ? this.#packedResource(type) : pack?.[section](type);
    const known = custom?.schema ?? declared?.schema ?? (schemas ? schemas.type(section, type) : packed?.model.schema);
    if (!known && (schemas || (pack?.exhaustive && !packed && !custom && !declared))) return undefined;
    const written = section === "ephemeral" ? undefined : entryOf<AnyModel>(facts[section], type);
    const isPacks = known === packed?.model.schema;
    const isGuide = isPacks && pack?.isGuide === true;
    // Another build of the provider allows other values, though seldom two arguments that exclude each other here.
    const rules = isPacks ? packed?.model.validation : undefined;
    const learned = { ...packed?.model, validation: isGuide ? { at_most_one: rules?.at_most_one } : rules };
    const own = [written, declared, custom].reduce<AnyModel>(layered, learned);
    const uses = () => usage().type(source, section, type);
    const named = () => ["id", ...pathsNeededBy(own), ...this.namedBy(type)];
    const isModelled = Boolean(custom || declared);
    const widened = known && isGuide ? widenSchema(known, uses()) : known;
    const schema = widened ?? inferSchema(uses(), own, named());
    const from = (families: readonly FamilyModel[] = []) =>
      section === "resources" ? families.map((family) => rulesFromFamily(family, type, schema)) : [];
    const layers = [...from(facts.families), written, ...from(this.sources.model.families), declared, custom];
    const model = layers.reduce<AnyModel>(layered, learned);
    return {
      section,
      type,
      schema,
      model,
      behaviour: custom ? { ...packed?.behaviour, ...customBehaviour(custom) } : packed?.behaviour,
      inferred: schema !== known,
      isGuide,
      // Whoever models a type and gives its id no shape says that any will do.
      describes: (path) =>
        entryOf(model.computed, path) !== undefined ||
        model.known_at_plan?.some((rule) => rule.path === path && !rule.guess) ||
        (isModelled && path === "id"),
      provenanceOf: (path) => this.sources.provenanceOf(type, path),
      // Some providers number their objects, and a module that takes one of their ids for a number knows that.
      asRead: (path) => {
        if (path === "id" && known) return undefined;
        const isNumbered =
          path === "id" &&
          usage()
            .ids(source)
            .some(({ hints }) => hints.has("number"));
        return isNumbered ? "1{digits:8}" : templateAsRead(uses(), path, subjectOf(section, type));
      },
    };
  }

  /** Throws an `InputError` if the user's model of a type names what its schema does not have. */
  check({ section, type, schema }: Knowledge<AnyModel, unknown>, layout: Layout): void {
    const { model, custom } = this.sources;
    for (const [entries, origin] of [
      [model[section], model],
      [custom?.[section], {}],
    ] as const) {
      const misfit = misfitOf(entryOf<AnyModel>(entries, type) ?? {}, layout, schema);
      if (!misfit) continue;
      const reason = `${section}.${type}.${String(misfit.at[0])} ${misfit.reason}`;
      throw modelError(origin, [section, type, ...misfit.at], reason);
    }
  }

  /** The attributes by which references and lookups name objects of a type. */
  namedBy(type: string): readonly string[] {
    this.#targets ??= this.#findTargets();
    return [...new Set(this.#targets.filter((target) => target.type === type).map(({ by }) => by))].sort();
  }

  #findTargets(): readonly { readonly type: string; readonly by: string }[] {
    const { model, custom } = this.sources;
    const resources = [...Object.values(model.resources ?? {}), ...Object.values(custom?.resources ?? {})];
    const lookups = [...Object.values(model.data ?? {}), ...Object.values(custom?.data ?? {})];
    return [
      ...resources.flatMap(referencesOf),
      ...lookups.flatMap(({ finds, by = [] }) => (finds ? by.map((name) => ({ type: finds, by: name })) : [])),
    ];
  }
}
