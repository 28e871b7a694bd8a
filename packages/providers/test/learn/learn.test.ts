import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProvider } from "@tfsim/providers/learn/find-provider.js";
import { learnProvider } from "@tfsim/providers/learn/learn-provider.js";
import { environmentFor, openDeadEnd, requireIsolation } from "@tfsim/providers/learn/safeguards.js";
import { Subject } from "@tfsim/providers/learn/subject.js";
import { describeLesson } from "@tfsim/providers/learn/write-lesson.js";
import { launchPlugin } from "@tfsim/providers/plugin/launch.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderWith } from "../../../../test-support/scratch.js";
import { attribute, serveProvider } from "./fake-provider.js";

async function learn(description, only) {
  const provider = await serveProvider(description);
  const subject = new Subject(provider.launch);
  onTestFinished(() => {
    subject.stop();
    provider.close();
  });
  return {
    ...(await learnProvider(subject, { url: "unused", emptyFile: "empty" }, { only })),
    configurations: provider.configurations,
  };
}

describe("what is learned", () => {
  test.each([5, 6])("replacement and defaults, over protocol %i", async (version) => {
    const { model } = await learn({ version });
    const { schema, ...facts } = model.resources.lab_server;
    expect(facts).toEqual({
      force_new: ["disk.kind", "name", "tier"],
      undecided: ["size"],
      identity: ["name"],
      defaults: { tier: "basic" },
    });
    expect(schema.attributes.name).toEqual({ type: "string", required: true });
    expect(Object.keys(model.data)).toEqual(["lab_zone"]);
  });

  test("a type that wants a combination of attributes is given one", async () => {
    expect((await learn({}, ["lab_picky"])).model.resources.lab_picky.force_new).toEqual([]);
  });

  test("types that refuse or crash are reported, and keep their schema", async () => {
    const lesson = await learn();
    expect(Object.keys(lesson.model.resources.lab_stubborn)).toEqual(["schema"]);
    const text = describeLesson({ ...lesson, questions: 1, requests: 0 });
    expect(text).toContain("  lab_fragile: the provider crashed or hung\n  lab_stubborn: no credentials\n");
    expect(lesson.configurations).toHaveLength(2);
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
    const { configured, configurations, model } = await learn(description);
    expect([configured, configurations]).toEqual([false, []]);
    expect(Object.keys(model.resources[`${description.name}_server`])).toEqual(["schema"]);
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
