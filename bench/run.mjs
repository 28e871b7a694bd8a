// `npm run bench`: prints a Markdown table. docs/speed.md has the method.
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Argument, InvalidArgumentError, program } from "commander";
import { Skipped } from "./measures.mjs";
import { findBinaries } from "./real.mjs";
import { ROWS } from "./rows.mjs";

const COLUMNS = ["row", "work", "tfsim", "against", "result", "target", "holds"];

function seconds(text) {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number of seconds.");
}

const print = (cells) => console.log(`| ${cells.join(" | ")} |`);
const cell = (value = "") => (typeof value === "boolean" ? (value ? "yes" : "**no**") : value);

function measure(row, context) {
  const printLine = (line) => print(COLUMNS.map((column) => cell({ row, ...line }[column])));
  try {
    for (const line of ROWS[row](context)) printLine(line);
  } catch (error) {
    printLine({ work: error instanceof Skipped ? `skipped: ${error.message}` : "failed" });
    if (error instanceof Skipped) return;
    console.error(error);
    process.exitCode = 1;
  }
}

program
  .name("npm run bench --")
  .description("Measures tfsim beside the binaries in TFSIM_TERRAFORM and TFSIM_TOFU, or else in .tools/bin.")
  .addArgument(new Argument("[rows...]", "what to measure (default: all)").choices(Object.keys(ROWS)))
  .option("--modules <dir>", "a folder with checkouts of real modules, under their repositories' names")
  .option("--mirror <dir>", "a filesystem mirror that holds the AWS provider")
  .option("--cap <seconds>", "stop a real binary's lifecycle after this long", seconds)
  .option("--no-real", "run no real binary")
  .parse();

const options = program.opts();
const scratch = mkdtempSync(join(tmpdir(), "tfsim-bench-"));
try {
  const binaries = options.real ? findBinaries(scratch, options.mirror) : [];
  if (options.real && binaries.length === 0) console.error("No real binary was found: see --help.");
  console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, ${process.platform}, Node ${process.version}\n`);
  print(COLUMNS);
  print(COLUMNS.map(() => "---"));
  for (const row of program.args.length > 0 ? program.args : Object.keys(ROWS)) {
    measure(row, { ...options, scratch, binaries });
  }
} finally {
  rmSync(scratch, { recursive: true });
}
