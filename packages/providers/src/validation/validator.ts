import { elementsOf, isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { Num } from "@tfsim/core/values/number.js";
import { isSingle } from "@tfsim/core/values/schema.js";
import { Mapping, NULL, Null, Sequence, type Value } from "@tfsim/core/values/value.js";
import { type Field, fieldOf, type Layout } from "../generic/layout.js";
import { Refusal } from "../provider.js";
import { PROVENANCES, type Provenance } from "./provenance.js";
import { blockAround, type PathGroup, type ValidationModel, type ValueRule } from "./validation-model.js";
import { type Objection, objectionToNumber, objectionToSize, objectionToText } from "./value-objection.js";

/** Judges one instance of a block. `config` is the whole that it lies in. */
type BlockCheck = (block: Mapping, config: Mapping) => Refusal | undefined;

function instancesOf(field: Field, value: Value = NULL): readonly Value[] {
  return field.nested && isSingle(field.nested.nesting) ? [value] : elementsOf(value);
}

/** An empty list is set, and an empty list of blocks is not. */
function isSet(block: Value, fields: readonly Field[], depth: number): boolean {
  const field = fields[depth];
  const value = field && block instanceof Mapping ? block.get(field.name) : undefined;
  if (!field || value === undefined || value instanceof Null) return false;
  if (depth < fields.length - 1) return instancesOf(field, value).some((inner) => isSet(inner, fields, depth + 1));
  return !(field.isBlock && value instanceof Sequence && value.items.length === 0);
}

function objectionTo(rule: ValueRule, value: Value): Objection | undefined {
  if (typeof value === "string") return objectionToText(rule, value);
  if (value instanceof Num) return objectionToNumber(rule, value.value);
  if (!(value instanceof Sequence || (value instanceof Mapping && value.kind === "map"))) return undefined;
  const elements = elementsOf(value);
  let objection = objectionToSize(rule, elements.length);
  for (const element of elements) objection ??= objectionTo(rule, element);
  return objection;
}

const listed = (paths: PathGroup): string => paths.map((path) => `"${path}"`).join(", ");

/** As a provider does, it lets an argument or block pass until all of it is known. */
function refusal(config: Mapping, paths: PathGroup, detail: string): Refusal | undefined {
  const isKnown = paths.every((path) => isWhollyKnown(config.get(path.split(".")[0] ?? path) ?? NULL));
  return isKnown ? new Refusal("invalid", detail, { paths }) : undefined;
}

/** The checks of one block, and of those within it. */
class BlockChecks {
  readonly own: BlockCheck[] = [];
  readonly inner = new Map<Field, BlockChecks>();

  within([field, ...rest]: readonly Field[]): BlockChecks {
    if (!field) return this;
    const checks = this.inner.get(field) ?? new BlockChecks();
    this.inner.set(field, checks);
    return checks.within(rest);
  }

  judge(block: Value, config: Mapping): Refusal | undefined {
    if (!(block instanceof Mapping)) return undefined;
    let found: Refusal | undefined;
    for (const check of this.own) found ??= check(block, config);
    for (const [field, checks] of this.inner) {
      for (const instance of instancesOf(field, block.get(field.name))) found ??= checks.judge(instance, config);
    }
    return found;
  }
}

/** Holds configurations of one type to what its provider's validation accepts. */
export class Validator {
  readonly #checks = new BlockChecks();

  constructor(
    private readonly layout: Layout,
    { values = {}, at_most_one = [], at_least_one = [], requires = {} }: ValidationModel,
    private readonly provenanceOf: (path: string) => Provenance,
  ) {
    for (const group of at_most_one) {
      this.#onGroup(group, (set) => (set.length > 1 ? [set, `Only one of ${listed(set)} may be set.`] : undefined));
    }
    for (const group of at_least_one) {
      const detail = `${group.length > 1 ? "One of " : ""}${listed(group)} must be set.`;
      this.#onGroup(group, (set) => (set.length === 0 ? [group, detail] : undefined));
    }
    for (const [path, others] of Object.entries(requires)) {
      for (const other of others) {
        const broken = [[path, other], `"${other}" must be set when "${path}" is.`] as const;
        this.#onGroup([path, other], (set) => (set.length === 1 && set[0] === path ? broken : undefined));
      }
    }
    for (const [path, rule] of Object.entries(values)) this.#onValue(path, rule);
  }

  refusalOf(config: Mapping): Refusal | undefined {
    return this.#checks.judge(config, config);
  }

  #fieldsTo(path: string): Field[] | undefined {
    const fields: Field[] = [];
    for (const name of path.split(".")) {
      const layout = fields.length > 0 ? fields.at(-1)?.nested?.layout : this.layout;
      const field = layout && fieldOf(layout, name);
      if (!field) return undefined;
      fields.push(field);
    }
    return fields;
  }

  /** `fault` is given those of `group` that are set, and gives the paths at fault with a sentence. */
  #onGroup(group: PathGroup, fault: (set: PathGroup) => readonly [PathGroup, string] | undefined): void {
    const trails = group.map((path) => this.#fieldsTo(path));
    if (!trails.every((trail) => trail !== undefined)) return;
    const depth = blockAround(group).length;
    this.#checks.within(trails[0]?.slice(0, depth) ?? []).own.push((block, config) => {
      const found = fault(group.filter((_, at) => isSet(block, trails[at] as Field[], depth)));
      return found && refusal(config, ...found);
    });
  }

  #onValue(path: string, rule: ValueRule): void {
    const trail = this.#fieldsTo(path);
    const field = trail?.pop();
    if (!trail || !field) return;
    this.#checks.within(trail).own.push((block, config) => {
      const objection = isSet(block, [field], 0) && objectionTo(rule, block.get(field.name) as Value);
      if (!objection) return undefined;
      if (PROVENANCES.indexOf(this.provenanceOf(path)) > PROVENANCES.indexOf(objection.upTo)) return undefined;
      return refusal(config, [path], `"${path}" ${objection.reason}.`);
    });
  }
}
