// Checks the example module. `tfsim check` exits with 1 on finding a bug, which here is the point.
import { spawnSync } from "node:child_process";

const { status } = spawnSync(process.execPath, ["dist/js/cli/tfsim.js", "check", "examples/web-service"], {
  stdio: "inherit",
});
process.exitCode = status === 1 ? 0 : 1;
