// Replays logs of a quarter of a million and of a million events over one size of world. Run `npm run build` first.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { fromPlain } from "../dist/js/lib/core.js";
import { foldLog, openLog, readLog } from "../dist/js/lib/events.js";

const RESOURCES = 1000;
const provider = { module: "", source: "tfsim/lab" };

/** Applies without end. Each replaces half of the resources, updates the rest, and sets an output for every tenth. */
function* lifecycle() {
  const current = [];
  let lastObject = 0;
  for (let round = 0; ; round++) {
    const actionOn = (index) => (round === 0 ? "create" : (index + round) % 2 ? "replace" : "update");
    const addressOf = (index) => `module.app.lab_object.server[${index}]`;
    yield { type: "step-started", action: "apply" };
    for (let index = 0; index < RESOURCES; index++) {
      yield { type: "change-planned", address: addressOf(index), action: actionOn(index) };
    }
    for (let index = 0; index < RESOURCES; index++) {
      const [address, updates] = [addressOf(index), actionOn(index) === "update"];
      if (actionOn(index) === "replace") {
        yield { type: "operation-started", address, operation: "delete" };
        yield { type: "resource-destroyed", address, object: current[index] };
      }
      const object = updates ? current[index] : ++lastObject;
      current[index] = object;
      const id = `obj-${object.toString(16).padStart(8, "0")}`;
      const value = fromPlain({ id, name: `server-${index}`, size: round, tags: { team: "web" } });
      const fixed = { type: "lab_object", provider, status: "ready", createBeforeDestroy: false, stateOnly: false };
      const resource = { address, object, value, dependencies: ["lab_object.network"], ...fixed };
      yield { type: "operation-started", address, operation: updates ? "update" : "create" };
      yield { type: updates ? "resource-updated" : "resource-created", resource, links: { keys: [id], holds: [] } };
      const output = { name: `id_${index}`, value: id, sensitive: false, sources: [{ address, object }] };
      if (index % 10 === 0) yield { type: "output-set", output };
    }
    yield { type: "step-finished", ok: true };
  }
}

function write(path, count) {
  const log = openLog(path, { profile: "terraform", quirks: [], seed: 1 });
  const events = lifecycle();
  for (let written = 0; written < count; written++) log.next({ event: events.next().value });
  log.close();
}

function measure(path) {
  const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
  const end = foldLog(readLog(path));
  const seconds = (performance.now() - start) / 1000;
  const { user, system } = process.cpuUsage(cpuBefore);
  if (end.broken) throw new Error(end.broken.message);
  globalThis.gc();
  return {
    events: end.events,
    "log MB": Math.round(statSync(path).size / 1e6),
    "events/s": Math.round(end.events / seconds),
    "events/CPU s": Math.round((end.events * 1e6) / (user + system)),
    "live heap MB": Math.round(process.memoryUsage().heapUsed / 1e5) / 10,
    "peak RSS MB": Math.round(process.resourceUsage().maxRSS / 1024),
  };
}

if (process.argv[2]) console.log(JSON.stringify(measure(process.argv[2])));
else {
  const folder = mkdtempSync(join(tmpdir(), "tfsim-bench-"));
  try {
    const rows = [250_000, 1_000_000].map((count) => {
      const path = join(folder, "run.jsonl");
      write(path, count);
      // A process of its own, so that its peak memory is the replay's.
      return JSON.parse(execFileSync(process.execPath, ["--expose-gc", fileURLToPath(import.meta.url), path]));
    });
    console.log(JSON.stringify(rows));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
