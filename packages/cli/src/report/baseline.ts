// One baseline serves a repository. An entry belongs to the folder that holds its line, whichever stacks reach that.
import { existsSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import type { Finding } from "@tfsim/check/findings/finding.js";
import type { Spot } from "@tfsim/check/findings/spots.js";
import { pathFrom, Relocation } from "@tfsim/check/repository/paths.js";
import { isWithin, realPath, repositoryOf } from "@tfsim/core/files/disk.js";
import { readJson } from "@tfsim/core/files/json.js";

const BASELINE_VERSION = 1;

/** It has no line numbers, so that it seldom changes. Any other key, such as `reason`, is its users' own. */
interface Entry {
  /** As a check of `directory` gives it. */
  readonly fingerprint: string;
  /** An entry with none holds in every folder. */
  readonly directory?: string;
  /** The folders whose checks find it, unless that is `directory` alone. */
  readonly foundIn?: readonly string[];
  /** The command that finds it, unless that is `check`. */
  readonly command?: string;
}

interface Stored {
  readonly accepted: readonly Entry[];
}

export const isBaselineText = (text: string): boolean => /"accepted"\s*:\s*\[/.test(text);

function read(path: string): Stored {
  const document = readJson(path);
  const { version, accepted } = (document.data ?? {}) as { version?: unknown; accepted?: unknown };
  if (!Array.isArray(accepted)) throw document.errorAt([], "this is not a baseline; write one with --update-baseline");
  if (version !== BASELINE_VERSION) {
    throw document.errorAt(["version"], `this tfsim reads baselines of version ${BASELINE_VERSION} only`);
  }
  for (const [index, entry] of (accepted as (Partial<Record<keyof Entry, unknown>> | null)[]).entries()) {
    if (typeof entry?.fingerprint !== "string")
      throw document.errorAt(["accepted", index], "this entry has no fingerprint");
    const { directory = "", foundIn = [] } = entry;
    if (Array.isArray(foundIn) && [directory, ...foundIn].every((it) => typeof it === "string")) continue;
    throw document.errorAt(["accepted", index], "directory must be a folder, and foundIn a list of folders");
  }
  return document.data as Stored;
}

/** The top of the repository. Where there is none, the baseline's folder if that holds the module, or else the module's. */
function anchorOf(path: string, start: string): string {
  const [top, beside] = [repositoryOf(start), realPath(dirname(resolve(path)))];
  return existsSync(join(top, ".git")) || !isWithin(beside, start) ? top : beside;
}

const findersOf = ({ foundIn, directory }: Entry): readonly string[] => foundIn ?? (directory ? [directory] : []);

export class Baseline {
  readonly #stored: Stored;
  readonly #start: string;
  readonly #anchor: string;
  /** By the entry that it replaces, or else by its place. */
  readonly #found = new Map<Entry | string, Entry>();
  /** By folder: whether all that it has was found. */
  readonly #checked = new Map<string, boolean>();

  /** `start` is the folder that the command was given. */
  constructor(
    private readonly path: string,
    isThere: boolean,
    start: string,
    private readonly command: string | undefined,
  ) {
    this.#stored = isThere ? read(path) : { accepted: [] };
    this.#start = realPath(resolve(start));
    this.#anchor = anchorOf(path, this.#start);
  }

  accepts(directory: string, finding: Finding): boolean {
    return this.#entriesFor(directory, finding).length > 0;
  }

  /** Takes the findings of one check into the next text. Only a complete one drops the entries that it does not find. */
  record(directory: string, findings: readonly Finding[], isComplete: boolean): void {
    const finder = this.#nameOf(directory);
    this.#checked.set(finder, isComplete && this.#checked.get(finder) !== false);
    for (const finding of findings) {
      const { property, summary } = finding;
      const { folder, fingerprint, file, block } = this.#spotsOf(directory, finding)[0] as Spot;
      const earlier = this.#entriesFor(directory, finding);
      for (const key of earlier.length > 0 ? earlier : [`${folder} ${fingerprint}`]) {
        const known = this.#found.get(key);
        const named = {
          fingerprint,
          property,
          directory: folder,
          file: file && posix.relative(folder, file),
          block,
          summary,
        };
        const fresh =
          typeof key === "string" ? { ...named, reason: "", command: this.command } : { ...named, ...key, ...named };
        const isPlaced = typeof key !== "string" && this.#isPlaced(key);
        this.#found.set(key, { ...(known ?? (isPlaced ? key : fresh)), foundIn: [...(known?.foundIn ?? []), finder] });
      }
    }
  }

  /** `isAll` says that every folder below the start was looked at, so that what is gone is known too. */
  text(isAll: boolean): string {
    const isSettled = (folder: string): boolean =>
      this.#checked.get(folder) ?? (isAll && this.#isGone(folder) && isWithin(this.#start, join(this.#anchor, folder)));
    // Nothing tells whose an entry with no folder is, unless the baseline lies among what was checked.
    const home = realPath(dirname(resolve(this.path)));
    const isOursAlone =
      [...this.#checked.values()].every(Boolean) && (isAll ? isWithin(this.#start, home) : home === this.#start);
    const kept = this.#stored.accepted.flatMap((entry): Entry[] => {
      const found = this.#found.get(entry);
      if (entry.command !== this.command) return [entry];
      if (entry.directory === undefined) return found ? [found] : isOursAlone ? [] : [entry];
      const others = findersOf(entry).filter((it) => !isSettled(it) && !(found && this.#isGone(it)));
      const foundIn = [...others, ...(found?.foundIn ?? [])];
      return foundIn.length > 0 ? [{ ...(found ?? entry), foundIn }] : [];
    });
    const added = [...this.#found].flatMap(([key, entry]) => (typeof key === "string" ? entry : []));
    const placeOf = ({ directory = "", fingerprint }: Entry): string => `${directory} ${fingerprint}`;
    const accepted = [...kept, ...added]
      .map((entry) => {
        const foundIn = [...new Set(entry.foundIn)].sort();
        return { ...entry, foundIn: foundIn.some((it) => it !== entry.directory) ? foundIn : undefined };
      })
      .sort((a, b) => (placeOf(a) < placeOf(b) ? -1 : 1));
    return `${JSON.stringify({ version: BASELINE_VERSION, ...this.#stored, accepted }, null, 2)}\n`;
  }

  #entriesFor(directory: string, finding: Finding): Entry[] {
    const spots = this.#spotsOf(directory, finding);
    const asFound = [finding.fingerprint, ...finding.alsoFingerprints];
    return this.#stored.accepted.filter((entry) => {
      const own = spots.filter(({ fingerprint }) => fingerprint === entry.fingerprint);
      if (own.length === 0 && !asFound.includes(entry.fingerprint)) return false;
      if (own.some(({ folder }) => folder === entry.directory) || !this.#isPlaced(entry)) return true;
      return asFound.includes(entry.fingerprint) && own.length === 0 && entry.directory === this.#nameOf(directory);
    });
  }

  /** A module that was downloaded has another path on each machine, so its lines count as its caller's. */
  #spotsOf(directory: string, finding: Finding): Spot[] {
    const { spots } = new Relocation(directory, this.#anchor).finding(finding);
    const folder = this.#nameOf(directory);
    return spots.map((it) => (it.folder.split("/")[0] === ".." ? { ...it, folder, file: null } : it));
  }

  #nameOf(directory: string): string {
    return pathFrom(this.#anchor, realPath(resolve(directory)));
  }

  #isGone(folder: string): boolean {
    return !existsSync(join(this.#anchor, folder));
  }

  /** One whose folder is gone follows its module to where that was moved. */
  #isPlaced({ directory }: Entry): boolean {
    return directory !== undefined && !this.#isGone(directory);
  }
}
