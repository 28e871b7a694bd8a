import { isDeepStrictEqual } from "node:util";
import type { Problem, WirePath } from "../plugin/messages.js";
import {
  isList,
  isObject,
  isUnknown,
  type Plain,
  type PlainObject,
  packPlain,
  unpackPlain,
} from "../plugin/msgpack.js";
import { configFrom, proposalFrom, stateFrom, type TrialSettings } from "./draft.js";
import { type Container, type Field, type Leaf, settableContainers, settableLeaves } from "./field.js";
import { errorsIn, isCrash, type QuestionedProvider, wordsOf } from "./questioned-provider.js";
import type { Samples, Side } from "./samples.js";

/** Starting a large provider again takes seconds, so a type that keeps crashing it is given up. */
const MOST_CRASHES = 3;
const MOST_REPAIRS = 8;
const DEMAND = /must have a configuration value|must contain at least/;

export interface TrialPlan {
  readonly value: PlainObject;
  /** Dotted paths without indexes. */
  readonly replaces: readonly string[];
  readonly legacy: boolean;
}

/** A plan, or the provider's complaint. */
export type Trial = TrialPlan | string;

/** A configuration that the provider agrees to plan. */
export interface Footing {
  readonly draft: TrialSettings;
  readonly created: TrialPlan;
}

const dotted = (path: WirePath | undefined): string =>
  path?.steps.flatMap((step) => step.attribute ?? []).join(".") ?? "";

function valueAt({ steps }: WirePath, resource: Plain | undefined): Plain | undefined {
  return steps.reduce<Plain | undefined>((value, { attribute, key, index = 0 }) => {
    if (isList(value)) return value[index];
    return isObject(value) ? value[attribute ?? key ?? ""] : undefined;
  }, resource);
}

/** Puts trial configurations of one resource type to the provider. */
export class Trials {
  #crashes = 0;
  #leftNull: Leaf | undefined;

  constructor(
    private readonly subject: QuestionedProvider,
    private readonly type: string,
    readonly root: Container,
    readonly samples: Samples,
  ) {}

  /**
   * Validates with every attribute of `container` set, since the complaints tell which values would do.
   * Gives `draft` with the blocks that only validation knows to be required.
   */
  async prepare(container: Container, draft: TrialSettings): Promise<TrialSettings> {
    if (this.#givenUp) return draft;
    const everything = settableLeaves(container).map((leaf) => [leaf.path, this.samples.of(leaf, 0)] as const);
    const config = packPlain(configFrom(this.root, new Map([...draft, ...everything]), this.samples));
    const problems = errorsIn(await this.subject.ask("validateResource", { type: this.type, config }));
    this.#heed(problems);
    const demanded = problems.filter((problem) => DEMAND.test(wordsOf(problem))).map(({ path }) => dotted(path));
    let prepared = draft;
    for (const child of settableContainers(container)) {
      if (!demanded.includes(child.path) || draft.has(child.path)) continue;
      prepared = await this.prepare(child, new Map([...prepared, [child.path, 1]]));
    }
    return prepared;
  }

  /** Plans a create, or an update of `prior`. */
  async plan(draft: TrialSettings, prior?: PlainObject, side: Side = 0): Promise<Trial> {
    if (this.#givenUp) return "it crashes the provider";
    const config = configFrom(this.root, draft, this.samples, side);
    const answer = await this.subject.ask("plan", {
      type: this.type,
      prior: packPlain(prior ?? null),
      next: packPlain(proposalFrom(this.root, prior, config)),
      config: packPlain(config),
    });
    if (isCrash(answer)) this.#crashes++;
    const problems = errorsIn(answer);
    if (this.#heed(problems) && !prior) return this.plan(draft, prior, side);
    const value = unpackPlain(answer.value);
    if (problems.length > 0 || !isObject(value)) return problems.map(wordsOf).sort().join("; ") || "it planned nothing";
    const legacy = answer.legacy === true;
    // As in Terraform, a path counts only if its value changes. The legacy SDK names `id` in every replacement.
    const replaces = (answer.replaces ?? [])
      .filter((path) => !isDeepStrictEqual(valueAt(path, prior), valueAt(path, value)))
      .map(dotted)
      .filter((path) => !legacy || path !== "id");
    return { value, legacy, replaces };
  }

  /** Whether any sample was mended. A problem's own path stops at a set, but its words may spell out the rest. */
  #heed(problems: readonly Problem[]): boolean {
    const mended = problems.filter((problem) => {
      const words = wordsOf(problem);
      const spelled = /\bPath: (.+)/.exec(words)?.[1]?.replace(/\[(Value\(.*?\)|\d+)\]/g, "");
      return this.samples.heed(spelled ?? dotted(problem.path), words);
    });
    return mended.length > 0;
  }

  stateAfter({ created }: Footing, changes: TrialSettings = new Map()): PlainObject {
    return stateFrom(this.root, created.value, changes, (leaf) => this.#inventFor(leaf, created.legacy));
  }

  /** A made-up state may hold a value that contradicts the rest. Finds such a one, and leaves it null from now on. */
  async settleState(footing: Footing): Promise<void> {
    const isAccepted = async () => typeof (await this.plan(footing.draft, this.stateAfter(footing))) !== "string";
    if (await isAccepted()) return;
    for (const leaf of settableLeaves(this.root).filter(({ name }) => isUnknown(footing.created.value[name]))) {
      this.#leftNull = leaf;
      if (await isAccepted()) return;
    }
    this.#leftNull = undefined;
  }

  /** Some types want a valid combination first: sets the fields that the complaints name until a create is planned. */
  async findFooting(start: TrialSettings, candidates: readonly Field[]): Promise<Footing | string> {
    let draft = start;
    let trial = await this.plan(draft);
    const heard = new Set<Trial>([trial]);
    const tried = new Set(start.keys());
    for (let repairs = 0; typeof trial === "string" && repairs < MOST_REPAIRS; repairs++) {
      const named = trial.match(/\w+/g)?.flatMap((word) => candidates.filter(({ name }) => name === word));
      const field = named?.find(({ path, settable }) => settable && !tried.has(path));
      if (!field) break;
      tried.add(field.path);
      const value = field.kind === "leaf" ? this.samples.of(field, field.required || field.type === "bool" ? 1 : 0) : 1;
      const repaired = new Map([...draft, [field.path, value]]);
      const next = await this.plan(repaired);
      // The same complaint may want several fields at once, but one that came back had been cured.
      if (next === trial ? !field.required : !heard.has(next)) [draft, trial] = [repaired, next];
      heard.add(next);
    }
    return typeof trial === "string" ? trial : { draft, created: trial };
  }

  /** Newer SDKs check the form of a state's values, and nothing tells the form of one that cannot be configured. */
  #inventFor(leaf: Leaf, legacy: boolean): Plain {
    if (leaf === this.#leftNull || (!legacy && !leaf.settable && leaf.path !== "id")) return null;
    const { type } = leaf;
    if (typeof type === "string" || !("element" in type)) return this.samples.of(leaf, 0);
    return type.kind === "map" ? {} : [];
  }

  get #givenUp(): boolean {
    return this.#crashes >= MOST_CRASHES;
  }
}
