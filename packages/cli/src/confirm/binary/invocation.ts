import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { InputError } from "@tfsim/core/diagnostics.js";
import { type Message, messagesOn } from "@tfsim/events/terraform/messages.js";

export interface Launch {
  readonly binary: string;
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  /** The file that takes its standard output. */
  readonly output: string;
  readonly signal: AbortSignal | undefined;
}

/**
 * One run of the binary. Its output goes to a file and not a pipe, so that when it calls a provider, all that it has
 * announced can be read at once, with no wait and no race.
 */
export class Invocation {
  stderr = "";
  readonly #lines: string[] = [];
  readonly #messages: Message[] = [];
  #file: number | undefined;
  #read = 0;

  get stdout(): string {
    return this.#lines.join("\n");
  }

  /** What `-json` has printed so far. */
  get messages(): readonly Message[] {
    this.#catchUp();
    return this.#messages;
  }

  /** Gives whether it succeeded, once it has ended. An abort ends it at once, and then throws. */
  async run(args: readonly string[], { binary, cwd, env, output, signal }: Launch): Promise<boolean> {
    signal?.throwIfAborted();
    this.#file = openSync(output, "w+");
    const child = spawn(binary, args, { cwd, env, stdio: ["ignore", this.#file, "pipe"] });
    const stop = (): void => void child.kill("SIGKILL");
    signal?.addEventListener("abort", stop);
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.stderr += text;
    });
    try {
      const [code] = await once(child, "exit").catch((error: NodeJS.ErrnoException) => {
        throw new InputError(`it cannot be started (${error.code})`, binary);
      });
      signal?.throwIfAborted();
      if (child.stderr && !child.stderr.closed) await once(child.stderr, "close");
      this.#catchUp();
      return code === 0;
    } finally {
      signal?.removeEventListener("abort", stop);
      child.stderr?.destroy();
      closeSync(this.#file);
      this.#file = undefined;
    }
  }

  #catchUp(): void {
    if (this.#file === undefined) return;
    const bytes = Buffer.allocUnsafe(fstatSync(this.#file).size - this.#read);
    const whole = bytes.subarray(0, readSync(this.#file, bytes, 0, bytes.length, this.#read)).lastIndexOf("\n") + 1;
    this.#read += whole;
    for (const line of bytes.toString("utf8", 0, whole).split("\n")) {
      this.#lines.push(line);
      this.#messages.push(...messagesOn(line).filter((message) => message !== "broken"));
    }
  }
}
