import type { Holding, Problem } from "../src/page/page-data.js";
import { button, element, fill, icon } from "./dom.js";
import type { View } from "./view.js";

const MOST_LISTED = 200;

function attributeTable(view: View, { title, state, cloud, table }: Holding): HTMLElement {
  const rows = view.data.tables[table] ?? [];
  const side = (name: string, word: string): HTMLElement =>
    element("th", { scope: "col" }, `${name} `, element("span", { class: `word ${word}` }, word));
  const body = rows.map(([name, inState, inCloud, differs]) => {
    const cells =
      differs && cloud !== ""
        ? [element("td", {}, inState), element("td", {}, inCloud)]
        : [element("td", { colspan: "2" }, inState || inCloud)];
    return element("tr", differs ? { class: "unlike" } : {}, element("th", { scope: "row" }, name), ...cells);
  });
  const head = element(
    "tr",
    {},
    element("th", { scope: "col" }, title),
    side("state", state),
    side(cloud && "cloud", cloud),
  );
  return element("table", {}, element("thead", {}, head), fill(element("tbody"), body));
}

function entry(position: number, kind: string, text: string, onClick: () => void): HTMLElement {
  const number = element("span", { class: "number" }, String(position));
  return element(
    "li",
    {},
    button({ "data-position": String(position) }, onClick, number, icon(kind), element("span", {}, text)),
  );
}

function section(title: string, items: readonly HTMLElement[], total: number): HTMLElement {
  const rest =
    total > items.length && element("p", { class: "quiet" }, `${total - items.length} more are on the timeline.`);
  return element(
    "section",
    { class: "listing", "aria-label": title },
    element("h2", {}, title),
    fill(element("ol"), items),
    rest,
  );
}

function showProgress(view: View, list: HTMLElement): void {
  for (const item of list.querySelectorAll<HTMLElement>("[data-position]")) {
    const position = Number(item.dataset.position);
    item.className = position === view.position ? "now" : position > view.position ? "later" : "";
  }
  list.querySelector(".now")?.scrollIntoView({ block: "nearest" });
}

export function problemList(view: View): HTMLElement | undefined {
  const { problems, lanes } = view.data;
  if (problems.length === 0) return undefined;
  const textOf = ({ lane, kind, text }: Problem): string =>
    lane !== undefined && (kind === "fault" || kind === "error") ? `${lanes[lane]?.address}: ${text}` : text;
  const items = problems
    .slice(0, MOST_LISTED)
    .map((problem) => entry(problem.position, problem.kind, textOf(problem), () => view.show(problem)));
  const list = section("Problems", items, problems.length);
  view.onChange(() => showProgress(view, list));
  return list;
}

function history(view: View, lane: number): HTMLElement {
  const events = (view.positions[lane] ?? []).flatMap((position) => {
    const { mark, text = "" } = view.data.events[position - 1] ?? {};
    return mark ? [{ position, mark, text }] : [];
  });
  const items = events
    .slice(0, MOST_LISTED)
    .map(({ position, mark, text }) => entry(position, mark, text, () => view.change({ position, chosen: lane })));
  return section("History", items, events.length);
}

/** The side panel: one lane's state beside its cloud, and its history. */
export function details(view: View): HTMLElement {
  const [held, past] = [
    element("section", { class: "held", tabindex: "0", "aria-label": "State and cloud" }),
    element("div"),
  ];
  const panel = element("aside", {}, held, past);
  let drawnLane: number | undefined;
  view.onChange(() => {
    const lane = view.data.lanes[view.lane ?? -1];
    const tables = (lane ? (view.holdings(lane) ?? []) : []).map((holding) => attributeTable(view, holding));
    const hint = lane
      ? "Neither the state nor the cloud holds anything here at this event."
      : "Choose a lane to see its state beside the cloud.";
    fill(held, [
      element("h2", { class: "address" }, lane?.address ?? ""),
      ...(tables.length > 0 ? tables : [element("p", { class: "quiet" }, hint)]),
    ]);
    // The list stays as it is while the lane does, so that a button in it keeps the focus.
    if (view.lane !== drawnLane) fill(past, view.lane === undefined ? [] : [history(view, view.lane)]);
    drawnLane = view.lane;
    showProgress(view, past);
  });
  return panel;
}
