import { memoized } from "@tfsim/core/cached.js";
import type { BlockSchema } from "@tfsim/core/values/schema.js";
import { type Mapping, Null, Unknown } from "@tfsim/core/values/value.js";
import type { Neighbours } from "../cloud/situation.js";
import type { Catalog } from "../knowledge/catalog.js";
import { blockSchemaOf } from "../knowledge/files/block-schema.js";
import { type Provider, Refusal } from "../provider.js";
import { fieldOf } from "./layout.js";
import { SimulatedResource } from "./managed.js";
import { SimulatedReader } from "./reader.js";
import { isEmptyCollection } from "./values.js";

/** The one provider that stands in for all. */
export class SimulatedProvider implements Provider {
  #schema: BlockSchema | undefined;
  #requires: readonly string[] | undefined;

  constructor(
    private readonly catalog: Catalog,
    private readonly neighbours: Neighbours,
  ) {}

  get schema(): BlockSchema {
    this.#schema ??= blockSchemaOf(this.catalog.settings);
    return this.#schema;
  }

  configure(settings: Mapping): Refusal | undefined {
    this.#requires ??= this.catalog.requires;
    for (const name of this.#requires) {
      const value = settings.get(name) ?? "";
      if (value instanceof Unknown) {
        return new Refusal("not-configured", `The provider needs its setting "${name}", which is not known yet.`, {
          paths: [name],
        });
      }
      if (value === "" || value instanceof Null || isEmptyCollection(value)) {
        return new Refusal("not-configured", `The provider needs its setting "${name}", which is empty.`, {
          paths: [name],
        });
      }
    }
    return undefined;
  }

  readonly managed = memoized((type): SimulatedResource | undefined => {
    const knowledge = this.catalog.knowledgeOf("resources", type);
    if (!knowledge) return undefined;
    const resource = new SimulatedResource(knowledge, this.catalog.namedBy(type), this.neighbours);
    if (!knowledge.inferred) this.catalog.check(knowledge, resource.layout);
    return resource;
  });

  readonly data = memoized((type) => this.#reader("data", type));

  readonly ephemeral = memoized((type) => this.#reader("ephemeral", type));

  #reader(section: "data" | "ephemeral", type: string): SimulatedReader | undefined {
    const knowledge = this.catalog.knowledgeOf(section, type);
    if (!knowledge) return undefined;
    const { finds } = knowledge.model;
    const target = finds === undefined ? undefined : this.managed(finds);
    const isCopied = (path: string): boolean =>
      Boolean(target && fieldOf(target.layout, path) && !target.guesses.value(path));
    const describes = (path: string): boolean => knowledge.describes(path) || isCopied(path);
    const reader = new SimulatedReader({ ...knowledge, describes }, target?.indexes);
    if (!knowledge.inferred) this.catalog.check(knowledge, reader.layout);
    return reader;
  }
}
