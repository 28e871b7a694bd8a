// Preloaded into a measured process, to write its peak memory in KiB to descriptor 3.
const { writeSync } = require("node:fs");

if (require("node:worker_threads").isMainThread) {
  process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));
}
