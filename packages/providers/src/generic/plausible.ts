import type { Json } from "@tfsim/core/values/json.js";
import type { Type } from "@tfsim/core/values/type.js";
import type { Section } from "../knowledge/model.js";

// Templates for computed values that nothing describes, chosen by the attribute's name.

/** The first match wins. `$` stands for the last word of the type's name. */
const TEXTS: readonly (readonly [RegExp, string])[] = [
  [/(^|_)arn$/, "arn:aws:$:us-east-1:123456789012:$/{hex:16}"],
  [/self_link/, "https://api.example.com/v1/projects/simulated/global/$s/{hex:16}"],
  [/(account|owner)_id$/, "123456789012"],
  [/(^|_)(uuid|guid|uid)$|(tenant|subscription|client|principal|object)_id$/, "{uuid}"],
  [/(^|_)id$/, "$-{hex:16}"],
  [/ipv6.*(cidr|range|prefix)/, "2001:db8:{hex:4}::/56"],
  [/cidr|ip_range|address_(prefix|space)/, "10.1{digits:1}.0.0/16"],
  [/email/, "{letters:8}@example.com"],
  [/ipv6(_address)?$/, "2001:db8::{hex:4}"],
  [/(^|_)(ip|ipv4|address)$/, "10.1{digits:1}.1{digits:1}.1{digits:2}"],
  [/(^|_)(url|uri|endpoint|issuer)$/, "https://{letters:10}.example.com"],
  [/(^|_)(host|hostname|fqdn|domain|dns)(_name)?$/, "{letters:10}.example.com"],
  [/(^|_)(time|timestamp|date|at)$/, "{time}"],
  [/(^|_)(json|policy|policy_data|document)$/, "{}"],
  [/base64|b64|certificate|(^|_)(data|key)$/, "c2ltdWxhdGVk"],
  [/(^|_)(etag|fingerprint|hash|md5|sha\d*)$/, "{hex:32}"],
  [/(^|_)(region|location)$/, "region-1"],
  [/(^|_)zone$/, "region-1-{letters:1}"],
  [/(^|_)project$/, "simulated"],
  [/(^|_)(state|status)$/, "ACTIVE"],
  [/(^|_)version$/, "1"],
];

export const singular = (name: string): string => name.replace(/(?<=ss|x)es$|(?<!s|u)s$/, "");

export interface Subject {
  /** The name of the resource type. */
  readonly type: string;
  /** How many strings a list gets. */
  readonly listLength: number;
}

/** Modules take up to three zones from a data source without counting them. */
export const subjectOf = (section: Section, type: string): Subject => ({
  type,
  listLength: section === "data" ? 3 : 1,
});

export function textFor(name: string, { type }: Subject): string {
  const noun = type.slice(type.lastIndexOf("_") + 1);
  const text = TEXTS.find(([pattern]) => pattern.test(name))?.[1] ?? `${name.replaceAll("_", "-")}-{hex:8}`;
  return text.replaceAll("$", noun);
}

function plausibleList(name: string, subject: Subject): Json {
  return Array.from({ length: subject.listLength }, () => textFor(singular(name), subject));
}

/** A list of objects gets one, since `[0]` is how such an attribute is nearly always read. */
export function plausible(name: string, type: Type, subject: Subject): Json {
  if (type === "string" || type === "dynamic") return textFor(name, subject);
  if (type === "number") return /(^|_)port$/.test(name) ? 443 : 1;
  if (type === "bool") return false;
  if (type.kind === "map") return {};
  if (type.kind === "tuple") return type.elements.map((element) => plausible(name, element, subject));
  if (type.kind === "object") {
    return Object.fromEntries([...type.attributes].map(([key, part]) => [key, plausible(key, part, subject)]));
  }
  return type.element === "string" ? plausibleList(name, subject) : [plausible(singular(name), type.element, subject)];
}
