import type { Json } from "@tfsim/core/values/json.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { Num } from "@tfsim/core/values/number.js";
import type { Value } from "@tfsim/core/values/value.js";
import type { Request } from "../provider.js";
import { type Draws, HEX } from "./draws.js";

/** Where a template's placeholders get their text. */
export interface Sources {
  readonly draws: Draws;
  readonly request: Pick<Request, "time" | "settings">;
  attribute(name: string): Value | undefined;
}

export type Template = (sources: Sources) => string;

const PLACEHOLDER = /\{((?:hex|digits|letters|upper):\d{1,4}|(?:provider\.)?[a-z_][a-z0-9_]*)\}/;

const ALPHABETS = new Map([
  ["hex", HEX],
  ["digits", "0123456789"],
  ["letters", "abcdefghijklmnopqrstuvwxyz"],
  ["upper", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"],
]);

/** RFC 3339, in UTC and to the second. */
export const timeText = (milliseconds: number): string => `${new Date(milliseconds).toISOString().slice(0, -5)}Z`;

function textOf(value: Value): string {
  const bare = unmark(value);
  return typeof bare !== "object" || bare instanceof Num ? String(bare) : "";
}

function placeholder(name: string): Template {
  const [kind = "", length] = name.split(":");
  const alphabet = length && ALPHABETS.get(kind);
  if (alphabet) return ({ draws }) => draws.characters(alphabet, Number(length));
  if (name === "uuid") return ({ draws }) => draws.uuid();
  if (name === "time") return ({ request }) => timeText(request.time);
  const [, setting] = name.split(".");
  if (setting) return ({ request }) => textOf(request.settings.get(setting) ?? "");
  return (sources) => textOf(sources.attribute(name) ?? `{${name}}`);
}

export function compileTemplate(text: string): Template {
  const parts = text.split(PLACEHOLDER).map((part, index) => (index % 2 === 0 ? part : placeholder(part)));
  return (sources) => {
    let result = "";
    for (const part of parts) result += typeof part === "string" ? part : part(sources);
    return result;
  };
}

export const hasPlaceholder = (json: Json): boolean => PLACEHOLDER.test(JSON.stringify(json));

/** JSON with a template in each string. */
export function compileJson(json: Json): (sources: Sources) => Json {
  if (typeof json === "string") return compileTemplate(json);
  if (typeof json !== "object" || json === null || json instanceof Num) return () => json;
  const parts = Object.entries(json).map(([key, part]) => [key, compileJson(part)] as const);
  if (Array.isArray(json)) return (sources) => parts.map(([, part]) => part(sources));
  return (sources) => Object.fromEntries(parts.map(([key, part]) => [key, part(sources)]));
}
