// The plugin protocol's calls, answered by a simulated provider.

import type { ResourceMode } from "@tfsim/core/addresses.js";
import { emptyObject, impliedType } from "@tfsim/core/eval/body/implied.js";
import { jsonDocument } from "@tfsim/core/files/json.js";
import { summaryOf } from "@tfsim/core/labels.js";
import { object as objectOf, withAttributes } from "@tfsim/core/values/build.js";
import type { BlockSchema } from "@tfsim/core/values/schema.js";
import { Mapping, Null } from "@tfsim/core/values/value.js";
import { readStateValue } from "@tfsim/events/state-file/typed-json.js";
import type { ObjectId } from "@tfsim/events/world.js";
import {
  type AnswerOf,
  type Call,
  type Configured,
  type Packed,
  type PluginResponse,
  type RequestOf,
  SEVERITY_ERROR,
  type ValueAnswer,
  type WireSchema,
} from "@tfsim/providers/plugin/messages.js";
import { isList, isObject, type Plain, packPlain, unpackPlain } from "@tfsim/providers/plugin/msgpack.js";
import { blockToWire } from "@tfsim/providers/plugin/schemas.js";
import { packValue, unpackValue } from "@tfsim/providers/plugin/values.js";
import { type ManagedType, type ReadType, Refusal } from "@tfsim/providers/provider.js";
import { rootInputs } from "@tfsim/sim/engine/walk/invented-answers.js";
import { BACKEND_PREFIX, REMOTE_STATE } from "../copy/disarm.js";
import type { CalledType, Reply, ServedCloud } from "./cloud.js";
import { problemsWith } from "./validate.js";

/** Starts every error of a served provider, which tells it from the binary's own. */

/** The types of one provider that a scenario uses. */
export type UsedTypes = Readonly<Record<ResourceMode, ReadonlySet<string>>>;

export type Calls = { readonly [C in Call]: (request: RequestOf<C>) => AnswerOf<C> };

/** An object's identity travels in the bytes that Terraform keeps for a provider beside each object. */
export const identityBytes = (object: ObjectId): Buffer => Buffer.from(String(object));
export const identityIn = (bytes: Uint8Array | undefined): ObjectId => Number(Buffer.from(bytes ?? []).toString());

const problem = (detail: string | undefined): PluginResponse =>
  detail === undefined
    ? {}
    : { problems: [{ severity: SEVERITY_ERROR, summary: summaryOf(["simulated-provider-error", detail]) }] };

function pack(value: Mapping | undefined, schema: BlockSchema): Packed {
  return packValue(value ?? new Null(impliedType(schema)), impliedType(schema));
}

function unpack(packed: Packed, schema: BlockSchema): Mapping | undefined {
  const value = unpackValue(packed, impliedType(schema));
  return value instanceof Mapping ? value : undefined;
}

function answerOf({ object, value, error }: Reply, { schema }: ManagedType): ValueAnswer & { value: Packed } {
  return { value: pack(value, schema), ...(object && { private: identityBytes(object) }), ...problem(error) };
}

function withText(plain: Plain, change: (text: string) => string): Plain {
  if (typeof plain === "string") return change(plain);
  if (isList(plain)) return plain.map((item) => withText(item, change));
  if (!isObject(plain)) return plain;
  return Object.fromEntries(Object.entries(plain).map(([key, item]) => [change(key), withText(item, change)]));
}

function withRealBackend(config: Mapping): Mapping {
  return withAttributes(config, [["backend", String(config.get("backend")).slice(BACKEND_PREFIX.length)]]);
}

