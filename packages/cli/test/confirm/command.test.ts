import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { startTfsim } from "../../../../test-support/command.js";
import { LAB } from "../../../../test-support/conformance.js";
import { folderWith } from "../../../../test-support/scratch.js";
import { BINARIES } from "./binaries.js";

const FLAGS = ["--schema", LAB.schema, "--model", LAB.model];
const SIMPLE = { "main.tf": 'resource "terraform_data" "a" {}\n', "scenario.json": { steps: [{ do: "apply" }] } };
const fake = (then: string) => `#!/bin/sh\n[ "$1" = version ] && echo "Terraform v1.15.5" && exit\n${then}\n`;

describe("tfsim confirm", () => {
  it("says how to get a missing binary", async () => {
    const { status, stderr } = await startTfsim(["confirm", "scenario.json"], folderWith(SIMPLE), { PATH: "" }).ended;
    expect([status, stderr]).toEqual([2, expect.stringMatching(/no program terraform or tofu on PATH\. Install/)]);
  });

  it.each([
    ["another program", { binary: "#!/bin/sh\n" }, /neither Terraform nor OpenTofu/],
    ["a binary that crashes", { binary: fake("echo panic >&2; exit 11") }, /apply gave no answer.*panic/],
    [
      "an interruption",
      { binary: fake(""), "scenario.json": '{"steps": [\n{"do": "apply", "interruptAfter": 1}]}' },
      /scenario.json:2: step 1 is interrupted/,
    ],
  ])("refuses %s", async (_, files, message) => {
    const { status, stderr } = await startTfsim(
      ["confirm", "scenario.json", "--binary", "./binary"],
      folderWith({ ...SIMPLE, ...files }),
    ).ended;
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  });

  it("ends the binary and cleans up after Ctrl-C", async () => {
    const [folder, temporary] = [
      folderWith({ ...SIMPLE, binary: fake("echo $$ > $DIR/new; mv $DIR/new $DIR/pid; exec sleep 60") }),
      folderWith(),
    ];
    const { child, ended } = startTfsim(["confirm", "scenario.json", "--binary", "./binary"], folder, {
      TMPDIR: temporary,
    });
    await vi.waitUntil(() => existsSync(join(folder, "pid")), 60_000);
    expect(readdirSync(temporary)).toHaveLength(1);
    child.kill("SIGINT");
    expect(await ended).toEqual({ status: 130, stdout: "", stderr: "" });
    expect(readdirSync(temporary)).toEqual([]);
    expect(() => process.kill(Number(readFileSync(join(folder, "pid"), "utf8")), 0)).toThrow("ESRCH");
  });
});

describe.each(BINARIES)("the command with $name", ({ path, missing }) => {
  const flags = ["--binary", path, ...FLAGS];

  it.skipIf(missing)("agrees, until a quirk changes the outcome", async () => {
    const command = ["confirm", "conformance/lifecycles/report-4-plain-destroy/scenario.json", ...flags];
    const [plain, quirky] = await Promise.all([
      startTfsim(command).ended,
      startTfsim([...command, "--quirk", "each-value-on-destroy", "--json"]).ended,
    ]);
    expect([plain.status, plain.stdout]).toEqual([0, expect.stringContaining(" agrees with tfsim")]);
    expect([quirky.status, JSON.parse(quirky.stdout).difference]).toEqual([
      1,
      { step: 1, aspect: "errors", simulated: [], real: ["Invalid reference from destroy provisioner"] },
    ]);
  });

  it.skipIf(missing)("marks the findings of a check", async () => {
    const { status, stdout } = await startTfsim([
      "check",
      "conformance/bugs/element-of-empty-list/bug",
      "--confirm",
      "--runs",
      "50",
      "--json",
      ...flags,
    ]).ended;
    expect(status).toBe(1);
    expect(JSON.parse(stdout).findings[0]).toMatchObject({
      property: "apply-succeeds",
      confirmation: { confirmed: true },
    });
  });
});
