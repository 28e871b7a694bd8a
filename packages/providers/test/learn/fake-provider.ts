import { isDeepStrictEqual } from "node:util";
import { Server, ServerCredentials } from "@grpc/grpc-js";
import { PluginClient } from "@tfsim/providers/plugin/client.js";
import { PLAIN_UNKNOWN, packPlain, unpackPlain } from "@tfsim/providers/plugin/msgpack.js";
import { providerService } from "@tfsim/providers/plugin/protocol.js";

export const attribute = (name, type, flags) => ({ name, type: Buffer.from(JSON.stringify(type)), ...flags });
export const block = (attributes, blocks = []) => ({ attributes, blocks });

const optional = { optional: true };
const id = attribute("id", "string", { computed: true });
const refuse = (summary, name) => ({ problems: [{ severity: 1, summary, path: { steps: [{ attribute: name }] } }] });

const server = block(
  [
    id,
    attribute("name", "string", { required: true }),
    attribute("label", "string", { optional: true, computed: true }),
    attribute("note", "string", optional),
    attribute("size", "number", optional),
    attribute("tier", "string", { optional: true, computed: true }),
  ],
  [
    {
      name: "disk",
      nesting: 2,
      block: block([attribute("kind", "string", optional), attribute("backup", "bool", optional)]),
    },
  ],
);

function planServer(prior, next) {
  if (![null, "basic", "gold"].includes(next.tier))
    return refuse('expected tier to be one of ["basic" "gold"]', "tier");
  const value = { ...next, id: prior?.id ?? PLAIN_UNKNOWN, tier: next.tier ?? "basic", label: next.label ?? next.name };
  const replaces = [[{ attribute: "name" }], [{ attribute: "tier" }]];
  if (prior?.size > next.size) replaces.push([{ attribute: "size" }]);
  if (prior?.disk[0] && !isDeepStrictEqual(prior.disk[0].kind, next.disk[0]?.kind)) {
    replaces.push([{ attribute: "disk" }, { index: 0 }, { attribute: "kind" }]);
  }
  return { value: packPlain(value), replaces: replaces.map((steps) => ({ steps })) };
}

const TYPES = {
  server: [server, planServer],
  picky: [
    block([attribute("left", "string", optional), attribute("right", "string", optional)]),
    (_prior, next) => (next.left && next.right ? { value: packPlain(next) } : refuse("left and right must be set")),
  ],
  stubborn: [block([id]), () => refuse("no credentials")],
  fragile: [
    block([id]),
    () => {
      throw new Error("panic");
    },
  ],
};

/** Serves a small provider on loopback, and records how it is configured. */
export async function serveProvider({ name = "lab", version = 6, settings = [] } = {}) {
  const configurations = [];
  const resources = Object.fromEntries(Object.entries(TYPES).map(([type, [block]]) => [`${name}_${type}`, { block }]));
  const handlers = {
    schemas: () => ({
      provider: { block: block(settings) },
      resources,
      data: { [`${name}_zone`]: { block: block([id]) } },
    }),
    identities: () => ({ resources: { [`${name}_server`]: { attributes: [{ name: "name" }] } } }),
    configure: ({ config }) => configurations.push(unpackPlain(config)) && {},
    validateResource: ({ type, config }) => (type.endsWith("server") ? planServer(null, unpackPlain(config)) : {}),
    plan: ({ type, prior, next }) => TYPES[type.split("_")[1]][1](unpackPlain(prior), unpackPlain(next)),
  };
  const grpc = new Server();
  const unary = ([call, handle]) => [call, ({ request }, answer) => answer(null, handle(request))];
  grpc.addService(providerService(version), Object.fromEntries(Object.entries(handlers).map(unary)));
  const port = await new Promise((resolve) =>
    grpc.bindAsync("127.0.0.1:0", ServerCredentials.createInsecure(), (_error, bound) => resolve(bound)),
  );
  const launch = async () => {
    const client = new PluginClient({ version, address: `127.0.0.1:${port}` });
    return { client, stop: () => client.close() };
  };
  return { launch, configurations, close: () => grpc.forceShutdown() };
}
