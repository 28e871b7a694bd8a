import { elementsOf } from "@tfsim/core/values/inspect.js";
import { deepMarks, mark, marksOf, unmark } from "@tfsim/core/values/marks.js";
import { Num } from "@tfsim/core/values/number.js";
import { Mapping, SENSITIVE, Sequence, type Value } from "@tfsim/core/values/value.js";
import { valuesIn } from "./event-values.js";
import type { Event } from "./events.js";
import { PhraseFinder, SHORTEST_PHRASE, type Stretch } from "./phrase-finder.js";
import type { State } from "./world.js";

export const HIDDEN = "(sensitive value)";

/** What comes before a name in an address or a reference. */
const BEFORE_NAME = /(?:\b(?:var|local|module|output|self)|[a-z\d]_[a-z\d]+)\.$/;

/** Hiding the name in `var.password`, because that is its value too, would only give the value away. */
const isDeclaredName = (text: string, [start, end]: Stretch): boolean =>
  /^[a-z_]+$/.test(text.slice(start, end)) && BEFORE_NAME.test(text.slice(Math.max(start - 40, 0), start));

const percentEncoded = (text: string): string =>
  new URLSearchParams({ "": text }).toString().slice(1).replaceAll("*", "%2A").replaceAll("%7E", "~");

/** The last is for a secret that follows a backslash, and so seems to start with an escape. */
const spellingsOf = (secret: string): string[] => [
  secret.trim(),
  percentEncoded(secret),
  Buffer.from(secret).toString("base64"),
  `\\${secret.trim()}`,
];

/**
 * The strings and numbers that are marked as sensitive or ephemeral anywhere. Marks alone are not enough to hide them:
 * a provider copies them into other attributes with no mark, and from there they reach commands, keys and messages.
 */
export class Secrets {
  readonly #whole = new Set<string>();
  readonly #finder = new PhraseFinder();

  add(event: Event): void {
    for (const value of valuesIn(event)) this.addValue(value);
  }

  addState({ resources, deposed, data }: State): void {
    for (const { value } of [...resources.values(), ...deposed.values(), ...data.values()]) this.addValue(value);
  }

  addValue(value: Value): void {
    this.#collect(value, false);
  }

  /** The value with every string or number that holds a secret marked. Keys are left for `conceal`. */
  hide(value: Value): Value {
    if (this.#whole.size === 0) return value;
    if (value instanceof Sequence) return new Sequence(value.kind, this.#hideAll(value.items), value.elementType);
    if (value instanceof Mapping) {
      return new Mapping(value.kind, value.keys, this.#hideAll(value.values), value.elementType);
    }
    const text = typeof value === "string" || value instanceof Num ? value.toString() : "";
    const isSecret = this.#whole.has(text) || this.#finder.stretchesIn(text).length > 0;
    return isSecret ? mark(value, SENSITIVE) : value;
  }

  /** The text with each secret in it replaced. With `keepsLines`, one that spans lines is replaced on each of them. */
  conceal(text: string, keepsLines = false): string {
    let [result, done] = ["", 0];
    for (const stretch of this.#finder.stretchesIn(text)) {
      if (isDeclaredName(text, stretch)) continue;
      const [start, end] = stretch;
      if (start >= done) result += text.slice(done, start) + HIDDEN;
      const lineEnds = keepsLines ? text.slice(Math.max(start, done), end).match(/\r?\n/g) : undefined;
      for (const lineEnd of lineEnds ?? []) result += lineEnd + HIDDEN;
      done = Math.max(done, end);
    }
    return result + text.slice(done);
  }

  /** JSON data with every string concealed, except under the `fixed` keys, which hold words of tfsim's own. */
  concealAll<T>(data: T, fixed: readonly string[] = []): T {
    if (this.#whole.size === 0) return data;
    if (typeof data === "string") return this.conceal(data) as T;
    if (Array.isArray(data)) return data.map((item) => this.concealAll(item, fixed)) as T;
    if (typeof data !== "object" || data === null) return data;
    const entries = Object.entries(data).map(([key, item]) => [
      key,
      fixed.includes(key) ? item : this.concealAll(item, fixed),
    ]);
    return Object.fromEntries(entries) as T;
  }

  #hideAll(values: readonly Value[]): Value[] {
    return values.map((value) => this.hide(value));
  }

  #collect(value: Value, inherited: boolean): void {
    if (!inherited && deepMarks(value) === 0) return;
    const sensitive = inherited || marksOf(value) !== 0;
    const bare = unmark(value);
    for (const element of elementsOf(bare)) this.#collect(element, sensitive);
    if (typeof bare === "string") this.#keep(bare);
    // Hiding every 1 would tell more than it hid.
    else if (bare instanceof Num && bare.toString().length >= SHORTEST_PHRASE) this.#keep(bare.toString());
  }

  #keep(secret: string): void {
    if (secret === "" || this.#whole.has(secret)) return;
    this.#whole.add(secret);
    if (secret.trim().length >= SHORTEST_PHRASE) for (const spelling of spellingsOf(secret)) this.#finder.add(spelling);
  }
}
