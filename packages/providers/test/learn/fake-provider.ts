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

const vault = block(
  [
    ...["name", "prefix", "owner", "user", "password", "class", "link", "start"].map((name) =>
      attribute(name, "string", optional),
    ),
    attribute("days", "number", optional),
    attribute("zones", ["list", "string"], optional),
    attribute("rule", ["set", ["object", { action: "string", note: "string" }]], optional),
  ],
  [
    {
      name: "key",
      nesting: 2,
      maxItems: 1,
      block: block(["id", "alias"].map((name) => attribute(name, "string", optional))),
    },
  ],
);

/** In the words of the legacy SDK. Three of its complaints are misleading, as some providers' are. */
function validateVault(config) {
  const { name, prefix, owner, user, password, link, days, zones, rule, key } = config;
  const breaks = (value, pattern) => value !== null && !pattern.test(value);
  const faults = [
    [name !== null && prefix !== null, "name", 'Conflicting configuration arguments: "name": conflicts with prefix'],
    [
      password !== null && user === null,
      "password",
      'Missing required argument: "password": all of `password,user` must be specified',
    ],
    [
      key[0]?.id === null && key[0]?.alias === null,
      "key",
      'Missing required argument: "key.0.id": one of `key.0.alias,key.0.id` must be specified',
    ],
    [breaks(name, /^[a-z][a-z\d-]{2,23}$/), "name", "name may have 3 to 24 letters, digits and dashes"],
    [breaks(owner, /^(arn:.*)?$/), "owner", '"owner" is an invalid ARN'],
    [breaks(link, /^(arn:.*|\*)$/), "link", '"link" is an invalid ARN'],
    [breaks(config.start, /^(\d\d:\d\d)?$/), "start", '"start" must be in the format HH:mm (RFC3339)'],
    [user === "", "user", 'expected "user" to not be an empty string'],
    [breaks(config.class, /^(hot|cold)$/i), "class", 'expected class to be one of ["Hot" "Cold"], got it'],
    [
      days !== null && days !== -1 && (days < 7 || days > 90),
      "days",
      "expected days to be in the range (7 - 90), or -1",
    ],
    [zones?.length === 0, "zones", "Not enough list items: Attribute zones requires 1 item minimum, but config has 0"],
    [rule?.some(({ action }) => breaks(action, /^allow$/)), "rule", "expected action to be one of [allow], got it"],
  ];
  return { problems: faults.flatMap(([isFault, path, words]) => (isFault ? refuse(words, path).problems : [])) };
}

const disk = block([
  attribute("name", "string", { required: true }),
  attribute("host", "string", { computed: true }),
  attribute("zone", "string", optional),
  attribute("tier", "string", { required: true }),
]);

function planDisk(prior, next) {
  if (!["a", "b", "c"].includes(next.tier)) return refuse('expected tier to be one of ["a" "b" "c"]', "tier");
  const forcing = [...(prior?.zone ? ["zone"] : []), ...(next.tier === "c" ? ["tier"] : [])];
  const value = packPlain({ ...next, host: `${next.name}.example.com` });
  return { value, replaces: forcing.map((attribute) => ({ steps: [{ attribute }] })) };
}

const TYPES = {
  disk: [disk, planDisk, (config) => (config.tier === null ? {} : planDisk(null, config))],
  vault: [vault, (_prior, next) => ({ value: packPlain(next) }), validateVault],
  server: [server, planServer, (config) => planServer(null, config)],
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
    validateResource: ({ type, config }) => TYPES[type.split("_")[1]][2]?.(unpackPlain(config)) ?? {},
    validateData: () => ({}),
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
