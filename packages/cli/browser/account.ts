import type { Account, PageFinding, PageStep, Severity, SourceLine } from "../src/page/page-data.js";
import { differenceList } from "./differences.js";
import { button, element, fill } from "./dom.js";
import { historyOf } from "./history.js";
import { historyList } from "./lists.js";
import { actionOf, settingsOf } from "./step.js";
import type { View } from "./view.js";

type Part = HTMLElement | false | undefined;

const part = (title: string, ...children: Part[]): HTMLElement =>
  element("section", { "aria-label": title }, element("h3", {}, title), ...children);

const badge = (severity: Severity): HTMLElement => element("span", { class: `badge ${severity}` }, severity);
const lines = (texts: readonly string[]): HTMLElement => element("pre", {}, texts.join("\n"));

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

function explanation({ source, place, reasons, advice, diff, wayOut }: PageFinding): Part[] {
  const paragraph = (text: string): HTMLElement => element("p", {}, text);
  return [
    source.length > 0 && part(`The source, at ${place}`, sourceBlock(source)),
    reasons.length > 0 && part("Why", ...reasons.map(paragraph)),
    advice !== undefined &&
      (diff
        ? part("A remedy, tried in the simulation", paragraph(advice), diffBlock(diff))
        : part("What usually helps", paragraph(advice))),
    wayOut.length > 0 && part("If it has happened", lines(wayOut)),
  ];
}

const propertyOf = ({ property, promise }: PageFinding): HTMLElement =>
  element("p", { class: "quiet" }, "It breaks ", element("code", {}, property), promise && `: “${promise}”`);

function stepItem(view: View, step: PageStep): HTMLElement {
  const { notes = ["to set up the starting point"], outcome, last, inputs, flags } = step;
  return element(
    "li",
    {},
    button({ class: "link" }, () => view.show({ position: last }), actionOf(step)),
    element("span", { class: `word ${outcome === "succeeded" ? "ready" : "gone"}` }, outcome),
    ...notes.map((note) => element("p", {}, note)),
    inputs.length + flags.length > 0 &&
      element("details", {}, element("summary", {}, "All inputs and flags"), settingsOf(step)),
  );
}

function lifecycle(view: View): HTMLElement {
  const items = view.data.steps.map((step) => stepItem(view, step));
  return part("The steps", fill(element("ol", { class: "lifecycle" }), items));
}

/** What the timeline has on the finding's own address. */
function evidence(view: View): Part[] {
  const { opening, events, lanes } = view.data;
  const { lane } = opening;
  if (lane === undefined) return [];
  const [history, address] = [historyOf(view, lane), lanes[lane]?.address];
  const start = view.data.steps.findLast(({ first }) => first <= opening.position)?.first ?? 0;
  const { differences } =
    history
      .filter((position) => start <= position && position <= opening.position)
      .map((position) => events[position - 1])
      .findLast((event) => event?.mark === "planned" && event.differences) ?? {};
  return [
    differences && part("What the plan changes in it", differenceList(differences)),
    history.length > 1 && historyList(view, lane, `What happens to ${address}, by event`).section,
  ];
}

const columns = (left: readonly Part[], right: readonly Part[]): HTMLElement =>
  element("div", { class: "columns" }, element("div", {}, ...left), element("div", {}, ...right));

function oneFinding(view: View, finding: PageFinding, { module }: Account): Part[] {
  return [
    element("h1", {}, badge(finding.severity), finding.summary),
    propertyOf(finding),
    factList({ Module: module, Address: finding.address }),
    columns(explanation(finding), [lifecycle(view), ...evidence(view)]),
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
    columns(
      [...findings, lifecycle(view)],
      account.sections.map(({ title, lines: texts }) => part(title, lines(texts))),
    ),
  ];
}

/** What failed and why, for a reader who has nothing but this file. */
export function accountOf(view: View, account: Account): HTMLElement {
  const { verdict, findings, command } = account;
  const origin = `${command} wrote this page. It simulates Terraform and the cloud, so nothing real was changed.`;
  return element(
    "article",
    {},
    ...(verdict ? wholeRehearsal(view, verdict, account) : findings.flatMap((it) => oneFinding(view, it, account))),
    element(
      "p",
      { class: "quiet origin" },
      `${origin} `,
      button({ class: "link" }, () => view.show(view.data.opening), "See it on the timeline"),
    ),
  );
}
