import type { Json } from "@tfsim/core/values/json.js";
import type { BlockJson, ResourceModel } from "../knowledge/model.js";
import { learnUnset } from "./defaults.js";
import { isPresent } from "./draft.js";
import { type Container, rootOf, settableContainers, settableLeaves } from "./field.js";
import { ReplacementProbe, type Verdict } from "./replacement.js";
import type { Subject } from "./subject.js";
import { type Footing, Trials } from "./trials.js";

/** Each question costs the provider time in proportion to the schema, and a large schema has more to ask about. */
const MOST_BLOCKS = 60;
const LARGE_SCHEMA_PLACES = 2000;

/** A container, as the way down to it, with a configuration that holds it. */
interface Visit {
  readonly trail: readonly Container[];
  readonly footing: Footing;
}

function placesIn({ attributes = {}, block_types = {} }: BlockJson): number {
  return Object.values(block_types).reduce((sum, { block }) => sum + placesIn(block), Object.keys(attributes).length);
}

/** Walks one type's schema from the top down, and collects the answers. */
class Survey {
  readonly #verdicts: [path: string, verdict: Verdict][] = [];
  readonly #defaults: (readonly [string, Json])[] = [];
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
    return {
      legacy: footing.created.legacy || undefined,
      force_new: paths("replaces"),
      undecided: undecided.length > 0 ? undecided : undefined,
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
    for (const [{ path }, verdict] of await probe.verdicts(settableLeaves(container))) {
      this.#verdicts.push([path, verdict]);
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
export async function learnResource(subject: Subject, type: string, schema: BlockJson): Promise<Answers> {
  const trials = new Trials(subject, type, rootOf(schema));
  const draft = await trials.prepare(trials.root, new Map());
  const blocks = settableContainers(trials.root).filter((block) => isPresent(block, draft));
  const footing = await trials.findFooting(
    draft,
    [trials.root, ...blocks].flatMap(({ fields }) => fields),
  );
  if (typeof footing === "string") return { reason: footing };
  await trials.settleState(footing);
  const survey = new Survey(trials, placesIn(schema) > LARGE_SCHEMA_PLACES ? 0 : MOST_BLOCKS);
  const facts = await survey.facts(footing);
  return { facts, reason: survey.isFruitless ? "it planned a create, but no update" : undefined };
}
