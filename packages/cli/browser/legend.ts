import { element, icon } from "./dom.js";

const BARS = {
  ready: "healthy",
  tainted: "hatched amber: tainted, drifted, or a dangling output",
  missing: "hatched red: only in the state, or only in the cloud",
  deposed: "hatched grey: deposed",
  "ready extra": "thin: a second object",
};
const MARKS = {
  planned: "planned",
  created: "created",
  changed: "changed",
  removed: "removed",
  ran: "provisioner",
  drift: "drift",
  fault: "failed operation",
  error: "error",
  note: "output of a missing object",
  invariant: "broken invariant",
};
const KEYS = {
  "← →": "event",
  "Shift ← →": "step",
  "↑ ↓": "lane",
  "n p": "problem",
  z: "zoom",
  "/": "filter",
  Esc: "follow",
};

function row(name: string, meanings: Readonly<Record<string, string>>, sign: (key: string) => Node): HTMLElement {
  const items = Object.entries(meanings).map(([key, meaning]) => element("span", {}, sign(key), meaning));
  return element("div", { class: name }, ...items);
}

export const legend = (): HTMLElement =>
  element(
    "footer",
    {},
    row("bars", BARS, (kind) => element("i", { class: `bar ${kind}`, "aria-hidden": "true" })),
    row("marks", MARKS, icon),
    row("keys", KEYS, (key) => element("kbd", {}, key)),
  );
