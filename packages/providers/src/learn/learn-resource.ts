import type { Json } from "@tfsim/core/values/json.js";
import type { BlockJson, ResourceModel } from "../knowledge/model.js";
import type { ReplacementModel } from "../knowledge/rule-models.js";
import type { ValidationModel } from "../validation/validation-model.js";
import { learnUnset } from "./defaults.js";
import { isPresent } from "./draft.js";
import { type Container, isLarge, rootOf, settableContainers, settableLeaves } from "./field.js";
import { learnKnownAtPlan } from "./known-at-plan.js";
import type { QuestionedProvider } from "./questioned-provider.js";
import { ReplacementProbe, type Verdict } from "./replacement.js";
import { Samples } from "./samples.js";
import { type Footing, Trials } from "./trials.js";

const MOST_BLOCKS = 60;
const EVIDENCE = "binary: its plans";

/** A container, as the way down to it, with a configuration that holds it. */
interface Visit {
  readonly trail: readonly Container[];
  readonly footing: Footing;
}

/** Walks one type's schema from the top down, and collects the answers. */
class Survey {
  readonly #verdicts: [path: string, verdict: Verdict][] = [];
  readonly #defaults: (readonly [string, Json])[] = [];
  readonly #conditional: ReplacementModel[] = [];
  readonly #computedBlocks: string[] = [];

  constructor(
    private readonly trials: Trials,
    private blocksLeft: number,
  ) {}

  async facts(footing: Footing): Promise<ResourceModel> {
    const queue: Visit[] = [{ trail: [], footing }];
    for (const visit of queue) queue.push(...(await this.#visit(visit)));
    const paths = (wanted: Verdict): string[] =>
      this.#verdicts.flatMap(([path, verdict]) => (verdict === wanted ? [path] : [])).sort();
    const undecided = paths("undecided");
    const known = await learnKnownAtPlan(this.trials, footing);
    return {
      legacy: footing.created.legacy || undefined,
      force_new: paths("replaces"),
      undecided: undecided.length > 0 ? undecided : undefined,
      replaces: this.#conditional.length > 0 ? this.#conditional : undefined,
      known_at_plan: known.length > 0 ? known.map((rule) => ({ ...rule, evidence: EVIDENCE })) : undefined,
      defaults: this.#defaults.length > 0 ? Object.fromEntries(this.#defaults) : undefined,
      computed_blocks: this.#computedBlocks.length > 0 ? this.#computedBlocks : undefined,
    };
  }

  get isFruitless(): boolean {
    return this.#verdicts.length > 0 && this.#verdicts.every(([, verdict]) => verdict === "undecided");
  }

  async #visit({ trail, footing }: Visit): Promise<Visit[]> {
    const { trials } = this;
    const container = trail.at(-1) ?? trials.root;
    const { defaults, computedBlocks } = await learnUnset(trials, trail, footing);
    this.#defaults.push(...defaults);
    this.#computedBlocks.push(...computedBlocks);

    const probe = await ReplacementProbe.on(trials, trail, footing);
    const verdicts = await probe.verdicts(settableLeaves(container));
    const updating = verdicts.flatMap(([leaf, verdict]) => (verdict === "updates" && trail.length === 0 ? leaf : []));
    const doubted = await probe.replacingForSome(updating);
    for (const [leaf, verdict] of verdicts) {
      const isOpen = verdict === "undecided" || doubted.includes(leaf);
      const when = isOpen ? await probe.conditionOn(leaf) : undefined;
      if (when !== undefined) this.#conditional.push({ paths: [leaf.path], when, evidence: EVIDENCE });
      else this.#verdicts.push([leaf.path, isOpen ? "undecided" : verdict]);
    }

    const below: Visit[] = [];
    for (const child of settableContainers(container)) {
      const grown = await this.#enter(child, footing);
      if (!grown) {
        this.#verdicts.push([child.path, "undecided"]);
        continue;
      }
      if (child.repeats || !isPresent(child, footing.draft)) {
        this.#verdicts.push([`${child.path}.#`, await probe.verdictOnGrowth(child, grown)]);
      }
      below.push({ trail: [...trail, child], footing: grown });
    }
    return below;
  }

  async #enter(child: Container, footing: Footing): Promise<Footing | undefined> {
    if (this.blocksLeft-- <= 0) return undefined;
    const draft = await this.trials.prepare(child, new Map([...footing.draft, [child.path, 1]]));
    const grown = await this.trials.findFooting(draft, [...child.fields, ...this.trials.root.fields]);
    return typeof grown === "string" ? undefined : grown;
  }
}

export interface Answers {
  readonly facts?: ResourceModel;
  /** Why the provider told nothing of what replaces the object. */
  readonly reason?: string;
}

/** What a configured provider says of one type. */
export async function learnResource(
  subject: QuestionedProvider,
  type: string,
  schema: BlockJson,
  validation?: ValidationModel,
): Promise<Answers> {
  const trials = new Trials(subject, type, rootOf(schema), new Samples(type, validation));
  const draft = await trials.prepare(trials.root, new Map());
  const blocks = settableContainers(trials.root).filter((block) => isPresent(block, draft));
  const footing = await trials.findFooting(
    draft,
    [trials.root, ...blocks].flatMap(({ fields }) => fields),
  );
  if (typeof footing === "string") return { reason: footing };
  await trials.settleState(footing);
  const survey = new Survey(trials, isLarge(schema) ? 0 : MOST_BLOCKS);
  const facts = await survey.facts(footing);
  return { facts, reason: survey.isFruitless ? "it planned a create, but no update" : undefined };
}
