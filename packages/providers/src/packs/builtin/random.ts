import { crypto } from "@tfsim/core/lazy-libraries.js";
import { list, object } from "@tfsim/core/values/build.js";
import type { Json } from "@tfsim/core/values/json.js";
import { type Mapping, Sequence } from "@tfsim/core/values/value.js";
import type { AttributeJson, ByName } from "../../knowledge/model.js";
import type { Context, Pack, ResourceBehaviour } from "../../knowledge/pack.js";
import type { Refusal } from "../../provider.js";
import {
  alike,
  argumentsOf,
  computed,
  type DataSource,
  deciding,
  defaulted,
  differsBeyondNulls,
  IN_STATE,
  invalid,
  numberIn,
  optional,
  packOf,
  plainObject,
  REALISTIC,
  type Resource,
  required,
  STRING_LIST,
  STRING_MAP,
  secret,
  textIn,
} from "./define.js";
import { petName } from "./pet-names.js";
import {
  checkLength,
  MAX_LENGTH,
  planString,
  randomString,
  STRING_ARGUMENTS,
  STRING_DEFAULTS,
  shuffled,
} from "./random-string.js";

/** Every argument of a random resource replaces it. */
function resource(attributes: ByName<AttributeJson>, behaviour: ResourceBehaviour, defaults?: ByName<Json>): Resource {
  const schema = { attributes: { ...attributes, keepers: optional(STRING_MAP) } };
  return {
    model: { schema, defaults, force_new: argumentsOf(schema) },
    behaviour: {
      ...IN_STATE,
      replaces: (attribute, before, after) => attribute !== "keepers" || differsBeyondNulls(before, after),
      ...behaviour,
    },
  };
}

/** Makes values at create only: an update, which changes nothing but null keepers, leaves them. */
const making =
  (make: (planned: Mapping, context: Context) => Mapping | Refusal): ResourceBehaviour["complete"] =>
  (planned, context, prior) =>
    prior ? planned : make(planned, context);

const randomBytes = (length: number, context: Context): Buffer =>
  Buffer.from(Array.from({ length }, () => context.below(256)));

/** With a `seed`, the same numbers come whatever the run and the object. */
function drawing(planned: Mapping, context: Context): (limit: number) => number {
  const seed = textIn(planned, "seed");
  if (!seed) return context.below;
  let count = 0;
  return (limit) => crypto().createHash("sha256").update(`${count++} ${seed}`).digest().readUIntBE(0, 6) % limit;
}

function idValues(bytes: Buffer, prefix: string): ByName<Json> {
  const [id, hex] = [bytes.toString("base64url"), bytes.toString("hex")];
  const b64_std = prefix + bytes.toString("base64");
  return { id, b64_url: prefix + id, b64_std, hex: prefix + hex, dec: prefix + BigInt(`0x0${hex}`) };
}

const randomId = resource(
  {
    ...alike(["id", "b64_std", "b64_url", "dec", "hex"], computed()),
    byte_length: required("number"),
    prefix: optional(),
  },
  {
    plan: (planned) => checkLength(planned, "byte_length") ?? planned,
    complete: making((planned, context) => {
      const bytes = randomBytes(numberIn(planned, "byte_length") ?? 0, context);
      return deciding(planned, idValues(bytes, textIn(planned, "prefix") ?? ""));
    }),
    imported(id) {
      const comma = id.lastIndexOf(",");
      const [prefix, bytes] = [id.slice(0, Math.max(comma, 0)), Buffer.from(id.slice(comma + 1), "base64url")];
      return plainObject({ ...idValues(bytes, prefix), byte_length: bytes.length, prefix: prefix || null });
    },
  },
);

const BYTES = { ...alike(["base64", "hex"], secret(computed())), length: required("number") };

const bytesValues = (bytes: Buffer): ByName<Json> => ({ base64: bytes.toString("base64"), hex: bytes.toString("hex") });

const makeBytes = (planned: Mapping, context: Context): Mapping | Refusal =>
  checkLength(planned, "length") ??
  deciding(planned, bytesValues(randomBytes(numberIn(planned, "length") ?? 0, context)));

const bytes = resource(BYTES, {
  replaces: () => true,
  plan: (planned) => checkLength(planned, "length") ?? planned,
  complete: making(makeBytes),
  imported(id) {
    const decoded = Buffer.from(id, "base64");
    return plainObject({ ...bytesValues(decoded), length: decoded.length });
  },
});

