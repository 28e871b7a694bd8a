import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { NetworkInterfaceInfo } from "node:os";
import { InputError } from "@tfsim/core/diagnostics.js";
import type { BlockJson } from "../knowledge/model.js";
import type { Plain } from "../plugin/msgpack.js";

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

/** A loopback listener that stands in for every endpoint of a cloud, and refuses every request. */
export interface DeadEnd {
  readonly url: string;
  requests(): number;
  close(): void;
}

export async function openDeadEnd(): Promise<DeadEnd> {
  let requests = 0;
  const server = createServer((_request, response) => {
    requests++;
    response.writeHead(403, { connection: "close" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, requests: () => requests, close: () => void server.close() };
}

/** A provider's whole environment, beside the handshake. It is given before the provider has said which it is. */
export const environmentFor = ({ url }: DeadEnd): Record<string, string> => ({
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_ENDPOINT_URL: url,
});

/** It appears in no sample, so that a planned value that holds it is known to come from the settings. */
export const TRIAL_REGION = "eu-west-3";

const awsSettings = (emptyFile: string): Record<string, Plain> => ({
  region: TRIAL_REGION,
  access_key: "made-up",
  secret_key: "made-up",
  skip_credentials_validation: true,
  skip_metadata_api_check: "true",
  skip_requesting_account_id: true,
  // With no HOME, the SDK would still find the user's own files.
  shared_config_files: [emptyFile],
  shared_credentials_files: [emptyFile],
  max_retries: 1,
});

/** The settings with which a provider is safe to configure, or nothing if none are known. */
export function safeSettings(name: string, schema: BlockJson, emptyFile: string): Map<string, Plain> | undefined {
  if (!schema.attributes && !schema.block_types) return new Map();
  const settings = new Map(Object.entries(awsSettings(emptyFile)));
  const heedsAll = [...settings.keys()].every((setting) => schema.attributes?.[setting]);
  return name === "aws" && heedsAll ? settings : undefined;
}
