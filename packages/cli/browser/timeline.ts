import type { PageData } from "../src/page/page-data.js";
import { details, problemList } from "./details.js";
import { element, icon, placed } from "./dom.js";
import { laneList } from "./lanes.js";
import { currentEvent, scrubber } from "./scrubber.js";
import { View } from "./view.js";

const MARK_NAMES = {
  planned: "planned",
  created: "created",
  changed: "changed",
  removed: "removed",
  ran: "provisioner",
  drift: "drift",
  fault: "fault",
  error: "error",
  note: "dangling output",
  invariant: "broken invariant",
};
const KEY_NAMES = {
  "← →": "event",
  "Shift ← →": "step",
  "↑ ↓": "lane",
  "n p": "problem",
  z: "zoom",
  "/": "filter",
  Esc: "follow",
};

const data: PageData = JSON.parse(document.getElementById("log")?.textContent ?? "");
const view = new View(data);
const lanes = laneList(view);

const filter = element("input", {
  type: "search",
  placeholder: "Filter by address",
  "aria-label": "Filter by address",
});
filter.addEventListener("input", () => view.change({ filter: filter.value }));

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
const heading = element(
  "div",
  { class: "heading" },
  tools,
  scrubber(view),
  element("h2", {}, "State"),
  element("h2", {}, "Cloud"),
);
const chart = element(
  "div",
  { class: "chart" },
  heading,
  element("div", { class: "body" }, lanes.list, element("div", { class: "overlay" }, element("div", {}, cursor))),
);
view.onChange(() => {
  const [from, to] = view.extent;
  chart.style.setProperty("--from", String(from));
  chart.style.setProperty("--span", String(Math.max(to - from, 1)));
  placed(cursor, view.position);
});
const legend = Object.entries(MARK_NAMES).map(([kind, name]) => element("span", {}, icon(kind), name));
const keys = Object.entries(KEY_NAMES).map(([key, name]) => element("span", {}, element("kbd", {}, key), name));

document.title = `${data.title} · tfsim`;
document.body.append(
  element(
    "header",
    {},
    element("h1", {}, data.title),
    element("p", { class: "quiet" }, data.facts.join(" · ")),
    ...data.warnings.map((warning) => element("p", { class: "warning" }, warning)),
  ),
  element("main", {}, currentEvent(view), chart, problemList(view)),
  details(view),
  element("footer", {}, element("div", {}, ...legend), element("div", {}, ...keys)),
);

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
  if (event.target === filter) {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    lanes.list.focus();
    lanes.move(1);
  } else if (Object.hasOwn(KEYS, event.key)) KEYS[event.key]?.(event.shiftKey);
  else return;
  event.preventDefault();
});

// It opens on what its reader came for: a broken invariant, else the last error, else the end.
const opening =
  data.problems.find(({ kind }) => kind === "invariant") ?? data.problems.findLast(({ kind }) => kind === "error");
if (opening) view.show(opening);
else view.change({ position: data.events.length });
