import { isObject, type JsonObject } from "@tfsim/core/values/json.js";
import { type Codec, Malformed, malformed } from "./codec.js";
import { setAsideUnknownKeys, unknownMembers } from "./unknown-codec.js";

/** Names every field, so that one added to an event does not compile until the log can hold it. */
export type FieldCodecs<T> = { readonly [K in keyof Required<T>]: Codec<T[K]> };

function sizeOf(json: JsonObject): number {
  let size = 0;
  for (const _ in json) size++;
  return size;
}

/** Fields are written in the order given here, whatever order the value has them in, and unknown keys after them. */
export function record<T>(fields: FieldCodecs<T>): Codec<T> {
  const keys = Object.keys(fields);
  const codecs = Object.values<Codec<unknown>>(fields);
  const vital = keys.filter((_, index) => codecs[index]?.mustKnow);
  return {
    encode(value, types) {
      let members = "";
      keys.forEach((key, index) => {
        const field = (value as JsonObject)[key];
        if (field !== undefined) members += `,"${key}":${codecs[index]?.encode(field, types)}`;
      });
      const present = vital.filter((key) => (value as JsonObject)[key] !== undefined);
      if (present.length > 0) members += `,"mustKnow":${JSON.stringify(present)}`;
      return `{${(members + unknownMembers(value as object, types)).slice(1)}}`;
    },
    decode(json, types) {
      if (!isObject(json)) return malformed("an object");
      let index = 0;
      let known = 0;
      try {
        for (; index < keys.length; index++) {
          const key = keys[index] as string;
          const codec = codecs[index] as Codec<unknown>;
          const field = json[key];
          if (field === undefined && codec.optional) continue;
          known++;
          const decoded = codec.decode(field, types);
          if (typeof decoded === "object" && decoded !== field) json[key] = decoded;
        }
      } catch (error) {
        if (error instanceof Malformed) error.path.unshift(keys[index] as string);
        throw error;
      }
      if (sizeOf(json) > known) setAsideUnknownKeys(json, keys, types);
      return json as T;
    },
    schema: {
      type: "object",
      required: keys.filter((_, index) => !codecs[index]?.optional),
      properties: Object.fromEntries(keys.map((key, index) => [key, codecs[index]?.schema])),
    },
  };
}
