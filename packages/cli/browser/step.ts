import type { PageStep, ShownInput } from "../src/page/page-data.js";
import { beforeAndAfter } from "./differences.js";
import { element, fill } from "./dom.js";
import type { View } from "./view.js";

const NOT_SET = "(not set)";
const ACTIONS: Readonly<Record<string, string>> = {
  adopt: "load the real state",
  drift: "change outside Terraform",
};

export const actionOf = ({ action }: PageStep): string => ACTIONS[action] ?? action;

function inputItem({ name, value = NOT_SET, before = NOT_SET, isChanged, isInherited }: ShownInput): HTMLElement {
  return element(
    "li",
    {},
    element("code", { class: "name" }, name),
    !isChanged && element("code", {}, ` = ${value}`),
    isChanged && element("span", { class: "word differs" }, "changed"),
    isInherited && element("span", { class: "word same" }, "inherited"),
    isChanged && beforeAndAfter(before, value),
  );
}

/** All that a step was asked: its flags, and its inputs in full. */
export function settingsOf({ action, flags, inputs }: PageStep): HTMLElement {
  return element(
    "div",
    { class: "settings" },
    fill(
      element("ul", { class: "step-flags" }),
      flags.map((flag) => element("li", {}, flag)),
    ),
    fill(element("ul", { class: "inputs" }), inputs.map(inputItem)),
    inputs.length === 0 && !(action in ACTIONS) && element("p", { class: "quiet" }, "No input is recorded."),
  );
}

export function stepPanel(view: View): HTMLElement {
  const panel = element("section", { class: "step-panel", tabindex: "0", "aria-label": "Step" });
  let drawn: PageStep | undefined;
  view.onChange(() => {
    const step = view.step ?? view.data.steps[0];
    if (!step || step === drawn) return;
    drawn = step;
    const title = `Step ${view.data.steps.indexOf(step) + 1}: ${actionOf(step)}, ${step.outcome}`;
    fill(panel, [element("h2", {}, title), settingsOf(step)]);
    panel.scrollTop = 0;
  });
  return panel;
}
