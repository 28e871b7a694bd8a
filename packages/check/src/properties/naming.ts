import { cached } from "@tfsim/core/cached.js";
import type { Argument } from "@tfsim/core/flow/flow.js";
import { Mentions } from "@tfsim/providers/knowledge/mentions.js";
import type { KeyModel } from "@tfsim/providers/knowledge/rule-models.js";
import type { ModuleVersion } from "../lifecycle/version.js";

const NAME = /^(?:name|identifier|bucket)(?:_prefix)?$/;

function pathsIn(keys: readonly KeyModel[] = []): readonly string[] {
  const mentions = new Mentions();
  for (const { of } of keys) mentions.term(of);
  return mentions.ownPaths;
}

/** Whether an argument tells a block's objects from others, by its cloud's rules or by what it is called. */
export function isNaming(version: ModuleVersion, address: string, argument: string): boolean {
  const rules = version.managedAt(address)?.rules;
  const paths = [...pathsIn(rules?.lists.names), ...(rules?.short.unique.flat() ?? [])];
  const isOwnId = `${version.flow.sites.declarationOf(address)?.resource.type}_id`.endsWith(`_${argument}`);
  return (
    NAME.test(argument) || (isOwnId && argument !== "id") || paths.some((path) => path.split(".").includes(argument))
  );
}

/** Whether it names them, or says which thing they set, as the bucket of a policy does. */
export function isIdentifying(version: ModuleVersion, address: string, argument: string): boolean {
  const paths = pathsIn(version.managedAt(address)?.rules?.lists.one_per);
  return isNaming(version, address, argument) || paths.some((path) => path.split(/[.|]/).includes(argument));
}

/** The arguments of the configuration that name an object of the cloud. */
export const namingArguments = cached((version: ModuleVersion): readonly Argument[] =>
  version.flow.arguments.filter(
    ({ declaration: { address }, name }) =>
      version.managedAt(address)?.stateOnly === false && isNaming(version, address, name),
  ),
);

/** The arguments that say where an object is. */
export const PLACE = /(?:^|_)(?:region|location|zones?|project|namespace|resource_group_name)$/;

/** The arguments that decide whether the name of a deleted object stays taken. */
export function holdingArguments(version: ModuleVersion, address: string): readonly string[] {
  const mentions = new Mentions();
  for (const { held } of version.managedAt(address)?.rules?.lists.names ?? []) if (held) mentions.condition(held);
  return mentions.ownPaths;
}
