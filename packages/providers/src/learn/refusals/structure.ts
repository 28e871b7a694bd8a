import type { Plain } from "../../plugin/msgpack.js";
import { blockAround, type ValidationModel, type ValueRule } from "../../validation/validation-model.js";
import { type Field, isWithin, pathsAbove } from "../field.js";
import { type Combination, combinationsIn, type SizeLimit, sizeLimitsIn } from "./complaints.js";
import type { Examiner } from "./examiner.js";

/** A limit on a collection above this many elements is not found. */
const MANY_ELEMENTS = 11;
const MOST_RIVAL_ROUNDS = 40;

const depthOf = ({ path }: Field): number => pathsAbove(path).length;
const pathsOf = (fields: readonly Field[]): string[] => fields.map(({ path }) => path);

function keyOf({ kind, paths }: Combination): string {
  return `${kind} ${kind === "requires" ? paths[0] : ""} ${paths.toSorted()}`;
}

/** That many blocks, or different strings or numbers. Nothing for a field that holds no such collection. */
function sized(field: Field | undefined, size: number): Plain | undefined {
  if (field?.kind !== "leaf") return field?.repeats ? size : undefined;
  const { type } = field;
  if (typeof type === "string" || !("element" in type)) return undefined;
  if (type.element !== "string" && type.element !== "number") return undefined;
  const elements = Array.from({ length: size }, (_, n) => (type.element === "string" ? `sample${n}` : n));
  return type.kind === "map" ? Object.fromEntries(elements.map((element) => [`k${element}`, element])) : elements;
}

/** Finds which arguments and blocks of a type conflict or need each other, and how many elements they may have. */
export class StructureSurvey {
  /** What is said even when no value is set. */
  readonly noise = new Set<string>();
  readonly #combinations = new Map<string, Combination>();
  readonly #limits = new Map<string, SizeLimit>();

  constructor(private readonly examiner: Examiner) {}

