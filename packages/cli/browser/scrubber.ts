import { button, element, fill, icon, placed } from "./dom.js";
import type { View } from "./view.js";

const SIGNS = { succeeded: "", failed: "✗ ", interrupted: "✗ ", unfinished: "… " };

function stepBands(view: View): HTMLElement {
  const bands = view.data.steps.map(({ action, first, last, outcome }, index) => {
    const title = `Step ${index + 1}, ${action}: ${outcome}`;
    const attributes = { class: `step ${outcome}`, title, "aria-label": title, tabindex: "-1" };
    const band = button(attributes, () => view.change({ position: last }), `${SIGNS[outcome]}${index + 1}. ${action}`);
    return placed(band, first - 1, last);
  });
  return fill(element("div", { class: "steps" }), bands);
}

/** The steps, the problems and the slider, on the same scale as the tracks below them. */
export function scrubber(view: View): HTMLElement {
  const slider = element("input", { type: "range", "aria-label": "Event" });
  slider.addEventListener("input", () => view.change({ position: slider.valueAsNumber }));
  view.onChange(() => {
    const [min, max] = view.extent;
    Object.assign(slider, { min, max, valueAsNumber: view.position });
  });
  return element(
    "div",
    { class: "scrubber" },
    stepBands(view),
    fill(
      element("div", { class: "flags" }),
      view.data.problems.map(({ position, kind }) => placed(icon(kind), position)),
    ),
    slider,
  );
}

/** The event under the cursor, in words, with buttons to move it. */
export function currentEvent(view: View): HTMLElement {
  const { events, steps, lanes } = view.data;
  const control = (label: string, sign: string, action: () => void): HTMLElement =>
    button({ "aria-label": label, title: label }, action, sign);
  const controls = element(
    "div",
    { class: "controls" },
    control("Previous step", "«", () => view.toStepEnd(-1)),
    control("Previous event", "‹", () => view.change({ position: view.position - 1 })),
    control("Next event", "›", () => view.change({ position: view.position + 1 })),
    control("Next step", "»", () => view.toStepEnd(1)),
    view.data.problems.length > 0 && control("Next problem", "!", () => view.toProblem(1)),
  );
  const words = element("div", { class: "event", "aria-live": "polite" });
  view.onChange(() => {
    const { position, step, problem } = view;
    const event = events[position - 1];
    const place = [
      `Event ${position} of ${events.length}`,
      ...(step ? [`step ${steps.indexOf(step) + 1}, ${step.action}`] : []),
    ].join(" · ");
    const address = lanes[event?.lane ?? -1]?.address;
    words.replaceChildren(
      element("div", { class: "place quiet" }, place),
      element(
        "div",
        { class: "what" },
        address !== undefined && element("bdi", { class: "address" }, address),
        event?.text ?? "before the first event",
      ),
      element("div", { class: "detail" }, event?.detail),
      element("div", { class: "warning" }, (problem?.kind === "note" || problem?.kind === "invariant") && problem.text),
    );
  });
  return element("div", { class: "current" }, controls, words);
}
