import { isObject, type JsonObject } from "@tfsim/core/values/json.js";
import type { TypeTable } from "./type-table.js";

/** How one kind of thing is written in a log, read back, and described in `schemas/log.schema.json`. */
export interface Codec<T> {
  /** Gives JSON text. */
  encode(value: T, types: TypeTable): string;
  /** Checks freshly parsed JSON, and may reuse it for the result: replay cannot afford a copy of every event. */
  decode(json: unknown, types: TypeTable): T;
  readonly schema: object;
  readonly optional?: true;
}

/** JSON that is not what the format says. */
export class Malformed extends Error {
  readonly path: string[] = [];

  constructor(expected: string) {
    super(`should be ${expected}`);
  }
}

export function malformed(expected: string): never {
  throw new Malformed(expected);
}

const encode = (value: unknown): string => JSON.stringify(value);

export const text: Codec<string> = {
  encode,
  decode: (json) => (typeof json === "string" ? json : malformed("a string")),
  schema: { type: "string" },
};

export const flag: Codec<boolean> = {
  encode,
  decode: (json) => (typeof json === "boolean" ? json : malformed("true or false")),
  schema: { type: "boolean" },
};

export const integer: Codec<number> = {
  encode,
  decode: (json) => (Number.isInteger(json) ? (json as number) : malformed("a whole number")),
  schema: { type: "integer" },
};

export function oneOf<const T extends string>(...choices: T[]): Codec<T> {
  return {
    encode,
    decode: (json) => choices[choices.indexOf(json as T)] ?? malformed(`one of ${choices.join(", ")}`),
    schema: { enum: choices },
  };
}

export function optional<T>(codec: Codec<T>): Codec<T | undefined> {
  return { ...(codec as Codec<T | undefined>), optional: true };
}

export function listOf<T>(item: Codec<T>): Codec<readonly T[]> {
  return {
    encode: (items, types) => `[${items.map((value) => item.encode(value, types)).join(",")}]`,
    decode(json, types) {
      if (!Array.isArray(json)) return malformed("a list");
      for (let index = 0; index < json.length; index++) json[index] = item.decode(json[index], types);
      return json;
    },
    schema: { type: "array", items: item.schema },
  };
}

/** Names every field, so that one added to an event does not compile until the log can hold it. */
export type Fields<T> = { readonly [K in keyof Required<T>]: Codec<T[K]> };

/** Fields are written in the order given here, whatever order the value has them in. */
export function record<T>(fields: Fields<T>): Codec<T> {
  const keys = Object.keys(fields);
  const codecs = Object.values<Codec<unknown>>(fields);
  return {
    encode(value, types) {
      let members = "";
      keys.forEach((key, index) => {
        const field = (value as JsonObject)[key];
        if (field !== undefined) members += `${members && ","}"${key}":${codecs[index]?.encode(field, types)}`;
      });
      return `{${members}}`;
    },
    decode(json, types) {
      if (!isObject(json)) return malformed("an object");
      let index = 0;
      try {
        for (; index < keys.length; index++) {
          const key = keys[index] as string;
          const codec = codecs[index] as Codec<unknown>;
          const field = json[key];
          if (field === undefined && codec.optional) continue;
          const decoded = codec.decode(field, types);
          if (typeof decoded === "object" && decoded !== field) json[key] = decoded;
        }
      } catch (error) {
        if (error instanceof Malformed) error.path.unshift(keys[index] as string);
        throw error;
      }
      return json as T;
    },
    schema: {
      type: "object",
      required: keys.filter((_, index) => !codecs[index]?.optional),
      properties: Object.fromEntries(keys.map((key, index) => [key, codecs[index]?.schema])),
    },
  };
}

/** The schemas that `named` codecs refer to. */
export const DEFINITIONS: Record<string, object> = {};

export function named<T>(name: string, codec: Codec<T>): Codec<T> {
  DEFINITIONS[name] = codec.schema;
  return { ...codec, schema: { $ref: `#/$defs/${name}` } };
}
