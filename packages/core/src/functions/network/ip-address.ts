import { remembering } from "../../cached.js";

// IpAddress libraries read `010` as octal or refuse it. Terraform reads it as ten.

export interface IpAddress {
  readonly bits: 32 | 128;
  readonly value: bigint;
}

/** Its value is its first address. */
export interface Network extends IpAddress {
  readonly prefix: number;
}

function parseIpv4(text: string): bigint | undefined {
  if (!/^\d+(\.\d+){3}$/.test(text)) return undefined;
  const octets = text.split(".").map(Number);
  return octets.some((octet) => octet > 255) ? undefined : BigInt(octets.reduce((high, low) => high * 256 + low));
}

function parseIpv6(text: string): bigint | undefined {
  const tailStart = text.lastIndexOf(":") + 1;
  const embedded = parseIpv4(text.slice(tailStart));
  const halves = (embedded === undefined ? text : `${text.slice(0, tailStart)}0:0`).split("::");
  const [head = [], tail = []] = halves.map((half) => (half === "" ? [] : half.split(":")));
  const missing = 8 - head.length - tail.length;
  if (halves.length === 1 ? missing !== 0 : halves.length > 2 || missing < 1) return undefined;
  const groups = [...head, ...new Array<string>(missing).fill("0"), ...tail];
  if (!groups.every((group) => /^0*[\da-f]{1,4}$/i.test(group))) return undefined;
  return groups.reduce((high, group) => (high << 16n) | BigInt(`0x${group}`), 0n) | (embedded ?? 0n);
}

export function parseIpAddress(text: string): IpAddress | undefined {
  const bits = text.includes(":") ? 128 : 32;
  const value = bits === 32 ? parseIpv4(text) : parseIpv6(text);
  return value === undefined ? undefined : { bits, value };
}

export const parseNetwork: (text: string) => Network | undefined = remembering((text) => {
  const [, addressText = "", prefixText] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  const address = parseIpAddress(addressText);
  const prefix = Number(prefixText);
  if (!address || prefix > address.bits) return undefined;
  const hostBits = BigInt(address.bits - prefix);
  return { bits: address.bits, value: (address.value >> hostBits) << hostBits, prefix };
});

/** The IPv4 address that `::ffff:a.b.c.d` stands for, and any other address as it is. */
export function unmapped(address: IpAddress): IpAddress {
  return address.value >> 32n === 0xffffn ? { bits: 32, value: BigInt.asUintN(32, address.value) } : address;
}

export function formatIpAddress(address: IpAddress): string {
  const { bits, value } = unmapped(address);
  if (bits === 32) return [24, 16, 8, 0].map((shift) => (Number(value) >>> shift) & 255).join(".");
  const groups = value.toString(16).padStart(32, "0").match(/..../g) ?? [];
  // A URL's host is written in the same shortest form.
  return new URL(`http://[${groups.join(":")}]`).hostname.slice(1, -1);
}
