import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { NetworkInterfaceInfo } from "node:os";
import { InputError } from "@tfsim/core/diagnostics.js";

// A real provider is someone else's program, built to reach a cloud. These keep it from doing so.

type Interfaces = NodeJS.Dict<readonly Pick<NetworkInterfaceInfo, "internal">[]>;

/** No provider is started while there is a way off the machine. */
export function requireIsolation(interfaces: Interfaces): void {
  const addresses = Object.values(interfaces).flatMap((list) => list ?? []);
  if (addresses.length > 0 && addresses.every(({ internal }) => internal)) return;
  throw new InputError(
    "learn starts a provider only where loopback is the one network interface that is up. " +
      "On Linux: unshare -rn sh -c 'ip link set lo up && tfsim learn PROVIDER'. " +
      "Elsewhere, use a container with no network.",
  );
}

/** A loopback listener that stands in for every endpoint, proxy and metadata host, and refuses every request. */
export interface DeadEnd {
  readonly url: string;
  requests(): number;
  close(): void;
}

/** Where a provider that must sign in before it plans is handed a token. */
export const TOKEN_PATH = "/made-up-token";
export const MADE_UP_ID = "3e3e3e3e-0000-4000-8000-000000000000";

/** It has the claims that a provider reads, and no signature. */
function madeUpToken(): string {
  const claims = { oid: MADE_UP_ID, tid: MADE_UP_ID, appid: MADE_UP_ID };
  const parts = [{ alg: "none" }, claims, {}].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"));
  return JSON.stringify({ access_token: parts.join("."), token_type: "Bearer", expires_in: "86400" });
}

export async function openDeadEnd(): Promise<DeadEnd> {
  let requests = 0;
  const server = createServer((request, response) => {
    if (request.url?.startsWith(TOKEN_PATH)) return void response.end(madeUpToken());
    requests++;
    response.writeHead(403, { connection: "close" }).end();
  });
  // A refused tunnel is tried again for minutes. One that opens, and then speaks no TLS, is given up at once.
  server.on("connect", (_request, socket) => {
    requests++;
    socket.on("error", () => socket.destroy());
    socket.once("data", () => socket.end("HTTP/1.1 403 Forbidden\r\n\r\n"));
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, requests: () => requests, close: () => void server.close() };
}

/** A provider's whole environment, beside the handshake. It is given before the provider has said which it is. */
export const environmentFor = ({ url }: Pick<DeadEnd, "url">): Record<string, string> => ({
  HTTP_PROXY: url,
  HTTPS_PROXY: url,
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_EC2_METADATA_SERVICE_ENDPOINT: url,
  AWS_ENDPOINT_URL: url,
  ARM_MSI_ENDPOINT: url + TOKEN_PATH,
  ARM_PROVIDER_ENHANCED_VALIDATION: "false",
  GCE_METADATA_HOST: new URL(url).host,
  KUBE_HOST: url,
});
