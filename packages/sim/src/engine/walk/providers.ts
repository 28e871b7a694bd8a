import { diagnose } from "@tfsim/core/diagnostics.js";
import { decodeBody } from "@tfsim/core/eval/body/decode.js";
import { emptyObject } from "@tfsim/core/eval/body/implied.js";
import { withAttributes } from "@tfsim/core/values/build.js";
import { ConversionError, convert } from "@tfsim/core/values/convert.js";
import { fromPlain } from "@tfsim/core/values/json.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import type { Mapping, Value } from "@tfsim/core/values/value.js";
import type { ProviderAddress } from "@tfsim/events/world.js";
import { formsOf } from "@tfsim/providers/forms/clouds.js";
import { entryOf } from "@tfsim/providers/knowledge/model.js";
import type { Provider } from "@tfsim/providers/provider.js";
import { type ProviderNode, providerKey, providerLabel, type ResourceNode } from "../graph/nodes.js";
import type { Walk } from "./walk.js";

function configureWithoutBlock(walk: Walk, provider: Provider, { source }: ProviderAddress): boolean {
  const address = providerLabel(source);
  const refusal = provider.configure(emptyObject(provider.schema));
  const required = [...provider.schema.attributes.values()].some((attribute) => attribute.required);
  if (!refusal && !required) return true;
  if (refusal) walk.run.refused(refusal, { address });
  const detail = `The provider ${source} needs settings, and the root module has no provider block for it.`;
  return walk.fail(address, diagnose("invalid-provider-configuration", detail));
}

/** A setting that the provider lacks, or that does not fit, is left out: the caller may have another version in mind. */
function callersSettings(
  { run: { rules } }: Walk,
  { provider: { schema }, address: { source, alias } }: ProviderNode,
): Mapping | undefined {
  const name = source.slice(source.lastIndexOf("/") + 1);
  // A module asks its caller for an alias in order to reach somewhere else.
  const given = { ...entryOf(rules.providerSettings, name), ...(alias && formsOf(name).settingsApart(alias)) };
  if (Object.keys(given).length === 0) return undefined;
  const fitting = Object.entries(given).flatMap(([name, plain]): [string, Value][] => {
    const type = schema.attributes.get(name)?.type;
    const value = type && convert(fromPlain(plain), type);
    return value === undefined || value instanceof ConversionError ? [] : [[name, value]];
  });
  return withAttributes(emptyObject(schema), fitting);
}

export function configureProvider(walk: Walk, node: ProviderNode): boolean {
  const { provider, block, owner } = node;
  const overridden = walk.run.overrides?.settings(node.address);
  const module = walk.instancesOf(owner)[0];
  if (overridden === "mocked" || !module) return true;
  const address = module.prefix + node.name;
  const written =
    overridden ??
    (block ? decodeBody(block.body, provider.schema, module, walk.diagnostics) : callersSettings(walk, node));
  if (!written) return configureWithoutBlock(walk, provider, node.address);
  if (!walk.settle(address)) return false;
  const settings = unmarkDeep(written) as Mapping;
  walk.noteValue(node, settings);
  walk.settings.set(node, settings);
  walk.run.noteSettings(node.address, settings);
  const refusal = provider.configure(settings);
  return !refusal || walk.run.refused(refusal, { address, range: block?.range });
}

export function settingsFor(walk: Walk, { provider }: ResourceNode): Mapping {
  return walk.settings.get(provider) ?? emptyObject(provider.provider.schema);
}

/**
 * The provider of something in state whose block has left the configuration. False when that is an error, and
 * nothing for a default provider that the configuration no longer mentions, which is configured here.
 */
export function storedProvider(walk: Walk, stored: ProviderAddress, user: string): ProviderNode | undefined | false {
  const { module, source, alias } = stored;
  const node = walk.graph.modules.get(module)?.providers.get(providerKey(source, alias));
  if (node) return node;
  if (module !== "" || alias !== undefined) {
    const name = `${module && `${module}.`}${providerLabel(source, alias)}`;
    const detail = `${user} was made with ${name}, whose block is gone. Keep the block until the object is destroyed.`;
    return walk.fail(user, diagnose("provider-configuration-not-present", detail));
  }
  const isMocked = walk.run.overrides?.settings(stored) !== undefined;
  return isMocked || configureWithoutBlock(walk, walk.run.configuration.providers(source), stored) ? undefined : false;
}
