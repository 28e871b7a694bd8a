// A setting that is a list, a map or a JSON text with a list in it, and the entries that other objects put there.
import { fromPlain, isObject, type Json, toJsonText, toPlain } from "@tfsim/core/values/json.js";
import type { Type } from "@tfsim/core/values/type.js";
import type { Value } from "@tfsim/core/values/value.js";
import { parsedJson } from "../generic/equivalence.js";
import { fitted } from "../generic/values.js";
import { listed } from "../knowledge/name-pattern.js";
import type { WriteModel } from "../knowledge/rule-models.js";
import { textOf } from "./directory.js";
import type { Situation } from "./situation.js";
import { valuesOf } from "./terms.js";

/** Whether all that `wanted` says is in `held`. */
function covers(held: Json | undefined, wanted: Json): boolean {
  if (Array.isArray(wanted)) return wanted.every((part) => covers(held, part));
  if (Array.isArray(held)) return held.some((part) => covers(part, wanted));
  if (!isObject(wanted)) return String(held) === String(wanted);
  return isObject(held) && Object.entries(wanted).every(([key, part]) => covers(held[key] as Json, part as Json));
}

function takesList(setting: Type, field: string): boolean | undefined {
  const element = typeof setting === "object" && "element" in setting ? setting.element : undefined;
  const type = typeof element === "object" && element.kind === "object" ? element.attributes.get(field) : undefined;
  return type === undefined || type === "dynamic" ? undefined : typeof type === "object" && type.kind !== "map";
}

/** Entries for a setting of some type. */
export class Entries {
  constructor(
    private readonly entries: readonly Json[],
    private readonly type: Type,
    private readonly jsonKey?: string,
  ) {}

  static of({ entry = [], key, fields, json_key: jsonKey }: WriteModel, member: Situation, type: Type): Entries {
    if (fields) {
      const parts = Object.entries(fields).flatMap(([field, term]) => {
        const values = valuesOf(term, member).map((value) => toPlain(value));
        return values.length === 0
          ? []
          : [[field, (takesList(type, field) ?? Array.isArray(term)) ? values : values[0]]];
      });
      return new Entries(parts.length === 0 ? [] : [Object.fromEntries(parts)], type, jsonKey);
    }
    const values = valuesOf(entry, member).map((value) => toPlain(value));
    if (key === undefined) return new Entries(values, type, jsonKey);
    const pairs = valuesOf(key, member).map((name) => ({ [textOf(name)]: values[0] ?? "" }));
    return new Entries(pairs, type);
  }

  get isEmpty(): boolean {
    return this.entries.length === 0;
  }

  areIn(setting: Value): boolean {
    return covers(this.#contentsOf(setting), this.entries);
  }

  addedTo(setting: Value): Value {
    const contents = this.#contentsOf(setting);
    const lacking = this.entries.filter((entry) => !covers(contents, entry));
    if (lacking.length === 0) return setting;
    return this.#holding(
      setting,
      Array.isArray(contents) ? [...contents, ...lacking] : Object.assign({}, contents, ...lacking),
    );
  }

  takenFrom(setting: Value): Value {
    const contents = this.#contentsOf(setting);
    if (!this.entries.some((entry) => covers(contents, entry))) return setting;
    if (Array.isArray(contents)) {
      const rest = contents.filter((element) => !this.entries.some((entry) => covers(element, entry)));
      return this.#holding(setting, rest);
    }
    const keys = this.entries.flatMap((entry) => (isObject(entry) ? Object.keys(entry) : []));
    return this.#holding(
      setting,
      Object.fromEntries(Object.entries(contents ?? {}).filter(([key]) => !keys.includes(key))),
    );
  }

  #contentsOf(setting: Value): Json {
    const { jsonKey, type } = this;
    if (jsonKey === undefined) return toPlain(setting) ?? (typeof type === "object" && type.kind === "map" ? {} : []);
    return listed(documentIn(setting)[jsonKey] ?? []);
  }

  #holding(setting: Value, contents: Json): Value {
    if (this.jsonKey === undefined) return fitted(contents, this.type) ?? setting;
    return toJsonText(fromPlain({ ...documentIn(setting), [this.jsonKey]: contents }));
  }
}

function documentIn(setting: Value): Readonly<Record<string, Json>> {
  const document = typeof setting === "string" ? parsedJson(setting) : undefined;
  return isObject(document) ? (document as Record<string, Json>) : {};
}
