// The entry point of action.yml. It turns the runner's variables into a `tfsim check`, and its reports into the job's.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const { env } = process;
const tfsim = fileURLToPath(new URL("tfsim.mjs", import.meta.url));
const directory = resolve(env.INPUT_DIRECTORY || ".");
const textOf = (path) => (path && existsSync(path) ? readFileSync(path, "utf8") : "");

/** The branch is preferred, since the event's commit is older than what a merge commit is made from. */
function base() {
  if (env.INPUT_SINCE) return env.INPUT_SINCE === "none" ? undefined : env.INPUT_SINCE;
  const event = JSON.parse(textOf(env.GITHUB_EVENT_PATH) || "{}");
  const branch = env.GITHUB_BASE_REF && `origin/${env.GITHUB_BASE_REF}`;
  const known = [branch, event.pull_request?.base?.sha, event.merge_group?.base_sha].filter(Boolean);
  const isFetched = (revision) =>
    spawnSync("git", ["rev-parse", "--verify", "--quiet", `${revision}^{commit}`], { cwd: directory }).status === 0;
  return known.find(isFetched) ?? known[0];
}

const reports = mkdtempSync(join(env.RUNNER_TEMP || tmpdir(), "tfsim-"));
const [markdown, annotations] = [join(reports, "report.md"), join(reports, "annotations.txt")];
const since = base();
const args = [
  ...["check", directory, since ? `--since=${since}` : "--recursive"],
  ...(env.INPUT_ARGS?.match(/\S+/g) ?? []),
  ...["--markdown", markdown, "--annotations", annotations],
];

// The report quotes the code that is checked, which must not give the runner commands.
const token = randomUUID();
console.log(`::stop-commands::${token}`);
const status = spawnSync(process.execPath, [tfsim, ...args], { stdio: ["ignore", 1, 1] }).status ?? 2;
console.log(`::${token}::`);

process.stdout.write(textOf(annotations));
if (env.GITHUB_STEP_SUMMARY) appendFileSync(env.GITHUB_STEP_SUMMARY, textOf(markdown));
if (env.GITHUB_OUTPUT) appendFileSync(env.GITHUB_OUTPUT, `status=${status}\nmarkdown=${markdown}\n`);
process.exitCode = status;
