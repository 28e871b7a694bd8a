import { jsonDocument } from "@tfsim/core/files/json.js";
import type { JsonObject } from "@tfsim/core/values/json.js";
import { isObject } from "@tfsim/core/values/json.js";

// What `-json` prints, reduced to what a replay uses. A field that is absent or of another type reads as nothing.

/** The one attribute by which Terraform names an object: `id`, or `name` where there is none. */
export interface ObjectLabel {
  readonly key: string;
  readonly value: string;
}

export interface Message {
  readonly type: string;
  readonly json: JsonObject;
  /** The resource instance of a hook or a change. */
  readonly address: string | undefined;
  readonly action: string | undefined;
  readonly label: ObjectLabel | undefined;
}

export interface ResourceMessage extends Message {
  readonly address: string;
}

export function at(json: unknown, ...path: string[]): unknown {
  return path.reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), json);
}

export function textAt(json: unknown, ...path: string[]): string | undefined {
  const found = at(json, ...path);
  return typeof found === "string" ? found : undefined;
}

const OPENING = '{"@level"';
const BEFORE_OPENING = /(?=\{"@level")/;
const UI_MODULE = /"@module": ?"(terraform|tofu)\.ui"/;

function messageIn(line: string): Message | "broken" | undefined {
  const start = line.indexOf("{");
  if (start < 0 || !(line.startsWith(OPENING) || UI_MODULE.test(line))) return undefined;
  let json: JsonObject;
  try {
    const text = line.slice(start, line.lastIndexOf("}") + 1);
    json = JSON.parse(text);
    // Only outputs hold users' values, whose numbers must keep every digit.
    if (json.type === "outputs") json = jsonDocument({ name: "", text }).data as JsonObject;
  } catch {
    return "broken";
  }
  const type = textAt(json, "type");
  if (type === undefined || !UI_MODULE.test(line)) return undefined;
  const body = json.hook ?? json.change;
  const [key, value] = [textAt(body, "id_key"), textAt(body, "id_value")];
  const label = key && value ? { key, value } : undefined;
  return { type, json, address: textAt(body, "resource", "addr"), action: textAt(body, "action"), label };
}

/** The messages on a line, whatever a CI system put around them. There are several where a line end was lost. */
export function messagesOn(line: string): (Message | "broken")[] {
  return line.split(BEFORE_OPENING).flatMap((piece) => messageIn(piece) ?? []);
}

export function aboutResources(messages: readonly Message[], ...types: string[]): ResourceMessage[] {
  return messages.filter((message): message is ResourceMessage => types.includes(message.type) && !!message.address);
}

export function byAddress(messages: readonly ResourceMessage[]): Map<string, ResourceMessage[]> {
  const groups = new Map<string, ResourceMessage[]>();
  for (const message of messages) groups.set(message.address, [...(groups.get(message.address) ?? []), message]);
  return groups;
}
