import { limitScanned } from "../size.js";

// Terraform counts what people see as one character: a grapheme cluster.

const MAY_CLUSTER = /\r|[\u0300-\uffff]/;

/** `Intl.Segmenter` takes time quadratic in the length of its input, so it is given a little at a time. */
const WINDOW = 256;

let segmenter: Intl.Segmenter | undefined;

function clusters(text: string): string[] {
  limitScanned(text.length);
  segmenter ??= new Intl.Segmenter();
  const found: string[] = [];
  for (let start = 0, width = WINDOW; start < text.length; ) {
    const segments = Array.from(segmenter.segment(text.slice(start, start + width)), ({ segment }) => segment);
    // The window may end inside a surrogate pair, and so inside the cluster before it.
    const whole = start + width >= text.length ? segments : segments.slice(0, -2);
    width = whole.length === 0 ? width * 2 : WINDOW;
    for (const segment of whole) start += segment.length;
    found.push(...whole);
  }
  return found;
}

export const countGraphemes = (text: string): number => (MAY_CLUSTER.test(text) ? clusters(text) : text).length;

export function sliceGraphemes(text: string, start: number, end?: number): string {
  return MAY_CLUSTER.test(text) ? clusters(text).slice(start, end).join("") : text.slice(start, end);
}

export function reverseGraphemes(text: string): string {
  return MAY_CLUSTER.test(text)
    ? clusters(text).reverse().join("")
    : Buffer.from(text, "utf16le").reverse().swap16().toString("utf16le");
}
