// Simulates a million events over 1,000 resources, and replays a quarter of their log, then all.
// Run `npm run build` first.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { take } from "rxjs";
import { foldLog, openLog, readLog } from "../dist/js/lib/events.js";

/** Each apply replaces half of the servers, and updates the rest. */
const MODULE = `
  variable "round" {}
  resource "lab_object" "network" { name = "network" }
  resource "lab_object" "server" {
    count     = 1000
    name      = "server-\${count.index}-\${floor((var.round + count.index) / 2)}"
    parent_id = lab_object.network.id
    tags      = { round = var.round }
  }
  output "first" { value = lab_object.server[0].id }
`;

async function write(path, count) {
  const { configurationFrom, Simulation } = await import("../dist/js/lib/index.js");
  const lab = (name) => fileURLToPath(new URL(`../conformance/lab-${name}.json`, import.meta.url));
  const simulation = new Simulation(
    configurationFrom({ "main.tf": MODULE }, { schema: lab("schema"), model: lab("model") }),
  );
  const log = openLog(path, { profile: "terraform", quirks: [], seed: 0 });
  simulation.events.pipe(take(count)).subscribe(log);
  for (let round = 0, events = 0; events < count; round++) {
    const step = simulation.step({ do: "apply", vars: { round } });
    if (!step.ok) throw new Error(step.errors[0].detail);
    events += step.events.length;
  }
  log.close();
}

function measure(path, until) {
  const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
  const end = foldLog(readLog(path), { until });
  const seconds = (performance.now() - start) / 1000;
  const { user, system } = process.cpuUsage(cpuBefore);
  if (end.broken) throw new Error(end.broken.message);
  globalThis.gc();
  return {
    events: end.events,
    "events/s": Math.round(end.events / seconds),
    "events/CPU s": Math.round((end.events * 1e6) / (user + system)),
    "live heap MB": Math.round(process.memoryUsage().heapUsed / 1e5) / 10,
    "peak RSS MB": Math.round(process.resourceUsage().maxRSS / 1024),
  };
}

if (process.argv[2]) console.log(JSON.stringify(measure(process.argv[2], Number(process.argv[3]))));
else {
  const folder = mkdtempSync(join(tmpdir(), "tfsim-bench-"));
  try {
    const path = join(folder, "run.jsonl");
    await write(path, 1_000_000);
    // Each in a process of its own, so that its peak memory is the replay's.
    const replay = (until) =>
      JSON.parse(execFileSync(process.execPath, ["--expose-gc", fileURLToPath(import.meta.url), path, until]));
    const rows = ["250000", "1000000"].map(replay);
    console.log(JSON.stringify(rows));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
