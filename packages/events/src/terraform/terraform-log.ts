import type { Event } from "../events.js";
import type { LogHeader } from "../log/header.js";
import type { LineCursor } from "../log/lines.js";
import type { Log } from "../log/log.js";
import { Ledger } from "./ledger.js";
import { type Message, messagesOn, textAt } from "./messages.js";
import { PrintedRun } from "./run.js";
import { recordStep } from "./step.js";

const LIMITS = [
  "any attribute but an object's id, or what an object depends on",
  "what an output was read from, the value of a sensitive one, or the outputs after a failed run",
  "whether a failed create left a tainted object, or which of two deletes at one address failed, unless a run follows",
  "objects that no run mentions, and changes made by other commands, such as `state rm`",
];

/** The runs that matter. One that failed comes with the next, which shows what it left. */
function* withSequels(runs: Iterable<PrintedRun>): Generator<[run: PrintedRun, next?: PrintedRun]> {
  let failed: PrintedRun | undefined;
  for (const run of runs) {
    if (!run.matters) continue;
    if (failed) yield [failed, run];
    failed = run.applied && run.errors.length > 0 ? run : undefined;
    if (!failed) yield [run];
  }
  if (failed) yield [failed];
}

/** Reads what Terraform or OpenTofu printed with `-json`, a run at a time: how a run ends decides what it did. */
export class TerraformLog implements Log {
  readonly header: LogHeader;
  readonly printedBy: string;
  readonly limits = LIMITS;
  cutShort = false;
  readonly #cursor: LineCursor;
  readonly #events: Iterator<Event, undefined>;

  constructor(firstLine: string, cursor: LineCursor) {
    this.#cursor = cursor;
    const { line } = cursor;
    const messages = this.#messages(firstLine);
    const first =
      messages.next().value ??
      cursor.fail(
        "this is not a log: give one that `tfsim run --log` wrote, or what `terraform apply -json` printed, in UTF-8",
        line,
      );
    const isTofu = first.json["@module"] === "tofu.ui";
    const version = textAt(first.json, isTofu ? "tofu" : "terraform");
    this.header = { profile: isTofu ? "opentofu" : "terraform", quirks: [], seed: 0 };
    this.printedBy = `${isTofu ? "OpenTofu" : "Terraform"}${version ? ` ${version}` : ""}`;
    this.#events = this.#translate(this.#runs(first, messages));
  }

  next(): Event | undefined {
    return this.#events.next().value;
  }

  close(): void {
    this.#cursor.close();
  }

  /** A half-written message is what a killed run ends with. Anywhere else, something is lost. */
  *#messages(firstLine: string): Generator<Message, undefined> {
    const cursor = this.#cursor;
    let broken: number | undefined;
    for (let text: string | undefined = firstLine; text !== undefined; text = cursor.next()) {
      for (const message of messagesOn(text)) {
        if (message === "broken") {
          broken ??= cursor.line;
          continue;
        }
        if (message.type === "version") this.#checkFormat(textAt(message.json, "ui") ?? "");
        else if (broken) cursor.fail("this message is damaged: it is not whole JSON", broken);
        broken = undefined;
        yield message;
      }
    }
    if (broken) this.cutShort = true;
  }

  #checkFormat(format: string): void {
    if (Number.parseInt(format, 10) > 1)
      this.#cursor.fail(`this record has format version ${format}, and this tfsim reads 1.x: upgrade tfsim`);
  }

  *#runs(first: Message, rest: Iterable<Message>): Generator<PrintedRun> {
    let messages = [first];
    for (const message of rest) {
      if (message.type === "version") {
        yield new PrintedRun(messages);
        messages = [];
      }
      messages.push(message);
    }
    if (messages.length === 1) this.cutShort = true;
    yield new PrintedRun(messages);
  }

  *#translate(runs: Iterable<PrintedRun>): Generator<Event, undefined> {
    const ledger = new Ledger();
    let previous: PrintedRun | undefined;
    for (const [run, next] of withSequels(runs)) {
      if (previous && !previous.finished) ledger.emit({ type: "step-finished", ok: false, interrupted: true });
      recordStep(ledger, run, run.fromSavedPlan && previous?.action === "plan" ? previous : run, next);
      if (run.finished) ledger.emit({ type: "step-finished", ok: run.errors.length === 0 });
      yield* ledger.take();
      previous = run;
    }
    if (previous && !previous.finished) this.cutShort = true;
  }
}
