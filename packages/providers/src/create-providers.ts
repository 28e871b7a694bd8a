import { memoized } from "@tfsim/core/cached.js";
import type { Condition, Module } from "@tfsim/core/config/module.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import { Neighbourhood } from "./cloud/neighbourhood.js";
import { SimulatedProvider } from "./generic/provider.js";
import type { UsageIndex } from "./infer/type-usage.js";
import { indexUsage } from "./infer/type-usage.js";
import { Catalog } from "./knowledge/catalog.js";
import type { CustomProviders } from "./knowledge/custom.js";
import type { SchemaFile } from "./knowledge/files/schema-file.js";
import { type Model, providerEntryOf } from "./knowledge/model.js";
import { factsFor } from "./packs/facts.js";
import { packFor } from "./packs/packs.js";
import type { Providers } from "./provider.js";
import { provenanceIn } from "./validation/provenance.js";
import { asGuide } from "./versions/guide.js";

export interface ProviderOptions {
  /** The root module. */
  readonly module: Module;
  readonly model?: Model;
  /** Of two that hold one provider, the later wins. */
  readonly schemas?: readonly SchemaFile[];
  readonly custom?: CustomProviders;
  /** What the `local_file` data source reads. */
  readonly files?: FileSystem;
  /** A test's assertions, which may read attributes that the module does not. */
  readonly asserts?: readonly Condition[] | undefined;
  /** The sources of the providers whose packs are of another version than the one in use. */
  readonly guides?: readonly string[];
}

/** The simulated providers of one configuration. Nothing is worked out for a type until it is asked for. */
export function createProviders({
  module,
  model = {},
  schemas = [],
  custom,
  files,
  asserts,
  guides = [],
}: ProviderOptions): Providers {
  let usage: UsageIndex | undefined;
  const providers: Providers = memoized((source) => {
    const pack = packFor(source.toLowerCase(), files);
    const catalog = new Catalog({
      source,
      module,
      model,
      declared: providerEntryOf(model.providers, source),
      custom: providerEntryOf(custom, source),
      schemas: schemas.findLast((file) => file.has(source.toLowerCase()))?.get(source.toLowerCase()),
      pack: pack && guides.includes(source) ? asGuide(pack) : pack,
      facts: factsFor(source.toLowerCase()),
      provenanceOf,
      usage: () => {
        usage ??= indexUsage(module, asserts);
        return usage;
      },
    });
    return new SimulatedProvider(catalog, neighbours);
  });
  const provenanceOf = provenanceIn(module, providers);
  const neighbours = new Neighbourhood(module, providers, (sources) => [
    ...new Set(sources.map((source) => factsFor(source.toLowerCase()))),
    model,
    ...Object.values(custom ?? {}),
  ]);
  return providers;
}
