import { positionOf, type SourceRange } from "@tfsim/core/diagnostics.js";
import { toPlain } from "@tfsim/core/values/json.js";
import { Secrets } from "@tfsim/events/secrets.js";
import { counted } from "../../text/wording.js";
import type { FileResult, Remark, RunResult, Summary, Teardown } from "../results.js";
import type { TestFile } from "../test-file.js";
import { type Contents, contentsOf } from "./contents.js";
import { describeCulprit, headingOf, linesAround } from "./remark-text.js";
import { countsOf, notesOn, type Reporter, verdictOf, wordFor } from "./reporter.js";

/** The version of Terraform's machine-readable output that these messages follow. */
const UI_VERSION = "1.3";

/** The file and the run that a message is about. */
type TestPlace = Readonly<{ "@testfile"?: string; "@testrun"?: string }>;

function rangeJson(range: SourceRange): object {
  const at = (start: number): object => ({
    ...positionOf({ ...range, start }),
    byte: Buffer.byteLength(range.file.text.slice(0, start)),
  });
  return { filename: range.file.name, start: at(range.start), end: at(range.end) };
}

function diagnosticJson({ severity, summary, detail, range, culprits = [] }: Remark, secrets: Secrets): object {
  if (!range) return { severity, summary, detail };
  const { line, column } = positionOf(range);
  const snippet = {
    context: null,
    code: linesAround(range).join("\n"),
    start_line: line,
    highlight_start_offset: column - 1,
    highlight_end_offset: column - 1 + range.end - range.start,
    values: culprits.map((culprit) => describeCulprit(culprit, secrets)),
  };
  return { severity, summary, detail, range: rangeJson(range), snippet };
}

function contentsJson({ resources, outputs }: Contents): object {
  return {
    resources: resources.map(({ address, action, deposed, value }) => ({
      address,
      action,
      deposed,
      values: value === undefined ? null : toPlain(value),
    })),
    outputs: Object.fromEntries(outputs.map(([name, value]) => [name, toPlain(value)])),
  };
}

/** Words and names that a program switches on, and the two messages that give a plan or a state whole. */
const UNCONCEALED = [
  ...["@level", "@module", "@timestamp", "@testfile", "@testrun", "type", "severity", "range"],
  ...["test_file", "test_run", "test_summary", "test_plan", "test_state"],
];

/** One message a line, in the form of `terraform test -json`. */
export class JsonReporter implements Reporter {
  #secrets = new Secrets();

  constructor(
    private readonly write: (line: string) => void,
    private readonly verbose: boolean,
    version: string,
  ) {
    this.#send("info", `tfsim ${version}`, { tfsim: version, type: "version", ui: UI_VERSION });
  }

  remarks(remarks: readonly Remark[], place: TestPlace = {}): void {
    for (const remark of remarks) {
      const level = remark.severity === "error" ? "error" : "warn";
      this.#send(level, headingOf(remark), {
        ...place,
        diagnostic: diagnosticJson(remark, this.#secrets),
        type: "diagnostic",
      });
    }
  }

  found(files: readonly TestFile[]): void {
    const message = `Found ${counted(files.length, "file")} and ${counted(files.flatMap(({ runs }) => runs).length, "run block")}`;
    const names = files.map(({ path, runs }) => [path, runs.map(({ name }) => name)]);
    this.#tell("test_abstract", message, {}, Object.fromEntries(names));
  }

  starting({ path }: TestFile): void {
    this.#tell("test_file", `${path}... in progress`, { "@testfile": path }, { path, progress: "starting" });
  }

  finished(file: FileResult): void {
    const { path, status, runs } = file;
    this.#secrets = file.secrets;
    const place = { "@testfile": path };
    for (const result of runs) if (result.status !== "pending") this.#run(path, result);
    if (runs.length > 0) this.#tell("test_file", `${path}... tearing down`, place, { path, progress: "teardown" });
    for (const teardown of file.teardowns) this.#teardown(path, teardown);
    this.#tell("test_file", `${path}... ${wordFor(status)}`, place, { path, progress: "complete", status });
    this.remarks(file.remarks, place);
    for (const note of notesOn(file)) this.#send("info", note, { ...place, type: "log" });
  }

  concluded(summary: Summary): void {
    this.#tell("test_summary", `${verdictOf(summary)} ${countsOf(summary)}`, {}, summary);
  }

  #run(path: string, result: RunResult): void {
    const { status, remarks } = result;
    const run = result.run.name;
    const place = { "@testfile": path, "@testrun": run };
    if (status !== "skip")
      this.#tell("test_run", `  "${run}"... in progress`, place, { path, run, progress: "starting", elapsed: 0 });
    this.#tell("test_run", `  "${run}"... ${wordFor(status)}`, place, { path, run, progress: "complete", status });
    const contents = this.verbose && contentsOf(result, this.#secrets);
    if (contents)
      this.#tell(
        `test_${contents.kind}`,
        `-verbose flag enabled, printing ${contents.kind}`,
        place,
        contentsJson(contents),
      );
    this.remarks(remarks, place);
  }

  #teardown(path: string, { run: { name: run }, remarks, left }: Teardown): void {
    const place = { "@testfile": path, "@testrun": run };
    this.#tell("test_run", `  "${run}"... tearing down`, place, { path, run, progress: "teardown", elapsed: 0 });
    if (left.length > 0) {
      const message = `Destroying what ${path}/${run} applied would leave resources behind.`;
      this.#tell("test_cleanup", message, place, { failed_resources: left.map((instance) => ({ instance })) }, "error");
    }
    this.remarks(remarks, place);
  }

  #tell(type: string, message: string, place: TestPlace, content: object, level = "info"): void {
    this.#send(level, message, { ...place, [type]: content, type });
  }

  #send(level: string, message: string, fields: object): void {
    const header = {
      "@level": level,
      "@message": message,
      "@module": "terraform.ui",
      "@timestamp": new Date().toISOString(),
    };
    this.write(JSON.stringify(this.#secrets.concealAll({ ...header, ...fields }, UNCONCEALED)));
  }
}
