import { Client, credentials } from "@grpc/grpc-js";
import type { AnswerOf, RequestOf } from "./messages.js";
import { CHANNEL_OPTIONS, type ProtocolVersion, type ProviderService, providerService } from "./protocol.js";

/** The only calls that tfsim makes of a real provider. Apply, read and import would reach for a cloud. */
export type PluginCall = "schemas" | "identities" | "validateResource" | "validateData" | "configure" | "plan";

export interface Endpoint {
  readonly version: ProtocolVersion;
  /** A gRPC target: `unix:PATH` or `HOST:PORT`. */
  readonly address: string;
}

export class PluginClient {
  readonly #channel: Client;
  readonly #service: ProviderService;

  constructor({ version, address }: Endpoint) {
    this.#channel = new Client(address, credentials.createInsecure(), CHANNEL_OPTIONS);
    this.#service = providerService(version);
  }

  /** Rejects when the provider dies or takes too long. What it refuses is in the answer's `problems`. */
  ask<Q extends PluginCall>(question: Q, request: RequestOf<Q>, patienceMs: number): Promise<AnswerOf<Q>> {
    const { path, requestSerialize, responseDeserialize } = this.#service[question];
    const options = { deadline: Date.now() + patienceMs };
    return new Promise((resolve, reject) => {
      this.#channel.makeUnaryRequest(path, requestSerialize, responseDeserialize, request, options, (error, answer) =>
        answer ? resolve(answer) : reject(error),
      );
    });
  }

  close(): void {
    this.#channel.close();
  }
}
