import { cached, memoized } from "@tfsim/core/cached.js";
import { type Module, modulesOf } from "@tfsim/core/config/module.js";
import { BUILT_IN_SOURCE } from "@tfsim/core/config/provider-names.js";
import type { ProviderFunctions } from "@tfsim/core/eval/scope.js";
import type { FunctionTable } from "@tfsim/core/functions/definition.js";
import type { Call } from "@tfsim/core/syntax/ast.js";
import { entryOf, type Model, providerEntryOf } from "../knowledge/model.js";
import { awsFunctions } from "../packs/aws/functions.js";
import { azureFunctions } from "../packs/azurerm/functions.js";
import { localFunctions, timeFunctions } from "../packs/builtin/functions.js";
import { googleFunctions } from "../packs/google/functions.js";
import { kubernetesFunctions } from "../packs/kubernetes/functions.js";
import { guessedFunction } from "./guessed-function.js";

const TABLES: ReadonlyMap<string, () => FunctionTable> = new Map([
  ["hashicorp/aws", awsFunctions],
  ["hashicorp/azurerm", azureFunctions],
  ["hashicorp/google", googleFunctions],
  ["hashicorp/google-beta", googleFunctions],
  ["hashicorp/kubernetes", kubernetesFunctions],
  ["hashicorp/local", localFunctions],
  ["hashicorp/time", timeFunctions],
]);

const tableOf = memoized((source) => TABLES.get(source.replace(/^opentofu\//, "hashicorp/"))?.());

/** A module must require a provider to call its functions. A template or a test may use what any module requires. */
function sourceCalled(root: Module, { range }: Call, provider: string): string | undefined {
  const modules = [...modulesOf(root)];
  const own = modules.find(({ files }) => files.includes(range.file));
  return (own ? [own] : modules).map(({ providerSources }) => providerSources.get(provider)).find(Boolean);
}

/** What the `provider::` calls of a configuration stand for. Any function that tfsim lacks gives a guess. */
export function providerFunctions(root: Module, model: Model): ProviderFunctions {
  return cached((call: Call) => {
    const [, provider = "", name, ...rest] = call.name.split("::");
    const source = sourceCalled(root, call, provider);
    if (name === undefined || rest.length > 0 || source === undefined || source === BUILT_IN_SOURCE) return undefined;
    const signature = entryOf(providerEntryOf(model.providers, source)?.functions, name);
    return entryOf(tableOf(source), name) ?? guessedFunction(root, call, signature);
  });
}
