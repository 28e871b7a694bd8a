// Asks git what a repository holds. No command here writes to it, runs a hook or a filter, or opens a connection.
import { InputError } from "../diagnostics.js";
import { MAX_FILE_BYTES } from "../limits.js";
import { tooLarge } from "./bytes.js";

/** What a hook inherits, and would point git at another repository than the one that is meant. */
const OF_A_REPOSITORY =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|PREFIX|SHALLOW_FILE|\w*OBJECT_DIRECTOR\w+)$/;

const MOST_LISTED_BYTES = 2 ** 28;
const WHOLE_HISTORY = 'git fetch --unshallow origin "+refs/heads/*:refs/remotes/origin/*"';
const SHALLOW = `the clone is shallow, so run \`${WHOLE_HISTORY}\` first, or set \`fetch-depth: 0\` in GitHub's checkout action, or \`GIT_DEPTH: 0\` in GitLab`;

/** These answer no with the status 1. */
const QUESTIONS = ["--verify", "merge-base", "check-ignore"];

export function withoutRepository(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !OF_A_REPOSITORY.test(name)));
}

export interface TreeEntry {
  readonly kind: "file" | "link" | "directory" | "submodule";
  /** The name of its object. */
  readonly hash: string;
}

const KINDS: Readonly<Record<string, TreeEntry["kind"]>> = {
  "040000": "directory",
  "120000": "link",
  "160000": "submodule",
};

const records = (output: Buffer | undefined): string[] => (output?.toString() ?? "").split("\0").slice(0, -1);

export class Repository {
  /** `top` is the folder that holds `.git`. */
  constructor(readonly top: string) {}

  /** The hash of the commit that a branch, a tag or any other revision names. Throws an `InputError` with a remedy. */
  commit(revision: string): string {
    const commit = this.#commitIfAny(revision);
    if (commit) return commit;
    const remote = `origin/${revision}`;
    const remedy = this.#commitIfAny(remote)
      ? `give ${remote}, which it has`
      : this.#isShallow()
        ? SHALLOW
        : "check the spelling, or run `git fetch` first";
    throw new InputError(`the repository has no revision ${JSON.stringify(revision)}: ${remedy}`, this.top);
  }

  /** The last commit that HEAD shares with a revision, or else the revision's own. Nothing for HEAD before a first commit. */
  forkPoint(revision: string): string | undefined {
    const head = this.#commitIfAny("HEAD");
    if (!head && revision === "HEAD") return undefined;
    const commit = this.commit(revision);
    const shared = head && this.#git(["merge-base", commit, head])?.toString().trim();
    if (shared || !this.#isShallow()) return shared || commit;
    throw new InputError(`it cannot be told where HEAD left ${JSON.stringify(revision)}: ${SHALLOW}`, this.top);
  }

  /** The files that match, tracked or not, but for those that git ignores. Paths are from the top. */
  files(patterns: readonly string[]): string[] {
    return records(this.#git(["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ...patterns]));
  }

  ignores(path: string): boolean {
    return path !== "." && this.#git(["check-ignore", "--quiet", "--", `./${path}`]) !== undefined;
  }

  /** The paths at which the working tree may differ from a commit. `git diff` would know for sure, and write the index. */
  touchedSince(commit: string): string[] {
    const tracked = this.#git([
      "diff-index",
      "-z",
      "--name-only",
      "--no-renames",
      "--ignore-submodules=untracked",
      commit,
      "--",
    ]);
    return [...records(tracked), ...records(this.#git(["ls-files", "-z", "--others", "--exclude-standard"]))];
  }

  /** All that a commit holds, by its path from the top. */
  entries(commit: string): [path: string, TreeEntry][] {
    return records(this.#git(["ls-tree", "-r", "-t", "-z", "--full-tree", commit])).map((record) => {
      const tab = record.indexOf("\t");
      const [mode = "", , hash = ""] = record.slice(0, tab).split(" ");
      return [record.slice(tab + 1), { kind: KINDS[mode] ?? "file", hash }];
    });
  }

  /** The files and folders of the working tree that git is told to ignore, by their paths from the top. */
  ignored(): string[] {
    const listed = this.#git(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
    return records(listed).map((path) => path.replace(/\/$/, ""));
  }

  /** `name` is how an error shows the file. */
  contents({ hash }: TreeEntry, name: string): Buffer {
    const bytes = this.#git(["cat-file", "blob", hash], name);
    if (bytes) return bytes;
    throw new InputError("this clone lacks the file's older contents: clone the repository without --filter", name);
  }

  #isShallow(): boolean {
    return this.#git(["rev-parse", "--is-shallow-repository"])?.toString().trim() === "true";
  }

  #commitIfAny(revision: string): string | undefined {
    if (/^-|\0/.test(revision)) return undefined;
    return this.#git(["rev-parse", "--verify", "--quiet", `${revision}^{commit}`])
      ?.toString()
      .trim();
  }

  /** Nothing if git does not have what is asked for. `file` is given when the answer is one. */
  #git(args: readonly string[], file?: string): Buffer | undefined {
    // Most commands start no program, and are spared the time that this module takes to load.
    const { spawnSync } = process.getBuiltinModule("node:child_process");
    const { error, status, stdout, stderr } = spawnSync("git", ["-c", "core.fsmonitor=false", ...args], {
      cwd: this.top,
      // A partial clone would fetch what it lacks.
      env: { ...withoutRepository(process.env), GIT_ALLOW_PROTOCOL: "", GIT_OPTIONAL_LOCKS: "0" },
      maxBuffer: file === undefined ? MOST_LISTED_BYTES : MAX_FILE_BYTES,
    });
    const code = (error as NodeJS.ErrnoException | undefined)?.code;
    if (code === "ENOENT") throw new InputError("git is needed to read a repository, and is not installed");
    if (code === "ENOBUFS" && file !== undefined) throw tooLarge(file);
    if (status === 0) return stdout;
    if (!error && (file !== undefined || args.some((it) => QUESTIONS.includes(it)))) return undefined;
    throw new InputError(`git failed: ${code ?? stderr.toString().trim().replace(/\s+/g, " ")}`, this.top);
  }
}
