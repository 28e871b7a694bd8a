import type { PageData } from "../src/page/page-data.js";
import { accountOf } from "./account.js";
import { keepBookmark, openBookmark } from "./bookmark.js";
import { details } from "./details.js";
import { element, placed } from "./dom.js";
import { laneList } from "./lanes.js";
import { legend } from "./legend.js";
import { problemList } from "./lists.js";
import { currentEvent, scrubber } from "./scrubber.js";
import { stepPanel } from "./step.js";
import { View } from "./view.js";

const data: PageData = JSON.parse(document.getElementById("log")?.textContent ?? "");
const view = new View(data);
const [chart, heading] = [element("div", { class: "chart" }), element("div", { class: "heading" })];
const lanes = laneList(view, chart, heading);

const filter = element("input", {
  type: "search",
  placeholder: "Filter by address",
  "aria-label": "Filter by address",
});
filter.addEventListener("input", () => view.change({ filter: filter.value }));
view.onChange(() => {
  filter.value = view.filter;
});

function toggle(label: string, setting: "onlyProblems" | "zoomed"): HTMLElement {
  const box = element("input", { type: "checkbox" });
  box.addEventListener("change", () => view.change({ [setting]: box.checked }));
  view.onChange(() => {
    box.checked = view[setting];
  });
  return element("label", {}, box, label);
}

const cursor = element("div", { class: "cursor" });

const tools = element(
  "div",
  { class: "tools" },
  filter,
  toggle("Only problems", "onlyProblems"),
  toggle("Zoom to step", "zoomed"),
  lanes.count,
);
heading.append(tools, scrubber(view), element("h2", {}, "State"), element("h2", {}, "Cloud"));
const isBare = data.lanes.every(({ phases }) => phases.length === 0);
chart.append(
  heading,
  element("div", { class: "body" }, lanes.list, element("div", { class: "overlay" }, element("div", {}, cursor))),
  ...(isBare ? [element("p", { class: "bare quiet" }, "Nothing was created, so there is no bar to draw.")] : []),
);
view.onChange(() => {
  const [from, to] = view.extent;
  chart.style.setProperty("--from", String(from));
  chart.style.setProperty("--span", String(Math.max(to - from, 1)));
  placed(cursor, view.position);
});

const timeline = element(
  "div",
  { class: "timeline" },
  element(
    "header",
    {},
    data.account ? element("h2", { class: "title" }, "Timeline") : element("h1", {}, data.title),
    element("p", { class: "quiet" }, data.facts.join(" · ")),
    ...data.warnings.map((warning) => element("p", { class: "warning" }, warning)),
  ),
  currentEvent(view),
  element("main", {}, chart, element("div", { class: "below" }, stepPanel(view), problemList(view))),
  details(view),
  legend(),
);
const account = data.account && accountOf(view, data.account);
document.title = `${data.title} · tfsim`;
document.body.append(...(account ? [account] : []), timeline);

/** While the account fills most of the window, these keys scroll it as they do in any page. */
const SCROLLING_KEYS = ["ArrowUp", "ArrowDown", "Home", "End"];
const timelineTop = (): number => timeline.getBoundingClientRect().top;

/** The page opens on its account, and goes down once the reader asks for a place in the timeline. */
function showTimeline(): void {
  if (timelineTop() > 0) timeline.scrollIntoView();
}

const KEYS: Record<string, (shift: boolean) => void> = {
  ArrowLeft: (shift) => (shift ? view.toStepEnd(-1) : view.change({ position: view.position - 1 })),
  ArrowRight: (shift) => (shift ? view.toStepEnd(1) : view.change({ position: view.position + 1 })),
  ArrowUp: () => lanes.move(-1),
  ArrowDown: () => lanes.move(1),
  Home: () => view.change({ position: 0 }),
  End: () => view.change({ position: data.events.length }),
  n: () => view.toProblem(1),
  p: () => view.toProblem(-1),
  z: () => view.change({ zoomed: !view.zoomed }),
  "/": () => filter.focus(),
  Escape: () => view.change({ chosen: undefined }),
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (SCROLLING_KEYS.includes(event.key) && timelineTop() > innerHeight / 2) return;
  if (event.target === filter) {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    lanes.list.focus();
    lanes.move(1);
  } else if (Object.hasOwn(KEYS, event.key)) KEYS[event.key]?.(event.shiftKey);
  else return;
  event.preventDefault();
  showTimeline();
});

account?.addEventListener("click", ({ target }) => {
  if ((target as Element).closest(".link, .listing button")) showTimeline();
});

if (openBookmark(view)) showTimeline();
else view.show(data.opening);
keepBookmark(view);
