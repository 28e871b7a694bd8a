import { printable } from "@tfsim/core/printable.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { Recorded } from "@tfsim/events/events.js";
import type { Log } from "@tfsim/events/log/log.js";
import { differingAttributes } from "@tfsim/events/replay/agreement.js";
import { describeEvent, subjectOf } from "@tfsim/events/replay/describe.js";
import type { HistoryEntry } from "@tfsim/events/replay/history.js";
import type { ReplayEnd } from "@tfsim/events/replay/replay.js";
import { Secrets } from "@tfsim/events/secrets.js";
import type { World } from "@tfsim/events/world.js";
import { STDOUT_COLORS as colors } from "../text/colors.js";
import { printSteps } from "../text/print-steps.js";
import { isBlank, shown, shownAttribute } from "../text/shown-values.js";
import { counted, originOf } from "../text/wording.js";
import { type Extras, type Pairing, pairings, type Report } from "./report.js";

const REMARKS = {
  same: "",
  "state-only": "",
  drifted: ", differs in the cloud",
  missing: ", gone from the cloud",
  untracked: "in the cloud only",
};

function attributeLines(value: Mapping, cloud: Mapping | undefined, secrets: Secrets): string[] {
  const differing = cloud ? differingAttributes(value, cloud) : [];
  const set = value.entries().flatMap(([name, attribute]) => (isBlank(attribute) ? [] : [name]));
  return [...new Set([...set, ...differing])].map((name) => {
    const other = cloud && differing.includes(name) ? `  (cloud: ${shownAttribute(name, cloud, value, secrets)})` : "";
    return `    ${printable(name)} = ${shownAttribute(name, value, cloud, secrets)}${colors.yellow(other)}`;
  });
}

function objectLines({ tracked, live, status, agreement }: Pairing, secrets: Secrets): string[] {
  const known = tracked ?? live;
  if (!known) return [];
  return [
    `  ${colors.bold(printable(tracked?.address ?? known.type))}  object ${known.object}, ${status ?? ""}${colors.yellow(REMARKS[agreement])}`,
    ...attributeLines(known.value, live?.value, secrets),
  ];
}

function worldLines(world: World, last: Recorded | undefined, secrets: Secrets): string[] {
  const { data, outputs } = world.state;
  const held = [
    ...pairings(world).flatMap((pairing) => objectLines(pairing, secrets)),
    ...[...data.valueSeq().sortBy(({ address }) => address)].flatMap(({ address, value }) => [
      `  ${colors.bold(printable(address))}`,
      ...attributeLines(value, undefined, secrets),
    ]),
    ...outputs
      .valueSeq()
      .map(({ name, value, sensitive }) => `  output.${printable(name)} = ${shown(value, sensitive, secrets)}`)
      .sort(),
  ];
  const event = last && [subjectOf(last.event).address, describeEvent(last.event)].filter(Boolean).join(": ");
  const moment = last ? `After event ${last.position} (${event}):` : "Before the first event:";
  return [printable(moment), ...(held.length > 0 ? held : ["  nothing in the state or the cloud"]), ""];
}

function causeLines(causes: readonly HistoryEntry[]): string[] {
  const width = String(causes.at(-1)?.position).length;
  const lines = causes.flatMap(({ position, step, address, description }, index) => [
    ...(step === causes[index - 1]?.step ? [] : [colors.bold(`step ${step}`)]),
    `  ${colors.dim(`event ${String(position).padStart(width)}`)}  ${printable(`${address}: ${description}`)}`,
  ]);
  return [...lines, ""];
}

function verdictLines(log: Log, { events, world, broken, note, cutShort, limits }: ReplayEnd): string[] {
  return [
    `${counted(events, "event")} in ${counted(world.steps, "step")}, ${originOf(log)}.`,
    ...(cutShort ? [colors.yellow(`The log is cut short: it stops after event ${events}, before its run did.`)] : []),
    broken
      ? colors.red(printable(`✗ ${broken.invariant} breaks at event ${broken.position}: ${broken.message}.`))
      : `${colors.green("✓")} No invariant is broken.`,
    ...(note ? [printable(`Note: from event ${note.position}, ${note.message}. Terraform leaves such outputs.`)] : []),
    ...(limits.length > 0 ? ["This record cannot tell:", ...limits.map((limit) => `  - ${limit}`)] : []),
  ];
}

/** The steps as they end; or, when a question was asked, its answer alone. */
export function textReport(log: Log, question: Extras): Report {
  const secrets = new Secrets();
  const write = (text: string): boolean => process.stdout.write(text);
  const steps = question.why || question.world ? undefined : printSteps(write, secrets);
  const showsWorld = question.world && !question.why;
  let last: Recorded | undefined;
  return {
    add(recorded) {
      last = recorded;
      if (steps) steps.next(recorded);
      else secrets.add(recorded.event);
    },
    finish(end, causes) {
      steps?.complete();
      const answer = causes ? causeLines(causes) : showsWorld ? worldLines(end.world, last, secrets) : [];
      write(`${secrets.conceal([...answer, ...verdictLines(log, end)].join("\n"))}\n`);
    },
  };
}
