import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fixed, writeFixes } from "@tfsim/cli/commands/fix.js";
import { InputError } from "@tfsim/core/diagnostics.js";
import { describe, expect, it } from "vitest";
import { tfsimIn } from "../../../../test-support/command.js";
import { folderWith } from "../../../../test-support/scratch.js";

const reader = (name, count) => `
resource "terraform_data" "${name}" {
  count = ${count}
  input = terraform_data.net[0].id # the network
}
`;
const moduleWith = (count) => `variable "on" {
  type    = bool
  default = true
}

resource "terraform_data" "net" {
  count = var.on ? 1 : 0
}
${reader("web", count)}${reader("db", count)}`;
const [BUG, MENDED] = ["1", "var.on ? 1 : 0"].map(moduleWith);

const check = (folder, ...args) => tfsimIn(folder, "check", "--runs", "5", ...args);
const read = (folder, name) => readFileSync(join(folder, name), "utf8");

describe("--fix", () => {
  it("mends a file as it was saved, and then has nothing to do", () => {
    const saved = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    const folder = folderWith({ "main.tf": saved(BUG) });
    chmodSync(join(folder, "main.tf"), 0o640);
    const { status, stdout } = check(folder, "--fix");
    expect([status, read(folder, "main.tf")]).toEqual([0, saved(MENDED)]);
    expect(stdout).toMatch(/✓ Fixed apply-succeeds at main.tf:12.*\n {2}\+ {2}count = var.on \? 1 : 0\n/s);
    expect([readdirSync(folder), statSync(join(folder, "main.tf")).mode & 0o777]).toEqual([["main.tf"], 0o640]);
    expect(JSON.parse(check(folder, "--fix", "--json").stdout).fixed).toEqual([]);
  });

  it("leaves alone what lies outside the folder, even behind a link", () => {
    const call = 'variable "on" { default = true }\nmodule "shared" {\n source = "../shared"\n on = var.on\n}';
    const folder = folderWith({
      ".git/HEAD": "",
      "shared/main.tf": BUG,
      "caller/main.tf": call,
      "linked/empty.tf": "",
    });
    symlinkSync("../shared/main.tf", join(folder, "linked/main.tf"));
    for (const module of ["caller", "linked"]) expect(check(folder, module, "--fix").status).toBe(1);
    expect(read(folder, "shared/main.tf")).toBe(BUG);
  });

  it("leaves alone what the baseline accepts", () => {
    const folder = folderWith({ "main.tf": BUG });
    check(folder, "--baseline", "known.json", "--update-baseline");
    expect([check(folder, "--baseline", "known.json", "--fix").status, read(folder, "main.tf")]).toEqual([0, BUG]);
  });

  it.each(["web", "db"])("leaves alone %s, which a comment accepts, when another fails with it", (name) => {
    const accepted = `\n# tfsim:ignore apply-succeeds Never off.${reader(name, "1")}`;
    const folder = folderWith({ "main.tf": BUG.replace(reader(name, "1"), accepted) });
    check(folder, "--fix");
    expect(read(folder, "main.tf")).toContain(accepted);
  });

  it("leaves alone what the baseline accepts, when a new block fails with it", () => {
    const folder = folderWith({ "main.tf": BUG });
    check(folder, "--baseline", "known.json", "--update-baseline");
    writeFileSync(join(folder, "more.tf"), reader("cache", "1"));
    check(folder, "--baseline", "known.json", "--fix");
    expect(read(folder, "main.tf")).toContain(reader("web", "1") + reader("db", "1"));
  });

  it("tells what it has written when a later round fails", async () => {
    const folder = folderWith({ "a.tf": "# old" });
    const rounds = [{ fixes: { findings: ["first"], before: { "a.tf": "# old" }, after: { "a.tf": "# new" } } }];
    const search = async () => rounds.shift() ?? Promise.reject(new InputError("it is gone"));
    expect(await fixed(folder, search)).toMatchObject({ fixed: ["first"], obstacle: { summary: "it is gone" } });
    await expect(fixed(folder, search)).rejects.toThrow("it is gone");
  });

  it("writes nothing once any file has changed", () => {
    const folder = folderWith({ "a.tf": "# old", "b.tf": "# edited meanwhile" });
    const fixes = { before: { "a.tf": "# old", "b.tf": "# old" }, after: { "a.tf": "# new", "b.tf": "# new" } };
    expect(() => writeFixes(folder, fixes)).toThrow(/changed during the check/);
    expect([read(folder, "a.tf"), read(folder, "b.tf")]).toEqual(["# old", "# edited meanwhile"]);
  });
});

it("carries a remedy in every report, and writes nothing without --fix", () => {
  const folder = folderWith({ "main.tf": BUG });
  const [{ remedy }] = JSON.parse(check(folder, "--json", "--sarif", "s.json", "--markdown", "m.md").stdout).findings;
  expect([Object.keys(remedy), read(folder, "main.tf")]).toEqual([["description", "diff"], BUG]);
  expect(read(folder, "m.md")).toContain(`\`\`\`diff\n${remedy.diff}\`\`\``);
  const [{ replacements }] = JSON.parse(read(folder, "s.json")).runs[0].results[0].fixes[0].artifactChanges;
  const lines = BUG.split("\n");
  for (const { deletedRegion, insertedContent } of replacements.toReversed())
    lines.splice(
      deletedRegion.startLine - 1,
      deletedRegion.endLine - deletedRegion.startLine + 1,
      insertedContent.text,
    );
  expect(lines.join("\n")).toBe(MENDED);
});
