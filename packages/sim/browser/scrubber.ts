import { button, element, fill, icon } from "./dom.js";
import type { View } from "./view.js";

const SIGNS = { succeeded: "✓", failed: "✗", interrupted: "✗", unfinished: "…" };

function stepBands(view: View): HTMLElement {
  const bands = view.data.steps.map(({ action, first, last, outcome, inputs }, index) => {
    const title = [`Step ${index + 1}, ${action}: ${outcome}`, ...inputs].join("\n");
    const attributes = { class: `step ${outcome}`, title, "aria-label": title, tabindex: "-1" };
    const band = button(attributes, () => view.change({ position: last }), `${SIGNS[outcome]} ${action}`);
    Object.assign(band.style, { left: view.offset(first - 1), width: view.offset(last - first + 1) });
    return band;
  });
  return fill(element("div", { class: "steps" }), bands);
}

function problemMarks(view: View): HTMLElement[] {
  return view.data.problems.map(({ position, kind }) => {
    const mark = icon(kind);
    mark.style.left = view.offset(position);
    return mark;
  });
}

/** The steps, the problems and the slider, on the same scale as the tracks below them. */
export function scrubber(view: View): HTMLElement {
  const slider = element("input", {
    type: "range",
    min: "0",
    max: String(view.data.events.length),
    "aria-label": "Event",
  });
  slider.addEventListener("input", () => view.change({ position: slider.valueAsNumber }));
  view.onChange(() => {
    slider.valueAsNumber = view.position;
  });
  return element(
    "div",
    { class: "scrubber" },
    stepBands(view),
    fill(element("div", { class: "flags" }), problemMarks(view)),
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
  );
  const words = element("div", { class: "event", "aria-live": "polite" });
  view.onChange(() => {
    const { position, step } = view;
    const event = events[position - 1];
    const place = [
      `Event ${position} of ${events.length}`,
      ...(step ? [`step ${steps.indexOf(step) + 1}, ${step.action}`, ...step.inputs] : []),
    ].join(" · ");
    const address = lanes[event?.lane ?? -1]?.address;
    words.replaceChildren(
      element("div", { class: "place quiet", title: place }, place),
      element(
        "div",
        { class: "what" },
        address !== undefined && element("bdi", { class: "address" }, address),
        event?.text ?? "before the first event",
      ),
      element("div", { class: "detail" }, event?.detail),
    );
  });
  return element("div", { class: "current" }, controls, words);
}
