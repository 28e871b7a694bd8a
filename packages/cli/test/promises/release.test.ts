// Holds today's command and library to the files of the first release: see the README beside them.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { packagePath } from "@tfsim/core/package-path.js";
import { describe, expect, test } from "vitest";
import { startTfsim, TFSIM } from "../../../../test-support/command.js";
import { folderWith } from "../../../../test-support/scratch.js";
import { BINARIES } from "../confirm/binaries.js";

const RELEASE = packagePath("packages/cli/test/promises/fixtures/c8f0bba");
const BUGS_MODEL = ["--model", "bugs/model.json", "--schema", "bugs/schema.json"];

const textOf = (path) => readFileSync(join(RELEASE, path), "utf8");
const jsonOf = (path) => JSON.parse(textOf(path));
const linesOf = (text) => text.match(/.+/g).map((line) => JSON.parse(line));
const filesIn = (folder, ending) => readdirSync(join(RELEASE, folder)).filter((name) => name.endsWith(ending));

async function printedBy(...args) {
  const { status, stdout, stderr } = await startTfsim([...args, "--json"], RELEASE).ended;
  if (!stdout) throw new Error(stderr);
  return { status, ...JSON.parse(stdout) };
}

test.concurrent.for(filesIn("logs", ".json"))("the log replays to %s", async (name, { expect }) => {
  const [log, until] = name.split(".");
  const { note, ...recorded } = jsonOf(`logs/${name}`);
  const { message: _wording, ...facts } = note ?? {};
  const replayed = await printedBy("replay", `logs/${log}.jsonl`, "--until", until);
  expect(replayed).toMatchObject({ ...recorded, note: note && facts });
});

describe("a scenario gives the same results", () => {
  /** Leaves out what is not promised: invented ids, wording, and the order of independent changes. */
  const promisedOf = ({ ok, interrupted, errors, changes, resources, outputs, commands }) => ({
    ok,
    interrupted,
    errors: errors.map(({ origin, file, line, summary }) => [origin, file, line, origin === "core" && summary]),
    changes: changes.map(({ address, action }) => `${address} ${action}`).sort(),
    resources: resources.map(({ address, status }) => `${address} ${status}`).sort(),
    outputs,
    commands,
  });

  test.concurrent.for([
    ["scenarios/every-key.scenario.json", "--model", "stack/tfsim.json"],
    ...["aws", "adopted", "learned"].map((name) => [`scenarios/${name}.scenario.json`]),
    ...filesIn("saved", ".json").map((name) => [`saved/${name}`, ...BUGS_MODEL]),
  ])("%s", async ([path, ...flags], { expect }) => {
    const recorded = jsonOf(`results/${basename(path, ".scenario.json")}.json`);
    const { steps } = await printedBy("run", path, ...flags);
    expect(steps.map(promisedOf)).toEqual(recorded.steps.map(promisedOf));
  });
});

describe("a baseline accepts what it accepted", () => {
  // A property that the release did not have may find more.
  const RELEASED = /-succeeds$|^(converges|no-dead-references|no-needless-replacement|cleanup-runs|outputs-exist)$/;
  // No findings now: only -replace shows the first, and the others are a switch between two copies of one block.
  const RETIRED = ["1bacda68f8cf2326", "9af9b038505d3ef5", "ce8593d553b3f5d6"];

  test.concurrent.for(filesIn("bugs", "").filter((name) => !name.endsWith(".json")))("%s", async (name, { expect }) => {
    const [module, baseline] = [`bugs/${name}`, `bugs/${name}/baseline.json`];
    const from = existsSync(join(RELEASE, module, "old")) ? ["--from", `${module}/old`] : [];
    const result = await printedBy("check", module, "--baseline", baseline, ...from, ...BUGS_MODEL);
    expect({
      status: result.status,
      fresh: result.findings.filter(({ property }) => RELEASED.test(property)),
      stale: jsonOf(baseline).accepted.filter(
        ({ fingerprint }) => ![...RETIRED, ...(result.accepted ?? [])].includes(fingerprint),
      ),
    }).toEqual({ status: 0, fresh: [], stale: [] });
  });
});

describe("--json has the keys that it had", () => {
  /** Each path, with the type of its value. */
  function keysOf(value, path = "") {
    // Which lifecycle a search finds is not promised, and so neither are the keys that its steps happen to have.
    if (value === null || path.endsWith(".scenario.steps")) return [path];
    if (typeof value !== "object") return [path, `${path}: ${typeof value}`];
    const inner = Object.entries(value).map(([key, item]) =>
      keysOf(item, path + (Array.isArray(value) ? "[]" : `.${key}`)),
    );
    return [path, ...inner.flat()];
  }
  const [terraform] = BINARIES;

  test.for(linesOf(textOf("commands.jsonl")))("$command", ({ name, command, status }, { skip }) => {
    skip(command.includes("BINARY") && terraform.missing);
    const args = command.split(" ").map((word) => (word === "BINARY" ? terraform.path : word));
    const options = { cwd: RELEASE, input: textOf("expressions.jsonl"), encoding: "utf8" };
    const now = spawnSync(process.execPath, [TFSIM, ...args, "--json"], options);
    expect(now.status, now.stderr).toBe(status);
    const kept = new Set(keysOf(linesOf(now.stdout)));
    expect(keysOf(linesOf(textOf(`printed/${name}.jsonl`))).filter((key) => !kept.has(key))).toEqual([]);
  });
});

test("a program written against the library type-checks, and prints the same", () => {
  const cwd = folderWith({ "package.json": { type: "module" } });
  cpSync(RELEASE, cwd, { recursive: true });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(packagePath("."), join(cwd, "node_modules/tfsim"));
  for (const path of ["node_modules/fast-check", "node_modules/@types"])
    symlinkSync(packagePath(path), join(cwd, path));
  const node = (...args) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
    return { status, printed: stdout + stderr };
  };

  const strictest = ["--strict", "--exactOptionalPropertyTypes", "--module", "nodenext", "--types", "node"];
  expect(node(packagePath("node_modules/typescript/bin/tsc"), ...strictest, "program.ts")).toEqual({
    status: 0,
    printed: "",
  });
  expect(node("program.js")).toEqual({ status: 0, printed: textOf("program.txt") });
});
