import { constants, generateKeyPairSync, publicEncrypt } from "node:crypto";
import { object } from "@tfsim/core/values/build.js";
import { mark } from "@tfsim/core/values/marks.js";
import { EPHEMERAL } from "@tfsim/core/values/value.js";
import { compareSync } from "bcryptjs";
import { describe, expect, it } from "vitest";
import { answer } from "./answer.js";

describe("while applying", () => {
  const host = {
    applying: true,
    time: Date.UTC(2030, 0, 2, 3, 4, 5, 678),
    randomBytes: (count) => new Uint8Array(count).fill(0xab),
  };

  it("takes time and chance from the host", () => {
    expect(answer("[timestamp(), uuid()]", host).value).toEqual([
      "2030-01-02T03:04:05Z",
      "abababab-abab-abab-abab-abababababab",
    ]);
  });

  it("makes a real bcrypt hash, the same for the same seed", () => {
    const [hash, again] = answer('[bcrypt("otter", 4), bcrypt("otter", 4)]', host).value;
    expect(hash).toMatch(/^\$2a\$04\$/);
    expect(compareSync("otter", hash)).toBe(true);
    expect(again).toBe(hash);
  });
});

describe("rsadecrypt", () => {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
  const secret = publicEncrypt({ key: publicKey, padding: constants.RSA_PKCS1_PADDING }, Buffer.from("żółw")).toString(
    "base64",
  );

  function asOpenSsh() {
    const uint32 = (number) => Buffer.from(number.toString(16).padStart(8, "0"), "hex");
    const strings = (...parts) => Buffer.concat(parts.flatMap((part) => [uint32(part.length), Buffer.from(part)]));
    const { n, e, d, qi, p, q } = privateKey.export({ format: "jwk" });
    const numbers = [n, e, d, qi, p, q].map((number) => Buffer.from(number, "base64url"));
    const section = Buffer.concat([uint32(7), uint32(7), strings("ssh-rsa", ...numbers, "")]);
    const blob = Buffer.concat([
      Buffer.from("openssh-key-v1\0"),
      strings("none", "none", ""),
      uint32(1),
      strings("", section),
    ]);
    return ["BEGIN", "END"]
      .map((edge) => `-----${edge} OPENSSH PRIVATE KEY-----`)
      .join(`\n${blob.toString("base64")}\n`);
  }

  it.each([
    ["PKCS #1", privateKey.export({ format: "pem", type: "pkcs1" })],
    ["PKCS #8", privateKey.export({ format: "pem", type: "pkcs8" })],
    ["OpenSSH", asOpenSsh()],
  ])("reads a key in %s form", (_, key) => {
    expect(answer("rsadecrypt(local.secret, local.key)", {}, { secret, key }).value).toBe("żółw");
    expect(answer('rsadecrypt("AQ==", local.key)', {}, { key }).error).toBe("Error in function call");
  });
});

describe("marks", () => {
  it.each([
    "parseint(X, 10)",
    "lookup({}, X)",
    "cidrhost(X, 1)",
    'regex("(${X}", "")',
    'yamldecode("*${X}")',
    "file(X)",
  ])("keep a sensitive argument out of the error from %s", (call) => {
    expect(answer(call.replace("X", '"hunter2"')).detail).toContain("hunter2");
    expect(answer(call.replace("X", 'sensitive("hunter2")')).detail).not.toContain("hunter2");
  });

  const locals = { settings: object({ token: mark("t", EPHEMERAL), zone: "a" }) };

  it("carry ephemerality through a function", () => {
    expect(answer("jsonencode(local.settings)", {}, locals).ephemeral).toBe(true);
  });

  it("let ephemeralasnull blank only the ephemeral parts", () => {
    expect(answer("ephemeralasnull(local.settings)", {}, locals)).toEqual({
      value: { token: null, zone: "a" },
      type: ["object", { token: "string", zone: "string" }],
    });
  });
});
