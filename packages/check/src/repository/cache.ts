// Results are kept outside the repository, sealed with a key that is made of all that they were computed from.
// So an entry opens only while it still holds, and only for one who has every secret in it already.
import { createCipheriv, createDecipheriv, createHash, randomBytes, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { cacheFolderOf, type Environment } from "@tfsim/core/config/remote/cache.js";
import { digestOfBytes, type Look, type Sight, seenBy } from "@tfsim/core/files/looks.js";
import { packagePath } from "@tfsim/core/package-path.js";

export interface CacheKey {
  /** Names the entry, which the next answer replaces. It holds no secret. */
  readonly topic: readonly unknown[];
  /** All else, beside the disk, that the answer depends on. */
  readonly given: unknown;
}

export interface CachedResult<T> {
  readonly result: T;
  readonly sights: readonly Sight[];
}

interface Entry {
  /** The files whose contents go into the key. */
  readonly files: readonly string[];
  readonly nonce: string;
  readonly tag: string;
  readonly sealed: string;
}

const CIPHER = "aes-256-gcm";
const KEPT_FOR_MILLISECONDS = 30 * 24 * 3_600_000;
const ENTRY_NAME = /^[\da-f]{64}(?:\.[\da-f-]{36})?$/;

/** A cache that cannot be read or written costs time, and nothing else. */
function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export class ResultCache {
  /** The disk as this run first saw it, since many entries look at the same files. */
  readonly #seen = new Map<string, string>();
  #isPruned = false;

  private constructor(
    private readonly folder: string,
    private readonly build: string,
  ) {}

  /** Nothing when the environment names no place for it. */
  static of(env: Environment): ResultCache | undefined {
    const folder = cacheFolderOf(env);
    const build = quietly(() => readFileSync(packagePath("dist/build-id"), "utf8"));
    return folder && build ? new ResultCache(resolve(folder, "results"), build) : undefined;
  }

  find<T>(question: CacheKey): CachedResult<T> | undefined {
    return quietly(() => {
      const path = this.#pathOf(question);
      const { files, nonce, tag, sealed }: Entry = JSON.parse(readFileSync(path, "utf8"));
      const key = this.#keyOf(
        question,
        files.map((file) => this.#look("contents", file)),
      );
      const cipher = createDecipheriv(CIPHER, key, Buffer.from(nonce, "hex")).setAuthTag(Buffer.from(tag, "hex"));
      const answer: CachedResult<T> = JSON.parse(
        Buffer.concat([cipher.update(sealed, "base64"), cipher.final()]).toString(),
      );
      if (!answer.sights.every(([look, at, seen]) => this.#look(look, at) === seen)) return undefined;
      quietly(() => utimesSync(path, new Date(), new Date()));
      return answer;
    });
  }

  keep<T>(question: CacheKey, answer: CachedResult<T>): void {
    // A file that was edited during the work may have been read before the edit, or after it.
    if (!answer.sights.every(([look, path, seen]) => seenBy(look, path) === seen)) return;
    // The path of a file that is not there may be a secret, as in `fileexists(var.key)`, so only the seal holds it.
    const read = answer.sights.filter(([look, , seen]) => look === "contents" && seen !== "");
    const nonce = randomBytes(12);
    const cipher = createCipheriv(
      CIPHER,
      this.#keyOf(
        question,
        read.map(([, , seen]) => seen),
      ),
      nonce,
    );
    const sealed = Buffer.concat([cipher.update(JSON.stringify(answer)), cipher.final()]).toString("base64");
    const tag = cipher.getAuthTag().toString("hex");
    const entry: Entry = { files: read.map(([, path]) => path), nonce: nonce.toString("hex"), tag, sealed };
    quietly(() => {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      const draft = `${this.#pathOf(question)}.${randomUUID()}`;
      writeFileSync(draft, JSON.stringify(entry), { mode: 0o600 });
      renameSync(draft, this.#pathOf(question));
      this.#prune();
    });
  }

  #prune(): void {
    if (this.#isPruned) return;
    this.#isPruned = true;
    for (const name of readdirSync(this.folder).filter((it) => ENTRY_NAME.test(it))) {
      const path = join(this.folder, name);
      if (statSync(path).mtimeMs < Date.now() - KEPT_FOR_MILLISECONDS) rmSync(path);
    }
  }

  #look(look: Look, path: string): string {
    const seen = this.#seen.get(`${look} ${path}`) ?? seenBy(look, path);
    this.#seen.set(`${look} ${path}`, seen);
    return seen;
  }

  #pathOf({ topic }: CacheKey): string {
    return join(this.folder, digestOfBytes(JSON.stringify(topic)));
  }

  #keyOf(question: CacheKey, contents: readonly string[]): Buffer {
    const material = JSON.stringify([this.build, process.version, process.cwd(), question, contents]);
    return createHash("sha256").update(material).digest();
  }
}
