import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "@tfsim/core/package-path.js";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { commit, git } from "../../../../test-support/git.js";
import { folderWith } from "../../../../test-support/scratch.js";
import { BUG, repositoryWith, SHARED } from "./monorepo.js";

const action = parse(readFileSync(packagePath("action.yml"), "utf8"));

/** Runs the steps of action.yml as a runner does for a pull request. */
function runIn(workspace, inputs) {
  const temporary = folderWith({ summary: "Earlier.\n", output: "", event: { pull_request: { base: {} } } });
  const runner = {
    PATH: process.env.PATH,
    GITHUB_ACTION_PATH: packagePath("."),
    GITHUB_BASE_REF: "main",
    GITHUB_EVENT_PATH: join(temporary, "event"),
    GITHUB_STEP_SUMMARY: join(temporary, "summary"),
    GITHUB_OUTPUT: join(temporary, "output"),
    RUNNER_TEMP: temporary,
  };
  const filledIn = (text) =>
    text.replace(/\$\{\{ inputs\.(\w+) \}\}/, (_, name) => inputs[name] ?? action.inputs[name].default);
  const [checked] = action.runs.steps.map(({ run, env = {} }) => {
    const own = Object.fromEntries(Object.entries(env).map(([name, text]) => [name, filledIn(text)]));
    return spawnSync("bash", ["-e", "-c", run], { cwd: workspace, env: { ...runner, ...own }, encoding: "utf8" });
  });
  const read = (name) => readFileSync(join(temporary, name), "utf8");
  return { ...checked, summary: read("summary"), output: read("output") };
}

it("annotates the line that a pull request adds, and says what a shallow checkout needs", () => {
  const { top } = repositoryWith({ "infra/old/main.tf": SHARED + BUG, "infra/a,b/main.tf": SHARED });
  git(top, "update-ref", "refs/remotes/origin/main", "HEAD");
  git(top, "checkout", "--quiet", "-b", "change");
  commit(top, { "infra/a,b/main.tf": SHARED + BUG.replace("\n", " # ##[error]100%\n") });
  const { status, stdout, summary, output } = runIn(top, { directory: "infra", args: "--runs 4\n--workers 1" });
  const [, token, commands] = /^::stop-commands::(\S+)\n.*##\[error\].*\n::\1::\n(.*)$/s.exec(stdout) ?? [];
  expect([status, token]).toEqual([1, expect.any(String)]);
  expect(commands).toMatch(/^::error file=infra\/a%2Cb\/main.tf,line=6,title=tfsim apply-succeeds::Invalid index.*\n$/);
  expect(summary).toMatch(/^Earlier.\n## 1 error since /);
  expect(output).toMatch(/^status=1\nmarkdown=.*report.md\n$/);

  const shallow = folderWith();
  git(shallow, "clone", "--quiet", "--depth=1", `file://${top}`, ".");
  expect(runIn(shallow, {})).toMatchObject({ status: 2, summary: expect.stringContaining("fetch-depth: 0") });
});

it("has pre-commit hooks that find a bug before the first commit", () => {
  const top = folderWith({ "m/main.tf": SHARED + BUG });
  git(top, "init", "--quiet");
  for (const { entry } of parse(readFileSync(packagePath(".pre-commit-hooks.yaml"), "utf8"))) {
    const [script, ...args] = entry.split(" ");
    const { status, stdout } = spawnSync(packagePath(script), [...args, "--runs", "2"], {
      cwd: top,
      env: { PATH: process.env.PATH },
    });
    expect([status, String(stdout)]).toEqual([1, expect.stringContaining("m/main.tf:6")]);
  }
});
