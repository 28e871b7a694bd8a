import type { Problem, TimelinePoint } from "../src/page/page-data.js";
import { button, element, fill, icon, reveal } from "./dom.js";
import { historyOf } from "./history.js";
import type { View } from "./view.js";

const MOST_LISTED = 200;

interface Entry extends TimelinePoint {
  readonly kind: string;
  readonly text: string;
}

interface Listing {
  readonly section: HTMLElement;
  /** Marks the entries that the view is at, and dims those after it. */
  showProgress(): void;
}

function listing<T extends Entry>(
  view: View,
  title: string,
  entries: readonly T[],
  isCurrent: (entry: T) => boolean,
  label: (entry: T) => string,
): Listing {
  const items = entries.slice(0, MOST_LISTED).map((entry) => {
    const number = element("span", { class: "number", title: "Event" }, String(entry.position));
    const text = element("span", {}, label(entry));
    return { entry, control: button({}, () => view.show(entry), number, icon(entry.kind), text) };
  });
  const list = fill(
    element("ol"),
    items.map(({ control }) => element("li", {}, control)),
  );
  const more = entries.length - items.length;
  const rest = more > 0 && element("p", { class: "quiet" }, `${more} more are on the timeline.`);
  function showProgress(): void {
    for (const { entry, control } of items) {
      control.className = isCurrent(entry) ? "now" : entry.position > view.position ? "later" : "";
    }
    const current = list.querySelector(".now");
    if (current) reveal(current, list);
  }
  const heading = element("h2", {}, title);
  return { section: element("section", { class: "listing", "aria-label": title }, heading, list, rest), showProgress };
}

export function problemList(view: View): HTMLElement | undefined {
  const { problems, lanes } = view.data;
  if (problems.length === 0) return undefined;
  const label = ({ lane, kind, text }: Problem): string =>
    lane !== undefined && (kind === "fault" || kind === "error") ? `${lanes[lane]?.address}: ${text}` : text;
  const { section, showProgress } = listing(view, "Problems", problems, (problem) => problem === view.problem, label);
  view.onChange(showProgress);
  return section;
}

/** An event at another address than the lane's is shown in the lane of that one. */
export function historyList(view: View, own: number, title: string): Listing {
  const { events, lanes } = view.data;
  const entries = historyOf(view, own).map((position): Entry => {
    const { lane, mark = "", text = "" } = events[position - 1] ?? {};
    return { position, lane, kind: mark, text: lane === own ? text : `${lanes[lane ?? -1]?.address}: ${text}` };
  });
  return listing(
    view,
    title,
    entries,
    ({ position }) => position === view.position,
    ({ text }) => text,
  );
}
