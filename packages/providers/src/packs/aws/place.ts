import { type Attributes, blocksAt, textAt, textsAt } from "../../forms/attributes.js";
import type { CloudPlace } from "../../forms/cloud-forms.js";
import { Draws } from "../../generic/draws.js";

export const DEFAULT_REGION = "us-east-1";
const DEFAULT_ACCOUNT = "123456789012";

const PARTITIONS = [
  { prefix: "cn-", partition: "aws-cn", dns: "amazonaws.com.cn" },
  { prefix: "us-gov-", partition: "aws-us-gov", dns: "amazonaws.com" },
  { prefix: "us-iso-", partition: "aws-iso", dns: "c2s.ic.gov" },
  { prefix: "us-isob-", partition: "aws-iso-b", dns: "sc2s.sgov.gov" },
  { prefix: "eusc-", partition: "aws-eusc", dns: "amazonaws.eu" },
];

/** An account of its own for each text that stands for one. */
const accountFor = (text: string): string => `2${new Draws(0, 0, () => text).characters("0123456789", 11)}`;

function accountOf(settings: Attributes): string {
  const assumed = blocksAt(settings, "assume_role").at(-1) ?? blocksAt(settings, "assume_role_with_web_identity")[0];
  const role = textAt(assumed, "role_arn");
  const told = /::(\d{12}):/.exec(role ?? "")?.[1] ?? textsAt(settings, "allowed_account_ids")[0];
  const identity = role ?? textAt(settings, "profile") ?? "default";
  return told ?? (identity === "default" ? DEFAULT_ACCOUNT : accountFor(identity));
}

export function placeOf(value: Attributes, settings: Attributes): CloudPlace {
  const region = textAt(value, "region") ?? textAt(settings, "region") ?? DEFAULT_REGION;
  const { partition = "aws", dns = "amazonaws.com" } = PARTITIONS.find(({ prefix }) => region.startsWith(prefix)) ?? {};
  const zone = textAt(value, "availability_zone") ?? `${region}a`;
  return { account: accountOf(settings), region, zone, partition, dns };
}

/** The zones of the regions that do not have just a, b and c. */
const ZONE_LETTERS: ReadonlyMap<string, string> = new Map([
  ["us-east-1", "abcdef"],
  ["us-west-2", "abcd"],
  ["ap-northeast-1", "acd"],
  ["ap-northeast-2", "abcd"],
  ["ca-central-1", "abd"],
]);

export function zonesOf(region: string): { readonly name: string; readonly id: string }[] {
  const short = region.replace(
    /-(north|south)?(east|west|central|gov)?(?=-)/g,
    (_all, a = "", b = "") => a.charAt(0) + b.charAt(0),
  );
  return Array.from(ZONE_LETTERS.get(region) ?? "abc", (letter, position) => ({
    name: region + letter,
    id: `${short.replace("-", "")}-az${position + 1}`,
  }));
}
