// Times `tfsim test` against `terraform test`, whole process against whole process. Run `npm run build` first.
// Usage: node bench/test-suite.mjs FOLDER [ROUNDS]
// Terraform really runs the suite, in a copy of FOLDER, so give it one whose cloud providers are all mocked.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TFSIM = fileURLToPath(new URL("../dist/js/cli/tfsim.js", import.meta.url));

function timed(program, args, cwd) {
  const start = performance.now();
  const { stdout, error } = spawnSync(program, [...args, "test", "-json"], {
    cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if (error) throw error;
  const seconds = (performance.now() - start) / 1000;
  const messages = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const verdicts = messages.flatMap(({ test_run: run }) => (run?.status ? `${run.path} ${run.run} ${run.status}` : []));
  return { seconds, verdicts: verdicts.sort().join("\n"), summary: messages.at(-1)["@message"] };
}

function report(name, rounds) {
  const times = rounds.map(({ seconds }) => seconds).sort((a, b) => a - b);
  const median = times[Math.floor(times.length / 2)];
  const spread = `${times[0].toFixed(2)} to ${times.at(-1).toFixed(2)}`;
  console.log(`${name.padEnd(16)}${median.toFixed(2).padStart(7)} s (${spread})  ${rounds[0].summary}`);
  return median;
}

const [folder, rounds = "3"] = process.argv.slice(2);
if (!folder || !(Number(rounds) >= 1)) {
  console.error("Usage: node bench/test-suite.mjs FOLDER [ROUNDS]");
  process.exit(2);
}
const copy = mkdtempSync(join(tmpdir(), "tfsim-bench-"));
try {
  cpSync(folder, copy, { recursive: true, filter: (path) => !/[\\/]\.(git|terraform)$/.test(path) });
  // Installing providers is not timed.
  execFileSync("terraform", ["init", "-input=false"], { cwd: copy, stdio: ["ignore", "ignore", "inherit"] });
  const pairs = Array.from({ length: Number(rounds) }, () => [
    timed("terraform", [], copy),
    timed(process.execPath, [TFSIM], copy),
  ]);
  const theirs = report(
    "terraform test",
    pairs.map(([real]) => real),
  );
  const ours = report(
    "tfsim test",
    pairs.map(([, simulated]) => simulated),
  );
  const agrees = pairs.every(([real, simulated]) => real.verdicts !== "" && real.verdicts === simulated.verdicts);
  console.log(
    agrees ? `${(theirs / ours).toFixed(1)} times faster, with the same verdict for each run` : "The verdicts differ.",
  );
  process.exitCode = agrees ? 0 : 1;
} finally {
  rmSync(copy, { recursive: true, force: true });
}
