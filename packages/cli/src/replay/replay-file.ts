import { basename } from "node:path";
import { InputError } from "@tfsim/core/diagnostics.js";
import type { Event } from "@tfsim/events/events.js";
import { type Log, logOf } from "@tfsim/events/log/log.js";
import { readLog } from "@tfsim/events/log/reader.js";
import { History } from "@tfsim/events/replay/history.js";
import { foldLog } from "@tfsim/events/replay/replay.js";
import { isOwnStateText, stateFileText } from "@tfsim/events/state-file/write.js";
import { outputAt, prepareOutputs, writeOutput } from "../commands/outputs.js";
import { keepForPage } from "../page/build-page-data.js";
import { renderPage } from "../page/render-page.js";
import { counted } from "../text/wording.js";
import { jsonReport } from "./json-report.js";
import { textReport } from "./text-report.js";

export interface ReplayFlags {
  readonly until?: number;
  readonly why?: string;
  readonly html?: string;
  readonly stateOut?: string;
  readonly schema?: readonly string[];
  readonly json?: boolean;
}

function pageOf(log: Log, events: readonly Event[], path: string): string {
  const { header, printedBy, cutShort, limits } = log;
  return renderPage({ ...logOf(header, events), printedBy, cutShort, limits }, basename(path));
}

/** The `replay` command. Gives whether all is well: no step failed, and no invariant broke. */
export async function replayFile(path: string, flags: ReplayFlags): Promise<boolean> {
  const { until, why, html, stateOut } = flags;
  const history = why === undefined ? undefined : new History(why);
  const log = readLog(path);
  const [page] = outputAt(html, { isPrivate: true });
  const [state] = outputAt(stateOut, { isPrivate: true, isEarlier: isOwnStateText });
  prepareOutputs([page ?? [], state ?? []].flat(), [path, ...(flags.schema ?? [])]);

  const question = { why: why !== undefined, world: until !== undefined };
  const report = flags.json ? jsonReport(question) : textReport(log, question);
  const kept: Event[] = [];
  let failed = false;
  const end = foldLog(log, {
    until,
    onEvent(recorded) {
      const { event } = recorded;
      if (event.type === "step-finished" && !event.ok) failed = true;
      if (html !== undefined) keepForPage(kept, event);
      history?.add(recorded);
      report.add(recorded);
    },
  });
  if (until !== undefined && end.events < until) {
    throw new InputError(`there is no event ${until}: this log has ${counted(end.events, "event")}`, path);
  }

  const causes = history?.chain();
  if (page) writeOutput(page, pageOf(log, kept, path));
  if (state) {
    const { storedLayouts } = await import("./stored-layouts.js");
    const dialect = log.header.profile === "opentofu" ? "opentofu" : "terraform";
    writeOutput(state, stateFileText(end.world.state, dialect, storedLayouts(flags.schema ?? [])));
  }
  report.finish(end, causes);
  return !failed && !end.broken;
}
