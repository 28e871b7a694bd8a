import type { DiagnosticCode } from "@tfsim/core/labels.js";
import { isObject, type JsonObject } from "@tfsim/core/values/json.js";
import type { Caller, Event, Fault, PlannedOutput, ResourceFailed, UnknownAside } from "../events.js";
import { keepUnknownKeys } from "../unknown-keys.js";
import type {
  CloudObject,
  Links,
  ObjectMark,
  ObjectPlace,
  OutputSource,
  ProviderAddress,
  RecordedProvisioner,
  StepError,
  Teardown,
  TrackedData,
  TrackedObject,
  TrackedOutput,
} from "../world.js";
import { type Codec, flag, integer, listOf, malformed, named, oneOf, optional, text, tooNew } from "./codec.js";
import { type FieldCodecs, record } from "./record.js";
import type { TypeTable } from "./type-table.js";
import { decodeMembers, unknownMembers } from "./unknown-codec.js";
import { mappingCodec, valueCodec } from "./value-codec.js";

const texts = listOf(text);
const operation = oneOf("create", "update", "delete", "read", "provision");
const leaves = oneOf("nothing", "tainted", "untracked");

const pathStep: Codec<string | number> = {
  encode: (step) => JSON.stringify(step),
  decode: (json, types) => (typeof json === "string" ? json : integer.decode(json, types)),
  schema: { anyOf: [text.schema, integer.schema] },
};

const error = named(
  "error",
  record<StepError>({
    code: optional(text as Codec<DiagnosticCode>),
    summary: text,
    detail: text,
    origin: oneOf("core", "provider", "provisioner"),
    file: optional(text),
    line: optional(integer),
  }),
);

const provider = named("provider", record<ProviderAddress>({ module: text, source: text, alias: optional(text) }));
const place = record<ObjectPlace>({
  account: optional(text),
  region: optional(text),
  zone: optional(text),
  partition: optional(text),
});
const marks = listOf(record<ObjectMark>({ name: text, by: integer, guess: optional(flag) }));
const links = named(
  "links",
  record<Links>({ keys: texts, holds: texts, place: optional(place), claims: optional(texts), marks: optional(marks) }),
);
const cloudObject = optional(record<CloudObject>({ object: integer, type: text, value: mappingCodec, links }));

const recordedProvisioner = record<RecordedProvisioner>({
  command: optional(text),
  sensitive: flag,
  continueOnFailure: flag,
  error: optional(error),
});

const resource = named(
  "resource",
  record<TrackedObject>({
    address: text,
    object: integer,
    type: text,
    status: oneOf("ready", "tainted"),
    value: mappingCodec,
    provider,
    dependencies: texts,
    createBeforeDestroy: flag,
    stateOnly: flag,
    teardown: optional(record<Teardown>({ preventDestroy: flag, provisioners: listOf(recordedProvisioner) })),
  }),
);

const about = { address: text, object: integer };
const stored = { resource, links, nulled: optional(texts) };
const provisioner = { ...about, when: oneOf("create", "destroy"), command: optional(text), sensitive: flag };

/** Both forms of a failure as one record. `eventCodec` checks that an object left behind is described. */
type FlatFailure = Omit<ResourceFailed, "type"> & { readonly resource?: TrackedObject; readonly links?: Links };
type EventBody<T> = T extends "resource-failed" ? FlatFailure : Omit<Extract<Event, { type: T }>, "type">;

