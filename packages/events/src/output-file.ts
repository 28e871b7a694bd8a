import {
  accessSync,
  closeSync,
  constants,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { resolve } from "node:path";
import { fileError } from "./file-error.js";

const OWNER_ONLY = 0o600;
const ANYONE = 0o666;

/** Such a path stands for a descriptor that is open already, whatever lies behind it. */
export const isOpenStream = (path: string): boolean => /^\/(?:dev\/(?:std\w+$|fd\/)|proc\/)/.test(resolve(path));

/**
 * A file that is written in place, so that a killed process leaves what it had written. A file that was there waits
 * beside it, as `NAME.PID.old`, until the new one is whole. After a failed write, all is as it was before.
 */
export class OutputFile {
  #descriptor: number | undefined;
  #previous: { readonly path: string; readonly aside: string } | undefined;
  #created: string | undefined;

  constructor(
    readonly path: string,
    readers: "owner" | "anyone",
  ) {
    this.#attempt(() => {
      const existing = statSync(path, { throwIfNoEntry: false });
      if (existing?.isFile() && !isOpenStream(path)) this.#setAside(realpathSync(path));
      const mode = readers === "owner" ? OWNER_ONLY : (existing?.mode ?? ANYONE);
      this.#descriptor = openSync(this.#previous?.path ?? path, isOpenStream(path) ? "a" : "w", mode);
      if (!existing) this.#created = realpathSync(path);
    });
  }

  write(text: string | Uint8Array): void {
    this.#attempt(() => writeFileSync(this.#descriptor as number, text));
  }

  close(): void {
    this.#attempt(() => this.#release());
    if (this.#previous) rmSync(this.#previous.aside, { force: true });
    [this.#previous, this.#created] = [undefined, undefined];
  }

  #setAside(path: string): void {
    accessSync(path, constants.W_OK);
    const aside = `${path}.${process.pid}.old`;
    renameSync(path, aside);
    this.#previous = { path, aside };
  }

  #release(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    if (descriptor !== undefined) closeSync(descriptor);
  }

  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#release();
      if (this.#previous) renameSync(this.#previous.aside, this.#previous.path);
      if (this.#created !== undefined) rmSync(this.#created, { force: true });
      [this.#previous, this.#created] = [undefined, undefined];
      throw fileError(error, "written", this.path);
    }
  }
}

/** Throws an `InputError` if the write fails, and then leaves no part of the text behind. */
export function writeWholeFile(path: string, text: string | Uint8Array, readers: "owner" | "anyone"): void {
  const file = new OutputFile(path, readers);
  file.write(text);
  file.close();
}
