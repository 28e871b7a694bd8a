import type { BlockJson } from "../../knowledge/model.js";
import type { ValidationModel, ValueRule } from "../../validation/validation-model.js";
import { isLarge, type Leaf, rootOf, withObjectsOpened } from "../field.js";
import type { QuestionedProvider } from "../questioned-provider.js";
import { Examiner, type ValidationQuestion } from "./examiner.js";
import { learnNumber } from "./numbers.js";
import { Panel } from "./panel.js";
import { StructureSurvey } from "./structure.js";
import { TextLearner } from "./texts.js";

const MOST_BLOCKS = 250;
const MOST_BLOCKS_OF_LARGE = 30;

const isEmpty = (value: object | undefined): boolean => Object.keys(value ?? {}).length === 0;

/** Learns what one provider refuses. It needs no configured provider. */
export class ValidationLearner {
  readonly #texts = new TextLearner();

  constructor(private readonly subject: QuestionedProvider) {}

  async learn(question: ValidationQuestion, type: string, schema: BlockJson): Promise<ValidationModel | undefined> {
    const mostBlocks = isLarge(schema) ? MOST_BLOCKS_OF_LARGE : MOST_BLOCKS;
    const examiner = new Examiner(this.subject, question, type, withObjectsOpened(rootOf(schema)), mostBlocks);
    const survey = new StructureSurvey(examiner);
    const structure = await survey.learn();

    const panel = new Panel(examiner, survey.noise);
    const leaves = examiner.fields.filter((field) => field.kind === "leaf");
    const learning = Promise.all(leaves.map((leaf) => this.#learnValues(panel, leaf)));
    const [rules] = await Promise.all([learning, panel.sit()]);
    const values = { ...structure.values };
    for (const [position, { path }] of examiner.hasGivenUp ? [] : leaves.entries()) {
      if (rules[position]) values[path] = { ...values[path], ...rules[position] };
    }
    const found = Object.entries({ ...structure, values }).filter(([, rules]) => !isEmpty(rules));
    return found.length > 0 ? Object.fromEntries(found) : undefined;
  }

  async #learnValues(panel: Panel, leaf: Leaf): Promise<ValueRule | undefined> {
    const { type } = leaf;
    const element = typeof type === "object" && "element" in type ? type.element : type;
    if (element === "string") return this.#texts.learn(panel.probeOf(leaf), leaf);
    return element === "number" ? learnNumber(panel.probeOf(leaf)) : undefined;
  }
}
