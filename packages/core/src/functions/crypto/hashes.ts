import { bcryptjs, crypto } from "../../lazy-libraries.js";
import { quote } from "../../values/strings.js";
import { Unknown } from "../../values/value.js";
import { callFailed, pastLimit } from "../call-error.js";
import { define, type FunctionTable, onString } from "../definition.js";
import { aNumber, aString, wholeNumber } from "../parameters.js";

type Digest = (data: string | Uint8Array) => string;

const digest =
  (algorithm: string, encoding: "hex" | "base64"): Digest =>
  (data) =>
    crypto().createHash(algorithm).update(data).digest(encoding);

/** Each has a function of that name for strings, and one named after `file` for files. */
export const DIGESTS: readonly (readonly [name: string, digest: Digest])[] = [
  ["md5", digest("md5", "hex")],
  ["sha1", digest("sha1", "hex")],
  ["sha256", digest("sha256", "hex")],
  ["sha512", digest("sha512", "hex")],
  ["base64sha256", digest("sha256", "base64")],
  ["base64sha512", digest("sha512", "base64")],
];

// The uuid package insists on a version and a variant, which Terraform neither sets in `uuid` nor asks of a namespace.
const UUID_BYTES = 16;

const formatUuid = (bytes: Uint8Array): string =>
  Buffer.from(bytes)
    .toString("hex", 0, UUID_BYTES)
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");

const NAMESPACES = new Map([
  ["dns", "6ba7b8109dad11d180b400c04fd430c8"],
  ["url", "6ba7b8119dad11d180b400c04fd430c8"],
  ["oid", "6ba7b8129dad11d180b400c04fd430c8"],
  ["x500", "6ba7b8149dad11d180b400c04fd430c8"],
]);

function namespaceBytes(name: string): Buffer {
  const bare = name.length === 38 ? name.slice(1, -1) : name.length === 45 ? name.replace(/^urn:uuid:/i, "") : name;
  const hex = NAMESPACES.get(name) ?? bare.replace(/^(.{8})-(.{4})-(.{4})-(.{4})-(?=.{12}$)/, "$1$2$3$4");
  if (/^[\da-f]{32}$/i.test(hex)) return Buffer.from(hex, "hex");
  throw callFailed(`the namespace is "dns", "url", "oid", "x500" or a UUID, not ${quote(name)}`);
}

const uuidv5 = define({
  parameters: [aString("namespace"), aString("name")],
  returns: "string",
  body([namespace, name]) {
    const bytes = crypto().createHash("sha1").update(namespaceBytes(namespace)).update(name).digest();
    bytes[6] = (bytes.readUInt8(6) & 0x0f) | 0x50;
    bytes[8] = (bytes.readUInt8(8) & 0x3f) | 0x80;
    return formatUuid(bytes);
  },
});

const uuid = define({
  parameters: [],
  returns: "string",
  body: (_, host) => (host.applying ? formatUuid(host.randomBytes(UUID_BYTES)) : new Unknown("string")),
});

/** Terraform allows a cost of 31, which takes days. */
const BCRYPT = { minCost: 4, defaultCost: 10, maxCost: 14, maxPasswordBytes: 72, saltBytes: 16, hashBytes: 23 };

const bcrypt = define({
  parameters: [aString("str")],
  rest: aNumber("cost"),
  returns: "string",
  body([password, ...costs], host) {
    if (!host.applying) return new Unknown("string");
    if (costs.length > 1) throw callFailed("it takes a string and at most one cost");
    const asked = costs[0] ? wholeNumber(costs[0], "cost") : 0;
    const cost = asked < BCRYPT.minCost ? BCRYPT.defaultCost : asked;
    if (cost > BCRYPT.maxCost) throw pastLimit(`the cost is past tfsim's limit of ${BCRYPT.maxCost}`);
    if (Buffer.byteLength(password) > BCRYPT.maxPasswordBytes) {
      throw callFailed(`the string must be at most ${BCRYPT.maxPasswordBytes} bytes long`);
    }
    const { encodeBase64, hashSync } = bcryptjs();
    const salt = encodeBase64(host.randomBytes(BCRYPT.saltBytes), BCRYPT.saltBytes);
    const prefix = `$2a$${String(cost).padStart(2, "0")}$${salt}`;
    if (!host.isSearching) return hashSync(password, prefix);
    const digest = crypto()
      .createHash("sha256")
      .update(prefix + password)
      .digest();
    return prefix + encodeBase64(digest, BCRYPT.hashBytes);
  },
});

export const hashFunctions: FunctionTable = {
  ...Object.fromEntries(DIGESTS.map(([name, hash]) => [name, onString("str", hash)])),
  bcrypt,
  uuid,
  uuidv5,
};