/** For one instance of a provider, since each has its own settings. */
export function callsOf(
  source: string,
  used: UsedTypes,
  cloud: ServedCloud,
  withRealPaths: (text: string) => string,
): Calls {
  const provider = cloud.current.configuration.providers(source);
  let settings = emptyObject(provider.schema);
  const subjectOf = (name: string): CalledType => ({ name, type: provider.managed(name) as ManagedType, settings });
  const accept = (): Record<string, never> => ({});

  function schemasOf(mode: ResourceMode): Record<string, WireSchema> {
    const known = [...used[mode]].flatMap((name) => {
      const type = provider[mode](name);
      return type ? [[name, { block: blockToWire(type.schema) }] as const] : [];
    });
    return Object.fromEntries(known);
  }

  /** Some invented values derive from the configuration, which must not show where the copy is. */
  function configIn(config: Packed, schema: BlockSchema): Mapping {
    return unpack(packPlain(withText(unpackPlain(config), withRealPaths)), schema) as Mapping;
  }

  function validating(mode: ResourceMode): (request: Configured) => PluginResponse {
    return ({ type, config }) => {
      const { schema, validate } = provider[mode](type) as ManagedType | ReadType;
      const refusal = validate(configIn(config, schema));
      return refusal ? problem(refusal.detail) : { problems: problemsWith(unpack(config, schema), schema) };
    };
  }

  function lookUp(mode: "data" | "ephemeral", { type: name, config }: Configured): ValueAnswer {
    const type = provider[mode](name) as ReadType;
    const written = configIn(config, type.schema);
    const asked = name === REMOTE_STATE ? withRealBackend(written) : written;
    const { configuration, step } = cloud.current;
    const inputs = rootInputs(configuration, step.vars ?? {});
    const question = { type, name, address: undefined, config: asked, inputs };
    const value = configuration.answers.read(question, cloud.request(0, settings));
    return value instanceof Refusal ? problem(value.detail) : { value: pack(value, type.schema) };
  }

  return {
    schemas: () => ({
      provider: { block: blockToWire(provider.schema) },
      resources: schemasOf("managed"),
      data: schemasOf("data"),
      ephemeral: schemasOf("ephemeral"),
    }),
    identities: accept,
    validateProvider: accept,
    validateResource: validating("managed"),
    validateData: validating("data"),
    validateEphemeral: validating("ephemeral"),
    closeEphemeral: accept,
    stop: accept,
    readData: (request) => lookUp("data", request),
    openEphemeral: (request) => lookUp("ephemeral", request),
    configure({ config }) {
      settings = unpack(config, provider.schema) ?? settings;
      return problem(provider.configure(settings)?.detail);
    },
    upgrade({ type: name, stored }) {
      const { type } = subjectOf(name);
      const json = jsonDocument({ name, text: Buffer.from(stored.json).toString() }).data as object;
      const typed = readStateValue(json, impliedType(type.schema)) as Mapping;
      // An inferred schema changes with the module, and the provider fills in what the stored object lacks.
      const held = objectOf(typed.entries().filter(([attribute]) => Object.hasOwn(json, attribute)));
      return { value: pack(type.upgrade(held), type.schema) };
    },
    read(request) {
      const subject = subjectOf(request.type);
      const stored = unpack(request.value, subject.type.schema) as Mapping;
      return answerOf(cloud.read(subject, identityIn(request.private), stored), subject.type);
    },
    import({ type: name, id }) {
      const subject = subjectOf(name);
      const reply = cloud.import(subject, id);
      return reply.error ? problem(reply.error) : { found: [{ type: name, ...answerOf(reply, subject.type) }] };
    },
    // As `legacy`, a provider may plan defaults for attributes that its schema does not call computed.
    plan(request) {
      const { type } = subjectOf(request.type);
      const planned = type.plan(
        unpack(request.prior, type.schema),
        configIn(request.config, type.schema),
        settings,
        cloud.world.cloud,
      );
      if (planned instanceof Refusal) return problem(planned.detail);
      const replaces = planned.replaces.map((attribute) => ({ steps: [{ attribute }] }));
      return { value: pack(planned.value, type.schema), replaces, private: request.private, legacy: true };
    },
    apply(request) {
      const subject = subjectOf(request.type);
      const [prior, planned] = [request.prior, request.next].map((packed) => unpack(packed, subject.type.schema));
      const object = identityIn(request.private);
      const changed = (stored: Mapping): Reply =>
        planned ? cloud.update(subject, object, stored, planned) : cloud.delete(subject, object, stored);
      return {
        ...answerOf(prior ? changed(prior) : cloud.create(subject, planned as Mapping), subject.type),
        legacy: true,
      };
    },
  };
}
