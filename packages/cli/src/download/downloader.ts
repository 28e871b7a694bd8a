import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { memoized } from "@tfsim/core/cached.js";
import {
  type PackageAddress,
  parsePackage,
  parseRemote,
  withoutCredentials,
} from "@tfsim/core/config/remote/address.js";
import {
  DEFAULT_REGISTRY,
  ENTRY,
  type Environment,
  ModuleCache,
  UNVERSIONED,
} from "@tfsim/core/config/remote/cache.js";
import { describeWanted, type WantedModule } from "@tfsim/core/config/remote/missing.js";
import { InputError, positionOf } from "@tfsim/core/diagnostics.js";
import type { Dialect } from "@tfsim/core/eval/scope.js";
import { fileError } from "@tfsim/events/file-error.js";
import { readTokens, type Tokens } from "./credentials.js";
import { DownloadFailure, UnsupportedSource } from "./failure.js";
import { fetchPackage } from "./package.js";
import { Registry } from "./registry.js";

/** Downloaded modules may call others without end. */
const MAX_DOWNLOADS = 500;

/** Fills the cache with the modules that are missing. */
export class Downloader {
  readonly #cache: ModuleCache;
  readonly #tried = new Set<string>();
  #tokens: Tokens | undefined;

  readonly #registryAt = memoized(
    (written) =>
      new Registry(written, (host) => {
        this.#tokens ??= readTokens(this.env, this.dialect);
        return this.#tokens.get(host);
      }),
  );

  constructor(
    private readonly env: Environment,
    private readonly dialect: Dialect,
    private readonly tell: (line: string) => void,
  ) {
    const cache = ModuleCache.of(env, dialect);
    if (!cache) throw new InputError("--download needs a folder for its cache: set TFSIM_CACHE_DIR");
    this.#cache = cache;
  }

  /** Tries each module once, and says whether any was new. The failures of all are thrown as one `InputError`. */
  async download(wanted: readonly WantedModule[]): Promise<boolean> {
    const before = this.#tried.size;
    const failures: string[] = [];
    for (const module of wanted) {
      const key = JSON.stringify([module.source, module.version]);
      if (this.#tried.has(key)) continue;
      if (this.#tried.add(key).size > MAX_DOWNLOADS)
        throw new InputError(`there are more than the limit of ${MAX_DOWNLOADS} modules to download`);
      try {
        await this.#fetch(module);
      } catch (error) {
        if (!(error instanceof DownloadFailure)) throw fileError(error, "written", this.#cache.directory);
        const { range } = module;
        const line = `${range.file.name}:${positionOf(range).line}: ${describeWanted(module)} cannot be downloaded: ${error.message}`;
        if (error instanceof UnsupportedSource) this.tell(`${line}.`);
        else failures.push(line);
      }
    }
    if (failures.length > 0) throw new InputError(failures.join("; "));
    return this.#tried.size > before;
  }

  async #fetch({ source, version: constraint }: WantedModule): Promise<void> {
    const address = parseRemote(source);
    const folder = this.#cache.folderOf(address);
    const registry = address.kind === "registry" && this.#registryAt(address.host ?? DEFAULT_REGISTRY[this.dialect]);
    const version = registry ? await registry.newestVersion(address.name, constraint) : UNVERSIONED;
    const entry = join(folder, version);
    // A call of another folder of the same package may have just brought it.
    if (existsSync(join(entry, ENTRY.start))) return;
    const whole = registry
      ? parsePackage(await registry.sourceOf(address.name, version))
      : { ...parsePackage(source), subdirectory: "." };
    await this.#store(whole, entry);
    this.tell(`Downloaded ${withoutCredentials(source)}${registry ? ` ${version}` : ""}.`);
  }

  /** An entry appears whole or not at all, so that an interrupted download and a second process do no harm. */
  async #store(address: PackageAddress, entry: string): Promise<void> {
    mkdirSync(this.#cache.directory, { recursive: true, mode: 0o700 });
    const draft = mkdtempSync(join(this.#cache.directory, "draft-"));
    try {
      const files = join(draft, ENTRY.files);
      mkdirSync(files);
      writeFileSync(join(draft, ENTRY.start), await fetchPackage(address, files, this.env));
      // A module may read its own repository, which must not be one that the cache happens to be in.
      if (!existsSync(join(files, ".git"))) writeFileSync(join(files, ".git"), "");
      mkdirSync(dirname(entry), { recursive: true });
      renameSync(draft, entry);
    } catch (error) {
      if (!existsSync(join(entry, ENTRY.start))) throw error;
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }
}
