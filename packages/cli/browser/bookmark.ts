// The reader's place is kept after the `#` of the page's address, so that a reload or a link comes back to it.

import type { View } from "./view.js";

function bookmarkOf({ position, chosen, problem, filter, onlyProblems, zoomed, data }: View): string {
  const parts = {
    event: String(position),
    lane: chosen !== undefined && String(chosen),
    problem: problem && String(data.problems.indexOf(problem)),
    filter,
    problems: onlyProblems && "only",
    zoom: zoomed && "step",
  };
  return `#${new URLSearchParams(Object.entries(parts).flatMap(([name, text]) => (text ? [[name, text]] : [])))}`;
}

/** Goes to the place in the address, and tells whether there is one. */
export function openBookmark(view: View): boolean {
  const given = new URLSearchParams(location.hash.slice(1));
  const number = (name: string): number => Number(/^\d+$/.exec(given.get(name) ?? "")?.[0] ?? -1);
  if (number("event") < 0) return false;
  view.change({
    position: number("event"),
    chosen: view.data.lanes[number("lane")] && number("lane"),
    problem: view.data.problems[number("problem")],
    filter: given.get("filter") ?? "",
    onlyProblems: given.has("problems"),
    zoomed: given.has("zoom"),
  });
  return true;
}

/** Browsers limit how often the address may change, so it is written when a gesture ends, and not at each event passed. */
export function keepBookmark(view: View): void {
  const opening = bookmarkOf(view);
  function write(): void {
    const bookmark = bookmarkOf(view);
    if (location.hash !== "" || bookmark !== opening) history.replaceState(null, "", bookmark);
  }
  for (const gesture of ["keyup", "click", "change"]) document.addEventListener(gesture, write);
  addEventListener("hashchange", () => openBookmark(view));
}
