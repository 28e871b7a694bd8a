import { relative, resolve } from "node:path";
import { type Diagnostic, distinctDiagnostics, InputError } from "../diagnostics.js";
import type { Dialect } from "../eval/scope.js";
import { isInAbsentCheckout, isLeftOutByGit, usesTerragrunt } from "../files/elsewhere.js";
import type { FileSystem } from "../files/file-system.js";
import { MAX_INSTANCES, MAX_MODULE_DEPTH } from "../limits.js";
import { checkAddressBlocks } from "./address-blocks.js";
import type { CallBlock } from "./blocks/module-call.js";
import { Reader } from "./blocks/reader.js";
import { type Declarations, readDeclarations } from "./declarations.js";
import { readFolder } from "./folder.js";
import type { Import, Module, ModuleCall } from "./module.js";
import { checkProviderPassing } from "./provider-passing.js";
import { leadsOutside } from "./remote/address.js";
import type { Environment } from "./remote/cache.js";
import { neededByTest, standInCalls } from "./remote/missing.js";
import { declareOutputs, standInFor } from "./remote/stand-in.js";
import { isModuleFolder, type ModuleFolder, ModuleLocator } from "./sources.js";

export interface LoadModuleOptions {
  /** The default is `terraform`. */
  readonly dialect?: Dialect | undefined;
  /** What `terraform.workspace` gives in a module's `source`. */
  readonly workspace?: string | undefined;
  /** From a registry or git source to a folder, which is absolute or relative to the root module. */
  readonly sources?: Readonly<Record<string, string>> | undefined;
  /** Tells where installed and downloaded modules are. */
  readonly env?: Environment | undefined;
  /** Lets a destroy provisioner read `each.value`. */
  readonly eachValueOnDestroy?: boolean | undefined;
  /** The root module has a caller, which passes the providers in its `configuration_aliases`. */
  readonly called?: boolean | undefined;
  /** Stands in for what a checkout lacks: local modules that git leaves out, and the providers that Terragrunt writes. */
  readonly isPartial?: boolean | undefined;
  /** Loads this folder as a test does: it may be empty, the test may supply its providers, and no module may be missing. */
  readonly underTest?: UnderTest | undefined;
}

export interface UnderTest {
  readonly directory: string;
  /** The names under which `terraform init` installs the modules that it calls. */
  readonly key: readonly string[];
}

export interface LoadedModule {
  /** Incomplete when there are diagnostics. */
  readonly module: Module;
  readonly diagnostics: readonly Diagnostic[];
}

interface Measured {
  readonly module: Module;
  /** Levels of calls below the module. */
  readonly height: number;
  /** Calls below the module, counting a shared module once for each way to it. */
  readonly size: number;
}

class Loader {
  /** A folder that is still being loaded has nothing yet. */
  readonly #loaded = new Map<string, Measured | undefined>();
  /** Once past a limit, no further call is followed: links between folders could make them endless. */
  #isPastLimit = false;

  constructor(
    readonly locator: ModuleLocator,
    readonly reader: Reader,
    readonly rootDirectory: string,
    readonly isPartial: boolean,
  ) {}

