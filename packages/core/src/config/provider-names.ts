// A module calls a provider `NAME` or `NAME.ALIAS`. Its source, `NAMESPACE/TYPE`, is the same in every module.
import type { Module, ProviderBlock } from "./module.js";

/** The provider of `terraform_data`, which is part of the binary. */
export const BUILT_IN_SOURCE = "builtin/terraform";

export function parseProviderName(written: string): Pick<ProviderBlock, "name" | "alias"> {
  const [name = "", alias] = written.split(".");
  return { name, alias };
}

export function formatProviderName({ name, alias }: Pick<ProviderBlock, "name" | "alias">): string {
  return alias === undefined ? name : `${name}.${alias}`;
}

/** The provider of a resource that names none. */
export const impliedProviderName = (type: string): string => type.split("_")[0] as string;

/** The source of a provider that `required_providers` does not list. */
export const impliedSource = (name: string): string => (name === "terraform" ? BUILT_IN_SOURCE : `hashicorp/${name}`);

/** `NAMESPACE/TYPE`, from an address that has a host too. */
export const sourceWithoutHost = (address: string): string => address.toLowerCase().split("/").slice(-2).join("/");

export function sourceOf(module: Pick<Module, "providerSources">, written: string): string {
  const { name } = parseProviderName(written);
  return module.providerSources.get(name) ?? impliedSource(name);
}
