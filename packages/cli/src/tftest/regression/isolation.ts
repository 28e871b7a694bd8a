// Terraform runs a test for real, apart from the providers that it mocks.
import { sourceOf } from "@tfsim/core/config/provider-names.js";
import { flowOf } from "@tfsim/core/flow/flow.js";
import type { Site } from "@tfsim/core/flow/site.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { providersNamedIn } from "../passed-providers.js";

/** These need no account, so a test is better off with the real ones. */
const OFFLINE = /^(?:builtin\/terraform|hashicorp\/(?:null|random|time|tls|local))$/;
/** Their data sources that open a connection. */
const CONNECTING = ["terraform_remote_state", "tls_certificate"];

/** Each `NAME` or `NAME.ALIAS` that a test of this module can mock, and should. */
export const remoteProvidersOf = ({ module }: Configuration): string[] =>
  [...providersNamedIn(module)].filter((name) => !OFFLINE.test(sourceOf(module, name))).sort();

/**
 * Whether nothing in a version of the module can reach outside the machine, whatever its inputs, once the providers
 * that `root` names are mocked. A provisioner may run any program, but only in an apply.
 */
export function isIsolated({ module }: Configuration, root: Configuration, applies: boolean): boolean {
  const mocked = remoteProvidersOf(root);
  const isMocked = (name: string): boolean =>
    mocked.includes(name) && sourceOf(module, name) === sourceOf(root.module, name);
  const isHarmless = (site: Site, name: string): boolean => {
    const source = sourceOf(site.module, name);
    if (OFFLINE.test(source)) return true;
    if (!site.caller) return isMocked(name);
    // A called module's own provider block is out of a mock's reach.
    if (site.module.providers.has(name)) return false;
    const { site: outer, call } = site.caller;
    const passed = call.providers ? call.providers.get(name) : name;
    return passed !== undefined && sourceOf(outer.module, passed) === source && isHarmless(outer, passed);
  };
  return [...flowOf(module).sites.all.values()].every((site) => {
    const { standIn, resources, providers, removed } = site.module;
    const blocks = [...resources.values()];
    return (
      !standIn &&
      [...providers.keys(), ...blocks.map(({ provider }) => provider)].every((name) => isHarmless(site, name)) &&
      !blocks.some(({ mode, type }) => mode === "data" && CONNECTING.includes(type)) &&
      !(applies && [...blocks, ...removed].some(({ provisioners }) => provisioners.length > 0))
    );
  });
}
