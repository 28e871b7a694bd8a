import { sourceOf } from "@tfsim/core/config/provider-names.js";
import { demand } from "@tfsim/core/flow/demand.js";
import { NOTHING, Trace } from "@tfsim/core/flow/trace.js";
import { EACH, type Feed, type Usage } from "@tfsim/core/flow/usage.js";
import type { Members } from "@tfsim/core/values/schema.js";
import type { Type } from "@tfsim/core/values/type.js";
import type { Providers } from "../provider.js";

function typeWithin(type: Type, step: string): Type {
  if (typeof type === "string" || type.kind === "tuple") return "dynamic";
  if (type.kind === "object") return type.attributes.get(step) ?? "dynamic";
  // A list of objects may be written as blocks, and then the path has no step for the element.
  return type.kind === "map" || step === EACH ? type.element : typeWithin(type.element, step);
}

function typeFed({ declaration: { site, resource }, path }: Feed, providers: Providers): Type {
  const provider = providers(sourceOf(site.module, resource.provider));
  let members: Members | undefined = provider[resource.mode](resource.type)?.schema;
  for (const [at, step] of path.entries()) {
    const attribute = members?.attributes.get(step);
    if (attribute) return path.slice(at + 1).reduce(typeWithin, attribute.type);
    members = members?.blocks?.get(step)?.block;
  }
  return "dynamic";
}

/** Adds what providers' schemas ask of a value, and of its parts, to what the module's text asks. */
export function demandTypesFed(usage: Usage, providers: Providers): void {
  for (const part of [...usage.fields.values(), usage.element, usage.decoded])
    if (part) demandTypesFed(part, providers);
  for (const feed of usage.feeds) demand(new Trace(NOTHING.origins, [usage]), typeFed(feed, providers));
}
