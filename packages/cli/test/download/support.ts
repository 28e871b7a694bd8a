// A registry and repositories on this machine alone.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Header } from "tar";
import { onTestFinished } from "vitest";
import { startTfsim } from "../../../../test-support/command.js";
import { folderWith } from "../../../../test-support/scratch.js";

export const call = (source, version?, name = "m") =>
  `module "${name}" {\n source = ${JSON.stringify(source)}\n${version ? ` version = "${version}"\n` : ""}}\n`;

/** A resource that a check never creates, so that its report names the module that was loaded. */
export const marker = (name) => `resource "terraform_data" "${name}" { count = 0 }\n`;

export function makeCertificate(folder) {
  const [key, cert] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  const subject = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"];
  const kind = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"];
  execFileSync("openssl", ["req", "-x509", ...kind, "-keyout", key, "-out", cert, ...subject], { stdio: "ignore" });
  return { path: cert, key: readFileSync(key), cert: readFileSync(cert) };
}

/** `routes` holds a body, or `{ status, headers }`, by path. It may be added to later. */
export async function serve({ key, cert }, routes) {
  const requests = [];
  const server = createServer({ key, cert }, ({ url, headers: { authorization } }, response) => {
    requests.push({ url, authorization });
    const route = routes[url.split("?")[0]] ?? { status: 404 };
    if (route.status) response.writeHead(route.status, route.headers).end();
    else response.end(route instanceof Uint8Array || typeof route === "string" ? route : JSON.stringify(route));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { host: `127.0.0.1:${server.address().port}`, requests, routes };
}

/** The routes of a registry with the module `acme/net/aws`, from each version's source. */
export function registryRoutes(sources) {
  const versions = Object.keys(sources).map((version) => ({ version }));
  return {
    "/.well-known/terraform.json": { "modules.v1": "/v1" },
    "/v1/acme/net/aws/versions": { modules: [{ versions }] },
    ...Object.fromEntries(
      Object.entries(sources).map(([version, source]) => [
        `/v1/acme/net/aws/${version}/download`,
        { status: 204, headers: { "x-terraform-get": source } },
      ]),
    ),
  };
}

export function tarOf(files) {
  const blocks = Object.entries(files).flatMap(([path, text]) => {
    const header = new Header({ path, size: text.length, type: "File", mode: 0o644 });
    header.encode();
    return [header.block, Buffer.from(text), Buffer.alloc(-text.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

/** `commit` records the folder as it is, under a tag, and gives the hash. */
export function repositoryWith(files) {
  const folder = folderWith(files);
  const env = { PATH: process.env.PATH, HOME: folder };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
      cwd: folder,
      env,
      encoding: "utf8",
    });
  git("init", "-q", "-b", "main");
  const commit = (tag) => {
    git("add", "-A");
    git("commit", "-qm", tag);
    git("tag", "-am", tag, tag);
    return git("rev-parse", "HEAD").trim();
  };
  return { folder, source: `git::file://${folder}`, commit };
}

/** A module, with a home folder and so a cache of its own. */
export function workspace(files, { home: homeFiles = {}, env = {} } = {}) {
  const [folder, home] = [folderWith(typeof files === "string" ? { "main.tf": files } : files), folderWith(homeFiles)];
  const unset = Object.keys(process.env).filter((name) => /^(?:TF_|TERRAFORM_|TFSIM_|XDG_)/.test(name));
  const own = { ...Object.fromEntries(unset.map((name) => [name, undefined])), HOME: home, ...env };
  const run = (...args) => startTfsim(args, folder, own).ended;
  const check = async (...flags) => {
    const ended = await run("check", "--json", "--runs", "1", ...flags);
    return { ...ended, loaded: ended.stdout ? JSON.parse(ended.stdout).coverage.neverCreated : undefined };
  };
  return { folder, home, run, check };
}
