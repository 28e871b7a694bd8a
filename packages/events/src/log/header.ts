import { integer, listOf, text } from "./codec.js";
import { record } from "./record.js";

export const LOG_FORMAT = "tfsim-log";
export const LOG_VERSION = 1;

/** How the run was made. Nothing here differs between machines, so that one seed gives one log. */
export interface LogHeader {
  readonly profile: string;
  readonly quirks: readonly string[];
  readonly seed: number;
}

export const headerCodec = record<LogHeader>({ profile: text, quirks: listOf(text), seed: integer });
