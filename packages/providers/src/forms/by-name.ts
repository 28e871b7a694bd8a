import { limitedTo } from "../generic/template.js";
import type { CloudForms, NamedForm } from "./cloud-forms.js";

export const POLICY: string = JSON.stringify({
  Version: "2012-10-17",
  Statement: [{ Effect: "Allow", Action: "s3:Get{letters:8}", Resource: "*" }],
});

/** What strings look like in every cloud, by the name of the attribute, variable or function that takes them. */
const SHARED: readonly NamedForm[] = [
  [/^sensitive$/, "secret-{digits:1}-value", "given"],
  [/(^|_)arn$/, "arn:aws:$:us-east-1:123456789012:$/{hex:16}", "computed"],
  [/(^|_)arn$/, "arn:aws:iam::123456789012:role/{letters:8}", "given"],
  [/self_link/, "https://api.example.com/v1/projects/simulated/global/$s/{hex:16}"],
  [/(account|owner)_id$/, ["123456789012", "123456789013", "123456789014", "123456789015"]],
  [/(^|_)(uuid|guid|uid)$|(tenant|subscription|client|principal|object)_id$/, "{uuid}"],
  [/(^|_)id$/, "$-{hex:16}"],
  [/ipv6.*(cidr|range|prefix)|cidr.*ipv6/, "2001:db8:a{hex:3}::/56"],
  [/^(cidrsubnet|cidrhost|cidr|vpc_cidr)$|address_space$/, "10.{digits:1}.0.0/16", "given"],
  [/cidr|ip_range|subnet_ip$|address_prefix$/, "10.0.20{digits:1}.0/24", "given"],
  [/cidr|ip_range|address_(prefix|space)/, "10.1{digits:1}.0.0/16", "computed"],
  [/email/, "{letters:8}@example.com"],
  [/ipv6(_address)?$/, "2001:db8::a{hex:3}"],
  [/(^|_)ip$|ip_address$/, "10.0.0.1{digits:1}", "given"],
  [/(^|_)(ip|ipv4|address)$/, "10.1{digits:1}.1{digits:1}.1{digits:2}", "computed"],
  [/(^|_)(url|uri|endpoint|issuer)$/, "https://{letters:10}.example.com"],
  [/(^|_)(host|hostname|fqdn|domain|dns)(_name)?$/, "{letters:10}.example.com"],
  [/(^|_)(timestamp|date)$/, "{time}"],
  [/(^|_)(time|at)$/, "{time}", "computed"],
  [/^(json|yaml)decode$|json$|^policy$|policy_document$/, POLICY, "given"],
  [/(^|_)(json|policy|policy_data|document)$/, "{}", "computed"],
  [/^base64decode$|base64$/, ["alpha", "bravo", "charlie", "delta"].map((word) => btoa(word)), "given"],
  [/base64|b64|certificate|(^|_)(data|key)$/, btoa("simulated"), "computed"],
  [/(^|_)(etag|fingerprint|hash|md5|sha\d*)$/, "{hex:32}", "computed"],
  [/(^|_)(region|location)$/, "{place.region}", "computed"],
  [/(^|_)zone$/, "{place.region}-{letters:1}", "computed"],
  [/(^|_)project$/, "simulated", "computed"],
  [/(^|_)(state|status)$/, "ACTIVE", "computed"],
  [/(^|_)version$/, "1.3{digits:1}", "given"],
  [/(^|_)version$/, "1", "computed"],
  [/^tonumber$|(^|_)port$/, ["1", "2", "3", "4"], "given"],
  [/^tobool$/, ["true", "false"], "given"],
];

export const singular = (name: string): string => name.replace(/(?<=ss|x)es$|(?<!s|u|dn)s$/, "");

interface FormQuery {
  /** The most telling first. */
  readonly names: readonly string[];
  readonly role: "given" | "computed";
  /** The type that the value belongs to, if any. */
  readonly type?: string;
}

/** The templates that the first telling name suggests. */
export function templatesByName(
  cloud: CloudForms,
  { names, role, type = "" }: FormQuery,
  depth = 0,
): readonly string[] {
  const noun = type.slice(type.lastIndexOf("_") + 1) || "id";
  const spellings = role === "given" ? names.map(singular) : names;
  for (const name of spellings) {
    for (const [pattern, form, only = role] of [...cloud.byName, ...SHARED]) {
      if (only !== role || !pattern.test(name)) continue;
      const found = typeof form === "function" ? form([name, ...spellings], type) : form;
      if (found === undefined) continue;
      return [found].flat().map((template) => within(cloud, template.replaceAll("$", noun), () => false, depth));
    }
  }
  return [];
}

/** No id is nested deeper, and one that names its own kind must end. */
const DEEPEST_ID = 4;

/** The template for an object that has only some of the attributes that it names. The others are made up. */
export function within(cloud: CloudForms, template: string, has: (name: string) => boolean, depth = 0): string {
  return limitedTo(template, has, (name) => {
    const query = { names: [name], role: "computed" } as const;
    const isLookedUp = depth < DEEPEST_ID && !name.includes(":");
    return (isLookedUp ? templatesByName(cloud, query, depth + 1)[0] : undefined) ?? "{letters:8}";
  });
}
