import { type Diagnostic, distinctDiagnostics, InputError, ifUsable } from "../diagnostics.js";
import type { Dialect } from "../eval/scope.js";
import type { FileSystem } from "../files/file-system.js";
import { MAX_INSTANCES, MAX_MODULE_DEPTH } from "../limits.js";
import { checkAddressBlocks } from "./address-blocks.js";
import type { CallBlock } from "./blocks/module-call.js";
import { Reader } from "./blocks/reader.js";
import { readDeclarations } from "./declarations.js";
import { readFolder } from "./folder.js";
import type { Module, ModuleCall } from "./module.js";
import { checkProviderPassing } from "./provider-passing.js";
import { type Locate, moduleLocator } from "./sources.js";

export interface LoadModuleOptions {
  /** The default is `terraform`. */
  readonly dialect?: Dialect | undefined;
  /** What `terraform.workspace` gives in a module's `source`. */
  readonly workspace?: string | undefined;
  /** From a registry or git source to a folder, which is absolute or relative to the root module. */
  readonly sources?: Readonly<Record<string, string>> | undefined;
  /** Lets a destroy provisioner read `each.value`. */
  readonly eachValueOnDestroy?: boolean | undefined;
  /** Loads this folder as a test does: it may be empty, and the test may supply its providers. */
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
    readonly locate: Locate,
    readonly reader: Reader,
    readonly rootDirectory: string,
  ) {}

  /** `path` is the names of the calls that lead to the folder. */
  load(directory: string, path: readonly string[]): Measured {
    this.#loaded.set(directory, undefined);
    const declarations = readDeclarations(readFolder(directory, this.reader), directory, this.reader);
    const calls = new Map<string, ModuleCall>();
    let [height, size] = [0, 0];
    for (const block of declarations.calls) {
      const child = this.#child(block, directory, [...path, block.name]);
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
    const measured = { module: { ...declarations, calls, rootDirectory: this.rootDirectory }, height, size };
    this.#loaded.set(directory, measured);
    return measured;
  }

  #child({ source, range }: CallBlock, caller: string, path: readonly string[]): Measured | undefined {
    const { reader } = this;
    const directory = this.locate(source, caller, path.join("."));
    if (directory === undefined) {
      const mapping = `{ "modules": { ${JSON.stringify(source)}: "FOLDER" } }`;
      const detail = `tfsim downloads nothing. Run terraform init, or name a copy in tfsim.json: ${mapping}`;
      return reader.error("module-not-installed", detail, range);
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
    if (this.#isReadable(directory)) return this.load(directory, path);
    return reader.error("unreadable-module-directory", `There is no module in ${directory}.`, range);
  }

  #isReadable(directory: string): boolean {
    const { files } = this.reader;
    const kind = ifUsable(() => {
      files.admit?.(directory);
      return files.kindOf(directory);
    });
    return kind === "directory";
  }
}

/** Reads the root module and all that it calls. Throws an `InputError` when there is no configuration to read. */
export function loadModule(files: FileSystem, options: LoadModuleOptions = {}): LoadedModule {
  const { dialect = "terraform", sources = {}, eachValueOnDestroy = false, underTest } = options;
  const { directory = ".", key = [] } = underTest ?? {};
  const reader = new Reader(files, dialect, eachValueOnDestroy, options.workspace);
  const { module } = new Loader(moduleLocator(files, sources), reader, directory).load(directory, key);
  if (module.files.length === 0 && !underTest) {
    const hint = files.list(".").some((name) => name.endsWith(".tofu")) ? "; .tofu files need --profile opentofu" : "";
    throw new InputError(`there is no .tf file in this folder${hint}`, files.root, undefined, "no-configuration-files");
  }
  // A block that could not be read would only make these checks report its absence.
  if (reader.diagnostics.length === 0) checkProviderPassing(module, reader, underTest !== undefined);
  if (reader.diagnostics.length === 0) checkAddressBlocks(module, reader);
  return { module, diagnostics: distinctDiagnostics(reader.diagnostics) };
}
