import type { Event } from "../events.js";
import { ChecksumChain } from "./checksum-chain.js";
import { eventCodec } from "./event-codec.js";
import { headerCodec, LOG_FORMAT, LOG_VERSION, type LogHeader } from "./header.js";
import { TypeTable } from "./type-table.js";

/** Gives the lines of one log, without line ends: `start`, then `event` for each, then `end`. */
export class LogEncoder {
  readonly #chain = new ChecksumChain();
  readonly #types = new TypeTable();
  #events = 0;

  start(header: LogHeader): string {
    const members = headerCodec.encode(header, this.#types).slice(1, -1);
    return this.#chain.seal(`{"format":"${LOG_FORMAT}","version":${LOG_VERSION},${members}`);
  }

  event(event: Event): string {
    const json = eventCodec.encode(event, this.#types);
    const types = this.#types.takeNew();
    return this.#chain.seal(`{"n":${++this.#events}${types ? `,"types":${types}` : ""},"event":${json}`);
  }

  end(): string {
    return this.#chain.seal(`{"end":${this.#events}`);
  }
}

/** The text of a whole log, byte for byte what `openLog` writes. */
export function logText(header: LogHeader, events: Iterable<Event>): string {
  const encoder = new LogEncoder();
  const lines = [encoder.start(header), ...Array.from(events, (event) => encoder.event(event)), encoder.end()];
  return `${lines.join("\n")}\n`;
}
