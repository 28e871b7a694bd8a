import { diagnose } from "@tfsim/core/diagnostics.js";
import { decodeBody } from "@tfsim/core/eval/body/decode.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { Instance } from "../walk/instance.js";
import type { Walk } from "../walk/walk.js";
import { ephemeralAttribute } from "./marks.js";

/** The arguments of an instance, as its provider's schema types them. Nothing when they are in error. */
export function decodeInstance(walk: Walk, instance: Instance, asWarning = false): Mapping | undefined {
  const { node, address, range } = instance;
  const config = decodeBody(node.resource.body, node.type.schema, instance, walk.diagnostics);
  const attribute = node.kind === "ephemeral" ? undefined : ephemeralAttribute(config, node.type.schema);
  if (attribute !== undefined && walk.diagnostics.length === 0) {
    const { body } = node.resource;
    const written = body.kind === "native" ? body.attributes.get(attribute)?.value.range : undefined;
    const detail = `${attribute} is stored in the state, so it cannot take an ephemeral value.`;
    walk.diagnostics.push(diagnose("invalid-use-of-ephemeral-value", detail, written ?? range));
  }
  if (!walk.settle(address, asWarning ? "check" : "evaluation", asWarning)) return undefined;
  walk.noteValue(node, config);
  return config;
}
