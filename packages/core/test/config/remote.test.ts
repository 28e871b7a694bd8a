// The recorded sources and the chosen versions are those of Terraform 1.15.5.
import { loadModule } from "@tfsim/core/config/load.js";
import { withoutCredentials } from "@tfsim/core/config/remote/address.js";
import { newestOf } from "@tfsim/core/config/remote/versions.js";
import { diskFiles } from "@tfsim/core/files/disk.js";
import { memoryFiles } from "@tfsim/core/files/memory.js";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../../../test-support/scratch.js";

const call = (source, version = "null") => `module "m" {\n source = "${source}"\n version = ${version}\n}\n`;

function called(text, entry) {
  const Modules = [{ Key: "m", Dir: ".terraform/modules/m", ...entry }];
  const installed = { ".terraform/modules/modules.json": JSON.stringify({ Modules }), ".terraform/modules/m/a.tf": "" };
  const { module, diagnostics } = loadModule(memoryFiles({ ...installed, "main.tf": text }));
  expect(diagnostics).toEqual([]);
  return module.calls.get("m").module;
}

describe("an installed module", () => {
  it.each([
    ["a/b/aws//x/../y/", "registry.terraform.io/a/b/aws//y"],
    ["a/b/aws", "registry.opentofu.org/a/b/aws"],
    ["Example.COM:443/a/b/aws", "example.com/a/b/aws"],
    ["example.com:8443/a/b/aws", "example.com:8443/a/b/aws"],
    ["github.com/a/b", "git::https://github.com/a/b.git"],
    ["github.com/a/b/c/d?ref=v1", "git::https://github.com/a/b.git//c/d?ref=v1"],
    ["git::github.com/a/b.git//c?ref=v1", "git::https://github.com/a/b.git//c?ref=v1"],
    ["git@example.com:a/b.git//c?ref=x/y&depth=1", "git::ssh://git@example.com/a/b.git//c?depth=1&ref=x%2Fy"],
    ["git::git@example.com:/a/b.git", "git::ssh://git@example.com/a/b.git"],
    ["git::/srv/repository//sub", "git::file:///srv/repository//sub"],
    ["https://example.com/m.tar.gz//sub/deep/", "https://example.com/m.tar.gz//sub/deep"],
    ["bucket.s3.amazonaws.com/k/m.zip", "s3::https://s3.amazonaws.com/bucket/k/m.zip"],
    ["bucket.s3-eu-west-1.amazonaws.com/k/m.zip", "s3::https://s3-eu-west-1.amazonaws.com/bucket/k/m.zip"],
    ["www.googleapis.com/storage/v1/b/m.zip", "gcs::https://www.googleapis.com/storage/v1/b/m.zip"],
  ])("is found for %s", (written, Source) => {
    expect(called(call(written), { Source }).directory).toBe(".terraform/modules/m");
  });

  it.each([
    [call("a/b/aws", '"~> 2.0"'), { Source: "a/b/aws", Version: "1.0.0" }, "version 1.0.0"],
    [`locals { v = "2.0.0" }\n${call("a/b/aws", "local.v")}`, { Source: "a/b/aws", Version: "1.0.0" }, "version 1.0.0"],
    [call("github.com/a/b?ref=v2"), { Source: "github.com/a/b?ref=v1" }, "github.com/a/b?ref=v1"],
    [call("a/b/aws"), { Source: "a/b/aws", Dir: "gone" }, undefined],
  ])("is not used for %s", (text, entry, installed) => {
    expect(called(text, entry).standIn).toMatchObject({ installed });
  });

  it("is found under a TF_DATA_DIR outside the repository", () => {
    const Modules = [{ Key: "m", Source: "a/b/aws", Dir: "$DIR/modules/m" }];
    const data = folderWith({
      "modules/modules.json": { Modules },
      "modules/m/a.tf": 'variable "found" { default = 1 }',
    });
    const { module } = loadModule(diskFiles(folderWith({ "main.tf": call("a/b/aws") })), {
      env: { TF_DATA_DIR: data },
    });
    expect([...module.calls.get("m").module.variables.keys()]).toEqual(["found"]);
  });
});

it("a file URL names a folder", () => {
  const { module } = loadModule(memoryFiles({ "main.tf": call("file:///srv/m//a"), "/srv/m/a/a.tf": "" }));
  expect(module.calls.get("m").module.directory).toBe("../srv/m/a");
});

it("a subdirectory may not lead out of its package", () => {
  const { diagnostics } = loadModule(memoryFiles({ "main.tf": call("a/b/aws//x/../../y") }));
  expect(diagnostics.map(({ code }) => code)).toEqual(["invalid-module-source-address"]);
});

it.each([
  [undefined, "2.0.0"],
  ["~> 1.0", "v1.10.0"],
  ["~> 1", "2.0.0"],
  ["~> 1.0.0, != 1.2.0", "1.0.0"],
  ["1.2", "1.2.0"],
  ["< 1.10", "1.2.0"],
  ["> 1.0, <= 1.2.0", "1.2.0"],
  ["2.1.0-rc1", "2.1.0-rc1"],
  [">= 2.0.0-rc1", "2.0.0"],
  ["> 2.0.0", undefined],
])("the constraint %s chooses %s", (constraint, chosen) => {
  expect(newestOf(["2.1.0-rc1", "v1.10.0", "2.0.0", "1.0.0", "1.2.0", "../3"], constraint)).toBe(chosen);
});

it("a source is shown without its secrets", () => {
  expect(withoutCredentials("git::https://me:pw@example.com/a.git?ref=v1&sshkey=abc")).toBe(
    "git::https://…@example.com/a.git?ref=v1&sshkey=…",
  );
});
