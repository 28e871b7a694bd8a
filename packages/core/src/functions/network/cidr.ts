import { list } from "../../values/build.js";
import type { Num } from "../../values/number.js";
import { quote } from "../../values/strings.js";
import { listType } from "../../values/type.js";
import { callFailed, callFailedOn, invalidArgument } from "../call-error.js";
import { define, type FunctionTable, onString } from "../definition.js";
import { aNumber, aString, wholeNumber } from "../parameters.js";
import { formatIpAddress, type IpAddress, type Network, parseIpAddress, parseNetwork, unmapped } from "./ip-address.js";

const notANetwork = (text: string): string => `${quote(text)} is not a network in CIDR notation`;

function network(text: string): Network {
  const parsed = parseNetwork(text);
  if (!parsed) throw callFailedOn(0, notANetwork(text));
  return parsed;
}

function anyWholeNumber(number: Num, name: string): bigint {
  if (!number.isInteger) throw callFailed(`the ${name} must be a whole number`);
  return number.toBigInt();
}

const sizeOf = (bits: number, prefix: number): bigint => 1n << BigInt(bits - prefix);

function formatNetwork({ bits, value, prefix }: Network): string {
  const shown = unmapped({ bits, value });
  return `${formatIpAddress(shown)}/${Math.max(prefix - (bits - shown.bits), 0)}`;
}

const cidrhost = define({
  parameters: [aString("prefix"), aNumber("hostnum")],
  returns: "string",
  body([text, number]) {
    const host = anyWholeNumber(number, "host number");
    const { bits, value, prefix } = network(text);
    const size = sizeOf(bits, prefix);
    const address = value | (host < 0n ? size + host : host);
    // Terraform checks only the low 64 bits of the number.
    if (host < -size || (host >= 0n && BigInt.asUintN(64, host) >= size) || address >= sizeOf(bits, 0)) {
      throw callFailed(`a /${prefix} network has no host numbered ${host}`);
    }
    return formatIpAddress({ bits, value: address });
  },
});

const cidrnetmask = onString("prefix", (text) => {
  const parsed = network(text);
  if (unmapped(parsed).bits !== 32) throw callFailed("only an IPv4 network has a netmask");
  return formatIpAddress({ bits: parsed.bits, value: sizeOf(parsed.bits, 0) - sizeOf(parsed.bits, parsed.prefix) });
});

const cidrsubnet = define({
  parameters: [aString("prefix"), aNumber("newbits"), aNumber("netnum")],
  returns: "string",
  body([text, givenBits, givenNumber]) {
    const added = wholeNumber(givenBits, "number of new bits");
    const number = anyWholeNumber(givenNumber, "network number");
    const parent = network(text);
    const { bits } = parent;
    const prefix = parent.prefix + added;
    if (prefix > bits || prefix < 0) throw callFailed(`a /${parent.prefix} network cannot take ${added} more bits`);
    // Terraform checks the number in 64-bit arithmetic and without its sign, and lets the prefix get shorter.
    const mostNumbered = added < 0 || added > 63 ? sizeOf(64, 0) : sizeOf(added, 0);
    const magnitude = number < 0n ? -number : number;
    const value = parent.value | (number * sizeOf(bits, prefix));
    if (BigInt.asUintN(64, magnitude) >= mostNumbered || value >= sizeOf(bits, 0)) {
      throw callFailed(`${added} more bits give no subnet numbered ${number}`);
    }
    return formatNetwork({ bits, prefix, value: value < 0n ? -value : value });
  },
});

/** Terraform's own limit for one subnet of `cidrsubnets`. */
const MAX_NEW_BITS = 32;

const cidrsubnets = define({
  parameters: [aString("prefix")],
  rest: aNumber("newbits"),
  returns: listType("string"),
  body([text, ...sizes]) {
    const parent = parseNetwork(text);
    if (!parent) throw invalidArgument(0, notANetwork(text));
    const { bits } = parent;
    const end = parent.value + sizeOf(bits, parent.prefix);
    let free = parent.value;
    const subnets = sizes.map((given, at) => {
      const added = wholeNumber(given, "number of new bits", at + 1);
      const most = Math.min(MAX_NEW_BITS, bits - parent.prefix);
      if (added < 1 || added > most) throw invalidArgument(at + 1, `it must add at least 1 bit and at most ${most}`);
      const prefix = parent.prefix + added;
      const size = sizeOf(bits, prefix);
      const value = ((free + size - 1n) / size) * size;
      free = value + size;
      // Terraform takes an address of all zeros for a sign that it ran off the end.
      if (free > end || value === 0n) throw invalidArgument(at + 1, `there is no room left for a /${prefix} subnet`);
      return formatNetwork({ bits, value, prefix });
    });
    return list(subnets, "string");
  },
});

export const cidrcontains = define({
  parameters: [aString("containing_prefix"), aString("contained_ip_or_prefix")],
  returns: "bool",
  nullable: true,
  body([outerText, innerText]) {
    const outer = network(outerText);
    const inner: IpAddress & { prefix?: number } = parseIpAddress(innerText) ?? network(innerText);
    const [first, start] = [unmapped(outer), unmapped(inner)];
    if (first.bits !== start.bits) throw callFailed("one is IPv4 and the other is IPv6");
    const end = start.value + sizeOf(inner.bits, inner.prefix ?? inner.bits);
    return start.value >= first.value && end <= first.value + sizeOf(outer.bits, outer.prefix);
  },
});

export const networkFunctions: FunctionTable = { cidrhost, cidrnetmask, cidrsubnet, cidrsubnets };
