import { readInputs } from "@tfsim/core/config/inputs.js";
import { type LoadedModule, loadModule, type UnderTest } from "@tfsim/core/config/load.js";
import type { Condition, Module } from "@tfsim/core/config/module.js";
import { validateModule } from "@tfsim/core/config/validate/validate.js";
import { type Diagnostic, InputError } from "@tfsim/core/diagnostics.js";
import { validatingHost } from "@tfsim/core/eval/scope.js";
import { diskFiles } from "@tfsim/core/files/disk.js";
import { withoutEncrypted } from "@tfsim/core/files/elsewhere.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import { memoryFiles } from "@tfsim/core/files/memory.js";
import { revisionFiles } from "@tfsim/core/files/revision.js";
import { Answers } from "@tfsim/providers/answers/answers.js";
import { createProviders, type ProviderOptions } from "@tfsim/providers/create-providers.js";
import { providerFunctions } from "@tfsim/providers/functions/provider-functions.js";
import { folderModel } from "@tfsim/providers/knowledge/files/folder-model.js";
import { readModel } from "@tfsim/providers/knowledge/files/read-model.js";
import { readSchemaFile, type SchemaFile } from "@tfsim/providers/knowledge/files/schema-file.js";
import { type Model, providerEntryOf } from "@tfsim/providers/knowledge/model.js";
import type { Providers } from "@tfsim/providers/provider.js";
import { schemasOf } from "@tfsim/providers/validation-schemas.js";
import { type PackedVersion, packedVersions } from "@tfsim/providers/versions/packed-versions.js";
import type { Configuration } from "../engine/configuration.js";
import { buildGraph } from "../engine/graph/graph.js";
import { guesserOf } from "../engine/guessed-values.js";
import { type Rules, rulesOf } from "../engine/rules.js";
import { rulesUnder } from "./circumstances.js";
import { fitVersions } from "./fit-versions.js";
import type { LoadOptions } from "./load-options.js";
import { remarksOnMissingModules } from "./missing-modules.js";
import type { ModulePlace } from "./older-version.js";
import { workspaceOf } from "./workspace.js";

/** Loads any number of modules with one set of options, and reads the schema and model files only once. */
export class ConfigurationLoader {
  readonly rules: Rules;
  readonly #schemas: readonly SchemaFile[];
  readonly #model: Model | undefined;

  constructor(private readonly options: LoadOptions = {}) {
    this.rules = rulesUnder(rulesOf(options.profile, options.quirks), { ...options, workspace: workspaceOf(options) });
    this.#schemas = [options.schema ?? []].flat().map(readSchemaFile);
    this.#model = options.model === undefined ? undefined : readModel(options.model);
  }

  /** The model that was asked for, else that of the module's folder. Today's serves its older revisions too. */
  modelFor(directory: string): Model {
    return this.#model ?? folderModel(directory, this.options.top);
  }

  fromDirectory(directory: string, revision?: string): Configuration {
    const { options } = this;
    const files = revision === undefined ? diskFiles(directory, options) : revisionFiles(directory, revision, options);
    try {
      return this.fromFiles(this.rules.isPartial ? withoutEncrypted(files) : files, this.modelFor(directory));
    } catch (error) {
      // The module knows itself as ".", which would tell its user nothing.
      const isAboutRoot = error instanceof InputError && (error.file === "." || error.file === files.root);
      throw isAboutRoot ? new InputError(error.reason, directory, undefined, error.code) : error;
    }
  }

  fromFiles(files: FileSystem, model: Model = this.#model ?? {}): Configuration {
    return this.configure(this.load(files, model), files, model);
  }

  load(files: FileSystem, model: Model, underTest?: UnderTest): LoadedModule {
    const { dialect, workspace, eachValueOnDestroy } = this.rules;
    const options = {
      dialect,
      workspace,
      isPartial: this.rules.isPartial,
      sources: model.modules,
      eachValueOnDestroy: eachValueOnDestroy !== "rejected",
    };
    return loadModule(files, { ...options, env: this.options.env, called: this.rules.rootIsCalled, underTest });
  }

