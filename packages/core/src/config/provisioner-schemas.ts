import type { BlockSchema } from "../values/schema.js";
import { listType, mapType, type Type } from "../values/type.js";

/** `strings` names the arguments of that type. Which are required is checked on loading, since they may be null. */
function schemaOf(strings: string, others: Record<string, Type> = {}): BlockSchema {
  const types = [...strings.split(/\s+/).map((name) => [name, "string"] as const), ...Object.entries(others)];
  return { attributes: new Map(types.map(([name, type]) => [name, { type, optional: true }])), blocks: new Map() };
}

const STRINGS = listType("string");

export const PROVISIONER_SCHEMAS: ReadonlyMap<string, BlockSchema> = new Map([
  [
    "local-exec",
    schemaOf("command working_dir", { interpreter: STRINGS, environment: mapType("string"), quiet: "bool" }),
  ],
  ["remote-exec", schemaOf("script", { inline: STRINGS, scripts: STRINGS })],
  ["file", schemaOf("destination source content")],
]);

export const CONNECTION_SCHEMA: BlockSchema = schemaOf(
  `host type user password timeout script_path target_platform private_key certificate host_key agent_identity cacert
   proxy_scheme proxy_host proxy_user_name proxy_user_password
   bastion_host bastion_host_key bastion_user bastion_password bastion_private_key bastion_certificate`,
  {
    ...{ port: "number", proxy_port: "number", bastion_port: "number" },
    ...{ agent: "bool", https: "bool", insecure: "bool", use_ntlm: "bool" },
  },
);
