import type { Json } from "@tfsim/core/values/json.js";
import type { BlockSchema } from "@tfsim/core/values/schema.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import { blockSchemaOf } from "../knowledge/files/block-schema.js";
import {
  type BlockJson,
  entryOf,
  type Path,
  type ResourceModel,
  type Section,
  type TypeModel,
} from "../knowledge/model.js";
import type { Context, ReadBehaviour } from "../knowledge/pack.js";
import type { Guesses, Refusal, Request } from "../provider.js";
import type { Provenance } from "../validation/provenance.js";
import type { ValueRule } from "../validation/validation-model.js";
import { Validator } from "../validation/validator.js";
import { conform, hasKeysOf } from "./conform.js";
import { Draws } from "./draws.js";
import { Filler } from "./filler.js";
import { type Field, fieldOf, type Layout, layoutOf } from "./layout.js";
import { subjectOf } from "./plausible.js";
import { isRuled } from "./replacement.js";

/** All that is known of a type, from every source. */
export interface Knowledge<M extends TypeModel, B> {
  readonly section: Section;
  readonly type: string;
  readonly schema: BlockJson;
  readonly model: M;
  readonly behaviour: B | undefined;
  /** The schema was inferred from the module. */
  readonly inferred: boolean;
  /** What was learned is of another build of the provider. */
  readonly isGuide: boolean;
  /** Whether the value of this computed attribute is a fact, and not a guess. */
  describes(path: Path): boolean;
  /** A template with the shape in which the module reads an attribute, if it does. */
  asRead(path: Path): Json | undefined;
  /** Where the module may get an argument's value from. */
  provenanceOf(path: Path): Provenance;
}

/** What resources, data sources and ephemeral resources have in common. */
export abstract class SimulatedType {
  readonly schema: BlockSchema;
  readonly layout: Layout;
  readonly guesses: Guesses;
  readonly validate: (config: Mapping) => Refusal | undefined;
  readonly accepts: (path: Path) => ValueRule | undefined;
  readonly hasRival: (path: Path) => boolean;
  readonly #filler: Filler;

  constructor(knowledge: Knowledge<ResourceModel, Pick<ReadBehaviour, "realistic">>) {
    const { section, type, model, behaviour } = knowledge;
    this.schema = blockSchemaOf(knowledge.schema);
    this.layout = layoutOf(this.schema, model);
    this.#filler = new Filler(this.layout, subjectOf(section, type), knowledge.asRead);
    const validator = new Validator(
      this.layout,
      model.validation ?? {},
      knowledge.provenanceOf,
      knowledge.inferred || knowledge.isGuide,
    );
    this.validate = (config) => validator.refusalOf(config);
    this.accepts = (path) => entryOf(model.validation?.values, path);
    this.hasRival = (path) => model.validation?.at_most_one?.some((group) => group.includes(path)) ?? false;
    const isMadeUp = (field: Field): boolean => {
      if (knowledge.describes(field.path) || this.#filler.knows(field.path)) return false;
      return (field.computed && field.default === undefined) || Boolean(field.nested?.layout.fields.some(isMadeUp));
    };
    const undecided = new Set(
      model.undecided?.filter((path) => !isRuled(model, path)).map((path) => path.split(".")[0]),
    );
    const ruled = (model.replaces ?? []).flatMap(({ paths, guess }) => paths.map((path) => ({ path, guess })));
    this.guesses = {
      schema: knowledge.inferred,
      replacement(attribute) {
        const rules = ruled.filter(({ path }) => path.split(".")[0] === attribute);
        if (undecided.has(attribute)) return true;
        return rules.length > 0 ? rules.every(({ guess }) => guess) : model.force_new === undefined;
      },
      value: (attribute) => {
        const field = fieldOf(this.layout, attribute);
        return field !== undefined && !behaviour?.realistic?.(attribute) && isMadeUp(field);
      },
    };
  }

  /** Code written for one version of a provider may add attributes that the schema of another lacks. */
  protected inLayout(value: Mapping): Mapping {
    if (hasKeysOf(this.layout, value)) return value;
    return conform(this.layout, value, (field) => (field.computed ? field.unknown : field.unset));
  }

  protected contextFor(request: Request, salt?: () => string): Context {
    const { cloud, object, seed, time, settings } = request;
    const draws = new Draws(seed, object, salt);
    return {
      cloud,
      object,
      seed,
      time,
      settings,
      schema: this.schema,
      below: (limit) => draws.below(limit),
      generate: (text, value) => this.#filler.generate(text, value, draws, request),
      fill: (value) => this.#filler.fill(this.inLayout(value), draws, request),
    };
  }
}