  providersOf(
    module: Module,
    files: FileSystem,
    model: Model,
    more?: Pick<ProviderOptions, "asserts" | "guides">,
  ): Providers {
    return createProviders({ module, model, schemas: this.#schemas, custom: this.options.providers, files, ...more });
  }

  /** A pack's version does not matter where the user has given the provider's own schemas. */
  #versionsIn(module: Module, files: FileSystem, model: Model): PackedVersion[] {
    const isGiven = (source: string): boolean =>
      this.#schemas.some((file) => file.has(source)) || providerEntryOf(model.providers, source)?.version !== undefined;
    const doubted = (version: PackedVersion): PackedVersion =>
      this.options.isPlanned && version.fit === "same" ? { ...version, fit: "uncertain" } : version;
    return packedVersions(module, files)
      .filter(({ source }) => !isGiven(source))
      .map(doubted);
  }

  /** `asserts` are given for a module under test, whose inputs come from its runs. */
  configure(loaded: LoadedModule, files: FileSystem, model: Model, asserts?: readonly Condition[]): Configuration {
    const { options, rules } = this;
    const { module } = loaded;
    const isTested = asserts !== undefined;
    const unread = [...loaded.diagnostics];
    const warnings: Diagnostic[] = [];
    const sources = { env: options.env, args: options.inputs, areShared: options.isOldVersion };
    const inputs = unread.length === 0 && !isTested ? readInputs(module, files, sources, unread, warnings) : new Map();
    const loads = unread.length === 0;
    const functions = providerFunctions(module, model);
    const host = { ...validatingHost(rules, files, functions), guess: guesserOf(rules, files) };
    const versions = loads ? this.#versionsIn(module, files, model) : [];
    const { providers, graph, diagnostics, remarks } = fitVersions(versions, (guides) => {
      const providers = this.providersOf(module, files, model, { asserts, guides });
      const diagnostics = [...unread];
      const graph = loads ? buildGraph(module, providers, diagnostics, rules.rootIsCalled) : undefined;
      if (graph)
        diagnostics.push(...validateModule(module, schemasOf(providers), host, isTested || rules.rootIsCalled));
      return { providers, graph, diagnostics };
    });
    const answers = new Answers(module, providers, { ...model.answers, ...options.answers });
    for (const address of loads ? answers.unused : []) {
      remarks.push({ code: "answer-unused", message: `An answer is given for ${address}, which is not declared.` });
    }
    if (rules.isPartial) {
      remarks.push({
        code: "file-not-at-hand",
        message:
          "Part of the configuration is not in this checkout, or is encrypted, and the rest was read without it.",
      });
    }
    return {
      module,
      files,
      providers,
      functions,
      answers,
      remarks: [...remarks, ...remarksOnMissingModules(module)],
      model,
      rules,
      inputs,
      loads,
      diagnostics,
      warnings,
      graph: diagnostics.length === 0 ? graph : undefined,
      reread: (other) => this.fromFiles(other, model),
    };
  }
}

/**
 * Reads the root module in a folder, with the modules that it calls. A folder or an option that cannot be used
 * throws an `InputError`. A mistake in the module does not: it is in `diagnostics`, and fails every step.
 */
export function loadConfiguration(directory: string, options?: LoadOptions): Configuration {
  return new ConfigurationLoader(options).fromDirectory(directory);
}

export function loadFrom({ directory, revision }: ModulePlace, options?: LoadOptions): Configuration {
  return new ConfigurationLoader(options).fromDirectory(directory, revision);
}

/** As `loadConfiguration`, from the text of each file by its path: `{ "main.tf": "…" }`. */
export function configurationFrom(files: Readonly<Record<string, string>>, options?: LoadOptions): Configuration {
  return new ConfigurationLoader(options).fromFiles(memoryFiles(files));
}
