import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startTfsim } from "../../../../test-support/command.js";
import { folderWith } from "../../../../test-support/scratch.js";

function stack(context, files) {
  const folder = folderWith(files, context);
  const run = (...args) => startTfsim(args, folder).ended;
  return {
    folder,
    run,
    rehearse: (...flags) => run("rehearse", "new", "--from", "old", ...flags),
    read: (name) => readFileSync(join(folder, name), "utf8"),
  };
}

const data = (name, ...lines) => `resource "terraform_data" "${name}" {\n${lines.join("\n")}\n}\n`;
const RENAME = { "old/main.tf": data("a", "input = 1"), "new/main.tf": data("b", "input = 1") };

describe.concurrent("rehearse", () => {
  test("no report holds a secret, marked or not", async (context) => {
    const version = (encrypted) => `
      variable "password" {}
      variable "token" { sensitive = true }
      resource "aws_db_instance" "a" {
        identifier          = "orders"
        engine              = "postgres"
        instance_class      = "db.t3.small"
        allocated_storage   = 20
        username            = "app"
        password            = var.password
        tags                = { token = var.token }
        skip_final_snapshot = true
        storage_encrypted   = ${encrypted}
      }`;
    const { folder, rehearse, read } = stack(context, { "old/main.tf": version(false), "new/main.tf": version(true) });
    const inputs = ["--var", "password=correct-horse", "--var", "token=battery-staple"];
    const reports = ["markdown", "sarif", "junit"];
    const flags = [...reports.flatMap((kind) => [`--${kind}`, kind]), "--out", "out"];
    const [json, text] = await Promise.all([rehearse(...inputs, "--json", ...flags), rehearse(...inputs)]);
    const pages = readdirSync(join(folder, "out")).filter((name) => name.endsWith(".html"));
    expect(pages).toEqual(["keeps-data-1.html", "rehearsal.html", "rolls-back-1.html", "stays-available-1.html"]);
    for (const report of [
      json.stdout,
      text.stdout,
      ...reports.map(read),
      ...pages.map((name) => read(`out/${name}`)),
    ]) {
      expect(report).toContain("aws_db_instance.a");
      expect(report).not.toMatch(/correct-horse|battery-staple/);
    }
    expect([json.status, text.stdout.split("\n")[0]]).toEqual([
      1,
      "✗ Do not apply: the change deletes data (1 error, 2 warnings).",
    ]);
    expect(JSON.parse(read("sarif")).runs[0].tool.driver.rules.map(({ id }) => id)).toContain("recovers");
  });

  test("--write-moved adds to a file of moved blocks, and to no other", async (context) => {
    const earlier = "\uFEFF# ours\r\nmoved {\r\n  from = terraform_data.x\r\n  to   = terraform_data.a\r\n}\r\n";
    const { rehearse, read } = stack(context, { ...RENAME, "new/moved.tf": earlier });
    expect(await rehearse("--write-moved", "new/main.tf")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("would be lost"),
    });
    expect((await rehearse("--write-moved", "new/moved.tf")).status).toBe(1);
    expect(read("new/moved.tf")).toBe(
      `${earlier}\r\nmoved {\r\n  from = terraform_data.a\r\n  to   = terraform_data.b\r\n}\r\n`,
    );
    expect(read("new/main.tf")).toBe(RENAME["new/main.tf"]);
    expect((await rehearse()).status).toBe(0);
  });

  test("--write-moved warns of a file that the root module does not read", async (context) => {
    const { rehearse } = stack(context, RENAME);
    expect((await rehearse("--write-moved", "moved.tf")).stderr).toContain("moved.tf has no effect");
    expect((await rehearse("--write-moved", "new/moved.tf")).stderr).toBe("");
  });

  test("users' text stays text in Markdown", async (context) => {
    const keyed = (name) => data(name, 'for_each = toset(["``` <img src=x> @all"])', "input = 1");
    const { rehearse, read } = stack(context, { "old/main.tf": keyed("a"), "new/main.tf": keyed("__b__") });
    await rehearse("--markdown", "report.md");
    expect(read("report.md")).toContain("<img src=x>");
    const outsideCode = read("report.md")
      .replace(/^(`{3,})text\n[\s\S]*?\n\1$/gm, "")
      .replace(/`[^`]+`/g, "");
    expect(outsideCode).toMatch(/^## ✗ Do not apply/);
    expect(outsideCode).not.toMatch(/<img|@all|__b__|`/);
  });

  test("a baseline accepts the same rehearsal", async (context) => {
    const { rehearse } = stack(context, RENAME);
    await rehearse("--baseline", "b.json", "--update-baseline");
    expect(await rehearse("--baseline", "b.json")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^✓ No new risk found/),
    });
  });

  test("every report tells of the comments, and none says that there is no risk", async (context) => {
    const comments = "# tfsim:ignore no-needless-replacement It is empty.\n# tfsim:ignore converges\n";
    const { rehearse, read } = stack(context, { ...RENAME, "new/main.tf": comments + RENAME["new/main.tf"] });
    const { status, stdout } = await rehearse("--json", "--markdown", "r.md", "--junit", "r.xml");
    expect([status, JSON.parse(stdout).ignores.map((it) => it.status)]).toEqual([0, ["used", "no-reason"]]);
    expect(read("r.md")).toMatch(/^## ✓ No new risk found \(1 accepted by a comment\).*gives no reason/s);
    expect(read("r.xml")).not.toContain("no-needless-replacement");
  });

  test("bad input replaces the report of an earlier rehearsal", async (context) => {
    const { rehearse, read } = stack(context, { ...RENAME, "new/main.tf": "resource {", "r.md": "## ✓ No risk found" });
    expect((await rehearse("--markdown", "r.md")).status).toBe(2);
    expect(read("r.md")).toMatch(/^## Nothing was checked.*main.tf:1/s);
  });

  test("a baseline that accepts a failure under -replace hides no change that is certain to meet it", async (context) => {
    const role = (path) => `resource "aws_iam_role" "a" {
      name               = "worker"
      path               = "${path}"
      assume_role_policy = "{}"
      lifecycle { create_before_destroy = true }
    }`;
    const { run, rehearse, read } = stack(context, { "old/main.tf": role("/a/"), "new/main.tf": role("/b/") });
    await run("check", "old", "--runs", "60", "--baseline", "b.json", "--update-baseline");
    expect(read("b.json")).toContain("Object already exists");
    const upgrade = run("check", "new", "--from", "old", "--runs", "10", "--baseline", "b.json", "--markdown", "c.md");
    expect([(await rehearse("--baseline", "b.json")).status, (await upgrade).status]).toEqual([1, 1]);
    expect(read("c.md")).toContain("### ✗ Object already exists");
  });
});
