import type { Holding, Lane } from "../src/page/page-data.js";
import { element, fill, icon, placed, reveal } from "./dom.js";
import type { View } from "./view.js";

const KINDS = ["block", "resource", "data", "output"];
/** Beyond this, the browser may skip the lanes that are out of sight, which a print or a screenshot then lacks. */
const MANY = 300;
const alphabet = new Intl.Collator("en", { numeric: true });

interface LaneRow {
  readonly index: number;
  readonly lane: Lane;
  readonly row: HTMLElement;
  readonly track: HTMLElement;
  readonly state: HTMLElement;
  readonly cloud: HTMLElement;
  drawn?: readonly Holding[] | undefined;
}

function drawTrack(view: View, { index, lane, track }: LaneRow): void {
  const { events } = view.data;
  const bars = lane.phases.flatMap(({ from, holdings }, phase) => {
    const until = lane.phases[phase + 1]?.from ?? events.length;
    // The first holding is the bar; whatever else the address holds is one thin line under it.
    return holdings.slice(0, 2).map(({ condition }, rank) => {
      const bar = element("span", { class: `bar ${condition}${rank > 0 ? " extra" : ""}`, title: condition });
      return placed(bar, from, until);
    });
  });
  const marked = (view.positions[index] ?? []).map((position) => ({
    position,
    kind: events[position - 1]?.mark,
    text: events[position - 1]?.text,
  }));
  const broken = (view.problems[index] ?? []).filter(({ kind }) => kind === "invariant" || kind === "note");
  const marks = [...marked, ...broken].flatMap(({ position, kind, text }) => {
    if (!kind) return [];
    const mark = Object.assign(icon(kind), { title: `${position}: ${text}` });
    mark.dataset.position = String(position);
    return [placed(mark, position)];
  });
  fill(track, [...bars, ...marks]);
}

function drawSides(row: LaneRow, holdings: readonly Holding[] | undefined): void {
  if (row.drawn === holdings) return;
  row.drawn = holdings;
  for (const side of ["state", "cloud"] as const) {
    const told = (holdings ?? []).filter((holding) => holding[side] !== "");
    fill(
      row[side],
      told.map((holding) => element("span", { class: `word ${holding[side]}` }, holding[side])),
    );
  }
}

function makeRow(view: View, lane: Lane, index: number): LaneRow {
  const cell = (name: string): HTMLElement => element("div", { class: name });
  const [track, state, cloud] = [cell("track"), cell("state"), cell("cloud")];
  const name = element("div", { class: "address", title: lane.address }, element("bdi", {}, lane.address));
  const row = element(
    "div",
    { class: `lane ${lane.kind}`, role: "option", id: `lane-${index}` },
    name,
    track,
    state,
    cloud,
  );
  row.addEventListener("click", ({ target, clientX }) => {
    const { left, width } = track.getBoundingClientRect();
    const clicked = target as HTMLElement;
    const [from, to] = view.extent;
    const pointed = from + Math.round(((clientX - left) / width) * (to - from));
    const position = track.contains(clicked) ? Number(clicked.dataset.position ?? pointed) : view.position;
    view.change({ position, chosen: index });
  });
  return { index, lane, row, track, state, cloud };
}

function passes(view: View, { index, lane }: LaneRow): boolean {
  const troubled = (): boolean =>
    Boolean(view.problems[index]?.length) ||
    lane.phases.some(({ holdings }) =>
      holdings.some(({ condition }) => condition !== "ready" && condition !== "deposed"),
    );
  return lane.address.toLowerCase().includes(view.filter.trim().toLowerCase()) && (!view.onlyProblems || troubled());
}

export interface LaneList {
  readonly list: HTMLElement;
  readonly count: HTMLElement;
  /** Chooses the next or the previous lane that the filter shows. */
  move(direction: 1 | -1): void;
}

/** `chart` scrolls the list under its `heading`. */
export function laneList(view: View, chart: HTMLElement, heading: HTMLElement): LaneList {
  const byIndex = view.data.lanes.map((lane, index) => makeRow(view, lane, index));
  const rows = byIndex.toSorted(
    ({ lane: a }, { lane: b }) =>
      KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || alphabet.compare(a.address, b.address),
  );
  const list = element("div", {
    class: rows.length > MANY ? "lanes many" : "lanes",
    role: "listbox",
    tabindex: "0",
    "aria-label": "Resources and outputs",
  });
  const count = element("span", { class: "count", role: "status" });
  fill(
    list,
    rows.map(({ row }) => row),
  );

  // A track is drawn when it first comes near the chart's window, which keeps a page of thousands quick to open.
  const undrawn = new Map<Element, LaneRow>(rows.map((row) => [row.row, row]));
  const sight = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
        drawTrack(view, undrawn.get(target) as LaneRow);
        sight.unobserve(target);
      }
    },
    { root: chart, rootMargin: "100% 0px" },
  );
  for (const { row } of rows) sight.observe(row);

  let selected: LaneRow | undefined;
  view.onChange(() => {
    for (const row of rows) {
      const hidden = !passes(view, row);
      if (row.row.hidden !== hidden) row.row.hidden = hidden;
      drawSides(row, view.holdings(row.lane));
    }
    const shown = rows.filter(({ row }) => !row.hidden).length;
    const summary = shown === rows.length ? "" : `${shown} of ${rows.length} shown`;
    if (count.textContent !== summary) count.textContent = summary;
    const now = byIndex[view.lane ?? -1];
    if (now === selected) return;
    selected?.row.removeAttribute("aria-selected");
    selected = now;
    now?.row.setAttribute("aria-selected", "true");
    if (now) reveal(now.row, chart, heading.offsetHeight);
    list.setAttribute("aria-activedescendant", now?.row.id ?? "");
  });

  function move(direction: 1 | -1): void {
    const shown = rows.filter(({ row }) => !row.hidden);
    const next = shown[Math.max(shown.indexOf(selected as LaneRow) + direction, 0)];
    if (next) view.change({ chosen: next.index });
  }
  return { list, count, move };
}
