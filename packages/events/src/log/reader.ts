import { TerraformLog } from "../terraform/terraform-log.js";
import { LogDecoder, startsOwnLog } from "./decoder.js";
import { LineCursor, readLines } from "./lines.js";
import type { Log } from "./log.js";

function logFrom(lines: Iterable<string>, file: string): Log {
  const cursor = new LineCursor(lines, file);
  const first = cursor.next() ?? cursor.fail("this is not a log: it is empty");
  return startsOwnLog(first) ? new LogDecoder(first, cursor) : new TerraformLog(first, cursor);
}

/** Opens a log: tfsim's own, or what Terraform or OpenTofu printed with `-json`. It is read as events are asked for. */
export function readLog(path: string): Log {
  return logFrom(readLines(path), path);
}

/** The same for a log's text. `file` is its name in errors. */
export function parseLog(text: string, file = "log"): Log {
  return logFrom(text.split("\n"), file);
}
