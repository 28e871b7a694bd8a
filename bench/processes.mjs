// Runs and times the processes that are measured.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const TFSIM = inRepository("dist/js/cli/tfsim.js");

/** Nothing else is passed on: credentials must not reach a provider, and `NODE_*` settings slow Node's own start. */
export const BARE_ENVIRONMENT = { PATH: process.env.PATH };

/** Throws unless it exits with one of `statuses`, or is stopped after `capSeconds`. */
export function timed(program, args, { statuses = [0], capSeconds, cwd, env = BARE_ENVIRONMENT } = {}) {
  const timeout = capSeconds === undefined ? undefined : Math.max(1, Math.ceil(capSeconds * 1000));
  const stdio = ["ignore", "pipe", "pipe", "pipe"];
  const start = performance.now();
  const result = spawnSync(program, args, { cwd, env, stdio, timeout, killSignal: "SIGKILL", maxBuffer: 2 ** 30 });
  const seconds = (performance.now() - start) / 1000;
  const capped = result.error?.code === "ETIMEDOUT";
  if (!capped && !statuses.includes(result.status)) {
    const cause = result.error?.message ?? `${result.stderr}${result.stdout.subarray(-2000)}`;
    throw new Error(`${[program, ...args].join(" ")} failed: ${cause}`);
  }
  return { seconds, capped, output: result.stdout.toString(), aside: result.output[3].toString() };
}

export const node = (args, options) => timed(process.execPath, args, options);

/** The command with `--json`, as a whole process. */
export function tfsim(args, options) {
  const command = [options?.command ?? TFSIM, ...args, "--json"];
  const { seconds, output, aside } = node(["--require", inRepository("bench/peak-memory.cjs"), ...command], options);
  return { seconds, mebibytes: Number(aside) / 1024, result: JSON.parse(output) };
}

/** The middle one of some measurements, by one of their figures. */
export const median = (measurements, figure = "seconds") =>
  measurements.toSorted((a, b) => a[figure] - b[figure])[Math.floor(measurements.length / 2)];

export const medianOf = (count, measure, figure) => median(Array.from({ length: count }, measure), figure);
