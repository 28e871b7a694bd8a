import { isObject, typeFromJson, typeToJson } from "@tfsim/core/values/json.js";
import type { Type } from "@tfsim/core/values/type.js";
import { malformed } from "./codec.js";

/** Past this many, numbers are given out again from 0, so that a reader's memory does not grow with the log. */
const MOST_TYPES = 4096;

/** A log spells out each type once, on the line that first needs it, and then refers to it by number. */
export class TypeTable {
  readonly #numbers = new Map<string, number>();
  readonly #untold: string[] = [];
  readonly #types = new Map<unknown, Type>();

  numberOf(type: Type): number {
    const json = JSON.stringify(typeToJson(type));
    let number = this.#numbers.get(json);
    if (number === undefined) {
      number = this.#numbers.size;
      this.#numbers.set(json, number);
      this.#untold.push(`"${number}":${json}`);
    }
    return number;
  }

  /** The JSON that defines the types numbered since the last call, if any were. */
  takeNew(): string | undefined {
    if (this.#untold.length === 0) return undefined;
    if (this.#numbers.size > MOST_TYPES) this.#numbers.clear();
    return `{${this.#untold.splice(0).join(",")}}`;
  }

  define(json: unknown): void {
    if (!isObject(json)) malformed("followed by an object of types");
    for (const [number, type] of Object.entries(json)) {
      this.#types.set(Number(number), typeFromJson(type));
    }
  }

  typeAt(number: unknown): Type {
    return this.#types.get(number) ?? malformed("of a type that the log has defined");
  }
}