  /** `path` is the names of the calls that lead to the folder. */
  load(folder: ModuleFolder, path: readonly string[]): Measured {
    const { directory } = folder;
    this.#loaded.set(directory, undefined);
    const declarations = readDeclarations(readFolder(directory, this.reader), directory, this.reader);
    const calls = new Map<string, ModuleCall>();
    let [height, size] = [0, 0];
    for (const block of declarations.calls) {
      const child = this.#child(block, declarations, folder, [...path, block.name]);
      if (this.#isPastLimit) break;
      if (!child) continue;
      if (size + child.size >= MAX_INSTANCES) {
        const detail = `The configuration has more than the limit of ${MAX_INSTANCES} module calls.`;
        this.reader.error("too-many-instances", detail, block.range);
        this.#isPastLimit = true;
        break;
      }
      height = Math.max(height, child.height + 1);
      size += child.size + 1;
      calls.set(block.name, { ...block, module: child.module });
    }
    const imports = declarations.imports.filter((block) => !importsIntoStandIn(block, calls));
    const measured = { module: { ...declarations, calls, imports, rootDirectory: this.rootDirectory }, height, size };
    this.#loaded.set(directory, measured);
    return measured;
  }

  #child(call: CallBlock, caller: Declarations, from: ModuleFolder, path: readonly string[]): Measured | undefined {
    const { reader } = this;
    const { range } = call;
    const folder = this.locator.locate(call, from, path.join("."));
    if ("installed" in folder) return { module: standInFor(call, caller, folder.installed), height: 0, size: 0 };
    const { directory, top } = folder;
    if (
      top !== undefined &&
      leadsOutside(relative(resolve(reader.files.root, top), resolve(reader.files.root, directory)))
    ) {
      return reader.error(
        "local-module-path-escapes-module-package",
        "A downloaded module may call only folders of its own package.",
        range,
      );
    }
    const known = this.#loaded.get(directory);
    if (!known && this.#loaded.has(directory)) {
      return reader.error("module-calls-itself", `The module in ${directory} is among its own callers.`, range);
    }
    if (path.length + (known?.height ?? 0) > MAX_MODULE_DEPTH) {
      const detail = `Module calls are nested deeper than the limit of ${MAX_MODULE_DEPTH}.`;
      this.#isPastLimit = true;
      return reader.error("modules-nested-too-deeply", detail, range);
    }
    if (known) return known;
    const isThere = isModuleFolder(reader.files, directory);
    const isEmpty = (): boolean => !isThere || reader.files.list(directory).length === 0;
    const isElsewhere = (): boolean =>
      isLeftOutByGit(reader.files, `${directory}/main.tf`) || isInAbsentCheckout(reader.files, directory);
    if (this.isPartial && isEmpty() && isElsewhere())
      return { module: standInFor(call, caller, undefined), height: 0, size: 0 };
    if (isThere) return this.load(folder, path);
    return reader.error("unreadable-module-directory", `There is no module in ${directory}.`, range);
  }
}

function importsIntoStandIn({ to }: Import, calls: Module["calls"]): boolean {
  let module: Module | undefined;
  for (const { name } of to.module) {
    module = (module?.calls ?? calls).get(name)?.module;
    if (!module || module.standIn) break;
  }
  return module?.standIn !== undefined;
}

/** The module as if it asked its caller for each alias that it uses. */
function withAliases(module: Module): Module {
  const used = [
    ...[...module.resources.values()].map(({ provider }) => provider),
    ...[...module.calls.values()].flatMap(({ providers }) => [...(providers?.values() ?? [])]),
  ];
  return {
    ...module,
    providerAliases: [...new Set([...module.providerAliases, ...used.filter((it) => it.includes("."))])],
  };
}

/** Reads the root module and all that it calls. Throws an `InputError` when there is no configuration to read. */
export function loadModule(files: FileSystem, options: LoadModuleOptions = {}): LoadedModule {
  const {
    dialect = "terraform",
    sources = {},
    env = {},
    eachValueOnDestroy = false,
    isPartial = false,
    underTest,
  } = options;
  const { directory = ".", key = [] } = underTest ?? {};
  const reader = new Reader(files, dialect, eachValueOnDestroy, options.workspace);
  const loader = new Loader(new ModuleLocator(files, sources, env, dialect), reader, directory, isPartial);
  const { module: written } = loader.load({ directory }, key);
  const module = isPartial && written.providers.size === 0 && usesTerragrunt(files) ? withAliases(written) : written;
  if (module.files.length === 0 && !underTest) {
    const hint = files.list(".").some((name) => name.endsWith(".tofu")) ? "; .tofu files need --profile opentofu" : "";
    throw new InputError(`there is no .tf file in this folder${hint}`, files.root, undefined, "no-configuration-files");
  }
  for (const call of underTest ? standInCalls(module) : []) {
    reader.error("module-not-installed", neededByTest({ ...call, ...call.module.standIn }), call.range);
  }
  // A block that could not be read would only make these checks report its absence.
  const isSupplied = underTest !== undefined || (options.called === true && module.providerAliases.length > 0);
  if (reader.diagnostics.length === 0) checkProviderPassing(module, reader, isSupplied);
  if (reader.diagnostics.length === 0) checkAddressBlocks(module, reader);
  if (reader.diagnostics.length === 0) declareOutputs(module);
  return { module, diagnostics: distinctDiagnostics(reader.diagnostics) };
}
