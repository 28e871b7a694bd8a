import type { Json } from "@tfsim/core/values/json.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { Num } from "@tfsim/core/values/number.js";
import { Mapping, Sequence, type Value } from "@tfsim/core/values/value.js";
import type { CloudPlace } from "../forms/cloud-forms.js";
import type { Request } from "../provider.js";
import { type Draws, HEX } from "./draws.js";

export type TemplateDraws = Pick<Draws, "characters" | "uuid">;

/** Where a template's placeholders get their text. */
export interface Sources {
  readonly draws: TemplateDraws;
  readonly request: Pick<Request, "time" | "settings">;
  attribute(name: string): Value | undefined;
  place(): CloudPlace;
}

export type Template = (sources: Sources) => string;

const PATH = String.raw`[a-z_][a-z0-9_]*(?:\.[a-z_][a-z0-9_]*)*(?::last)?`;
const PLACEHOLDER = new RegExp(String.raw`\{((?:hex|digits|letters|upper):\d{1,4}|${PATH}(?:\|${PATH})*)\}`);
const NOT_AN_ATTRIBUTE = /^(uuid|time|(place|provider)\..*|\w+:\d+)$/;

const PLACE_PARTS = ["account", "region", "zone", "partition", "dns"] as const satisfies (keyof CloudPlace)[];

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

/** Of a list of blocks, a path means the first. */
function valueWithin(value: Value | undefined, step: string): Value | undefined {
  const bare = value === undefined ? value : unmark(value);
  if (bare instanceof Sequence) return valueWithin(bare.items[0] ?? "", step);
  return bare instanceof Mapping ? (bare.get(step) ?? "") : bare === undefined ? bare : "";
}

function placeholder(name: string): Template {
  const choices = name.split("|");
  if (choices.length > 1) {
    const templates = choices.map(placeholder);
    return (sources) => templates.reduce((text, template) => text || template(sources), "");
  }
  const [path = "", suffix] = name.split(":");
  if (suffix === "last") {
    const whole = placeholder(path);
    return (sources) => whole(sources).split("/").at(-1) as string;
  }
  const alphabet = suffix && ALPHABETS.get(path);
  if (alphabet) return ({ draws }) => draws.characters(alphabet, Number(suffix));
  if (path === "uuid") return ({ draws }) => draws.uuid();
  if (path === "time") return ({ request }) => timeText(request.time);
  const [first = "", ...steps] = path.split(".");
  const part = first === "place" && PLACE_PARTS.find((known) => known === steps[0]);
  if (part) return (sources) => sources.place()[part];
  if (first === "provider" && steps.length > 0) {
    return ({ request }) => textOf(steps.reduce(valueWithin, request.settings) ?? "");
  }
  return (sources) => textOf(steps.reduce(valueWithin, sources.attribute(first)) ?? `{${name}}`);
}

export function compileTemplate(text: string): Template {
  const parts = text.split(PLACEHOLDER).map((part, index) => (index % 2 === 0 ? part : placeholder(part)));
  return (sources) => {
    let result = "";
    for (const part of parts) result += typeof part === "string" ? part : part(sources);
    return result;
  };
}

/** The template for an object that has only some attributes. `standIn` gives a template in the place of another. */
export function limitedTo(text: string, has: (name: string) => boolean, standIn: (name: string) => string): string {
  const isAtHand = (choice: string): boolean => NOT_AN_ATTRIBUTE.test(choice) || has(choice.split(/[.:]/)[0] as string);
  return text.replace(new RegExp(PLACEHOLDER, "g"), (_all, name: string) => {
    const choices = name.split("|");
    const atHand = choices.filter(isAtHand);
    return atHand.length > 0 ? `{${atHand.join("|")}}` : standIn(choices[0] as string);
  });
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
