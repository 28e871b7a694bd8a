import { DEFINITIONS } from "./codec.js";
import { eventCodec } from "./event-codec.js";
import { headerCodec, LOG_FORMAT, LOG_VERSION } from "./header.js";

const sum = {
  type: "string",
  pattern: "^[0-9a-f]{8}$",
  description: 'The CRC-32 of every line so far, each up to its closing `,"sum":`.',
};

const line = (title: string, properties: object, optional: object = {}): object => ({
  title,
  type: "object",
  required: [...Object.keys(properties), "sum"],
  properties: { ...properties, ...optional, sum },
});

/** What `schemas/log.schema.json` holds. It comes from the codecs, so the two cannot disagree. */
export function logSchema(): object {
  const types = { type: "object", description: "Types by number, as Terraform writes them in JSON." };
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: `One line of a tfsim log, format version ${LOG_VERSION}`,
    oneOf: [
      {
        ...line("header", { format: { const: LOG_FORMAT }, version: { const: LOG_VERSION } }),
        allOf: [headerCodec.schema],
      },
      line("event", { n: { type: "integer", minimum: 1 }, event: eventCodec.schema }, { types }),
      line("end", { end: { type: "integer", minimum: 0 } }),
    ],
    $defs: DEFINITIONS,
  };
}
