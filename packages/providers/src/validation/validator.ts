import { elementsOf, isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { Num } from "@tfsim/core/values/number.js";
import { Mapping, NULL, Null, Sequence, type Value } from "@tfsim/core/values/value.js";
import { fieldOf, type Layout } from "../generic/layout.js";
import { typeAtPath } from "../generic/paths.js";
import { Refusal, type RefusalGrounds } from "../provider.js";
import { listWithNull } from "./null-elements.js";
import { PROVENANCES, type Provenance } from "./provenance.js";
import { blockAround, type PathGroup, type ValidationModel, type ValueRule } from "./validation-model.js";
import { type Objection, objectionToNumber, objectionToSize, objectionToText } from "./value-objection.js";

/** Judges one instance of a block. `config` is the whole that it lies in. */
type BlockCheck = (block: Mapping, config: Mapping) => Refusal | undefined;

/** One name of a path. */
interface Step {
  readonly name: string;
  readonly isBlock: boolean;
  /** It holds one object, and not a collection of them. */
  readonly isObject: boolean;
}

/** Nothing for a path that the schema lacks. */
function stepsTo(layout: Layout, path: string): Step[] | undefined {
  if (typeAtPath(layout, path) === undefined) return undefined;
  let inner: Layout | undefined = layout;
  return path.split(".").map((name, depth, names) => {
    const field = inner && fieldOf(inner, name);
    inner = field?.nested?.layout;
    const type = typeAtPath(layout, names.slice(0, depth + 1).join("."));
    return { name, isBlock: field?.isBlock === true, isObject: typeof type === "object" && type.kind === "object" };
  });
}

const instancesOf = ({ isObject }: Step, value: Value = NULL): readonly Value[] =>
  isObject ? [value] : elementsOf(value);

/** An empty list is set, and an empty list of blocks is not. */
function isSet(block: Value, steps: readonly Step[], depth: number): boolean {
  const step = steps[depth];
  const value = step && block instanceof Mapping ? block.get(step.name) : undefined;
  if (!step || value === undefined || value instanceof Null) return false;
  if (depth < steps.length - 1) return instancesOf(step, value).some((inner) => isSet(inner, steps, depth + 1));
  return !(step.isBlock && value instanceof Sequence && value.items.length === 0);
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
function refusal(config: Mapping, paths: PathGroup, detail: string, grounds?: RefusalGrounds): Refusal | undefined {
  const isKnown = paths.every((path) => isWhollyKnown(config.get(path.split(".")[0] ?? path) ?? NULL));
  return isKnown ? new Refusal("invalid", detail, { ...grounds, paths }) : undefined;
}

/** The checks of one block, and of those within it. */
class BlockChecks {
  readonly own: BlockCheck[] = [];
  readonly inner = new Map<string, readonly [Step, BlockChecks]>();

  within([step, ...rest]: readonly Step[]): BlockChecks {
    if (!step) return this;
    const checks = this.inner.get(step.name)?.[1] ?? new BlockChecks();
    this.inner.set(step.name, [step, checks]);
    return checks.within(rest);
  }

  judge(block: Value, config: Mapping): Refusal | undefined {
    if (!(block instanceof Mapping)) return undefined;
    let found: Refusal | undefined;
    for (const check of this.own) found ??= check(block, config);
    for (const [step, checks] of this.inner.values()) {
      for (const instance of instancesOf(step, block.get(step.name))) found ??= checks.judge(instance, config);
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
    /** The model is of another version, or the schema was inferred. */
    private readonly isGuess: boolean,
  ) {
    for (const group of at_most_one) {
      this.#onGroup(group, (set) => (set.length > 1 ? [set, `Only one of ${listed(set)} may be set.`] : undefined), {
        flaw: "clash",
        isGuess,
      });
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
    return this.#checks.judge(config, config) ?? this.#nullElement(config);
  }

  #nullElement(config: Mapping): Refusal | undefined {
    const { layout } = this;
    const path = layout.legacy || this.isGuess ? listWithNull(layout, config) : undefined;
    if (!path) return undefined;
    const isGuess = !layout.legacy || this.provenanceOf(path) === "invented";
    return new Refusal("invalid", `"${path}" must not have a null element.`, {
      paths: [path],
      flaw: "null-element",
      isGuess,
    });
  }

  /** `fault` is given those of `group` that are set, and gives the paths at fault with a sentence. */
  #onGroup(
    group: PathGroup,
    fault: (set: PathGroup) => readonly [PathGroup, string] | undefined,
    grounds?: RefusalGrounds,
  ): void {
    const trails = group.map((path) => stepsTo(this.layout, path));
    if (!trails.every((trail) => trail !== undefined)) return;
    const depth = blockAround(group).length;
    this.#checks.within(trails[0]?.slice(0, depth) ?? []).own.push((block, config) => {
      const found = fault(group.filter((_, at) => isSet(block, trails[at] as Step[], depth)));
      return found && refusal(config, ...found, grounds);
    });
  }

  #onValue(path: string, rule: ValueRule): void {
    const trail = stepsTo(this.layout, path);
    const step = trail?.pop();
    if (!trail || !step) return;
    this.#checks.within(trail).own.push((block, config) => {
      const objection = isSet(block, [step], 0) && objectionTo(rule, block.get(step.name) as Value);
      if (!objection) return undefined;
      if (PROVENANCES.indexOf(this.provenanceOf(path)) > PROVENANCES.indexOf(objection.upTo)) return undefined;
      return refusal(config, [path], `"${path}" ${objection.reason}.`);
    });
  }
}
