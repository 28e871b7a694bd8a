import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { findProvider } from "@tfsim/providers/learn/find-provider.js";
import { learnProvider } from "@tfsim/providers/learn/learn-provider.js";
import { QuestionedProvider } from "@tfsim/providers/learn/questioned-provider.js";
import { environmentFor, openDeadEnd, requireIsolation } from "@tfsim/providers/learn/safeguards.js";
import { describeLesson } from "@tfsim/providers/learn/write-lesson.js";
import { launchPlugin } from "@tfsim/providers/plugin/launch.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderWith } from "../../../../test-support/scratch.js";
import { attribute, serveProvider } from "./fake-provider.js";

async function learn(description, only) {
  const provider = await serveProvider(description);
  const subject = new QuestionedProvider(provider.launch);
  onTestFinished(() => {
    subject.stop();
    provider.close();
  });
  return {
    ...(await learnProvider(subject, { url: "unused", emptyFile: "empty" }, { only })),
    configurations: provider.configurations,
  };
}

const evidence = "binary: its plans";

describe("what is learned", () => {
  test.each([5, 6])("replacement and defaults, over protocol %i", async (version) => {
    const { model } = await learn({ version }, ["lab_server", "lab_zone"]);
    const { schema, ...facts } = model.resources.lab_server;
    expect(facts).toEqual({
      force_new: ["disk.kind", "name", "tier"],
      replaces: [{ paths: ["size"], when: { at: "size", below: "prior.size" }, evidence }],
      known_at_plan: [{ path: "label", value: "{name}", evidence }],
      validation: { values: { tier: { one_of: ["basic", "gold"], empty: false } } },
      identity: ["name"],
      defaults: { tier: "basic" },
    });
    expect(schema.attributes.name).toEqual({ type: "string", required: true });
    expect(Object.keys(model.data)).toEqual(["lab_zone"]);
  });

  test("replacement that depends on a value, and values known at plan", async () => {
    const { replaces, known_at_plan, force_new } = (await learn({}, ["lab_disk"])).model.resources.lab_disk;
    const toC = (from) => ({
      all: [
        { at: "prior.tier", in: [from] },
        { at: "tier", in: ["c"] },
      ],
    });
    expect([force_new, known_at_plan]).toEqual([[], [{ path: "host", value: "{name}.example.com", evidence }]]);
    expect(replaces).toEqual([
      { paths: ["zone"], when: "prior.zone", evidence },
      { paths: ["tier"], when: { any: [toC("a"), toC("b")] }, evidence },
    ]);
  });

  test("what validation refuses, less the rules that a probe proves wrong", async () => {
    const { values, ...combinations } = (await learn({}, ["lab_vault"])).model.resources.lab_vault.validation;
    expect(combinations).toEqual({
      at_most_one: [["name", "prefix"]],
      at_least_one: [["key.alias", "key.id"]],
      requires: { password: ["user"] },
    });
    const sample = expect.any(String);
    expect(values).toEqual({
      name: { sample, min_length: 3, max_length: 24, pattern: expect.any(String), empty: false },
      owner: { sample, form: "^arn:", empty: true },
      link: { sample, empty: false },
      user: { empty: false },
      class: { one_of: ["Hot", "Cold"], ignore_case: true, empty: false },
      days: { min: 7, max: 90, also: [-1], sample: 7 },
      zones: { min_items: 1 },
      "rule.action": { one_of: ["allow"], empty: false },
    });
    const names = ["web-1", "web-", "Web", "1web", "web_1", "a b"];
    expect(names.filter((name) => new RegExp(values.name.pattern).test(name))).toEqual(["web-1", "web-"]);
  });

  test("a type that wants a combination of attributes is given one", async () => {
    expect((await learn({}, ["lab_picky"])).model.resources.lab_picky.force_new).toEqual([]);
  });

  test("types that refuse or crash are reported, and keep their schema", async () => {
    const lesson = await learn({}, ["lab_fragile", "lab_server", "lab_stubborn"]);
    expect(Object.keys(lesson.model.resources.lab_stubborn)).toEqual(["schema"]);
    const summary = describeLesson({ ...lesson, questions: 1, requests: 0 });
    expect(summary).toContain("  lab_fragile: the provider crashed or hung\n  lab_stubborn: no credentials\n");
    expect(lesson.configurations.length).toBeGreaterThan(1);
    expect(lesson.unanswered).toHaveLength(2);
  });

  test("a type that the provider lacks is refused", async () => {
    await expect(learn({}, ["lab_nothing"])).rejects.toThrow("has no type lab_nothing");
  });
});

