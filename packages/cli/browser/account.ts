import type { Account, PageFinding, PageStep, Severity, SourceLine } from "../src/page/page-data.js";
import { differenceList } from "./differences.js";
import { button, element, fill } from "./dom.js";
import { historyOf } from "./history.js";
import { historyList } from "./lists.js";
import { actionOf, settingsOf } from "./step.js";
import type { View } from "./view.js";

type Part = HTMLElement | false | undefined;

const MOST_ERRORS = 3;

const part = (title: string, ...children: Part[]): HTMLElement =>
  element("section", { "aria-label": title }, element("h3", {}, title), ...children);

const badge = (severity: Severity): HTMLElement => element("span", { class: `badge ${severity}` }, severity);
const paragraph = (text: string): HTMLElement => element("p", {}, text);

/** Lines as the terminal has them: sentences, and rows of code that are indented under those. */
function passage(lines: readonly string[]): HTMLElement[] {
  const runs = lines.join("\n").match(/(?:^ .*\n?)+|^.+/gm) ?? [];
  return runs.map((run) => (run.startsWith(" ") ? element("pre", {}, run.replace(/^ {2}/gm, "")) : paragraph(run)));
}

function factList(facts: Readonly<Record<string, string | undefined>>): HTMLElement {
  const given = Object.entries(facts).filter(([, value]) => value);
  const items = given.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));
  return element("dl", {}, ...items);
}

function sourceBlock(source: readonly SourceLine[]): HTMLElement {
  const rows = source.flatMap(({ number, pieces, values }) => [
    element("span", { class: "number" }, String(number)),
    element("code", {}, ...pieces.map(([text, isMarked]) => (isMarked ? element("mark", {}, text) : text))),
    ...values.map(([expression, value]) =>
      element("p", { class: "value" }, element("code", {}, expression), " is ", element("code", {}, value)),
    ),
  ]);
  return element("div", { class: "source" }, ...rows);
}

function diffBlock(diff: readonly string[]): HTMLElement {
  const rows = diff.map((line) => element(line[0] === "+" ? "ins" : line[0] === "-" ? "del" : "span", {}, `${line}\n`));
  return fill(element("pre", { class: "diff" }), rows);
}

function explanation({ source, place, reasons, advice, diff, wayOut }: PageFinding, planned?: Part): Part[] {
  return [
    source.length > 0 && part(`The source, at ${place}`, sourceBlock(source)),
    planned,
    reasons.length > 0 && part("Why", ...reasons.map(paragraph)),
    advice !== undefined &&
      (diff
        ? part("A remedy, tried in the simulation", paragraph(advice), diffBlock(diff))
        : part("What usually helps", paragraph(advice))),
    wayOut.length > 0 && part("If it has happened", ...passage(wayOut)),
  ];
}

const propertyOf = ({ property, promise }: PageFinding): HTMLElement =>
  element("p", { class: "quiet" }, "It breaks ", element("code", {}, property), promise && `: “${promise}”`);

function stepItem(view: View, step: PageStep): HTMLElement {
  const { notes = ["to set up the starting point"], outcome, first, last, inputs, flags } = step;
  const { problems, lanes } = view.data;
  const errors = problems.filter(({ kind, position }) => kind === "error" && first <= position && position <= last);
  const told = errors
    .slice(0, MOST_ERRORS)
    .map(({ lane, text }) => [lanes[lane ?? -1]?.address ?? [], text].flat().join(": "));
  if (errors.length > MOST_ERRORS) told.push(`and ${errors.length - MOST_ERRORS} more`);
  return element(
    "li",
    {},
    button({ class: "link" }, () => view.show({ position: last }), actionOf(step)),
    element("span", { class: `word ${outcome === "succeeded" ? "ready" : "gone"}` }, outcome),
    ...notes.map(paragraph),
    ...told.map((text) => element("p", { class: "failure" }, text)),
    inputs.length + flags.length > 0 &&
      element("details", {}, element("summary", {}, "All inputs and flags"), settingsOf(step)),
  );
}

function lifecycle(view: View): HTMLElement {
  const items = view.data.steps.map((step) => stepItem(view, step));
  return part("The steps", fill(element("ol", { class: "lifecycle" }), items));
}

/** The plan for the finding's address, in the step where it shows. */
function plannedChange({ data: { opening, events, steps } }: View): Part {
  const start = steps.findLast(({ first }) => first <= opening.position)?.first;
  const { differences } =
    events
      .slice(start, opening.position)
      .findLast(({ lane, mark, differences }) => lane === opening.lane && mark === "planned" && differences) ?? {};
  return differences && part("What the plan changes in it", differenceList(differences));
}

function story(view: View): Part {
  const { lane } = view.data.opening;
  if (lane === undefined || historyOf(view, lane).length < 2) return undefined;
  return historyList(view, lane, `What happens to ${view.data.lanes[lane]?.address}, by event`).section;
}

const sectionsOf = ({ sections }: Account): Part[] =>
  sections.map(({ title, lines }) => part(title, ...passage(lines)));

const columns = (left: readonly Part[], right: readonly Part[]): HTMLElement =>
  element("div", { class: "columns" }, element("div", {}, ...left), element("div", {}, ...right));

function oneFinding(view: View, finding: PageFinding, account: Account): Part[] {
  return [
    element("h1", {}, badge(finding.severity), finding.summary),
    propertyOf(finding),
    factList({ Module: account.module, Address: finding.address }),
    columns([...explanation(finding, plannedChange(view)), ...sectionsOf(account)], [lifecycle(view), story(view)]),
  ];
}

function wholeRehearsal(view: View, { severity, text }: NonNullable<Account["verdict"]>, account: Account): Part[] {
  const findings = account.findings.map((finding, index) =>
    element(
      "details",
      { class: "finding", ...(index === 0 && { open: "" }) },
      element("summary", {}, badge(finding.severity), finding.summary),
      propertyOf(finding),
      ...explanation(finding),
      element("p", { class: "quiet" }, `Its own steps, and any events that it names, are in ${finding.name}.html.`),
    ),
  );
  return [
    element("h1", { class: `verdict ${severity}` }, text),
    factList({ Module: account.module }),
    columns([...findings, lifecycle(view)], sectionsOf(account)),
  ];
}

/** What failed and why, for a reader who has nothing but this file. */
export function accountOf(view: View, account: Account): HTMLElement {
  const { verdict, findings, command } = account;
  const origin = `${command} simulated Terraform and the cloud for this page. Nothing real was changed.`;
  return element(
    "article",
    {},
    element("p", { class: "quiet" }, origin),
    ...(verdict ? wholeRehearsal(view, verdict, account) : findings.flatMap((it) => oneFinding(view, it, account))),
    element(
      "p",
      {},
      button({ class: "link" }, () => view.show(view.data.opening), "See it on the timeline"),
    ),
  );
}
