import { join } from "node:path";
import { check } from "@tfsim/check/check.js";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../../test-support/scratch.js";
import { bugsIn, checkText, variable } from "./lab.js";

const ON = variable("on", "bool", "true");
const reader = (name, before = "", inside = "") =>
  `${before}resource "terraform_data" "${name}" {\n${inside}  input = terraform_data.a[0].id\n}\n`;
const HEAD = `${ON}resource "terraform_data" "a" { count = var.on ? 1 : 0 }\n`;
const IGNORE = "# tfsim:ignore apply-succeeds never off here\n";
const outcomeOf = async (files) => {
  const result = await checkText(files, { runs: 6 });
  return [bugsIn(result).map(({ line }) => line), result.ignores?.map(({ status }) => status)];
};

describe("an ignore comment", () => {
  it.each([
    ["before a block", reader("b", IGNORE)],
    ["before an argument", reader("b", "", IGNORE)],
    ["above other comments", reader("b", `${IGNORE}# more\n/* and more */\n`)],
    ["with slashes and CRLF", reader("b", IGNORE.replace("#", "//")).replaceAll("\n", "\r\n")],
    ["at the end of the line", reader("b").replace(".id\n", `.id ${IGNORE}`)],
    ["before an item of an object", `output "o" {\n value = {\n${IGNORE} id = terraform_data.a[0].id\n }\n}`],
  ])("accepts a finding %s", async (_, text) => {
    expect(await outcomeOf(HEAD + text)).toEqual([[], ["used"]]);
  });

  it.each([
    ["no-reason", "# tfsim:ignore apply-succeeds --\n"],
    ["no-property", "# tfsim:ignore aply-succeeds why\n"],
    ["unused", "# tfsim:ignore converges why\n"],
  ])("accepts nothing when it is %s", async (status, comment) => {
    expect(await outcomeOf(HEAD + reader("b", comment))).toEqual([[8], [status]]);
  });

  it.each(["rolls-back", "keeps-data"])("is not called stale for %s, which a rehearsal may need", async (name) => {
    expect(await outcomeOf(HEAD + reader("b", `# tfsim:ignore ${name} why\n`))).toEqual([[8], undefined]);
  });

  it("may name a property of the user's own, in a part of a search too", async () => {
    const text = '# tfsim:ignore ours why\nresource "terraform_data" "a" {}';
    const options = { runs: 2, shard: { index: 1, count: 2 }, properties: [{ name: "ours" }] };
    expect((await checkText(text, options)).ignores).toBeUndefined();
  });

  it("is used when its reason is one that would excuse an idle input by itself", async () => {
    const comment = "# tfsim:ignore has-effect Kept for compatibility.\n";
    expect(await outcomeOf(HEAD + comment + variable("old", "bool", "true"))).toEqual([[], ["used"]]);
  });

  it("is only text inside a heredoc", async () => {
    const text = `output "o" {\n value = <<T\n${IGNORE}\${terraform_data.a[0].id}\nT\n}`;
    expect(await outcomeOf(HEAD + text)).toEqual([[9], undefined]);
  });

  it("leaves the same mistake in the next block", async () => {
    expect(await outcomeOf(HEAD + reader("b", IGNORE) + reader("c"))).toEqual([[11], ["used"]]);
  });

  it("covers what a call leads to", async () => {
    const call = `${ON}${IGNORE}module "m" {\n source = "./m"\n on = var.on\n}`;
    expect(await outcomeOf({ "main.tf": call, "m/main.tf": HEAD + reader("b") })).toEqual([[], ["used"]]);
  });
});

describe("tfsim.json at the top", () => {
  const checked = (top, own = {}) => {
    const files = { ".git/HEAD": "", "tfsim.json": top, "a/tfsim.json": own, "a/main.tf": HEAD + reader("b") };
    return check(join(folderWith(files), "a"), { runs: 6 });
  };
  const severitiesOf = async (result) => bugsIn(await result).map(({ severity }) => severity);

  it("sets a severity, unless the folder's own does", async () => {
    const top = { severity: { "apply-succeeds": "warning" } };
    expect(await severitiesOf(checked(top, { severity: { converges: "off" } }))).toEqual(["warning"]);
    expect(await severitiesOf(checked(top, { severity: { "apply-succeeds": "off" } }))).toEqual([]);
  });

  it("pins a variable for all", async () => {
    expect(await severitiesOf(checked({ variables: { on: { value: true }, other: { value: 1 } } }))).toEqual([]);
  });

  it("is named when it has a property that there is not", async () => {
    await expect(checked({ severity: { converge: "off" } })).rejects.toThrow(/(?<!\/a)\/tfsim.json:3: .*converges/);
  });
});

describe("checks-hold", () => {
  const asserting = (condition) => `${variable("size", "number", "2")}
    data "external" "it" { program = ["x"] }
    resource "terraform_data" "a" { count = var.size > 1 ? 2 : 1 }
    check "pair" {
      assert {
        condition     = ${condition}
        error_message = "Two are needed."
      }
    }`;

  it("warns of inputs that apply and fail a check", async () => {
    expect(bugsIn(await checkText(asserting("length(terraform_data.a) == 2")))).toMatchObject([
      { property: "checks-hold", severity: "warning", line: 10 },
    ]);
  });

  it.each(["length(terraform_data.a) > 0", "length(data.external.it.result.x) > 900"])(
    "is quiet for %s",
    async (it) => {
      expect(bugsIn(await checkText(asserting(it)))).toEqual([]);
    },
  );
});

it("tells afterEvent the step", async () => {
  const afterEvent = ({ event }, step) =>
    event.type !== "resource-destroyed" || step.do === "destroy" || step.vars.on !== false;
  const [finding] = bugsIn(await checkText(HEAD, { properties: [{ name: "stays", afterEvent }] }));
  expect(finding.scenario.steps.at(-1).vars).toEqual({ on: false });
});

it("keeps a default that no environment replaces", async () => {
  const text = `terraform {\n backend "s3" {}\n}\n${variable("region", "string", '"eu"')}${variable("env", "string")}
    output "o" { value = var.region == "us" ? tonumber(var.env) : 0 }`;
  const findingsIn = async (main) => (await checkText({ "main.tf": main, "a.tfvars": 'env = "a"' })).findings;
  expect(await findingsIn(text)).toEqual([]);
  expect(await findingsIn(text.replaceAll("region", "mode"))).toHaveLength(1);
});

it("never gives a root stack another name or region", async () => {
  const text = `${variable("region", "string")}${variable("size", "string", '"s"')}
    resource "terraform_data" "a" { input = [var.region, var.size] }`;
  const regionsIn = async (settings) => {
    const seen = new Set();
    const afterStep = ({ step, before }) => {
      const earlier = before.state.resources.get("terraform_data.a")?.value.get("input").items[0];
      if (step.do !== "drift") seen.add(earlier && earlier !== step.vars.region ? "changed" : step.vars.region);
      return true;
    };
    const files = { "main.tf": settings + text, "a.tfvars": 'region = "a"', "b.tfvars": 'region = "b"' };
    await checkText(files, { properties: [{ name: "seen", afterStep }] });
    return [...seen].sort();
  };
  expect(await regionsIn('terraform {\n backend "s3" {}\n}\n')).toEqual(["a", "b"]);
  expect(await regionsIn("")).toContain("changed");
});
