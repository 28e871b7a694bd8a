import { cached } from "@tfsim/core/cached.js";
import type { Argument } from "@tfsim/core/flow/flow.js";
import { Mentions } from "@tfsim/providers/knowledge/mentions.js";
import type { ModuleVersion } from "../lifecycle/version.js";

const NAME = /^(?:name|identifier|bucket)(?:_prefix)?$/;

/** Whether an argument tells a block's objects from others, by its cloud's rules or by what it is called. */
export function isNaming(version: ModuleVersion, address: string, argument: string): boolean {
  const rules = version.managedAt(address)?.rules;
  const mentions = new Mentions();
  for (const { of } of rules?.lists.names ?? []) mentions.term(of);
  const paths = [...mentions.ownPaths, ...(rules?.short.unique.flat() ?? [])];
  return NAME.test(argument) || paths.some((path) => path.split(".").includes(argument));
}

/** The arguments of the configuration that name an object of the cloud. */
export const namingArguments = cached((version: ModuleVersion): readonly Argument[] =>
  version.flow.arguments.filter(
    ({ declaration: { address }, name }) =>
      version.managedAt(address)?.stateOnly === false && isNaming(version, address, name),
  ),
);
