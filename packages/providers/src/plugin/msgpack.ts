import { Decoder, Encoder, ExtData } from "@msgpack/msgpack";
import type { Packed } from "./messages.js";

/** A value as msgpack holds it, which needs a type to be understood. Any extension stands for an unknown value. */
export type Plain = null | string | number | bigint | boolean | Uint8Array | ExtData | readonly Plain[] | PlainObject;
export type PlainObject = { readonly [key: string]: Plain };

export const PLAIN_UNKNOWN: ExtData = new ExtData(0, new Uint8Array(1));

export const isUnknown = (plain: Plain | undefined): plain is ExtData => plain instanceof ExtData;
export const isList = (plain: Plain | undefined): plain is readonly Plain[] => Array.isArray(plain);
export const isObject = (plain: Plain | undefined): plain is PlainObject =>
  typeof plain === "object" && plain !== null && Object.getPrototypeOf(plain) === Object.prototype;

// The library refuses the key `__proto__`, which is an ordinary key in a map. It lets the same key through in a box.
const text = new TextDecoder();
const decoder = new Decoder({
  useBigInt64: true,
  keyDecoder: {
    canBeCached: () => true,
    decode: (bytes, start, length) => `.${text.decode(bytes.subarray(start, start + length))}`,
  },
});
const encoder = new Encoder({ useBigInt64: true, maxDepth: 1000 });

function unboxKeys(plain: Plain): Plain {
  if (isList(plain)) return plain.map(unboxKeys);
  if (!isObject(plain)) return plain;
  return Object.fromEntries(Object.entries(plain).map(([key, item]) => [key.slice(1), unboxKeys(item)]));
}

export const packPlain = (plain: Plain): Packed => ({ msgpack: encoder.encode(plain) });

export function unpackPlain(packed: Packed | undefined): Plain {
  return packed?.msgpack?.length ? unboxKeys(decoder.decode(packed.msgpack) as Plain) : null;
}
