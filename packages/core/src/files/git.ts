// Asks git what a repository holds. No command here writes to it, runs a hook or a filter, or opens a connection.
import { InputError } from "../diagnostics.js";
import { MAX_FILE_BYTES } from "../limits.js";
import { tooLarge } from "./bytes.js";

/** What a hook inherits, and would point git at another repository than the one that is meant. */
const OF_A_REPOSITORY =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|PREFIX|SHALLOW_FILE|\w*OBJECT_DIRECTOR\w+)$/;

const MOST_LISTED_BYTES = 2 ** 28;
const WHOLE_HISTORY = 'git fetch --unshallow origin "+refs/heads/*:refs/remotes/origin/*"';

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
    const isShallow = this.#git(["rev-parse", "--is-shallow-repository"])?.toString().trim() === "true";
    const remedy = this.#commitIfAny(remote)
      ? `give ${remote}, which it has`
      : isShallow
        ? `the clone is shallow, so run \`${WHOLE_HISTORY}\` first, or set \`fetch-depth: 0\` in GitHub's checkout action`
        : "check the spelling, or run `git fetch` first";
    throw new InputError(`the repository has no revision ${JSON.stringify(revision)}: ${remedy}`, this.top);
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
    if (code === "ENOENT") throw new InputError("git is needed to read a revision, and is not installed");
    if (code === "ENOBUFS" && file !== undefined) throw tooLarge(file);
    if (status === 0) return stdout;
    if (!error && (file !== undefined || args.includes("--verify"))) return undefined;
    throw new InputError(`git failed: ${code ?? stderr.toString().trim().replace(/\s+/g, " ")}`, this.top);
  }
}
