import { identical } from "@tfsim/core/values/equality.js";
import { NULL, type Value } from "@tfsim/core/values/value.js";
import { readTyped } from "../state-file/typed-json.js";
import type { StepError } from "../world.js";
import { recordOperations } from "./applying.js";
import { codeFromText } from "./code-from-text.js";
import type { Ledger } from "./ledger.js";
import { aboutResources, at, textAt } from "./messages.js";
import { recordPlan, recordRefresh, recordStateEdits } from "./planning.js";
import type { PrintedRun } from "./run.js";

function recordOutputs(ledger: Ledger, run: PrintedRun): void {
  const { resources, outputs, data } = ledger.world.state;
  const emptied = run.action === "destroy" && resources.size === 0;
  const dropped = (name: string): boolean =>
    run.outputs ? !Object.hasOwn(run.outputs, name) : emptied || at(run.plannedOutputs, name, "action") === "delete";
  for (const name of [...outputs.keys()].filter(dropped).sort()) ledger.emit({ type: "output-withdrawn", name });
  for (const [name, printed] of Object.entries(run.outputs ?? {})) {
    const value: Value = at(printed, "value") === undefined ? NULL : readTyped(printed);
    const sensitive = at(printed, "sensitive") === true;
    const known = outputs.get(name);
    if (known?.sensitive === sensitive && identical(known.value, value)) continue;
    ledger.emit({ type: "output-set", output: { name, value, sensitive, sources: [] } });
  }
  if (!emptied) return;
  for (const address of [...data.keys()].sort()) ledger.emit({ type: "data-removed", address });
}

function recordErrors(ledger: Ledger, run: PrintedRun): void {
  const refused = new Set(aboutResources(run.messages, "apply_errored").map(({ address }) => address as unknown));
  for (const diagnostic of run.errors) {
    const summary = textAt(diagnostic, "summary") ?? "";
    const code = codeFromText(summary);
    const address = textAt(diagnostic, "address");
    const file = textAt(diagnostic, "range", "filename");
    const line = at(diagnostic, "range", "start", "line");
    const error: StepError = {
      code,
      summary,
      detail: textAt(diagnostic, "detail") ?? "",
      origin: code === "provisioner-error" ? "provisioner" : refused.has(address) ? "provider" : "core",
      ...(file !== undefined && { file }),
      ...(Number.isInteger(line) && { line: line as number }),
    };
    ledger.emit({ type: "error-raised", error, ...(address !== undefined && { address }) });
  }
}

/** All of a run's step but its end. `planning` is the run that made its plan: itself, unless the plan was saved. */
export function recordStep(ledger: Ledger, run: PrintedRun, planning: PrintedRun, next: PrintedRun | undefined): void {
  ledger.emit({ type: "step-started", action: run.action });
  if (run.action !== "plan") recordRefresh(ledger, planning, run);
  if (run.applied || run.errors.length === 0) recordPlan(ledger, run);
  if (run.applied) {
    recordStateEdits(ledger, run);
    recordOperations(ledger, run, next);
    if (run.finished && run.errors.length === 0) recordOutputs(ledger, run);
  }
  recordErrors(ledger, run);
}
