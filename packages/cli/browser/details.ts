import type { Holding, Lane } from "../src/page/page-data.js";
import { contrasted, differenceList } from "./differences.js";
import { element, fill } from "./dom.js";
import { historyList } from "./lists.js";
import type { View } from "./view.js";

function attributeTable(view: View, { title, state, cloud, table }: Holding): HTMLElement {
  const rows = view.data.tables[table] ?? [];
  const side = (name: string, word: string): HTMLElement =>
    element("th", { scope: "col" }, `${name} `, word !== "" && element("span", { class: `word ${word}` }, word));
  const body = rows.map(([name, inState, inCloud, differs]) => {
    const cells = differs
      ? contrasted(inState, inCloud).map((value) => element("td", {}, value))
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

function missingList({ position }: View, { absences = [] }: Lane): HTMLElement[] {
  const now = absences.filter(({ from, until = Number.POSITIVE_INFINITY }) => from <= position && position < until);
  const items = now.map(({ text }) => element("li", {}, text));
  if (items.length === 0) return [];
  return [element("h3", {}, "Its value was read from"), fill(element("ul", { class: "absences" }), items)];
}

function eventDifferences(view: View): HTMLElement[] {
  const { lane, mark, differences } = view.data.events[view.position - 1] ?? {};
  if (!differences || lane !== view.lane) return [];
  return [
    element("h3", {}, mark === "planned" ? "The plan changes" : "This event changes"),
    differenceList(differences),
  ];
}

function contentsOf(view: View, lane: Lane): HTMLElement[] {
  const tables = (view.holdings(lane) ?? []).map((holding) => attributeTable(view, holding));
  const nothing = element(
    "p",
    { class: "quiet" },
    "Neither the state nor the cloud holds anything here at this event.",
  );
  return [
    element("h2", { class: "address" }, lane.address),
    ...missingList(view, lane),
    ...eventDifferences(view),
    ...(tables.length > 0 ? tables : [nothing]),
  ];
}

/** The side panel: one lane's state beside its cloud, and its history. */
export function details(view: View): HTMLElement {
  const held = element("section", { class: "held", tabindex: "0", "aria-label": "State and cloud" });
  const past = element("div");
  const hint = element("p", { class: "quiet" }, "Choose a lane to see its state beside the cloud.");
  let drawn: { readonly lane: number; readonly showProgress: () => void } | undefined;
  view.onChange(() => {
    const lane = view.data.lanes[view.lane ?? -1];
    fill(held, lane ? contentsOf(view, lane) : [hint]);
    // The list stays as it is while the lane does, so that a button in it keeps the focus.
    if (view.lane !== drawn?.lane) {
      const history =
        view.lane === undefined ? undefined : { lane: view.lane, ...historyList(view, view.lane, "History") };
      fill(past, history ? [history.section] : []);
      drawn = history;
    }
    drawn?.showProgress();
  });
  return element("aside", {}, held, past);
}
