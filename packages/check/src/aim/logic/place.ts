import type { Json } from "@tfsim/core/values/json.js";
import { entryOf } from "@tfsim/providers/knowledge/model.js";
import { isList, isRecord } from "../../inputs/data.js";

/** An attribute, a key or a position. Nothing stands for an element that the solver may choose. */
export type PlaceStep = string | number | undefined;

/** A root variable, or a part of one. */
export class Place {
  readonly variable: string;
  /** The module says that it may be null: by a default, by `optional()` or `nullable`, or by testing for it. */
  expectsNull = false;

  /** `fallback` is what it is when the caller leaves it out. */
  constructor(
    readonly parent: Place | string,
    readonly step: PlaceStep,
    readonly fallback: Json | undefined,
  ) {
    this.variable = typeof parent === "string" ? parent : parent.variable;
  }

  /** Its value, given that of each variable. Nothing if there is no such part. */
  valueIn(variableValue: (variable: string) => Json | undefined): Json | undefined {
    const { parent, step, fallback } = this;
    if (typeof parent === "string") return variableValue(parent);
    const whole = parent.valueIn(variableValue);
    if (!isList(whole) && !isRecord(whole)) return fallback;
    const part =
      typeof step === "string" && isRecord(whole) ? entryOf(whole, step) : Object.values(whole)[Number(step ?? 0)];
    return part === undefined || (part === null && fallback !== undefined) ? fallback : part;
  }
}
