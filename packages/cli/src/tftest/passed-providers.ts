import type { Module } from "@tfsim/core/config/module.js";
import { parseProviderName, sourceOf } from "@tfsim/core/config/provider-names.js";
import { type Diagnostic, diagnose } from "@tfsim/core/diagnostics.js";
import type { RunBlock, TestFile, TestProvider } from "./test-file.js";

/** Each `NAME` or `NAME.ALIAS` in the module's own files. Terraform does not look at the modules that it calls. */
export function providersNamedIn({
  providerSources,
  providerAliases,
  providers,
  resources,
  calls,
}: Module): Set<string> {
  return new Set([
    ...providerSources.keys(),
    ...providerAliases,
    ...providers.keys(),
    ...Array.from(resources.values(), ({ provider }) => provider),
    ...[...calls.values()].flatMap((call) => [...(call.providers?.values() ?? [])]),
  ]);
}

/** The file's providers that a run's module gets, by the module's names for them. The file uses `root`'s names. */
export function passedProviders(
  file: TestFile,
  run: RunBlock,
  module: Module,
  root: Module,
  diagnostics: Diagnostic[],
): Map<string, TestProvider> {
  const passed = new Map<string, TestProvider>();
  for (const [inModule, inFile] of run.providers) {
    const provider = file.providers.get(inFile);
    const [wanted, given] = [sourceOf(module, inModule), sourceOf(root, inFile)];
    const { range } = run;
    if (!provider) {
      const detail = `This file has no provider or mock_provider block for ${inFile}.`;
      diagnostics.push(diagnose(["missing-provider-definition", inFile], detail, range));
    } else if (wanted !== given) {
      const detail = `The module's ${inModule} is ${wanted}, and ${inFile} is ${given}.`;
      diagnostics.push(diagnose("mismatched-provider-configuration", detail, range));
    } else passed.set(inModule, provider);
  }
  for (const written of run.providers.size === 0 ? providersNamedIn(module) : []) {
    const provider = [...file.providers.values()].find(
      ({ name, alias }) =>
        sourceOf(root, name) === sourceOf(module, written) && alias === parseProviderName(written).alias,
    );
    if (provider) passed.set(written, provider);
  }
  return passed;
}
