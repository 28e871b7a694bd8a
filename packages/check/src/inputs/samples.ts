/** Few, so that the keys and items of different variables often meet. */
export const WORDS: readonly string[] = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"];

/** Begins the text that an object from outside the module is given. */
export const OUTSIDE_PREFIX = "outside-";

const word = (variant: number): string => WORDS[variant % WORDS.length] as string;
const hexId = (prefix: string, variant: number): string => `${prefix}-0a1b2c3d4e5f6${String(1000 + variant)}`;
const POLICY = { Version: "2012-10-17", Statement: [] };

const ID_PREFIXES: readonly (readonly [RegExp, string])[] = [
  [/subnet/, "subnet"],
  [/security_group|(\b|_)sg(_|\b)/, "sg"],
  [/route_table/, "rtb"],
  [/(\b|_)ami(_|\b)|image/, "ami"],
  [/vpc/, "vpc"],
  [/instance/, "i"],
];

type Sampler = (variant: number, names: string) => string;

/** What callers pass for a string, by the name of the variable, argument or function that takes it. */
const SAMPLERS: readonly (readonly [RegExp, Sampler])[] = [
  [/^sensitive$/, (n) => `secret-${n + 1}-value`],
  [/ipv6_prefix/, (n) => String(n)],
  [/ipv6.*cidr|cidr.*ipv6|ipv6_range/, (n) => `2001:db8:${n + 1}00::/56`],
  [/^(cidrsubnets?|cidrhost|cidr|vpc_cidr)$/, (n) => `10.${n}.0.0/16`],
  [/cidr|ip_range|subnet_ip$/, (n) => `10.0.${200 + n}.0/24`],
  [/(^|_)arns?$/, (n) => `arn:aws:iam::123456789012:role/${word(n)}`],
  [/account(_ids?)?$/, (n) => String(123456789012 + n)],
  [/(^|_)(ids?|ami)$/, (n, names) => hexId(ID_PREFIXES.find(([kind]) => kind.test(names))?.[1] ?? "id", n)],
  [/^(jsondecode|yamldecode)$|json$|policy(_documents?)?$/, (n) => JSON.stringify({ ...POLICY, Id: word(n) })],
  [/(^|_)azs?$|availability_zones?$/, (n) => `us-east-1${"abcdef"[n % 6]}`],
  [/(^|_)regions?$/, (n) => ["us-east-1", "eu-west-1", "us-west-2"][n % 3] as string],
  [/(^|_)ips?$|ip_address/, (n) => `10.0.0.${10 + n}`],
  [/email/, (n) => `${word(n)}@example.com`],
  [/(^|_)(urls?|uri|endpoint)$/, (n) => `https://${word(n)}.example.com`],
  [/domain(_name)?s?$|fqdn|hostname/, (n) => `${word(n)}.example.com`],
  [/instance_types?$/, (n) => ["t3.micro", "t3.small", "m5.large"][n % 3] as string],
  [/(^|_)version$/, (n) => `1.${30 + n}`],
  [/^base64decode$|base64$/, (n) => btoa(word(n))],
  [/^tonumber$|(^|_)ports?$/, (n) => String(n + 1)],
  [/^tobool$/, (n) => String(n % 2 === 0)],
];

/** A string of the shape that the first telling name suggests. Nothing when no name tells. */
export function shapedString(names: readonly string[], variant: number): string | undefined {
  for (const name of names) {
    const sampler = SAMPLERS.find(([pattern]) => pattern.test(name));
    if (sampler) return sampler[1](variant, names.join(" "));
  }
  return undefined;
}

/** Another string of the same shape. Documents, paths and constants have no safe neighbour, and stay as they are. */
export function neighbourOf(text: string, variant: number): string {
  const network = /^(\d+\.\d+)\.\d+\.\d+\/(\d+)$/.exec(text);
  if (network) return Number(network[2]) > 16 ? `${network[1]}.${200 + variant}.0/24` : `10.${variant}.0.0/16`;
  if (/^[A-Z_]+$|[\n{}]|^\.{0,2}\/|::.*\/\d+$/.test(text)) return text;
  if (/\d[a-f]$/.test(text)) return text.slice(0, -1) + "abcdef"[variant % 6];
  if (/\d/.test(text)) return text.replace(/\d(?=\D*$)/, String(variant + 1));
  // Some share their beginning with the original, to meet in a name that is cut short.
  return /^[a-z]*$/.test(text) && variant < 3 ? word(variant) : `${text}${variant + 2}`;
}
