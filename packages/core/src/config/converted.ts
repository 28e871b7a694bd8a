import { ConversionError, convert } from "../values/convert.js";
import type { Type } from "../values/type.js";
import type { Value } from "../values/value.js";

/** Gives nothing, after telling `onError` why, when the value cannot have the type. */
export function converted(value: Value, type: Type, onError: (reason: string) => void): Value | undefined {
  const result = convert(value, type);
  if (!(result instanceof ConversionError)) return result;
  onError(result.message);
  return undefined;
}
