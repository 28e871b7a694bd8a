import { fromJSON, type MethodDefinition } from "@grpc/proto-loader";
import type { AnswerOf, Call, RequestOf } from "./messages.js";

// Only the names of the service and its methods, and the field numbers, reach the wire. Fields that are not listed,
// documentation among them, are dropped on decoding.

export type ProtocolVersion = 5 | 6;

/** `T[]` is repeated, and `T{}` is a map with string keys. */
type Fields = Readonly<Record<string, readonly [number: number, type: string]>>;

const problemsAt = (number: number): Fields => ({ problems: [number, "Problem[]"] });

const messages = (version: ProtocolVersion): Record<string, Fields> => ({
  Empty: {},
  Packed: { msgpack: [1, "bytes"] },
  Step: { attribute: [1, "string"], key: [2, "string"], index: [3, "int64"] },
  Path: { steps: [1, "Step[]"] },
  Problem: { severity: [1, "int32"], summary: [2, "string"], detail: [3, "string"], path: [4, "Path"] },
  Attribute: {
    name: [1, "string"],
    type: [2, "bytes"],
    required: [4, "bool"],
    optional: [5, "bool"],
    computed: [6, "bool"],
    sensitive: [7, "bool"],
    ...(version === 5 ? { writeOnly: [10, "bool"] } : { nested: [10, "NestedType"], writeOnly: [11, "bool"] }),
  },
  NestedType: { attributes: [1, "Attribute[]"], nesting: [3, "int32"] },
  NestedBlock: {
    name: [1, "string"],
    block: [2, "Block"],
    nesting: [3, "int32"],
    minItems: [4, "int64"],
    maxItems: [5, "int64"],
  },
  Block: { attributes: [2, "Attribute[]"], blocks: [3, "NestedBlock[]"] },
  Schema: { version: [1, "int64"], block: [2, "Block"] },
  Schemas: {
    provider: [1, "Schema"],
    resources: [2, "Schema{}"],
    data: [3, "Schema{}"],
    ...problemsAt(4),
    functions: [7, "Function{}"],
    ephemeral: [8, "Schema{}"],
  },
  Parameter: { name: [1, "string"], type: [2, "bytes"], nullable: [3, "bool"] },
  Result: { type: [1, "bytes"] },
  Function: { parameters: [1, "Parameter[]"], variadic: [2, "Parameter"], result: [3, "Result"] },
  IdentityAttribute: { name: [1, "string"] },
  Identity: { attributes: [2, "IdentityAttribute[]"] },
  Identities: { resources: [1, "Identity{}"], ...problemsAt(2) },
  Settings: { config: [1, "Packed"] },
  Configuration: { terraformVersion: [1, "string"], config: [2, "Packed"] },
  Configured: { type: [1, "string"], config: [2, "Packed"] },
  Capabilities: { writeOnly: [2, "bool"] },
  Validated: { type: [1, "string"], config: [2, "Packed"], capabilities: [3, "Capabilities"] },
  Stored: { json: [1, "bytes"] },
  Upgrade: { type: [1, "string"], stored: [3, "Stored"] },
  Typed: { type: [1, "string"], value: [2, "Packed"], private: [3, "bytes"] },
  Change: {
    type: [1, "string"],
    prior: [2, "Packed"],
    next: [3, "Packed"],
    config: [4, "Packed"],
    private: [5, "bytes"],
  },
  Import: { type: [1, "string"], id: [2, "string"] },
  Close: { type: [1, "string"] },
  Answer: problemsAt(1),
  ValueAnswer: { value: [1, "Packed"], ...problemsAt(2) },
  ReadAnswer: { value: [1, "Packed"], ...problemsAt(2), private: [3, "bytes"] },
  OpenAnswer: { ...problemsAt(1), value: [3, "Packed"] },
  PlanAnswer: {
    value: [1, "Packed"],
    replaces: [2, "Path[]"],
    private: [3, "bytes"],
    ...problemsAt(4),
    legacy: [5, "bool"],
  },
  ApplyAnswer: { value: [1, "Packed"], private: [2, "bytes"], ...problemsAt(3), legacy: [4, "bool"] },
  ImportAnswer: { found: [1, "Typed[]"], ...problemsAt(2) },
});

/** The request, the answer, the method's name in protocol 5, and its name in protocol 6 where that differs. */
const METHODS: Readonly<Record<Call, readonly [string, string, string, string?]>> = {
  schemas: ["Empty", "Schemas", "GetSchema", "GetProviderSchema"],
  identities: ["Empty", "Identities", "GetResourceIdentitySchemas"],
  validateProvider: ["Settings", "ValueAnswer", "PrepareProviderConfig", "ValidateProviderConfig"],
  validateResource: ["Validated", "Answer", "ValidateResourceTypeConfig", "ValidateResourceConfig"],
  validateData: ["Configured", "Answer", "ValidateDataSourceConfig", "ValidateDataResourceConfig"],
  validateEphemeral: ["Configured", "Answer", "ValidateEphemeralResourceConfig"],
  configure: ["Configuration", "Answer", "Configure", "ConfigureProvider"],
  upgrade: ["Upgrade", "ValueAnswer", "UpgradeResourceState"],
  read: ["Typed", "ReadAnswer", "ReadResource"],
  plan: ["Change", "PlanAnswer", "PlanResourceChange"],
  apply: ["Change", "ApplyAnswer", "ApplyResourceChange"],
  import: ["Import", "ImportAnswer", "ImportResourceState"],
  readData: ["Configured", "ValueAnswer", "ReadDataSource"],
  openEphemeral: ["Configured", "OpenAnswer", "OpenEphemeralResource"],
  closeEphemeral: ["Close", "Answer", "CloseEphemeralResource"],
  stop: ["Empty", "Empty", "Stop", "StopProvider"],
};

function descriptorOf(fields: Fields): object {
  const described = Object.entries(fields).map(([name, [id, type]]) => {
    if (type.endsWith("[]")) return [name, { id, type: type.slice(0, -2), rule: "repeated" }];
    return [name, type.endsWith("{}") ? { id, type: type.slice(0, -2), keyType: "string" } : { id, type }];
  });
  return { fields: Object.fromEntries(described) };
}

export type ProviderService = { readonly [C in Call]: MethodDefinition<RequestOf<C>, AnswerOf<C>> };

/** The gRPC service, for a client or a server, with its methods under the names of `Calls`. */
export function providerService(version: ProtocolVersion): ProviderService {
  const calls = Object.entries(METHODS).map(([call, [requestType, responseType, name5, name6]]) => ({
    call,
    name: version === 6 && name6 ? name6 : name5,
    types: { requestType, responseType },
  }));
  const nested = {
    ...Object.fromEntries(Object.entries(messages(version)).map(([name, fields]) => [name, descriptorOf(fields)])),
    Provider: { methods: Object.fromEntries(calls.map(({ name, types }) => [name, { ...types, comment: "" }])) },
  };
  const definition = fromJSON({ nested: { [`tfplugin${version}`]: { nested } } }, { longs: Number, arrays: true });
  const methods = definition[`tfplugin${version}.Provider`] as Record<string, unknown>;
  return Object.fromEntries(calls.map(({ call, name }) => [call, methods[name]])) as ProviderService;
}

/** A large provider's schemas far exceed gRPC's default limit. A proxy must never be asked for a local socket. */
export const CHANNEL_OPTIONS = {
  "grpc.max_receive_message_length": -1,
  "grpc.max_send_message_length": -1,
  "grpc.enable_http_proxy": 0,
  "grpc.enable_channelz": 0,
  "grpc.enable_retries": 0,
} as const;
