// A long run of the headline property test, on a new seed: npm run soak -- [--seed N] [--lifecycles N]
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError } from "commander";

const PROFILES = 3;
/** The test asserts shares of its lifecycles, which fewer would miss by chance. */
const FEWEST = 600;

const atLeast = (least) => (text) => {
  if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to 999999999.`);
};

const { seed, lifecycles } = new Command("npm run soak --")
  .option("--seed <N>", "repeats an earlier soak", atLeast(0), randomInt(1e9))
  .option("--lifecycles <N>", "how many to run, shared among the profiles", atLeast(FEWEST), 20_000)
  .parse()
  .opts();

const again = `npm run soak -- --seed ${seed} --lifecycles ${lifecycles}`;
console.log(`The seed is ${seed}. To repeat this run: ${again}`);
const { status } = spawnSync(
  process.execPath,
  ["node_modules/vitest/vitest.mjs", "run", "property-tests/outputs.test.ts", "--testTimeout=0", "--reporter=verbose"],
  {
    cwd: fileURLToPath(new URL("..", import.meta.url)),
    env: { ...process.env, TFSIM_SEED: String(seed), TFSIM_RUNS: String(Math.ceil(lifecycles / PROFILES)) },
    stdio: "inherit",
  },
);
console.log(`${status === 0 ? "Passed" : "Failed"}: ${again}`);
process.exitCode = status ?? 1;
