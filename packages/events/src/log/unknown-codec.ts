import { isObject, type JsonObject } from "@tfsim/core/values/json.js";
import type { Value } from "@tfsim/core/values/value.js";
import { keepUnknownKeys, type UnknownData, type UnknownKeys, unknownKeysOf } from "../unknown-keys.js";
import { listOf, text, tooNew } from "./codec.js";
import type { TypeTable } from "./type-table.js";
import { boxed, valueCodec } from "./value-codec.js";

export function decodeMembers(members: readonly [string, unknown][], types: TypeTable): UnknownKeys {
  return new Map(members.map(([key, json]) => [key, decode(json, types)]));
}

function decode(json: unknown, types: TypeTable): UnknownData {
  if (Array.isArray(json)) return json.map((item) => decode(item, types));
  if (!isObject(json)) return json as UnknownData;
  return json.$ === undefined ? decodeMembers(Object.entries(json), types) : valueCodec.decode(json, types);
}

function encodeMembers(members: UnknownKeys, types: TypeTable): string {
  return Array.from(members, ([key, data]) => `,${JSON.stringify(key)}:${encode(data, types)}`).join("");
}

function encode(data: UnknownData, types: TypeTable): string {
  if (typeof data !== "object" || data === null) return JSON.stringify(data);
  if (Array.isArray(data)) return `[${data.map((item) => encode(item, types)).join(",")}]`;
  return data instanceof Map ? `{${encodeMembers(data, types).slice(1)}}` : boxed(data as Value, types);
}

/** Takes all other keys out of freshly parsed JSON, and keeps them for whoever writes it again. */
export function setAsideUnknownKeys(json: JsonObject, known: readonly string[], types: TypeTable): void {
  for (const key of listOf(text).decode(json.mustKnow ?? [], types)) {
    if (!known.includes(key)) tooNew(`the key ${JSON.stringify(key)}`);
  }
  delete json.mustKnow;
  const unknown = Object.entries(json).filter(([key]) => !known.includes(key));
  for (const [key] of unknown) delete json[key];
  if (unknown.length > 0) keepUnknownKeys(json, decodeMembers(unknown, types));
}

/** The keys that were set aside from an object, as JSON members, each after a comma. */
export function unknownMembers(owner: object, types: TypeTable): string {
  const members = unknownKeysOf(owner);
  return members ? encodeMembers(members, types) : "";
}
