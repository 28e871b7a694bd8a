// What differs between a commit and the working tree, and which subjects that can affect. Nothing is written.
import { posix } from "node:path";
import { type Diagnostic, InputError, ifUsable } from "@tfsim/core/diagnostics.js";
import { diskFiles } from "@tfsim/core/files/disk.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import { isConfigurationFile, isVariableFile } from "@tfsim/core/files/kinds.js";
import { repositoryAround, revisionFiles } from "@tfsim/core/files/revision.js";
import { parseFile } from "@tfsim/core/syntax/parse.js";
import { printBody } from "@tfsim/core/syntax/print.js";
import { MODEL_FILE } from "@tfsim/providers/knowledge/files/folder-model.js";
import { blocksIn, bodiesIn } from "../../inputs/partial-scope.js";
import type { Subject } from "../survey/survey.js";
import { isBelow, isTerraform, stepsOf } from "../survey/tree.js";
import type { Upstream } from "../upstream/link.js";

/** Documents, tests and the settings of other tools. */
const isNeverRead = (path: string): boolean =>
  /\.(?:md|markdown|(?:tf|tofu)test\.\w+)$|(?:^|\/)(?:LICENSE|CODEOWNERS)$/i.test(path) ||
  stepsOf(path).some((step) => step.startsWith(".") && !step.startsWith(".."));

/** A folder's model is laid over those of the folders above it. */
const isModelOf = (directory: string, path: string): boolean =>
  posix.basename(path) === MODEL_FILE && isBelow(posix.dirname(path), directory);

/** A file without its comments and layout, if it is Terraform. An empty one means the same as none. */
function meaningOf(files: FileSystem, path: string): string | undefined {
  if (files.kindOf(path) === "directory") return undefined;
  const bytes = Buffer.from(files.read(path) ?? []);
  if (!isTerraform(path) || path.endsWith(".json")) return bytes.toString("latin1").replaceAll("\r\n", "\n");
  const text = new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
  const mistakes: Diagnostic[] = [];
  const body = parseFile({ name: path, text }, mistakes);
  return mistakes.length === 0 && body.kind === "native" ? printBody(body) : text;
}

export class Changes {
  readonly #before: FileSystem;
  readonly #now: FileSystem;
  readonly #touched: readonly string[];
  readonly #differing = new Map<string, boolean>();

  private constructor(
    top: string,
    readonly commit: string,
    touched: readonly string[],
  ) {
    this.#before = revisionFiles(top, commit);
    this.#now = diskFiles(top);
    this.#touched = touched;
  }

  /** From where HEAD left `revision`, so that what has happened there since is no part of it. Nothing before a first commit. */
  static since(revision: string, top: string): Changes | undefined {
    const repository = repositoryAround(top);
    if (!repository) throw new InputError("--since needs a git repository, and this folder is in none", top);
    const commit = repository.forkPoint(revision);
    return commit === undefined ? undefined : new Changes(top, commit, repository.touchedSince(commit));
  }

  /** Whether its own text or inputs differ, or those of a module that it calls. */
  affects({ directory, folders, files, reach }: Subject, varFiles: readonly string[]): boolean {
    const isRead = (path: string): boolean => {
      const [folder, name] = [posix.dirname(path), posix.basename(path)];
      if (files.includes(path) || varFiles.includes(path)) return true;
      if (isConfigurationFile(name)) return folders.includes(folder);
      if (name === ".terraform.lock.hcl") return folder === directory;
      if (name === MODEL_FILE) return isModelOf(directory, path);
      if (isVariableFile(name)) return folder === directory && /^terraform\.tfvars|\.auto\.tfvars/.test(name);
      // A submodule, or a link to a folder, is one path for all that is in it.
      if (folders.some((it) => isBelow(path, it))) return true;
      return !isNeverRead(path) && reach.some((start) => path.startsWith(start));
    };
    return this.#touched.some((path) => isRead(path) && this.differs(path));
  }

  altersModelOf(directory: string): boolean {
    return this.#touched.some((path) => isModelOf(directory, path) && this.differs(path));
  }

  /** Whether a stack that is read has other outputs. Of one that is only guessed, the names alone are used. */
  reaches({ directory, isGuess }: Upstream): boolean {
    if (!this.#touched.some((path) => posix.dirname(path) === directory)) return false;
    const [before, now] = [this.#before, this.#now].map((files) =>
      blocksIn(bodiesIn(files, directory, /\.(?:tf|tofu)(?:\.json)?$/), "output", ["name"])
        .map(({ labels, body }) => `${labels} ${body.kind === "native" && !isGuess ? printBody(body) : ""}`)
        .sort()
        .join(),
    );
    return before !== now;
  }

  /** Where a module was: in the same folder, or in one that is gone and had most of its files. */
  formerFolderOf(directory: string): string | undefined {
    const namesIn = (files: FileSystem, folder: string): string[] =>
      (ifUsable(() => files.list(folder)) ?? []).filter(isConfigurationFile);
    if (namesIn(this.#before, directory).length > 0) return directory;
    const meaningsIn = (files: FileSystem, folder: string): (string | undefined)[] =>
      namesIn(files, folder).map((name) => ifUsable(() => meaningOf(files, posix.join(folder, name))));
    const linesIn = (files: FileSystem, folder: string): Set<string> =>
      new Set(meaningsIn(files, folder).join("\n").split("\n"));
    const lines = linesIn(this.#now, directory);
    const gone = [...new Set(this.#touched.filter(isTerraform).map(posix.dirname))].filter(
      (folder) => namesIn(this.#now, folder).length === 0,
    );
    const likeness = gone.map((folder) => {
      const old = linesIn(this.#before, folder);
      return [...old].filter((line) => lines.has(line)).length / Math.max(old.size, lines.size);
    });
    return gone[likeness.indexOf(Math.max(0.6, ...likeness))];
  }

  had(path: string): boolean {
    return ifUsable(() => this.#before.kindOf(path)) === "file";
  }

  differs(path: string): boolean {
    if (!this.#differing.has(path)) {
      const [before, now] = [this.#before, this.#now].map((files) => ifUsable(() => meaningOf(files, path)));
      this.#differing.set(path, before === undefined || before !== now);
    }
    return this.#differing.get(path) === true;
  }
}
