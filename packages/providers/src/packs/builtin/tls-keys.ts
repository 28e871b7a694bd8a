import { crypto } from "@tfsim/core/lazy-libraries.js";
import type { Json } from "@tfsim/core/values/json.js";
import type { ByName } from "../../knowledge/model.js";

// Keys and certificates have the look of real ones and are not: making an RSA key takes longer than a whole run.

/** How each algorithm labels a private key, and how OpenSSH names it. */
const ALGORITHMS = new Map([
  ["RSA", { label: "RSA PRIVATE KEY", ssh: "ssh-rsa" }],
  ["ECDSA", { label: "EC PRIVATE KEY", ssh: "ecdsa-sha2-nistp" }],
  ["ED25519", { label: "PRIVATE KEY", ssh: "ssh-ed25519" }],
]);

export const ALGORITHM_NAMES = [...ALGORITHMS.keys()];

const digest = (text: string, algorithm: string, encoding: "hex" | "base64"): string =>
  crypto().createHash(algorithm).update(text).digest(encoding);

export const pem = (label: string, body: string): string =>
  `-----BEGIN ${label}-----\n${body}\n-----END ${label}-----\n`;

/** A line of base64 that depends on the text alone. */
export const bodyFor = (text: string): string => digest(text, "sha384", "base64");

/** Every form of one private key has the same body, which starts with its algorithm and curve. */
export function privateKey(algorithm: string, curve: string, secret: string): ByName<Json> {
  const body = `${algorithm}/${curve}/${bodyFor(secret)}`.slice(0, 64);
  return {
    private_key_pem: pem(ALGORITHMS.get(algorithm)?.label ?? "PRIVATE KEY", body),
    private_key_pem_pkcs8: pem("PRIVATE KEY", body),
    private_key_openssh: pem("OPENSSH PRIVATE KEY", body),
  };
}

export function algorithmOf(key: string): string {
  const [, label, start] = /^-----BEGIN (.*)-----\n(\w*)/.exec(key) ?? [];
  return ALGORITHM_NAMES.find((name) => name === start) ?? (label === "EC PRIVATE KEY" ? "ECDSA" : "RSA");
}

export function publicKey(key: string): ByName<Json> {
  const body = bodyFor(key.replace(/-----.*-----|\s/g, ""));
  const algorithm = algorithmOf(key);
  const bits = algorithm === "ECDSA" ? (/\nECDSA\/P(\d+)/.exec(key)?.[1] ?? "256") : "";
  return {
    id: digest(body, "sha1", "hex"),
    public_key_pem: pem("PUBLIC KEY", body),
    public_key_openssh: `${ALGORITHMS.get(algorithm)?.ssh}${bits} AAAA${body}\n`,
    public_key_fingerprint_md5: digest(body, "md5", "hex").replace(/..(?!$)/g, "$&:"),
    public_key_fingerprint_sha256: `SHA256:${digest(body, "sha256", "base64").slice(0, -1)}`,
  };
}
