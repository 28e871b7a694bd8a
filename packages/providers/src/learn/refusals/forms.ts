// Reads from a complaint what form a text should have. Each reading is only a candidate.
import { choicesIn, unquoted } from "./hints.js";

/** A pattern that every accepted value matches, and values that may be accepted. */
export interface Form {
  readonly source?: string;
  readonly samples: readonly string[];
  /** Nothing in the complaint says whether case matters. */
  readonly mayIgnoreCase?: boolean;
}

const VAULT = "https://sample1.vault.azure.net";
const VERSION = "0123456789abcdef0123456789abcdef";
const IN_VAULT = ["keys", "secrets"].flatMap((kind) => [
  `${VAULT}/${kind}/sample/${VERSION}`,
  `${VAULT}/${kind}/sample`,
]);
const SUBSCRIPTION = "/subscriptions/00000000-0000-4000-8000-000000000001";

/** What a complaint says, a pattern that is looser than the check behind it, and samples. */
const KNOWN_FORMS: readonly (readonly [RegExp, string | undefined, ...string[]])[] = [
  [/invalid ARN|Invalid ARN Value|valid ARN/, "^arn:", "arn:aws:iam::123456789012:role/sample1"],
  [/not a JSON object/, "^\\s*\\{[\\w\\W]*\\}\\s*$", '{"Version":"2012-10-17"}'],
  [/one of '', 'true', or 'false'/, "^(true|false|0|1)$", "true"],
  [/look like AWS Region/, "-\\d+$", "us-east-1"],
  [/hostname e\.g\.|be a domain like/, "\\.", "sample.example.com"],
  [/begin and end with a slash/, "^/(.*/)?$", "/sample/"],
  [/(AWS|valid) Account ID/i, "^\\d{12}$", "123456789012"],
  [
    /invalid JSON|not valid JSON|valid JSON|unmarshal/i,
    '^\\s*(\\{[\\w\\W]*\\}|\\[[\\w\\W]*\\]|".*"|[\\d.eE+-]+|true|false|null)\\s*$',
    '{"Version":"2012-10-17"}',
    "[]",
    "{}",
  ],
  [
    /valid (IPv[46] )?CIDR|invalid CIDR/,
    "^[\\da-fA-F:.]+/\\d+$",
    "10.1.0.0/16",
    "2001:db8:1::/56",
    "10.1.0.0/28",
    "169.254.10.0/30",
  ],
  [/valid IP(v[46])?\b|to IP address/, "^(\\d+\\.\\d+\\.\\d+\\.\\d+$|[\\da-fA-F]*:)", "10.0.0.1", "2001:db8::1"],
  [/must start with IPV4 address/, "^\\d", "23.45.1.0/30"],
  [/valid S3 URI/, "^s3://", "s3://sample1/sample"],
  [/valid UUID/, "^[\\da-fA-F-]{36}$", "00000000-0000-4000-8000-000000000001"],
  [/RFC ?3339|as "2006-01-02T/, "^\\d{4}-\\d\\d-\\d\\dT", "2031-01-01T00:00:00Z"],
  [/to have a (host|url with schema)|valid (HTTPS )?URL/, "//", "https://sample1.invalid/"],
  [/base64/i, "^[A-Za-z\\d+/=\\r\\n]*$", "c2FtcGxlMQ=="],
  [/'P' period mark|ISO ?8601/, "^[+-]?P[\\dYMWDTHS.,]*$", "PT5M", "P1D", "PT1H", "P30D"],
  [/as (an? )?(int|float)|(valid|bit) integer|ParseInt|Atoi/, "^[+-]?[\\d.]+([eE][+-]?\\d+|%)?$", "1", "10", "64512"],
  [/as (a )?bool|ParseBool/, "^([01tTfF]|[tT](rue|RUE)|[fF](alse|ALSE))$", "true"],
  [/time: invalid duration|Time Duration/, "^[+-]?(0|([\\d.]+([nuµμm]?s|m|h))+)$", "1h", "60s"],
  [/\bduration\b|rotation period/i, "^[+.\\d-]", "1h", "60s", "100000s"],
  [/quantities must match/, "^[+-]?[\\d.]*[a-zA-Z]{0,2}[+-]?\\d*$", "1"],
  [/IAM members must/, ":|^all", "user:sample1@example.com"],
  [/hh24:mi-/, "^(\\w{3}:)?\\d\\d:", "03:00-04:00", "mon:03:00-mon:04:00"],
  [/to be an empty string/, "^$"],
  [/path segments, found/, "/", ...IN_VAULT],
  [
    /Azure ID|as a resource id/,
    "(subscriptions|providers)/",
    `${SUBSCRIPTION}/resourceGroups/sample/providers/Microsoft.Sample`,
  ],
  [/Management Group ID/i, "/", "/providers/Microsoft.Management/managementGroups/sample1"],
  [/Policy (Set )?Definition ID/, "/", "/providers/Microsoft.Authorization/policyDefinitions/sample1"],
  [/[Cc]ron/, undefined, "0 1 * * *"],
  [/\bemail\b/i, undefined, "sample1@example.com"],
];

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** An Azure id is pairs of a fixed word and a name. The provider's complaint shows one. */
function azureFormIn(words: string): Form | undefined {
  const example = /^> (\/\S+)/m.exec(words)?.[1];
  if (example === undefined) return undefined;
  const segments = example.split("/").slice(1);
  const isFixed = (position: number): boolean => position % 2 === 0 || segments[position - 1] === "providers";
  const spelled = segments.map((segment, position) => (isFixed(position) ? escaped(segment) : "[^/]*"));
  // A scope stands for any number of segments.
  const hasScope = /Resource Scope|some-resource-group/.test(words) || segments.length % 2 === 1;
  return { source: hasScope ? "/" : `^/?${spelled.join("/")}/?$`, samples: [example], mayIgnoreCase: !hasScope };
}

function affixFormIn(words: string): Form | undefined {
  if (/\b(not|cannot|either|or)\b.{0,12}(begin|start|end)|(begin|start|end) with \S+,? or\b/.test(words))
    return undefined;
  const bare = /(?:begin|start) with ([\w-]+(?:-|:\/\/)|[A-Z]{2}\w+)\)/.exec(words)?.[1];
  const prefix = /(?:(?:begin|start) with|have (?:the )?prefix) ["'`]([^"'`]+)["'`]/.exec(words)?.[1] ?? bare;
  const suffix = /(?:end with|have (?:the )?suffix) ["'`]([^"'`]+)["'`]/.exec(words)?.[1];
  const ending = /in the format \S*\]([\w-]+)/.exec(words)?.[1];
  if (ending) return { source: `${ending}$`, samples: [`sample--use1-az4${ending}`] };
  if (prefix) return { source: `^${escaped(prefix)}`, samples: [`${prefix}sample1`, `${prefix}0123456789abcdef1`] };
  return suffix ? { source: `${escaped(suffix)}$`, samples: [`sample1${suffix}`] } : undefined;
}

function expressionIn(words: string): string | undefined {
  const whole = /regex used for validation is '(.*)'\)/.exec(words)?.[1];
  if (whole !== undefined) return `^(?:${whole})$`;
  if (/to not match|must not match/.test(words)) return undefined;
  const bare = /must match regular expression '(.*)', got/s.exec(words)?.[1] ?? /: (\^\S+\$)[ ,]/.exec(words)?.[1];
  const quoted = /(?:regular expression|regexp?|restrictions|pattern|match[^"]*\(?)[: (]*("(?:[^"\\]|\\.)*")/.exec(
    words,
  )?.[1];
  const source = bare ?? (quoted && unquoted(quoted));
  return source && /[[^\\]/.test(source) ? source : undefined;
}

export function formIn(words: string): Form | undefined {
  const known = KNOWN_FORMS.find(([pattern]) => pattern.test(words));
  const [, source, ...samples] = known ?? [];
  const expression = expressionIn(words);
  if (expression !== undefined) return { source: expression, samples };
  const choices = choicesIn(words)?.values;
  if (choices)
    return { source: `^(?:${choices.map(escaped).join("|")})$`, samples: choices.slice(0, 1), mayIgnoreCase: true };
  return azureFormIn(words) ?? (known && { source, samples }) ?? affixFormIn(words);
}

/** What a complaint about `tried` offers in its place: an example, a part that was missing, or something quoted. */
export function suggestionsIn(words: string, tried: string): string[] {
  const missing = /missing the [`'](\w+)[`'] element/.exec(words)?.[1];
  if (missing !== undefined) return [`${tried}/${missing}/sample`];
  const example = /(?:[Ee]xample:?|e\.g\.,?|like|such as) ["'`]?([^\s"'`,)]+)/.exec(words)?.[1];
  const start = /starts with (\w+:)/.exec(words)?.[1]?.concat("Sample");
  const quoted = [...words.matchAll(/["'`]([^"'`\s]{1,80})["'`]/g)].map(([, text = ""]) => text);
  return [example, start]
    .flatMap((text) => text?.replace(/\.$/, "") ?? [])
    .concat(quoted.slice(0, 3))
    .filter((text) => text !== tried);
}