const integer = resource(
  { id: computed(), result: computed("number"), ...alike(["min", "max"], required("number")), seed: optional() },
  {
    complete: making((planned, context) => {
      const [min = 0, max = 0] = [numberIn(planned, "min"), numberIn(planned, "max")];
      if (max < min) return invalid("max must not be less than min.", "min", "max");
      const result = min + drawing(planned, context)(max - min + 1);
      return deciding(planned, { result, id: String(result) });
    }),
    imported(id) {
      const [, result, min, max, seed = null] = /^(-?\d+),(-?\d+),(-?\d+)(?:,(.*))?$/.exec(id) ?? [];
      if (!result) return invalid("The id to import must be RESULT,MIN,MAX or RESULT,MIN,MAX,SEED.");
      return plainObject({ id: result, result: Number(result), min: Number(min), max: Number(max), seed });
    },
  },
);

const pet = resource(
  { id: computed(), length: defaulted("number"), prefix: optional(), separator: defaulted() },
  {
    complete: making((planned, context) => {
      const [words, prefix] = [petName(numberIn(planned, "length") ?? 2, context), textIn(planned, "prefix")];
      return deciding(planned, { id: (prefix ? [prefix, ...words] : words).join(textIn(planned, "separator")) });
    }),
  },
  { length: 2, separator: "-" },
);

const shuffle = resource(
  {
    id: computed(),
    input: required(STRING_LIST),
    result: computed(STRING_LIST),
    result_count: optional("number"),
    seed: optional(),
  },
  {
    complete: making((planned, context) => {
      const input = planned.get("input");
      const items = input instanceof Sequence ? input.items : [];
      const count = items.length === 0 ? 0 : Math.max(numberIn(planned, "result_count") ?? items.length, 0);
      if (count > MAX_LENGTH) return invalid(`tfsim makes at most ${MAX_LENGTH} results.`, "result_count");
      const below = drawing(planned, context);
      const rounds = Array.from({ length: count && Math.ceil(count / items.length) }, () => shuffled(items, below));
      return deciding(planned, { id: "-", result: list(rounds.flat().slice(0, count), "string") });
    }),
  },
);

const PASSWORD = { ...STRING_ARGUMENTS, ...alike(["result", "bcrypt_hash"], secret(computed())) };

function makeString(planned: Mapping, context: Context): Mapping | Refusal {
  const result = textIn(planned, "result") ?? randomString(planned, context.below);
  if (typeof result !== "string") return result;
  if (!planned.keys.includes("bcrypt_hash")) return deciding(planned, { result, id: result });
  return deciding(planned, { result, id: "none", bcrypt_hash: context.generate("$2a$10${letters:53}", planned) });
}

const text = (attributes: ByName<AttributeJson>): Resource =>
  resource(
    { ...attributes, id: computed(), number: defaulted("bool") },
    {
      plan: (planned, { config }) => planString(planned, config),
      complete: making(makeString),
      imported: (result) => plainObject({ result, length: result.length, number: true }),
    },
    STRING_DEFAULTS,
  );

const uuid = (make: (planned: Mapping, context: Context) => string): Resource =>
  resource(alike(["id", "result"], computed()), {
    complete: making((planned, context) => {
      const id = make(planned, context);
      return deciding(planned, { id, result: id });
    }),
    imported: (id) => (UUID.test(id) ? object({ id, result: id }) : invalid("The id to import is no UUID.")),
  });

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

const randomUuid = uuid((planned, context) => context.generate("{uuid}", planned));

const timeOrderedUuid = uuid((planned, context) => {
  const time = context.time.toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${context.generate("{hex:3}-8{hex:3}-{hex:12}", planned)}`;
});

const ephemeralPassword: DataSource = {
  model: { schema: { attributes: PASSWORD }, defaults: STRING_DEFAULTS },
  behaviour: {
    ...REALISTIC,
    read: (planned, context) => checkLength(planned, "length") ?? makeString(planned, context),
  },
};

export const randomPack = (): Pack =>
  packOf({
    version: "3.9.0",
    resources: {
      random_bytes: bytes,
      random_id: randomId,
      random_integer: integer,
      random_password: text(PASSWORD),
      random_pet: pet,
      random_shuffle: shuffle,
      random_string: text({ ...STRING_ARGUMENTS, result: computed() }),
      random_uuid: randomUuid,
      random_uuid4: randomUuid,
      random_uuid7: timeOrderedUuid,
    },
    ephemeral: {
      random_bytes: { model: { schema: { attributes: BYTES } }, behaviour: { ...REALISTIC, read: makeBytes } },
      random_password: ephemeralPassword,
    },
  });
