import type { Difference } from "../src/page/page-data.js";
import { button, element, fill } from "./dom.js";

/** How much of a long stretch that both sides share stays in sight at each end. */
const CONTEXT = 40;
const WORD = /[\p{L}\p{N}\p{Cs}]/u;

/** The lengths of the start and the end that two texts share. Neither splits a word, unless that word is long. */
function sharedEnds(a: string, b: string): [number, number] {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (end < most - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  const whole = (length: number, at: (length: number) => string | undefined): number => {
    let shorter = length;
    while (shorter > 0 && length - shorter < CONTEXT && WORD.test(at(shorter) ?? "")) shorter--;
    return length - shorter < CONTEXT ? shorter : length;
  };
  return [whole(start, (length) => a[length - 1]), whole(end, (length) => a.at(-length))];
}

function folded(text: string): (Node | string)[] {
  if (text.length < 4 * CONTEXT) return [text];
  const middle = text.slice(CONTEXT, -CONTEXT);
  const fold = button({ class: "fold" }, () => fold.replaceWith(middle), `${middle.length} unchanged characters`);
  return [text.slice(0, CONTEXT), fold, text.slice(-CONTEXT)];
}

/** Two values, each with the stretch marked in which it differs from the other. */
export function contrasted(before: string, after: string): [HTMLElement, HTMLElement] {
  const [start, end] = sharedEnds(before, after);
  const side = (text: string, tag: "del" | "ins"): HTMLElement => {
    const middle = text.slice(start, text.length - end);
    const parts = [...folded(text.slice(0, start)), middle !== "" && element(tag, {}, middle)];
    return element("code", {}, ...parts, ...folded(text.slice(text.length - end)));
  };
  return [side(before, "del"), side(after, "ins")];
}

export function beforeAndAfter(before: string, after: string): HTMLElement {
  const [was, is] = contrasted(before, after);
  const label = (text: string): HTMLElement => element("span", { class: "quiet" }, text);
  return element("div", { class: "pair" }, label("before"), was, label("after"), is);
}

export function differenceList(differences: readonly Difference[]): HTMLElement {
  const items = differences.map(({ path, before, after, forces }) =>
    element(
      "li",
      {},
      element("code", { class: "name" }, path),
      forces && element("span", { class: "word gone" }, "forces replacement"),
      beforeAndAfter(before, after),
    ),
  );
  return fill(element("ul", { class: "differences" }), items);
}
