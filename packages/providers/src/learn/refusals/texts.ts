import { fastCheck } from "@tfsim/core/lazy-libraries.js";
import { matcherOf } from "../../validation/matcher.js";
import type { ValueRule } from "../../validation/validation-model.js";
import type { Leaf } from "../field.js";
import { textsFor } from "../samples.js";
import { type Form, formIn, suggestionsIn } from "./forms.js";
import { choicesIn, isAboutLength, numbersIn } from "./hints.js";
import { LONG, learnCharacters, learnLengths } from "./names.js";
import { firstAccepted } from "./numbers.js";
import type { Probe } from "./panel.js";

const ODD = "Zq! /~^";
const WORDS = ["sample", "sample1", "Sample1", "SAMPLE"];
const LAST_RESORTS = ["sample.example.com", "1", "sam", "/sample/", "1.0", "Basic_1", "Sample1!Sample1!"];
const MOST_SAMPLES = 14;
const MOST_BARE_CHOICES = 30;

/** What an argument often takes in place of its usual form. */
const ALTERNATIVES = [
  "*",
  "$Default",
  "default",
  "123456789012",
  "sample.fifo",
  "sample.example.com",
  "https://sample.example.com",
  "alias/sample",
  "projects/sample/locations/global",
  "sample:1",
  "arn:aws:iam::123456789012:role/sample",
  "10.0.0.1",
  "10.0.0.0/16",
];

const nearMissesOf = (sample: string): string[] => [
  ...["-", "_x", ".x"].map((end) => sample + end),
  `7${sample}`,
  sample.toUpperCase(),
  sample.toLowerCase(),
  sample.replace(/[A-Z]/, (capital) => capital.toLowerCase()),
];

const swappedCase = (text: string): string => (text === text.toUpperCase() ? text.toLowerCase() : text.toUpperCase());

/** What the provider said against the three texts that every argument is tried with. */
interface FirstAnswers {
  readonly odd: readonly string[];
  readonly blank: readonly string[];
  readonly long: readonly string[];
}

async function learnChoices(probe: Probe<string>, complaints: readonly string[]): Promise<ValueRule | undefined> {
  const lists = complaints.map(choicesIn);
  if (lists.length === 0 || !lists.every((list) => list !== undefined)) return undefined;
  const values = [...new Set(lists.flatMap((list) => list.values))];
  for (const value of values.slice(0, lists.some(({ isBare }) => isBare) ? MOST_BARE_CHOICES : 1)) {
    if ((await probe(value)).length > 0) return undefined;
  }
  const recased = values.map(swappedCase).filter((value) => !values.includes(value));
  const ignoresCase = (await firstAccepted(probe, recased.slice(0, 1))) !== undefined;
  return values.length > 0 ? { one_of: values, ignore_case: ignoresCase || undefined } : undefined;
}

function textsMatching(source: string): string[] {
  const { sample, stringMatching } = fastCheck();
  try {
    const anchored = new RegExp(`^(?:${source.replace(/^\^|\$$/g, "")})$`);
    const texts = sample(stringMatching(anchored, { size: "xsmall" }), { seed: 1, numRuns: 20 });
    const oddities = (text: string): number => text.replace(/[a-z\d]/g, "").length;
    return texts
      .filter(Boolean)
      .sort((a, b) => oddities(a) - oddities(b))
      .slice(0, 2);
  } catch {
    // The generator knows only part of the syntax.
    return [];
  }
}

/** Several complaints may be alternatives, so a value need fit only one of their forms. */
function unionOf(forms: readonly (Form | undefined)[]): Form {
  const sources = [...new Set(forms.map((form) => form?.source))];
  const isWhole = sources.length > 0 && !sources.includes(undefined);
  return {
    source: isWhole ? sources.map((source) => (sources.length > 1 ? `(?:${source})` : source)).join("|") : undefined,
    samples: forms.flatMap((form) => form?.samples ?? []),
    mayIgnoreCase: forms.some((form) => form?.mayIgnoreCase),
  };
}

async function findSample(probe: Probe<string>, leaf: Leaf, form: Form, { odd, blank }: FirstAnswers) {
  const least = numbersIn([...odd, ...blank].filter(isAboutLength)).find((number) => number > 0) ?? 0;
  const fits = (form.source !== undefined && matcherOf(form.source, form.mayIgnoreCase)) || (() => true);
  const words = WORDS.map((word) => word.padEnd(Math.min(least, LONG), "1"));
  if (least > 0) words.push("sample".slice(0, least));
  const suggested = (complaints: readonly string[], tried: string): string[] =>
    complaints.flatMap((said) => suggestionsIn(said, tried)).filter((text) => !text.includes(leaf.name));
  function* candidates(): Generator<string> {
    yield* [...form.samples, ...textsFor("", leaf.name), ...words, ...suggested(odd, ODD)];
    if (form.source) yield* textsMatching(form.source);
    yield* LAST_RESORTS;
  }
  const tried = new Set<string>();
  for (const candidate of candidates()) {
    // A complaint may name one missing part at a time.
    let text: string | undefined = candidate;
    while (text !== undefined && fits(text) && !tried.has(text) && tried.size < MOST_SAMPLES) {
      const last: string = text;
      tried.add(last);
      const complaints = await probe(last);
      if (complaints.length === 0) return last;
      text = suggested(complaints, last).find((next) => next.startsWith(last));
    }
  }
  return undefined;
}

