import { InputError } from "@tfsim/core/diagnostics.js";
import type { JsonObject } from "@tfsim/core/values/json.js";
import type { Event } from "../events.js";
import { ChecksumChain, isSealed, SEAL_LENGTH } from "./checksum-chain.js";
import { Malformed, tooNew } from "./codec.js";
import { eventCodec } from "./event-codec.js";
import { headerCodec, LOG_FORMAT, LOG_VERSION, type LogHeader } from "./header.js";
import type { LineCursor } from "./lines.js";
import type { Log } from "./log.js";
import { TypeTable } from "./type-table.js";

const HEADER = new RegExp(`"format": ?"${LOG_FORMAT}"`);
const VERSION = /"version": ?(\d+)/;
const PAST_ITS_SUM = /,"sum":"[\da-f]{8}"[^"]+$/;
const NUMBERED = /^\{"(n|end)":(\d+),/;
const LINE_KEYS = ["n", "types", "event", "end", "sum"];

/** Whether a file that starts with this line is meant as a log of ours, whole or not. */
export function startsOwnLog(line: string): boolean {
  return line.startsWith("{") && (HEADER.test(line) || (NUMBERED.test(line) && isSealed(line)));
}

/** Reads tfsim's own format. */
export class LogDecoder implements Log {
  readonly header: LogHeader;
  readonly limits = [];
  cutShort = false;
  readonly #cursor: LineCursor;
  readonly #chain = new ChecksumChain();
  readonly #types = new TypeTable();
  #events = 0;
  #ended = false;

  constructor(firstLine: string, cursor: LineCursor) {
    this.#cursor = cursor;
    if (!HEADER.test(firstLine)) cursor.fail("the log's header is missing: this line holds an event");
    const version = Number(VERSION.exec(firstLine)?.[1]);
    if (version > LOG_VERSION) {
      cursor.fail(`this log has format version ${version}, and this tfsim reads up to ${LOG_VERSION}: upgrade tfsim`);
    }
    if (!this.#chain.accepts(firstLine))
      cursor.fail("the log's header was changed or cut: its checksum does not match");
    try {
      const { format: _format, version: _version, sum: _sum, ...header } = JSON.parse(firstLine);
      this.header = headerCodec.decode(header, this.#types);
    } catch (error) {
      throw this.#malformed("header", error);
    }
  }

  next(): Event | undefined {
    if (this.#ended) return undefined;
    const line = this.#cursor.next();
    if (line === undefined || !this.#chain.accepts(line)) return this.#stopAt(line);
    let json: JsonObject;
    try {
      // Most lines hold only an event, and parsing it without what surrounds it takes a third less time.
      const opening = `{"n":${this.#events + 1},"event":`;
      if (line.slice(0, opening.length) === opening)
        return this.#decode(JSON.parse(line.slice(opening.length, -SEAL_LENGTH)));
      json = JSON.parse(line);
      const stray = Object.keys(json).find((key) => !LINE_KEYS.includes(key));
      if (stray !== undefined) tooNew(`the key ${JSON.stringify(stray)}`);
      if (json.types !== undefined) this.#types.define(json.types);
      if (json.n === this.#events + 1) return this.#decode(json.event);
    } catch (error) {
      throw this.#malformed("event", error);
    }
    if (json.end !== this.#events) this.#cursor.fail(this.#damage(line));
    if (this.#cursor.next() !== undefined) this.#cursor.fail("this line follows the end of the log");
    this.#ended = true;
    return undefined;
  }

  close(): void {
    this.#cursor.close();
  }

  #decode(json: unknown): Event {
    this.#events++;
    return eventCodec.decode(json, this.#types);
  }

  /** Only the last line can be half written. Anything else that fails its checksum is damage. */
  #stopAt(text: string | undefined): undefined {
    if (text !== undefined) {
      const { line } = this.#cursor;
      const openings = [`{"n":${this.#events + 1},`, `{"end":${this.#events},`];
      const begun = openings.some((opening) => text.startsWith(opening) || opening.startsWith(text));
      if (!begun || PAST_ITS_SUM.test(text) || this.#cursor.next() !== undefined)
        this.#cursor.fail(this.#damage(text), line);
    }
    this.#ended = this.cutShort = true;
    return undefined;
  }

  #damage(line: string): string {
    const expected = this.#events + 1;
    const [, key, number] = NUMBERED.exec(line) ?? [];
    const found = Number(number) + (key === "end" ? 1 : 0);
    if (key === undefined || found === expected) return `this line was changed: it is not event ${expected} as written`;
    const held = key === "end" ? `the end of ${number} events` : `event ${number}`;
    const cause = found > expected ? "a line is missing or out of order" : "a line is repeated or out of order";
    return `${cause}: this one holds ${held}, where event ${expected} belongs`;
  }

  #malformed(part: string, error: unknown): never {
    if (error instanceof SyntaxError) this.#cursor.fail("this line is not JSON");
    if (error instanceof InputError) this.#cursor.fail(error.reason);
    if (error instanceof RangeError) this.#cursor.fail("a value on this line is nested too deeply");
    if (error instanceof Malformed) this.#cursor.fail(`${[part, ...error.path].join(".")} ${error.message}`);
    throw error;
  }
}
