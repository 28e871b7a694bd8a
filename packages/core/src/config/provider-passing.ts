import type { SourceRange } from "../diagnostics.js";
import type { Body } from "../syntax/ast.js";
import type { Reader } from "./blocks/reader.js";
import type { Module, ModuleCall } from "./module.js";
import { sourceOf } from "./provider-names.js";

function isEmpty(body: Body): boolean {
  if (body.kind === "merged") return isEmpty(body.base) && isEmpty(body.override);
  if (body.kind === "json") return body.node.kind === "object" && body.node.properties.length === 0;
  return body.attributes.size === 0 && body.blocks.length === 0;
}

/** An empty provider block only says that the module expects to be passed one. */
export function configures(module: Module, reference: string): boolean {
  const block = module.providers.get(reference);
  return block !== undefined && !isEmpty(block.body);
}

function checkCall(caller: Module, call: ModuleCall, reader: Reader): void {
  const { module, providers = new Map<string, string>(), range } = call;
  for (const alias of module.providerAliases) {
    if (providers.has(alias) || configures(module, alias)) continue;
    const detail = `The module expects ${alias} in this block's providers argument.`;
    reader.error("missing-required-provider-configuration", detail, range);
  }
  for (const [inChild, inCaller] of providers) {
    const at = call.providerRanges.get(inChild) ?? range;
    if (configures(module, inChild)) {
      reader.error("cannot-override-provider-configuration", `The module configures ${inChild} itself.`, at);
    }
    const [wanted, given] = [sourceOf(module, inChild), sourceOf(caller, inCaller)];
    if (wanted !== given) {
      reader.error("provider-type-mismatch", `The module's ${inChild} is ${wanted}, and ${inCaller} is ${given}.`, at);
    }
  }
}

/** `via` is the call of `module`, and `repeated` the nearest meta-argument above it that rules out provider blocks. */
function checkModule(
  module: Module,
  via: ModuleCall | undefined,
  repeated: SourceRange | undefined,
  reader: Reader,
  isSupplied = false,
): void {
  const isPresent = (reference: string): boolean =>
    isSupplied ||
    !reference.includes(".") ||
    module.providers.has(reference) ||
    via?.providers?.has(reference) === true;
  if (repeated && [...module.providers.keys()].some((reference) => configures(module, reference))) {
    const detail = `The module in ${module.directory} has provider blocks of its own. Pass its providers in instead.`;
    reader.error(["module-cannot-be-repeated", reader.isOpenTofu ? "enabled " : ""], detail, repeated);
  }
  for (const { id, provider, range } of module.resources.values()) {
    if (isPresent(provider) || (via && module.providerAliases.includes(provider))) continue;
    const detail = `${id} uses ${provider}, which is neither configured here nor passed in.`;
    reader.error("provider-configuration-not-present", detail, range);
  }
  for (const call of module.calls.values()) {
    checkCall(module, call, reader);
    for (const passed of call.providers?.values() ?? []) {
      if (isPresent(passed) || (via && module.providerAliases.includes(passed))) continue;
      const detail = `${passed} is passed to the module, and is neither configured here nor passed in.`;
      reader.error("missing-provider", detail, call.range);
    }
    const argument = call.count ?? call.forEach ?? call.enabled ?? call.dependsOn[0];
    checkModule(call.module, call, argument?.range ?? repeated, reader);
  }
}

/** Checks that every provider configuration which a block names is there, and is of the right provider. */
export function checkProviderPassing(root: Module, reader: Reader, isRootSupplied = false): void {
  checkModule(root, undefined, undefined, reader, isRootSupplied);
}