const BODIES: { readonly [T in Exclude<Event, UnknownAside>["type"]]: FieldCodecs<EventBody<T>> } = {
  "step-started": {
    action: oneOf("apply", "plan", "refresh", "destroy", "drift", "adopt"),
    inputs: optional(mappingCodec),
    inherited: optional(mappingCodec),
    module: optional(text),
    workspace: optional(text),
    target: optional(texts),
    replace: optional(texts),
    refresh: optional(flag),
    faults: optional(listOf(record<Fault>({ address: text, on: operation, leaves: optional(leaves) }))),
    schedule: optional(integer),
    interruptAfter: optional(integer),
    newState: optional(flag),
    caller: optional(
      record<Caller>({
        unknown: optional(texts),
        maps: optional(texts),
        dependsOn: optional(flag),
        asRoot: optional(flag),
        terraform: optional(text),
      }),
    ),
  },
  "step-finished": {
    ok: flag,
    interrupted: optional(flag),
    warnings: optional(listOf(error)),
    plannedOutputs: optional(
      listOf(record<PlannedOutput>({ name: text, before: optional(valueCodec), after: optional(valueCodec) })),
    ),
  },
  "error-raised": { address: optional(text), error },
  "change-planned": {
    address: text,
    action: oneOf("create", "update", "delete", "replace", "replace-create-first", "read", "forget", "move", "import"),
    reason: optional(oneOf("attributes", "tainted", "requested", "triggered")),
    attributes: optional(texts),
    replacePaths: optional(listOf(listOf(pathStep))),
    object: optional(integer),
    deposed: optional(flag),
    from: optional(text),
    before: optional(mappingCodec),
    after: optional(mappingCodec),
  },
  "operation-started": { address: text, operation, deposed: optional(flag) },
  "resource-created": stored,
  "resource-updated": stored,
  "resource-failed": {
    address: text,
    operation,
    injected: flag,
    deposed: optional(flag),
    leaves,
    resource: optional(resource),
    links: optional(links),
  },
  "resource-refreshed": { resource },
  "resource-imported": { resource, deposed: optional(flag) },
  "resource-moved": { ...about, to: text },
  "resource-tainted": about,
  "resource-deposed": about,
  "resource-restored": about,
  "resource-found-missing": about,
  "resource-forgotten": about,
  "resource-destroyed": { ...about, deposed: optional(flag) },
  "data-read": { data: record<TrackedData>({ address: text, type: text, value: mappingCodec, provider }) },
  "data-removed": { address: text },
  "provisioner-ran": provisioner,
  "provisioner-failed": provisioner,
  "output-set": {
    output: record<TrackedOutput>({
      name: text,
      value: valueCodec,
      sensitive: flag,
      sources: listOf(record<OutputSource>({ address: text, object: optional(integer) })),
    }),
  },
  "output-withdrawn": { name: text },
  "cloud-drifted": {
    address: optional(text),
    object: integer,
    now: cloudObject,
    discovered: optional(flag),
  },
  "cloud-reacted": {
    address: optional(text),
    object: integer,
    rule: oneOf("names", "held-names", "in-use", "parents", "one-owner", "guards", "needs", "stored-form"),
    by: integer,
    paths: optional(texts),
    guess: optional(flag),
    now: cloudObject,
    remnant: cloudObject,
  },
};

const CODECS = new Map(
  Object.entries(BODIES).map(([type, body]) => [
    type as unknown,
    { type, codec: named(type, record<object>({ type: oneOf(type), ...body })) as Codec<Event> },
  ]),
);

/** An event of an unknown type may have changed the world, unless its writer says that it is an aside. */
function decodeUnknown(json: JsonObject, types: TypeTable): UnknownAside {
  const name = typeof json.type === "string" ? json.type : malformed("an object with a type");
  if (json.aside !== true) tooNew(`the event ${JSON.stringify(name)}`);
  const aside: UnknownAside = { type: "unknown-aside", name };
  const { type: _, ...keys } = json;
  keepUnknownKeys(aside, decodeMembers(Object.entries(keys), types));
  return aside;
}

const asideSchema = {
  title: "an aside of a newer release",
  type: "object",
  required: ["type", "aside"],
  properties: { type: { type: "string", not: { enum: Object.keys(BODIES) } }, aside: { const: true } },
};

export const eventCodec: Codec<Event> = {
  encode: (event, types) =>
    event.type === "unknown-aside"
      ? `{"type":${JSON.stringify(event.name)}${unknownMembers(event, types) || ',"aside":true'}}`
      : (CODECS.get(event.type)?.codec.encode(event, types) as string),
  decode(json, types) {
    if (!isObject(json)) return malformed("an object");
    const kind = CODECS.get(json.type);
    if (!kind) return decodeUnknown(json, types);
    const event = kind.codec.decode(json, types);
    // A parsed string is compared letter by letter in every later `switch`; the table's own, by identity.
    (event as { type: string }).type = kind.type;
    if (event.type === "resource-failed" && event.leaves !== "nothing" && !(event.resource && event.links)) {
      malformed("a failure that describes the object that it leaves");
    }
    return event;
  },
  schema: { oneOf: [...Array.from(CODECS.values(), ({ codec }) => codec.schema), asideSchema] },
};