/** Whether `source` takes the sample, and the provider refuses each of some texts that `source` does not take. */
async function holds(probe: Probe<string>, sample: string | undefined, source: string, ignoresCase?: boolean) {
  const matches = matcherOf(source, ignoresCase);
  if (!matches || (sample !== undefined && !matches(sample))) return false;
  const outside = [...nearMissesOf(sample ?? "sample"), ...ALTERNATIVES].filter((text) => !matches(text));
  return (await firstAccepted(probe, outside)) === undefined;
}

/** A text of the form draws the very complaint that the form was read from. */
async function isMisread(probe: Probe<string>, { source, samples: [own] }: Form): Promise<boolean> {
  return own !== undefined && (await probe(own)).some((words) => formIn(words)?.source === source);
}

async function learnForm(probe: Probe<string>, sample: string | undefined, form: Form): Promise<ValueRule | undefined> {
  const { source, samples, mayIgnoreCase } = form;
  if (source === undefined) return undefined;
  if (sample === undefined && (await isMisread(probe, form))) return undefined;
  // With no accepted value to alter, nothing shows whether case matters.
  for (const ignoresCase of mayIgnoreCase ? (sample === undefined ? [true] : [undefined, true]) : [undefined]) {
    if (!(await holds(probe, sample, source, ignoresCase))) continue;
    const isOfName = samples.length === 0 && WORDS.some(matcherOf(source, ignoresCase) ?? (() => false));
    return { [isOfName ? "pattern" : "form"]: source, ignore_case: ignoresCase };
  }
  return undefined;
}

async function learnShape(probe: Probe<string>, leaf: Leaf, answers: FirstAnswers): Promise<ValueRule> {
  const { odd, blank, long } = answers;
  const choices = await learnChoices(probe, odd);
  if (choices) return choices;
  // An odd text may fail an earlier check than a plain word does, and be told less.
  const isTold = odd.length === 0 || odd.some(formIn);
  const plain = isTold ? [] : await probe("sample");
  const forms = (plain.some(formIn) ? plain : odd)
    .filter((words) => formIn(words) || !isAboutLength(words))
    .map(formIn);
  const form = unionOf(forms);
  const sample = await findSample(probe, leaf, form, answers);
  const shape = await learnForm(probe, sample, form);
  if (sample === undefined) return shape?.form === undefined ? {} : shape;
  const isWord = /^sam\w*$/i.test(sample);
  const onLength = [...odd, ...blank, ...long].filter((words) => isWord || isAboutLength(words));
  const rule = { sample, ...(await learnLengths(probe, sample, numbersIn(onLength))), ...shape };
  if (shape || !isWord || forms.length === 0 || form.samples.length > 0) return rule;
  const pattern = await learnCharacters(probe, sample, rule.max_length);
  // Many arguments take either a name or a longer address of the same object.
  for (const source of pattern === undefined ? [] : [pattern, `${pattern}|[:/]`]) {
    if (await holds(probe, sample, source)) return { ...rule, pattern: source };
  }
  return rule;
}

/** Learns what string arguments accept. Many share one check, which is known again by what it says. */
export class TextLearner {
  readonly #known = new Map<string, ValueRule>();

  async learn(probe: Probe<string>, leaf: Leaf): Promise<ValueRule | undefined> {
    const answers = { odd: await probe(ODD), blank: await probe(""), long: await probe("a".repeat(LONG)) };
    const { odd, blank, long } = answers;
    if (odd.length + long.length === 0 && !blank.some(isAboutLength))
      return blank.length > 0 ? { empty: false } : undefined;
    const shape = await this.#shapeOf(probe, leaf, answers);
    if (blank.length === 0) return Object.keys(shape).length > 0 ? { ...shape, empty: true } : undefined;
    // A complaint that every value draws may be about something else.
    const isAboutValue = Object.keys(shape).length > 0 || String(blank) !== String(odd);
    return isAboutValue ? { ...shape, empty: false } : undefined;
  }

  async #shapeOf(probe: Probe<string>, leaf: Leaf, answers: FirstAnswers): Promise<ValueRule> {
    const own = new RegExp(`[\\w.[\\]]*\\b${leaf.name}\\b`, "g");
    const said = JSON.stringify(answers).replace(own, "");
    // Each type has a check of its own for its name, and the words of many do not tell them apart.
    const isTelling = answers.odd.length > 0 && answers.odd.every((words) => formIn(words)?.source !== undefined);
    if (!isTelling && leaf.name === "name") return learnShape(probe, leaf, answers);
    const key = isTelling ? said : `${leaf.name} ${said}`;
    const known = this.#known.get(key);
    const witness = known?.sample ?? known?.one_of?.[0];
    if (known && (witness === undefined || (await probe(String(witness))).length === 0)) return known;
    const learned = await learnShape(probe, leaf, answers);
    this.#known.set(key, learned);
    return learned;
  }
}
