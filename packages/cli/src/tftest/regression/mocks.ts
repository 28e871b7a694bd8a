// Terraform fills a mock's computed strings with random text, and then has the real provider validate the arguments
// that they flow into. A policy or an ARN would fail the test there, before it reached the bug.
import { sourceOf } from "@tfsim/core/config/provider-names.js";
import { emptyObject } from "@tfsim/core/eval/body/implied.js";
import { flowOf } from "@tfsim/core/flow/flow.js";
import type { Declaration } from "@tfsim/core/flow/site.js";
import { readsIn } from "@tfsim/core/flow/trace.js";
import { EMPTY_OBJECT } from "@tfsim/core/values/build.js";
import { EMPTY_WORLD } from "@tfsim/events/world.js";
import { Refusal } from "@tfsim/providers/provider.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { MockDefaults } from "./text.js";

/** Those of the attributes that are computed strings: all of a data source's, and the ARNs of a resource. */
function defaultsOf({ site, resource }: Declaration, names: readonly string[], root: Configuration): MockDefaults[] {
  const source = sourceOf(site.module, resource.provider);
  const provider = root.providers(source);
  const type = provider[resource.mode](resource.type);
  if (!type || type.guesses.schema || resource.mode === "ephemeral") return [];
  const request = { cloud: EMPTY_WORLD.cloud, object: 0, seed: 0, time: 0, settings: emptyObject(provider.schema) };
  const sample = "read" in type ? type.read(emptyObject(type.schema), request) : type.invent(EMPTY_OBJECT, request);
  if (sample instanceof Refusal) return [];
  const isData = resource.mode === "data";
  const texts = names.flatMap((name): [string, string][] => {
    const text = type.schema.attributes.get(name)?.computed && sample.get(name);
    return typeof text === "string" && (isData || text.startsWith("arn:")) ? [[name, text]] : [];
  });
  const block = isData ? "mock_data" : "mock_resource";
  return texts.length === 0 ? [] : [{ source, block, type: resource.type, values: Object.fromEntries(texts) }];
}

/** Realistic values, by type, for what one block passes to another. */
export function realisticDefaults(root: Configuration): MockDefaults[] {
  const byType = new Map<string, { declaration: Declaration; names: Set<string> }>();
  const reads = flowOf(root.module).arguments.flatMap(({ trace }) => readsIn(trace.origins));
  for (const { declaration, attribute } of reads) {
    if (attribute === undefined) continue;
    const key = `${declaration.resource.mode} ${declaration.resource.type}`;
    byType.set(key, { declaration, names: (byType.get(key)?.names ?? new Set<string>()).add(attribute) });
  }
  return [...byType.values()].flatMap(({ declaration, names }) => defaultsOf(declaration, [...names].sort(), root));
}
