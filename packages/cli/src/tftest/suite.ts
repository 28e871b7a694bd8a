import { posix } from "node:path";
import { Reader } from "@tfsim/core/config/blocks/reader.js";
import { automaticInputs, type WrittenInput, writtenInputs } from "@tfsim/core/config/inputs.js";
import type { LoadedModule } from "@tfsim/core/config/load.js";
import type { Module, ProviderBlock } from "@tfsim/core/config/module.js";
import { parseProviderName, sourceOf } from "@tfsim/core/config/provider-names.js";
import { neededByTest, standInCalls, type WantedModule } from "@tfsim/core/config/remote/missing.js";
import { isModuleFolder, ModuleLocator } from "@tfsim/core/config/sources.js";
import { type Diagnostic, distinctDiagnostics, InputError } from "@tfsim/core/diagnostics.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import { cleanPath } from "@tfsim/core/functions/files/paths.js";
import { compareStrings } from "@tfsim/core/values/strings.js";
import type { Model } from "@tfsim/providers/knowledge/model.js";
import type { Provider } from "@tfsim/providers/provider.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { Rules } from "@tfsim/sim/engine/rules.js";
import { ConfigurationLoader } from "@tfsim/sim/scenario/load-configuration.js";
import type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import { filesOfKind } from "./read/arguments.js";
import { readTestFile } from "./read/file.js";
import type { RunBlock, TestFile } from "./test-file.js";

export interface SuiteOptions extends LoadOptions {
  /** Relative to the root module. The default is `tests`. */
  readonly testDirectory?: string | undefined;
}

/** A path as its user wrote it, in the form that test files are known by. */
export const testPath = (path: string): string => cleanPath(path.replaceAll("\\", "/"));

/** A block that stands for a provider which the test file supplies, in place of the module's own. */
function suppliedBlock(written: string, { range }: RunBlock): ProviderBlock {
  const { name, alias } = parseProviderName(written);
  return { name, alias, range, body: { kind: "native", attributes: new Map(), blocks: [], range } };
}

/** A root module's test files, and the modules that they test. Each is read once. */
export class Suite {
  readonly rules: Rules;
  readonly root: Module;
  /** In the order in which they run. */
  readonly testFiles: readonly TestFile[];
  /** Why no test can run. */
  readonly diagnostics: readonly Diagnostic[];
  readonly #loader: ConfigurationLoader;
  readonly #model: Model;
  readonly #reader: Reader;
  readonly #locator: ModuleLocator;
  readonly #wanted: WantedModule[] = [];
  readonly #testDirectory: string;
  readonly #inputs: ReadonlyMap<string, WrittenInput>;
  readonly #inputsInTestDirectory: ReadonlyMap<string, WrittenInput>;
  readonly #byDirectory = new Map<string, LoadedModule>();
  readonly #byRun = new Map<RunBlock, Module>();
  readonly #configurations = new Map<string, Configuration>();

  /** `directory` is the root module's folder as its user names it. */
  constructor(
    readonly files: FileSystem,
    directory: string,
    options: SuiteOptions = {},
  ) {
    this.#loader = new ConfigurationLoader(options);
    this.rules = this.#loader.rules;
    this.#model = this.#loader.modelFor(directory);
    this.#reader = new Reader(files, this.rules.dialect, false);
    this.#locator = new ModuleLocator(files, this.#model.modules ?? {}, options.env ?? {}, this.rules.dialect);
    this.#testDirectory = testPath(options.testDirectory ?? "tests");
    const { diagnostics } = this.#reader;
    this.root = this.#load(".", []);
    const paths = [...new Set([".", this.#testDirectory])].flatMap((folder) =>
      filesOfKind(folder, "tftest", this.#reader),
    );
    if (paths.length + this.root.files.length === 0) {
      throw new InputError("there is no .tf file in this folder, and no test", directory);
    }
    this.testFiles = paths.sort(compareStrings).map((path) => readTestFile(path, this.#reader));
    for (const file of this.testFiles) for (const run of file.runs) this.#byRun.set(run, this.#find(file, run));
    this.#inputs = writtenInputs(files, { env: options.env, args: options.inputs }, diagnostics);
    this.#inputsInTestDirectory = new Map([
      ...this.#inputs,
      ...automaticInputs(files, this.#testDirectory, diagnostics),
    ]);
    this.diagnostics = distinctDiagnostics(diagnostics);
  }

  /** What the environment, tfvars files and flags give. The test folder's tfvars files serve its own tests alone. */
  inputsFor({ path }: TestFile): ReadonlyMap<string, WrittenInput> {
    return posix.dirname(path) === this.#testDirectory ? this.#inputsInTestDirectory : this.#inputs;
  }

  /** The remote modules that are not at hand. */
  get wanted(): WantedModule[] {
    return [...this.#wanted, ...[...this.#byDirectory.values()].flatMap(({ module }) => standInCalls(module))];
  }

  moduleOf(run: RunBlock): Module {
    return this.#byRun.get(run) ?? this.root;
  }

  /** `supplied` names the providers that the run gets from its file, as its module writes them. */
  configurationFor(run: RunBlock, supplied: readonly string[]): Configuration {
    const tested = this.moduleOf(run);
    const key = JSON.stringify([tested.directory, supplied.toSorted()]);
    const known = this.#configurations.get(key);
    if (known) return known;
    const blocks = supplied.map((written) => [written, suppliedBlock(written, run)] as const);
    const module = { ...tested, providers: new Map([...tested.providers, ...blocks]) };
    const asserts = [...this.#byRun].flatMap(([{ asserts }, other]) => (other === tested ? asserts : []));
    const configuration = this.#loader.configure({ module, diagnostics: [] }, this.files, this.#model, asserts);
    this.#configurations.set(key, configuration);
    return configuration;
  }

  /** The provider behind a test file's block, which has the root module's names. */
  providerFor(block: ProviderBlock): Provider {
    const module = { ...this.root, providers: new Map([[block.name, block]]) };
    return this.#loader.providersOf(module, this.files, this.#model)(sourceOf(module, block.name));
  }

  #load(directory: string, key: readonly string[]): Module {
    const loaded = this.#byDirectory.get(directory) ?? this.#loader.load(this.files, this.#model, { directory, key });
    if (!this.#byDirectory.has(directory)) this.#reader.diagnostics.push(...loaded.diagnostics);
    this.#byDirectory.set(directory, loaded);
    return loaded.module;
  }

  #find({ path }: TestFile, { name, module }: RunBlock): Module {
    if (!module) return this.root;
    const key = ["test", ...path.replace(/\.tftest\.hcl$/, "").split("/"), name];
    const folder = this.#locator.locate(module, { directory: "." }, key.join("."));
    if ("installed" in folder) {
      this.#wanted.push(module);
      return (
        this.#reader.error("module-not-installed", neededByTest({ ...module, ...folder }), module.range) ?? this.root
      );
    }
    const { directory } = folder;
    if (isModuleFolder(this.files, directory)) return this.#load(directory, key);
    const detail = `There is no module in ${directory}. The path starts at the root module.`;
    return this.#reader.error("unreadable-module-directory", detail, module.range) ?? this.root;
  }
}
