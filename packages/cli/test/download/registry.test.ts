import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readTokens } from "@tfsim/cli/download/credentials.js";
import { zipSync } from "fflate";
import { afterAll, describe, expect, it } from "vitest";
import { folderWith } from "../../../../test-support/scratch.js";
import { call, makeCertificate, marker, registryRoutes, repositoryWith, serve, tarOf, workspace } from "./support.js";

const tls = makeCertificate(folderWith({}, { onTestFinished: afterAll }));
const trusting = (files, { home, env } = {}) =>
  workspace(files, { home, env: { NODE_EXTRA_CA_CERTS: tls.path, ...env } });

const threeVersions = () => ({
  ...registryRoutes({ "1.0.0": "/one.tar.gz", "1.2.0": "../../../../../two//*?archive=tgz", "2.0.0": "/three.zip" }),
  "/one.tar.gz": tarOf({ "main.tf": marker("one") }),
  "/two": tarOf({
    "top/main.tf": marker("two"),
    "top/modules/a/main.tf": call("../.."),
    "top/modules/up/main.tf": call("../../../.."),
  }),
  "/three.zip": zipSync({ "main.tf": Buffer.from(marker("three")) }),
});

describe("from a registry", () => {
  it("each call gets the newest version that it allows, which then serves with no network", async () => {
    const { host, requests } = await serve(tls, threeVersions());
    const source = `${host}/acme/net/aws`;
    const { check } = trusting(
      call(source, "1.0.0", "a") + call(`${source}//modules/a`, "~> 1.1", "b") + call(source, undefined, "c"),
    );
    expect((await check()).loaded).toEqual([]);
    expect(requests).toEqual([]);
    const loaded = [
      "module.a.terraform_data.one",
      "module.b.module.m.terraform_data.two",
      "module.c.terraform_data.three",
    ];
    expect((await check("--download")).loaded).toEqual(loaded);
    requests.length = 0;
    expect((await check()).loaded).toEqual(loaded);
    expect(requests).toEqual([]);
  });

  it("a module in git comes with the remote modules that it calls", async () => {
    const { host, routes } = await serve(tls, {});
    const repository = repositoryWith({ "net/main.tf": call(`https://${host}/page`) });
    repository.commit("v1");
    Object.assign(routes, registryRoutes({ "1.0.0": "" }), {
      "/v1/acme/net/aws/1.0.0/download": { location: `${repository.source}//net?ref=v1` },
      "/page": '<html><meta name="terraform-get" content="./inner.tgz//sub"></html>',
      "/inner.tgz": tarOf({ "sub/main.tf": marker("inner") }),
    });
    const { loaded } = await trusting(call(`${host}/acme/net/aws`)).check("--download");
    expect(loaded).toEqual(["module.m.module.m.terraform_data.inner"]);
  });

  it("every failure is told, with its line", async () => {
    const { host } = await serve(tls, threeVersions());
    const text = call(`${host}/acme/net/aws`, "~> 3.0", "a") + call(`${host}/acme/other/aws`, undefined, "b");
    const { status, stderr } = await trusting(text).check("--download");
    expect(status).toBe(2);
    expect(stderr).toMatch(/main\.tf:1: .*the newest is 2\.0\.0.*main\.tf:5: .*answered 404/s);
  });

  it("a module may not call a folder outside its package", async () => {
    const { host } = await serve(tls, threeVersions());
    const { stderr } = await trusting(call(`${host}/acme/net/aws//modules/up`, "1.2.0")).check("--download");
    expect(stderr).toContain("Local module path escapes module package");
  });
});

describe("a token", () => {
  it("goes to its registry, and to no host that the registry points at", async () => {
    const other = await serve(tls, threeVersions());
    const moved = { status: 302, headers: { location: `https://${other.host}/v1/acme/net/aws/2.0.0/download` } };
    const { host, requests } = await serve(tls, { ...threeVersions(), "/v1/acme/net/aws/2.0.0/download": moved });
    const home = { ".terraform.d/credentials.tfrc.json": { credentials: { [host]: { token: "secret" } } } };
    const { loaded } = await trusting(call(`${host}/acme/net/aws`), { home }).check("--download");
    expect(loaded).toEqual(["module.m.terraform_data.three"]);
    expect(requests.map(({ authorization }) => authorization)).toEqual(Array(3).fill("Bearer secret"));
    expect(other.requests.map(({ authorization }) => authorization)).toEqual([undefined, undefined]);
  });

  it("comes from the environment, or else from the CLI configuration", () => {
    const block = (host) => `credentials "${host}" { token = "file" }\n`;
    const HOME = folderWith({
      ".terraformrc": `disable_checkpoint = true\n${block("A.example:443")}${block("my-b.example")}`,
      named: block("c.example"),
    });
    const tokens = (env) => Object.fromEntries(readTokens({ HOME, ...env }, "terraform"));
    expect(tokens({ TF_TOKEN_my__b_example: "env" })).toEqual({ "a.example": "file", "my-b.example": "env" });
    expect(tokens({ TF_CLI_CONFIG_FILE: join(HOME, "named") })).toEqual({ "c.example": "file" });
  });
});

describe("an archive", () => {
  const sound = tarOf({ "main.tf": marker("a") });

  it("is held to its checksum", async () => {
    const { host } = await serve(tls, { "/m.tgz": sound });
    const withChecksum = (digest) =>
      trusting(call(`https://${host}/m.tgz?checksum=sha256:${digest}`)).check("--download");
    expect((await withChecksum(createHash("sha256").update(sound).digest("hex"))).loaded).toHaveLength(1);
    expect((await withChecksum("00")).stderr).toContain("checksum is");
  });

  it.each([
    ["m.tgz", tarOf({ "../../stray.tf": "" }), "outside of it"],
    ["m.zip", zipSync({ "../../stray.tf": Buffer.from("") }), "outside of it"],
    ["m.tgz", sound.subarray(0, 30), "no sound tgz archive"],
    ["m.zip", "a page", "no sound zip archive"],
  ])("that is bad leaves nothing in the cache: %s, %#", async (name, contents, reason) => {
    const { host } = await serve(tls, { [`/${name}`]: contents });
    const { check, home } = trusting(call(`https://${host}/${name}`));
    expect(await check("--download")).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
    expect(readdirSync(join(home, ".cache/tfsim/modules"))).toEqual([]);
  });
});
