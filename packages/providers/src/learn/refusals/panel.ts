import { setImmediate } from "node:timers/promises";
import type { Plain } from "../../plugin/msgpack.js";
import { isWithin, type Leaf } from "../field.js";
import { type Complaint, isStructural, subjectsOf } from "./complaints.js";
import type { Examiner } from "./examiner.js";

/** Gives what the provider has against one value of an argument: nothing, if it accepts it. */
export type Probe<T> = (value: T) => Promise<readonly string[]>;

interface Inquiry {
  readonly leaf: Leaf;
  readonly value: Plain;
  answer(complaints: readonly string[]): void;
}

/** A provider reports every fault at once, so the probes of all a type's arguments share their questions. */
export class Panel {
  #waiting: Inquiry[] = [];

  constructor(
    private readonly examiner: Examiner,
    private readonly noise: ReadonlySet<string>,
  ) {}

  /** In a collection, the value is the one element. */
  probeOf(leaf: Leaf): Probe<string | number> {
    const { type } = leaf;
    const answers = new Map<string | number, Promise<readonly string[]>>();
    return (element) => {
      const value = typeof type === "string" ? element : type.kind === "map" ? { sample: element } : [element];
      const answer = answers.get(element) ?? new Promise((answer) => this.#waiting.push({ leaf, value, answer }));
      answers.set(element, answer);
      return answer;
    };
  }

  /** Answers probes until none is waiting. */
  async sit(): Promise<void> {
    for (await setImmediate(); this.#waiting.length > 0; await setImmediate()) {
      const chosen = this.examiner.fit(this.#waiting.map(({ leaf }) => leaf.path));
      const asked = this.#waiting.filter(({ leaf }) => chosen.has(leaf.path));
      this.#waiting = this.#waiting.filter(({ leaf }) => !chosen.has(leaf.path));
      await this.#ask(asked);
    }
  }

  async #ask(asked: readonly Inquiry[]): Promise<void> {
    const values = new Map(asked.map(({ leaf, value }) => [leaf.path, value]));
    const heard = await this.examiner.complaints(this.examiner.withNeeds([...values.keys()]), values);
    const against = new Map(asked.map((inquiry) => [inquiry, new Set<string>()]));
    const unclear = new Set<Inquiry>();
    for (const complaint of heard.filter((one) => !isStructural(one) && !this.noise.has(one.words))) {
      const suspects = this.#suspectsOf(complaint, asked);
      for (const suspect of suspects) {
        if (suspects.length > 1) unclear.add(suspect);
        against.get(suspect)?.add(complaint.words);
      }
    }
    for (const [inquiry, words] of against) if (!unclear.has(inquiry)) inquiry.answer([...words].sort());
    if (unclear.size === 0) return;
    for (const side of [0, 1]) await this.#ask([...unclear].filter((_, position) => position % 2 === side));
  }

  #suspectsOf(complaint: Complaint, asked: readonly Inquiry[]): readonly Inquiry[] {
    const subjects = subjectsOf(complaint);
    const isLeafBelow = (path: string): boolean =>
      (complaint.path === "" || isWithin(path, complaint.path)) && this.examiner.fieldAt(path)?.kind === "leaf";
    const exact = [complaint.path, ...subjects].find(isLeafBelow);
    if (exact !== undefined) return asked.filter(({ leaf }) => leaf.path === exact);
    const near = asked.filter(
      ({ leaf }) => complaint.path === "" || isWithin(leaf.path, complaint.path) || isWithin(complaint.path, leaf.path),
    );
    const named = near.filter(({ leaf }) => subjects.includes(leaf.name));
    return named.length > 0 ? named : near;
  }
}
