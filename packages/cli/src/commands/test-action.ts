import { dirname, resolve } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";
import { diskFiles } from "@tfsim/core/files/disk.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import { printable } from "@tfsim/core/printable.js";
import { NO_COLORS, STDOUT_COLORS } from "../text/colors.js";
import { JsonReporter } from "../tftest/report/json.js";
import type { Reporter } from "../tftest/report/reporter.js";
import { type Streams, TextReporter } from "../tftest/report/text.js";
import { type FileResult, summaryOf } from "../tftest/results.js";
import { runSuite } from "../tftest/run-suite.js";
import { Suite } from "../tftest/suite.js";
import { nextChange, noting } from "../tftest/watch.js";
import { downloadWanted } from "./downloads.js";
import { outputAt, prepareOutputs, writeOutput } from "./outputs.js";
import { inputFilesOf, loadOptionsFrom } from "./shared-options.js";
import type { TestFlags } from "./test.js";

const STREAMS: Streams = {
  out: (line) => void process.stdout.write(`${line}\n`),
  error: (line) => void process.stderr.write(`${line}\n`),
};

function reporterFor({ json, color, verbose = false }: TestFlags, version: string): Reporter {
  if (json) return new JsonReporter(STREAMS.out, verbose, version);
  return new TextReporter(STREAMS, color ? STDOUT_COLORS : NO_COLORS, verbose);
}

async function writeJunit(path: string, results: readonly FileResult[]): Promise<void> {
  const { junitOf } = await import("../tftest/report/junit.js");
  writeOutput({ path }, junitOf(results));
}

async function testOnce(files: FileSystem, directory: string, flags: TestFlags, version: string): Promise<number> {
  const load = (): Suite =>
    new Suite(files, directory, { ...loadOptionsFrom(flags), testDirectory: flags.testDirectory });
  await downloadWanted(flags, () => load().wanted);
  const suite = load();
  prepareOutputs(outputAt(flags.junitXml), inputFilesOf(flags, directory));
  const results = runSuite(suite, reporterFor(flags, version), flags.filter);
  if (results && flags.junitXml !== undefined) await writeJunit(flags.junitXml, results);
  return results && summaryOf(results).status === "pass" ? 0 : 1;
}

async function testOnEachSave(directory: string, flags: TestFlags, version: string): Promise<never> {
  const named = inputFilesOf(flags, directory);
  for (;;) {
    const folders = new Set([resolve(directory), ...named.map((file) => dirname(resolve(file)))]);
    const files = noting(diskFiles(directory, flags), folders);
    try {
      await testOnce(files, directory, flags, version);
    } catch (error) {
      // A file that is being edited may be unreadable for a while.
      if (!(error instanceof InputError)) throw error;
      STREAMS.error(`tfsim: ${printable(error.message)}`);
    }
    const changed = nextChange(folders, flags.junitXml && resolve(flags.junitXml));
    STREAMS.error("\nWaiting for a change. Ctrl-C stops.\n");
    await changed;
  }
}

/** Gives the exit status. */
export function testAction(directory: string, flags: TestFlags, version: string): Promise<number> {
  if (flags.watch) return testOnEachSave(directory, flags, version);
  return testOnce(diskFiles(directory, flags), directory, flags, version);
}
