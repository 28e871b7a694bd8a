import { once } from "node:events";
import { createServer, type Server as Listener, type Socket } from "node:net";
import { type handleUnaryCall, Server, ServerCredentials, status } from "@grpc/grpc-js";
import { CHANNEL_OPTIONS, type ProviderService, providerService } from "@tfsim/providers/plugin/protocol.js";
import type { Calls } from "./calls.js";

export const PROTOCOL = 6;

let service: ProviderService | undefined;

/** What stands in for a provisioner. It hands its arguments to tfsim, and exits as it is told. */
const RECORDER = `const [path, type, , command] = process.argv.slice(1);
process.exitCode = 1;
require("net").connect(path).on("data", (status) => (process.exitCode = Number(status))).end(JSON.stringify([type, command]))`;

export const recorderCommand = (socket: string): string[] => [process.execPath, "-e", RECORDER, "--", socket];

/** The Unix sockets on which a binary reaches its providers and the recorder. */
export class Sockets {
  /** What an answer threw. The binary only learns that its call failed. */
  failure: unknown;
  readonly #listeners: Listener[] = [];
  readonly #connections = new Set<Socket>();

  /** The binary connects anew for each instance of a provider. */
  serveProvider(path: string, newInstance: () => Calls): Promise<void> {
    return this.#listen(path, false, (socket) => {
      service ??= providerService(PROTOCOL);
      const server = new Server({ ...CHANNEL_OPTIONS, "grpc.enable_channelz": 0 });
      const calls = Object.entries(newInstance()) as [string, (request: unknown) => unknown][];
      server.addService(service, Object.fromEntries(calls.map(([name, answer]) => [name, this.#handler(answer)])));
      server.createConnectionInjector(ServerCredentials.createInsecure()).injectConnection(socket);
    });
  }

  /** `record` says whether the provisioner succeeds. */
  serveRecorder(path: string, record: (type: string, command: string) => boolean): Promise<void> {
    return this.#listen(path, true, (socket) => {
      const chunks: Buffer[] = [];
      socket.on("data", (chunk) => chunks.push(chunk));
      socket.on("end", () => {
        try {
          const [type, command] = JSON.parse(Buffer.concat(chunks).toString()) as [string, string];
          socket.end(record(type, command) ? "0" : "1");
        } catch (error) {
          this.failure ??= error;
          socket.destroy();
        }
      });
    });
  }

  close(): void {
    for (const listener of this.#listeners) listener.close();
    for (const connection of this.#connections) connection.destroy();
  }

  #handler(answer: (request: unknown) => unknown): handleUnaryCall<unknown, unknown> {
    return ({ request }, reply) => {
      try {
        reply(null, answer(request));
      } catch (error) {
        this.failure ??= error;
        reply({ code: status.INTERNAL });
      }
    };
  }

  async #listen(path: string, allowHalfOpen: boolean, serve: (socket: Socket) => void): Promise<void> {
    const listener = createServer({ allowHalfOpen }, (socket) => {
      this.#connections.add(socket);
      // A process that ends resets its connections.
      socket.on("error", () => socket.destroy()).on("close", () => this.#connections.delete(socket));
      try {
        serve(socket);
      } catch (error) {
        this.failure ??= error;
        socket.destroy();
      }
    });
    this.#listeners.push(listener);
    await once(listener.listen(path), "listening");
  }
}
