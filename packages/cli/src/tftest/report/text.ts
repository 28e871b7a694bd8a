import { printable } from "@tfsim/core/printable.js";
import { display } from "@tfsim/core/values/display.js";
import { isNull } from "@tfsim/core/values/inspect.js";
import { Mapping, type Value } from "@tfsim/core/values/value.js";
import { Secrets } from "@tfsim/events/secrets.js";
import { shownAddress } from "@tfsim/events/world.js";
import type { Colors } from "../../text/colors.js";
import { type FileResult, isError, type Remark, type Status, type Summary, type Teardown } from "../results.js";
import type { TestFile } from "../test-file.js";
import { type Contents, contentsOf } from "./contents.js";
import { remarkLines } from "./remark-text.js";
import { countsOf, notesOn, type Reporter, verdictOf, wordFor } from "./reporter.js";

const WIDEST_VALUE = 200;

export interface Streams {
  out(line: string): void;
  error(line: string): void;
}

const assignment = ([name, value]: readonly [string, Value]): string => `${name} = ${display(value, WIDEST_VALUE)}`;

function contentsLines({ kind, resources, outputs }: Contents): string[] {
  const lines = resources.flatMap(({ address, action, deposed, value }) => [
    action ? `${shownAddress({ address, deposed })}: ${action}` : `${address}:`,
    ...(value instanceof Mapping ? value.entries() : [])
      .filter(([, item]) => !isNull(item))
      .map((entry) => `  ${assignment(entry)}`),
  ]);
  lines.push(...outputs.map((entry) => `output.${assignment(entry)}`));
  if (lines.length === 0) lines.push(kind === "plan" ? "No changes." : "The state is empty.");
  return ["", ...lines.map((line) => `    ${printable(line)}`), ""];
}

/** Terraform's lines. Errors go to standard error, as they do there. */
export class TextReporter implements Reporter {
  #secrets = new Secrets();

  constructor(
    private readonly streams: Streams,
    private readonly colors: Colors,
    private readonly verbose: boolean,
  ) {}

  remarks(remarks: readonly Remark[]): void {
    for (const remark of remarks) {
      const [heading, ...rest] = remarkLines(remark, this.#secrets);
      const { red, yellow, bold } = this.colors;
      const text = ["", bold((isError(remark) ? red : yellow)(heading)), ...rest, ""].join("\n");
      this.streams[isError(remark) ? "error" : "out"](text);
    }
  }

  found(files: readonly TestFile[]): void {
    if (files.length === 0) this.streams.out("No test file was found.");
  }

  starting({ path }: TestFile): void {
    this.streams.out(`${printable(path)}... ${this.colors.dim("in progress")}`);
  }

  finished(file: FileResult): void {
    const { out } = this.streams;
    this.#secrets = file.secrets;
    const path = printable(file.path);
    for (const result of file.runs.filter(({ status }) => status !== "pending")) {
      out(`  run "${result.run.name}"... ${this.#word(result.status)}`);
      const contents = this.verbose && contentsOf(result, file.secrets);
      if (contents) out(file.secrets.conceal(contentsLines(contents).join("\n")));
      this.remarks(result.remarks);
    }
    if (file.runs.length > 0) out(`${path}... ${this.colors.dim("tearing down")}`);
    for (const teardown of file.teardowns) this.#teardown(path, teardown);
    out(`${path}... ${this.#word(file.status)}`);
    this.remarks(file.remarks);
    for (const note of notesOn(file)) out(this.colors.dim(`  ${printable(note)}`));
  }

  concluded(summary: Summary): void {
    const color = summary.status === "pass" ? this.colors.green : this.colors.red;
    this.streams.out(`\n${color(verdictOf(summary))} ${countsOf(summary)}`);
  }

  #teardown(path: string, { run, remarks, left }: Teardown): void {
    this.remarks(remarks);
    if (left.length === 0) return;
    const addresses = left.map((address) => `  - ${printable(this.#secrets.conceal(address))}`);
    this.streams.error(
      [`Destroying what ${path}/${run.name} applied would leave these behind:`, ...addresses].join("\n"),
    );
  }

  #word(status: Status): string {
    const { green, red, dim } = this.colors;
    const word = wordFor(status);
    return (word === "pass" ? green : word === "fail" ? red : dim)(word);
  }
}