describe("safeguards", () => {
  const types = {
    region: "string",
    access_key: "string",
    secret_key: "string",
    skip_credentials_validation: "bool",
    skip_metadata_api_check: "string",
    skip_requesting_account_id: "bool",
    shared_config_files: ["list", "string"],
    shared_credentials_files: ["list", "string"],
    max_retries: "number",
  };
  const settings = Object.entries(types).map(([name, type]) => attribute(name, type, { optional: true }));

  test.each([
    ["another cloud", { name: "cloud", settings }],
    ["an aws provider that lacks a safeguard", { name: "aws", settings: settings.slice(0, 4) }],
  ])("%s is never configured", async (_name, description) => {
    const { configured, configurations, model } = await learn(description, [`${description.name}_server`]);
    expect([configured, configurations]).toEqual([false, []]);
    expect(Object.keys(model.resources[`${description.name}_server`])).toEqual(["identity", "validation", "schema"]);
  });

  test("aws is configured with made-up keys and every check skipped", async () => {
    const { configurations } = await learn({ name: "aws", settings }, ["aws_picky"]);
    const skips = {
      skip_credentials_validation: true,
      skip_metadata_api_check: "true",
      skip_requesting_account_id: true,
    };
    expect(configurations).toMatchObject([{ ...skips, access_key: "made-up", shared_credentials_files: ["empty"] }]);
  });

  test("loopback must be up, and nothing else", () => {
    const lo = [{ internal: true }];
    expect(() => requireIsolation({ lo })).not.toThrow();
    expect(() => requireIsolation({ lo, eth0: [{ internal: false }] })).toThrow("unshare");
    expect(() => requireIsolation({})).toThrow("unshare");
  });

  test("the listener refuses and counts requests", async () => {
    const deadEnd = await openDeadEnd();
    onTestFinished(deadEnd.close);
    expect([(await fetch(deadEnd.url)).status, deadEnd.requests()]).toEqual([403, 1]);
  });

  test("as a proxy, it opens a tunnel that leads nowhere", async () => {
    const deadEnd = await openDeadEnd();
    onTestFinished(deadEnd.close);
    const [, tunnel] = await once(
      request(deadEnd.url, { method: "CONNECT", path: "cloud.invalid:443" }).end(),
      "connect",
    );
    tunnel.write("hello");
    expect([await text(tunnel), deadEnd.requests()]).toEqual([expect.stringContaining("403"), 1]);
  });

  test.runIf(process.platform === "linux")(
    "a program inherits nothing, and is refused if it is no provider",
    async () => {
      const folder = folderWith();
      const script =
        'require("fs").writeFileSync("seen", Object.keys(process.env).sort().join(" ")); console.log("hello")';
      writeFileSync(join(folder, "program"), `#!${process.execPath}\n${script}`, { mode: 0o755 });
      const environment = environmentFor({ url: "http://127.0.0.1:1" });
      const launched = launchPlugin(join(folder, "program"), folder, environment);
      await expect(launched).rejects.toThrow("speaks another protocol");
      expect(readFileSync(join(folder, "seen"), "utf8")).toBe(
        [...Object.keys(environment), "PLUGIN_PROTOCOL_VERSIONS", "TF_PLUGIN_MAGIC_COOKIE"].sort().join(" "),
      );
    },
  );
});

test("a provider is found by its name among those installed", () => {
  const folder = folderWith();
  const install = (version) => {
    const place = join(folder, ".terraform/providers/host/acme/lab", version, "linux_amd64");
    mkdirSync(place, { recursive: true });
    writeFileSync(join(place, `terraform-provider-lab_v${version}`), "");
    return join(place, `terraform-provider-lab_v${version}`);
  };
  expect(() => findProvider("lab", folder)).toThrow("no provider of that name");
  const binary = install("1.0.0");
  expect(findProvider("lab", folder)).toBe(binary);
  install("2.0.0");
  expect(() => findProvider("lab", folder)).toThrow("several are installed");
});
