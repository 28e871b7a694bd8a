import type { Mapping } from "@tfsim/core/values/value.js";
import { blocksAt, textAt, textsAt } from "./attributes.js";

/** Where in AWS an object lives. */
export interface Place {
  readonly account: string;
  readonly region: string;
  readonly partition: string;
  /** The partition's DNS suffix. */
  readonly dns: string;
}

export const DEFAULT_REGION = "us-east-1";
const DEFAULT_ACCOUNT = "123456789012";

const PARTITIONS = [
  { prefix: "cn-", partition: "aws-cn", dns: "amazonaws.com.cn" },
  { prefix: "us-gov-", partition: "aws-us-gov", dns: "amazonaws.com" },
  { prefix: "us-iso-", partition: "aws-iso", dns: "c2s.ic.gov" },
  { prefix: "us-isob-", partition: "aws-iso-b", dns: "sc2s.sgov.gov" },
  { prefix: "eusc-", partition: "aws-eusc", dns: "amazonaws.eu" },
];

function accountOf(settings: Mapping): string {
  const role = textAt(blocksAt(settings, "assume_role").at(-1), "role_arn");
  return /::(\d{12}):/.exec(role ?? "")?.[1] ?? textsAt(settings, "allowed_account_ids")[0] ?? DEFAULT_ACCOUNT;
}

export function placeOf(value: Mapping, settings: Mapping): Place {
  const region = textAt(value, "region") ?? textAt(settings, "region") ?? DEFAULT_REGION;
  const { partition = "aws", dns = "amazonaws.com" } = PARTITIONS.find(({ prefix }) => region.startsWith(prefix)) ?? {};
  return { account: accountOf(settings), region, partition, dns };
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
