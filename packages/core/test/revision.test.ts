import { execSync } from "node:child_process";
import { readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { revisionFiles } from "@tfsim/core/files/revision.js";
import { expect, test } from "vitest";
import { commit, git, writeFiles } from "../../../test-support/git.js";
import { folderWith } from "../../../test-support/scratch.js";

const textIn = (files, path) => files.read(path) && Buffer.from(files.read(path)).toString();

test("a revision has its own files, and what git ignores, and the repository is left as it was", () => {
  const top = folderWith();
  const first = commit(top, {
    ".gitignore": "*.tfvars",
    "live/main.tf": "old",
    "live/gone é.tf": "gone",
    "shared/main.tf": "shared",
  });
  commit(top, { "live/main.tf": "new", "live/gone é.tf": null, "live/added.tf": "", "shared/main.tf": "edited" });
  writeFiles(top, { "live/draft.tf": "", "live/terraform.tfvars": "private", "live/.terraform/a": "installed" });
  const index = () => [statSync(join(top, ".git/index")).mtimeMs, readFileSync(join(top, ".git/index"))];
  const before = index();

  const files = revisionFiles(join(top, "live"), "HEAD~1");
  expect(files).toMatchObject({ root: join(top, "live"), revision: first });
  expect(files.list(".")).toEqual(["gone é.tf", "main.tf", "terraform.tfvars"]);
  const paths = ["main.tf", "gone é.tf", "../shared/main.tf", "terraform.tfvars", ".terraform/a", "draft.tf"];
  expect(paths.map((it) => textIn(files, it))).toEqual(["old", "gone", "shared", "private", "installed", undefined]);
  expect(textIn(files, join(top, "live/main.tf"))).toBe("old");
  expect(() => files.read(join(folderWith({ a: "" }), "a"))).toThrow("outside the module's repository");
  expect(index()).toEqual(before);
});

test("links and submodules lead where they led then", () => {
  const [top, inner] = [folderWith(), folderWith()];
  commit(inner, { "main.tf": "pinned" });
  commit(top, { "common/versions.tf": "old", "live/main.tf": "" });
  symlinkSync("../common", join(top, "live/common"));
  symlinkSync("common/versions.tf", join(top, "live/versions.tf"));
  symlinkSync("loop", join(top, "live/loop"));
  git(top, "submodule", "add", inner, "vendor");
  commit(top);
  commit(join(top, "vendor"), { "main.tf": "later" });
  commit(top, { "common/versions.tf": "new" });

  const files = revisionFiles(join(top, "live"), "HEAD~1");
  expect([textIn(files, "versions.tf"), textIn(files, "../vendor/main.tf")]).toEqual(["old", "pinned"]);
  expect(files.list("common")).toEqual(["versions.tf"]);
  expect(() => files.read("loop")).toThrow("form a loop");
});

test("a file that git checked out with other line ends has not changed", () => {
  const top = folderWith();
  commit(top, { "start.sh": "a\nb\n" });
  writeFiles(top, { "start.sh": "a\r\nb\r\n" });
  expect(textIn(revisionFiles(top, "main"), "start.sh")).toBe("a\r\nb\r\n");
});

test("what is missing is told with its remedy, and the remedy for a shallow clone works", () => {
  const [origin, clone] = [folderWith(), folderWith()];
  commit(origin, { "main.tf": "first" });
  git(origin, "branch", "release");
  commit(origin, { "main.tf": "second", "added/main.tf": "" });
  expect(() => revisionFiles(origin, "relaese")).toThrow('no revision "relaese": check the spelling');
  expect(() => revisionFiles(origin, "--all")).toThrow('no revision "--all"');
  expect(() => revisionFiles(join(origin, "added"), "release")).toThrow("give release:PATH");
  expect(() => revisionFiles(clone, "main")).toThrow("in no git repository");

  git(clone, "clone", "--depth=1", `file://${origin}`, ".");
  let said = "";
  try {
    revisionFiles(clone, "release");
  } catch (error) {
    said = error.message;
  }
  execSync(/shallow, so run `(.*?)`/.exec(said)[1], { cwd: clone, stdio: "pipe" });
  expect(() => revisionFiles(clone, "release")).toThrow("give origin/release");
  expect(textIn(revisionFiles(clone, "origin/release"), "main.tf")).toBe("first");
});
