import { InputError } from "@tfsim/core/diagnostics.js";
import type { TypeTable } from "./type-table.js";

/** How one kind of thing is written in a log, read back, and described in `schemas/log.schema.json`. */
export interface Codec<T> {
  /** Gives JSON text. */
  encode(value: T, types: TypeTable): string;
  /** Checks freshly parsed JSON, and may reuse it for the result: replay cannot afford a copy of every event. */
  decode(json: unknown, types: TypeTable): T;
  readonly schema: object;
  readonly optional?: true;
  readonly mustKnow?: true;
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

/** Refuses what only a newer release can read. */
export function tooNew(what: string): never {
  throw new InputError(`this line holds ${what}, which this tfsim does not know and cannot pass over: upgrade tfsim`);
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
    decode: (json) =>
      choices[choices.indexOf(json as T)] ??
      (typeof json === "string"
        ? tooNew(`the choice ${JSON.stringify(json)}`)
        : malformed(`one of ${choices.join(", ")}`)),
    schema: { enum: choices },
  };
}

export function optional<T>(codec: Codec<T>): Codec<T | undefined> {
  return { ...(codec as Codec<T | undefined>), optional: true };
}

/** An optional key that changes how its event is folded. A reader that does not know it then refuses the line. */
export function mustKnow<T>(codec: Codec<T>): Codec<T | undefined> {
  return { ...optional(codec), mustKnow: true };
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

/** The schemas that `named` codecs refer to. */
export const DEFINITIONS: Record<string, object> = {};

export function named<T>(name: string, codec: Codec<T>): Codec<T> {
  DEFINITIONS[name] = codec.schema;
  return { ...codec, schema: { $ref: `#/$defs/${name}` } };
}
