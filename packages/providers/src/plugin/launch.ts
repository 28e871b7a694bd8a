import { spawn } from "node:child_process";
import { lstatSync, rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { InputError } from "@tfsim/core/diagnostics.js";
import { type Endpoint, PluginClient } from "./client.js";

/** A provider that does not find this in its environment says that it is not meant to be run directly, and exits. */
const MAGIC_COOKIE = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
const START_PATIENCE_MS = 120_000;

export interface RunningPlugin {
  readonly client: PluginClient;
  stop(): void;
}

/** A plugin's first line is `1|PROTOCOL|NETWORK|ADDRESS|grpc|`. */
function endpointIn(line: string): Endpoint | undefined {
  const [, version, socket, port] = /^1\|([56])\|(?:unix\|([^|]+)|tcp\|(127\.0\.0\.1:\d+))\|grpc\b/.exec(line) ?? [];
  return version ? { version: version === "5" ? 5 : 6, address: port ?? `unix:${socket}` } : undefined;
}

/** A plugin that is killed leaves its socket behind. */
function removeSocket({ address }: Endpoint): void {
  const path = /^unix:(.+)/.exec(address)?.[1];
  if (path && lstatSync(path, { throwIfNoEntry: false })?.isSocket()) rmSync(path, { force: true });
}

/** Starts a provider in `folder`. Its whole environment is the handshake's variables and `environment`. */
export async function launchPlugin(
  binary: string,
  folder: string,
  environment: Readonly<Record<string, string>>,
): Promise<RunningPlugin> {
  const handshake = { TF_PLUGIN_MAGIC_COOKIE: MAGIC_COOKIE, PLUGIN_PROTOCOL_VERSIONS: "5,6" };
  const child = spawn(binary, {
    cwd: folder,
    env: { ...handshake, ...environment },
    stdio: ["ignore", "pipe", "ignore"],
  });
  // Plugins ignore an interrupt, since Terraform stops them itself.
  const kill = (): void => void child.kill("SIGKILL");
  process.once("exit", kill);
  child.once("close", () => process.off("exit", kill));

  const greeting = await new Promise<Endpoint | string>((resolve) => {
    setTimeout(resolve, START_PATIENCE_MS, "it said nothing").unref();
    child.once("error", (error: NodeJS.ErrnoException) => resolve(`it could not be run (${error.code})`));
    child.once("close", () => resolve("it ended at once"));
    createInterface(child.stdout).once("line", (line) => resolve(endpointIn(line) ?? "it speaks another protocol"));
  });
  if (typeof greeting === "string") {
    kill();
    throw new InputError(`not a provider of plugin protocol 5 or 6: ${greeting}`, binary);
  }
  const client = new PluginClient(greeting);
  return {
    client,
    stop() {
      client.close();
      kill();
      removeSocket(greeting);
    },
  };
}
