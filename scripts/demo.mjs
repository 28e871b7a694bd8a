// Checks the example module, and rehearses the example change. Both exit with 1 on finding a bug, which here is the point.
import { spawnSync } from "node:child_process";

const COMMANDS = ["check examples/web-service", "rehearse examples/orders/after --from examples/orders/before"];

for (const command of COMMANDS) {
  console.log(`\n$ tfsim ${command}\n`);
  const { status } = spawnSync(process.execPath, ["dist/js/cli/tfsim.js", ...command.split(" ")], { stdio: "inherit" });
  if (status !== 1) process.exitCode = 1;
}
