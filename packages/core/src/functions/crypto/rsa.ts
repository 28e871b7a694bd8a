import type { KeyObject } from "node:crypto";
import { crypto } from "../../lazy-libraries.js";
import { callFailed, invalidArgument } from "../call-error.js";
import { define, type FunctionDefinition } from "../definition.js";
import { fromBase64 } from "../encoding/bytes.js";
import { aString } from "../parameters.js";

const OPENSSH_KEY = /-----BEGIN OPENSSH PRIVATE KEY-----([^-]*)-----END/;
const OPENSSH_MAGIC = "openssh-key-v1\0";

/** The first strings of the SSH wire format, each of which follows its length. */
function sshStrings(bytes: Buffer, count: number): { strings: Buffer[]; rest: Buffer } {
  const strings: Buffer[] = [];
  let rest = bytes;
  while (strings.length < count) {
    const end = 4 + rest.readUInt32BE();
    strings.push(rest.subarray(4, end));
    rest = rest.subarray(end);
  }
  return { strings, rest };
}

/** `node:crypto` does not read the format that `ssh-keygen` writes, so the key's numbers are given to it as a JWK. */
function fromOpenSsh(base64: string): KeyObject | undefined {
  const header = sshStrings(Buffer.from(base64, "base64").subarray(OPENSSH_MAGIC.length), 3);
  const [, secret] = sshStrings(header.rest.subarray(4), 2).strings;
  if (!secret || String(header.strings[0]) !== "none") return undefined;
  const [algorithm, ...parts] = sshStrings(secret.subarray(8), 7).strings;
  if (String(algorithm) !== "ssh-rsa") return undefined;
  const [n = 0n, e = 0n, d = 0n, qi = 0n, p = 0n, q = 0n] = parts.map((part) => BigInt(`0x${part.toString("hex")}`));
  const numbers = Object.entries({ n, e, d, p, q, qi, dp: d % (p - 1n), dq: d % (q - 1n) }).map(([name, number]) => {
    const hex = number.toString(16);
    return [name, Buffer.from(hex.padStart(hex.length + (hex.length % 2), "0"), "hex").toString("base64url")];
  });
  return crypto().createPrivateKey({ format: "jwk", key: { kty: "RSA", ...Object.fromEntries(numbers) } });
}

function readKey(pem: string): KeyObject | undefined {
  const openSsh = OPENSSH_KEY.exec(pem)?.[1];
  try {
    return openSsh === undefined ? crypto().createPrivateKey(pem) : fromOpenSsh(openSsh);
  } catch {
    return undefined;
  }
}

const MIN_PADDING_END = 10;

/** Node refuses to remove PKCS #1 v1.5 padding itself, for fear of timing attacks on servers. */
function decrypt(key: KeyObject, ciphertext: Buffer): Buffer | undefined {
  const { privateDecrypt, constants } = crypto();
  try {
    const padded = privateDecrypt({ key, padding: constants.RSA_NO_PADDING }, ciphertext);
    const end = padded.indexOf(0, 2);
    return padded.readUInt16BE() === 2 && end >= MIN_PADDING_END ? padded.subarray(end + 1) : undefined;
  } catch {
    return undefined;
  }
}

export const rsadecrypt: FunctionDefinition = define({
  parameters: [aString("ciphertext"), aString("privatekey")],
  returns: "string",
  body([base64, pem]) {
    const ciphertext = fromBase64(base64);
    if (!ciphertext) throw invalidArgument(0, "it is not base64");
    const key = readKey(pem);
    if (key?.asymmetricKeyType !== "rsa") throw invalidArgument(1, "it is not an unencrypted RSA private key");
    const plain = decrypt(key, ciphertext);
    if (!plain) throw callFailed("the key does not decrypt the ciphertext");
    return plain.toString();
  },
});
