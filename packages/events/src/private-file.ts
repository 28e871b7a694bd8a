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
import { fileError } from "./file-error.js";

const OWNER_ONLY = 0o600;

/**
 * A file for its owner alone, written in place so that a killed process leaves what it had written. A file that was
 * there waits beside it, as `NAME.PID.old`, until the new one is whole, and comes back if it cannot be.
 */
export class PrivateFile {
  #descriptor: number | undefined;
  #previous: { readonly path: string; readonly aside: string } | undefined;

  constructor(readonly path: string) {
    this.#attempt(() => {
      const existing = statSync(path, { throwIfNoEntry: false });
      if (existing?.isFile()) this.#setAside(realpathSync(path));
      this.#descriptor = openSync(this.#previous?.path ?? path, "w", OWNER_ONLY);
    });
  }

  write(text: string): void {
    this.#attempt(() => writeFileSync(this.#descriptor as number, text));
  }

  close(): void {
    this.#attempt(() => this.#release());
    if (this.#previous) rmSync(this.#previous.aside, { force: true });
    this.#previous = undefined;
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
      this.#previous = undefined;
      throw fileError(error, "written", this.path);
    }
  }
}

/** Throws an `InputError` if the write fails, and then leaves an existing file as it was. */
export function writePrivateFile(path: string, text: string): void {
  const file = new PrivateFile(path);
  file.write(text);
  file.close();
}
