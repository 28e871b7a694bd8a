import { printable } from "@tfsim/core/printable.js";
import { isNull } from "@tfsim/core/values/inspect.js";
import type { ChangeAction, Event, Recorded, StepFinished, StepStarted } from "@tfsim/events/events.js";
import { describeEvent, subjectOf } from "@tfsim/events/replay/describe.js";
import { Secrets } from "@tfsim/events/secrets.js";
import type { State, StepError } from "@tfsim/events/world.js";
import type { Observer } from "rxjs";
import { STDOUT_COLORS as colors } from "./colors.js";
import { shown } from "./shown-values.js";
import { counted } from "./wording.js";

export const SIGNS: Record<ChangeAction, string> = {
  create: "+",
  update: "~",
  delete: "-",
  replace: "-/+",
  "replace-create-first": "+/-",
  read: "<=",
  forget: ".",
  move: "->",
  import: "<-",
};

const row = (sign: string, text: string): string => `  ${sign.padStart(3)} ${text}`;

function errorLines({ summary, detail, file, line }: StepError, heading: (summary: string) => string): string[] {
  const place = file === undefined ? "" : colors.dim(`  ${printable(file)}${line === undefined ? "" : `:${line}`}`);
  const details = detail.split(/\r?\n/).filter((text) => text.trim() !== "");
  return [row("", heading(printable(summary)) + place), ...details.map((text) => row("", `  ${printable(text)}`))];
}

/** Seeing an object for the first time changes nothing, and that a deleted object meets no need goes without saying. */
export function isRemarkable(event: Event): boolean {
  if (event.type === "cloud-drifted") return !event.discovered;
  return !(event.type === "cloud-reacted" && event.remnant && event.rule === "needs");
}

function linesOf(event: Event): string[] {
  const told = (sign: string): string[] => {
    const { address } = subjectOf(event);
    return [row(sign, printable(`${address === undefined ? "" : `${address}: `}${describeEvent(event)}`))];
  };
  switch (event.type) {
    case "change-planned":
      return [
        row(
          SIGNS[event.action],
          `${printable(event.address)}  ${colors.dim(event.deposed ? `${event.action} the deposed object` : event.action)}`,
        ),
      ];
    case "provisioner-ran":
      return told("$");
    case "provisioner-failed":
    case "resource-failed":
      return told("!");
    case "cloud-drifted":
    case "cloud-reacted":
    case "resource-found-missing":
      return isRemarkable(event) ? told("?") : [];
    case "error-raised":
      return errorLines(event.error, (summary) => colors.red(`Error: ${summary}`));
    case "step-finished":
      return (event.warnings ?? []).flatMap((warning) =>
        errorLines(warning, (summary) => colors.yellow(`Warning: ${summary}`)),
      );
    default:
      return [];
  }
}

function heading(
  number: number,
  { action, inputs, target }: StepStarted,
  end: StepFinished | undefined,
  secrets: Secrets,
): string {
  const settings = [
    ...(inputs?.entries() ?? []).map(([name, value]) => `${printable(name)} = ${shown(value, false, secrets)}`),
    ...(target ?? []).map((address) => `-target=${printable(address)}`),
  ];
  const verdict = !end ? " (unfinished)" : end.interrupted ? " (interrupted)" : end.ok ? "" : " (failed)";
  const sign = !end ? colors.yellow("…") : end.ok ? colors.green("✓") : colors.red("✗");
  return `${sign} ${colors.bold(`${number}. ${action}`)}${verdict}${settings.length > 0 ? `  ${settings.join(", ")}` : ""}`;
}

function stateLines({ resources, deposed, outputs }: State, secrets: Secrets): string[] {
  const unwell = [
    ...resources
      .valueSeq()
      .filter(({ status }) => status === "tainted")
      .map(({ address }) => `${address} is tainted`),
    ...deposed.valueSeq().map(({ address }) => `${address} has a deposed object`),
  ];
  const set = [...outputs.values()].filter(({ value, sensitive }) => sensitive || !isNull(value));
  return [
    colors.dim(
      printable([`${counted(resources.size + deposed.size, "object")} in state`, ...unwell.sort()].join("; ")),
    ),
    ...set
      .map(({ name, value, sensitive }) => `output.${printable(name)} = ${shown(value, sensitive, secrets)}`)
      .sort(),
  ].map((text) => row("", text));
}

/** Prints each step for people as it ends, without sensitive values. `complete` prints one that never ended. */
export function printSteps(
  write: (text: string) => unknown = (text) => process.stdout.write(text),
  secrets: Secrets = new Secrets(),
): Observer<Recorded> {
  let open: { started: StepStarted; lines: string[]; last: Recorded } | undefined;

  function print(end?: StepFinished): void {
    if (!open) return;
    const { steps, state } = open.last.world;
    const keepsState = open.started.action === "plan" || open.started.action === "drift";
    const idle = open.started.action === "plan" && open.lines.length === 0;
    const after = idle ? [row("", colors.dim("no object changes"))] : keepsState ? [] : stateLines(state, secrets);
    write(
      `${secrets.conceal([heading(steps, open.started, end, secrets), ...open.lines, ...(end ? linesOf(end) : []), ...after].join("\n"))}\n\n`,
    );
    open = undefined;
  }

  return {
    next(recorded) {
      const { event } = recorded;
      if (event.type === "step-started") {
        print();
        open = { started: event, lines: [], last: recorded };
      }
      secrets.add(event);
      if (!open) return;
      open.last = recorded;
      if (event.type === "step-finished") print(event);
      else open.lines.push(...linesOf(event));
    },
    error: () => print(),
    complete: () => print(),
  };
}