  async learn(): Promise<ValidationModel> {
    await this.#setAll();
    await this.#setBlocksAlone();
    await this.#setHalves();
    for (const size of [0, MANY_ELEMENTS]) {
      await this.#setSizes(this.examiner.fields.flatMap((field) => (field.kind === "leaf" ? [[field, size]] : [])));
    }
    const held: Combination[] = [];
    for (const candidate of [...this.#combinations.values()]) if (await this.#holds(candidate)) held.push(candidate);
    return { ...combinationRules(held), values: await this.#heldLimits() };
  }

  /** The combinations that the provider complains of. */
  async #hear(
    paths: Iterable<string>,
    values?: ReadonlyMap<string, Plain>,
    said?: Set<string>,
  ): Promise<Combination[]> {
    const { examiner } = this;
    const complaints = await examiner.complaints(paths, values);
    for (const { words } of complaints) said?.add(words);
    for (const limit of complaints.flatMap(sizeLimitsIn)) this.#limits.set(`${limit.path} ${limit.key}`, limit);
    // Some providers name arguments that they do not have.
    const isReal = (path: string): boolean => examiner.fieldAt(path)?.configurable === true;
    const isInSchema = ({ paths: [path = "", other] }: Combination): boolean =>
      other === undefined && examiner.fieldAt(path)?.required === true;
    const heard = complaints
      .flatMap(combinationsIn)
      .filter((one) => !isInSchema(one))
      .map((one) => ({ ...one, paths: one.paths.filter(isReal) }));
    for (const one of heard.filter((one) => !this.#combinations.has(keyOf(one)))) {
      this.#combinations.set(keyOf(one), one);
      examiner.heed(one);
    }
    return heard;
  }

  /** A provider tells one conflict of each argument at a time, and nothing of what is inside a block at fault. */
  async #setAll(): Promise<void> {
    const { examiner } = this;
    const all = pathsOf(examiner.fields);
    const rivals = () =>
      [...this.#combinations.values()].flatMap((one) => (one.kind === "at_most_one" ? one.paths : []));
    const [seen, led] = [new Set<string>(), new Set<string>()];
    for (let round = 0; round < MOST_RIVAL_ROUNDS; round++) {
      const unseen = all.filter((path) => !seen.has(path));
      const leader = unseen[0] ?? rivals().find((path) => !led.has(path));
      if (leader === undefined) return;
      const chosen = examiner.fit([leader, ...unseen, ...rivals().filter((path) => !led.has(path)), ...all]);
      const known = this.#combinations.size;
      await this.#hear(chosen);
      if (this.#combinations.size > known) continue;
      for (const path of chosen) seen.add(path);
      led.add(leader);
    }
  }

  /** Two empty blocks of each kind, one depth at a time. */
  async #setBlocksAlone(): Promise<void> {
    const { examiner } = this;
    const blocks = examiner.fields.filter(({ kind }) => kind !== "leaf");
    await this.#hear([], new Map(), this.noise);
    for (const depth of new Set(blocks.map(depthOf))) {
      const level = blocks.filter((block) => depthOf(block) === depth);
      const sizes = new Map(level.map((block) => [block.path, sized(block, 2) ?? 1]));
      for (const chosen of examiner.cover(pathsOf(level))) await this.#hear(chosen, sizes, this.noise);
    }
  }

  /** Parts the fields of each block by each bit of their position, so that each is once set without each other. */
  async #setHalves(): Promise<void> {
    const counts = new Map<string | undefined, number>();
    const numbered = this.examiner.fields.flatMap(({ path, required }) => {
      const parent = pathsAbove(path).at(-1);
      if (!required) counts.set(parent, (counts.get(parent) ?? 0) + 1);
      return required ? [] : [{ path, position: (counts.get(parent) ?? 1) - 1 }];
    });
    for (let bit = 1; bit < Math.max(0, ...counts.values()); bit *= 2) {
      for (const side of [0, bit]) {
        const half = numbered.filter(({ position }) => (position & bit) === side).map(({ path }) => path);
        // What is inside a block would set it, so blocks that the half leaves out are first left empty.
        const closed = half.filter((path) => !path.includes("."));
        if (closed.length < half.length) await this.#hear(this.examiner.fit(closed));
        for (const chosen of this.examiner.cover(half)) await this.#hear(chosen);
      }
    }
  }

  async #setSizes(wanted: readonly (readonly [Field | undefined, number])[]): Promise<void> {
    const values = new Map<string, Plain>();
    for (const [field, size] of wanted) {
      const value = sized(field, size);
      if (field && value !== undefined) values.set(field.path, value);
    }
    for (const chosen of this.examiner.cover([...values.keys()])) await this.#hear(chosen, values);
  }

  /** Whether the least configuration that breaks the rule is refused for it. */
  async #holds(candidate: Combination): Promise<boolean> {
    const { examiner } = this;
    const { kind, paths, isNumbered } = candidate;
    const repeats = (path: string): boolean => {
      const block = examiner.fieldAt(path);
      return block?.kind !== "leaf" && block?.repeats === true;
    };
    const isNested = paths.some((path) => paths.some((other) => other !== path && isWithin(path, other)));
    if (paths.length < (kind === "at_least_one" ? 1 : 2) || (isNumbered && paths.flatMap(pathsAbove).some(repeats))) {
      return false;
    }
    if (kind === "at_most_one") {
      const pair = paths.slice(0, 2);
      const heard = isNested ? [] : await this.#hear(examiner.withNeeds(pair));
      return heard.some((one) => one.kind === kind && pair.every((path) => one.paths.includes(path)));
    }
    const start = kind === "requires" ? (paths[0] ?? "") : blockAround(paths).join(".");
    const around = start === "" ? [] : examiner.withNeeds(kind === "requires" ? pathsAbove(start) : [start]);
    const heard = await this.#hear(kind === "requires" ? [...around, start] : around);
    return heard.some((one) => keyOf(one) === keyOf(candidate));
  }

  /** The limits that are complained of again when they are just passed. */
  async #heldLimits(): Promise<Record<string, ValueRule>> {
    const candidates = [...this.#limits.values()].map((limit) => ({
      ...limit,
      field: this.examiner.fieldAt(limit.path),
    }));
    const rules: Record<string, ValueRule> = {};
    for (const [key, step] of [
      ["min_items", -1],
      ["max_items", 1],
    ] as const) {
      for (const depth of new Set(candidates.map(({ field }) => field && depthOf(field)))) {
        const level = candidates.filter((one) => one.key === key && one.field && depthOf(one.field) === depth);
        this.#limits.clear();
        await this.#setSizes(level.map(({ field, size }) => [field, size + step]));
        for (const { path, size } of level) {
          if (this.#limits.has(`${path} ${key}`) && size > 0) rules[path] = { ...rules[path], [key]: size };
        }
      }
    }
    return rules;
  }
}

function combinationRules(held: readonly Combination[]): ValidationModel {
  const groups = (wanted: Combination["kind"]): (readonly string[])[] =>
    held.flatMap(({ kind, paths }) => (kind === wanted ? [paths] : []));
  const conflicts = groups("at_most_one");
  const isPartOfAnother = (group: readonly string[]): boolean =>
    conflicts.some((other) => other.length > group.length && group.every((path) => other.includes(path)));
  const requires: Record<string, string[]> = {};
  for (const [path = "", ...others] of groups("requires")) {
    requires[path] = [...new Set([...(requires[path] ?? []), ...others])].sort();
  }
  const sorted = (lists: (readonly string[])[]): string[][] => lists.map((paths) => paths.toSorted()).sort();
  return {
    at_most_one: sorted(conflicts.filter((group) => !isPartOfAnother(group))),
    at_least_one: sorted(groups("at_least_one")),
    requires,
  };
}
