import { parseAddress } from "@tfsim/core/addresses.js";
import { cached } from "@tfsim/core/cached.js";
import type { Module } from "@tfsim/core/config/module.js";
import { impliedType } from "@tfsim/core/eval/body/implied.js";
import { type Flow, flowOf } from "@tfsim/core/flow/flow.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { Usage } from "@tfsim/core/flow/usage.js";
import { object, withAttributes } from "@tfsim/core/values/build.js";
import { describeType, isNull } from "@tfsim/core/values/inspect.js";
import { toPlain } from "@tfsim/core/values/json.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { type Mapping, NULL, type Value } from "@tfsim/core/values/value.js";
import type { ProviderAddress } from "@tfsim/events/world.js";
import { textOf } from "../cloud/directory.js";
import { knownCloudOf, placeOf } from "../forms/clouds.js";
import { Draws } from "../generic/draws.js";
import { subjectOf } from "../generic/plausible.js";
import { LONG_AGO } from "../generic/reader.js";
import type { Sources } from "../generic/template.js";
import { fitted, fittedValue, isZero, mapValues } from "../generic/values.js";
import { entryOf } from "../knowledge/model.js";
import { type Providers, type ReadType, Refusal, type Request } from "../provider.js";
import type { RecordedAnswers } from "../recorded/recorded-answers.js";
import { demandTypesFed } from "../stand-in/feeds.js";
import { Bender } from "./bender.js";
import type { RootInputs } from "./candidates.js";
import type { GivenAnswers } from "./given.js";
import { followersIn, liveObjectOf } from "./live-object.js";
import { wishesOf } from "./wishes.js";

/** One read of a data source. */
export interface Question {
  readonly type: ReadType;
  /** The name of the type. */
  readonly name: string;
  /** Of the instance. A real Terraform does not tell it, and then every block of the type is taken to ask. */
  readonly address: string | undefined;
  readonly provider?: ProviderAddress;
  readonly config: Mapping;
  readonly inputs: RootInputs;
}

/** Whether anything is done with a value, or a part of it, that just any value might not stand. */
const isDemanding: (usage: Usage) => boolean = cached(
  ({ fields, element, decoded, key, pieces, names, patterns }) =>
    fields.size + names.size + patterns.size > 0 || Boolean(element ?? decoded ?? key ?? pieces),
);

/** Neither the block nor the user says what it is. */
const isOpen = (key: string, config: Mapping, given: Mapping | undefined): boolean =>
  isNull(config.get(key) ?? NULL) && given?.get(key) === undefined;

/** What the data sources of one configuration answer: what the user or a real state says, or else an invention. */
export class Answers {
  #flow: Flow | undefined;

  constructor(
    private readonly module: Module,
    private readonly providers: Providers,
    private readonly given: GivenAnswers = {},
    private readonly recorded?: RecordedAnswers,
  ) {}

  /** These answers, with those of a real state in the place of inventions. */
  with(recorded: RecordedAnswers): Answers {
    return new Answers(this.module, this.providers, this.given, recorded);
  }

  /** The addresses that have an answer and no block. */
  get unused(): string[] {
    return Object.keys(this.given).filter((address) => !flowOf(this.module).sites.declarationOf(address));
  }

  /** Whether the user or a real state has given this attribute, for any instance of a block. */
  isGiven(block: string, attribute: string): boolean {
    if (this.recorded?.covers(block)) return true;
    return Object.entries(this.given).some(
      ([address, answer]) => withoutKeys(address) === block && Object.hasOwn(answer, attribute),
    );
  }

  read(question: Question, request: Request): Mapping | Refusal {
    const flow = this.#readyFlow();
    const { sites } = flow;
    const stated = this.#givenFor(question);
    if (stated instanceof Refusal) return stated;
    const recorded = this.recorded?.answerTo(question, request.cloud);
    const given = recorded && stated ? withAttributes(recorded, stated.entries()) : (recorded ?? stated);
    if (recorded && given?.keys.length === question.config.keys.length) return given;
    const answer = question.type.read(question.config, given ? { ...request, given } : request);
    if (answer instanceof Refusal) return answer;
    const asker = sites.declarationOf(question.address);
    const blocks = asker
      ? [asker]
      : [...sites.declarations.values()].filter(
          ({ resource }) => resource.mode !== "managed" && resource.type === question.name,
        );
    const mayBeLive = knownCloudOf(question.name) && blocks.some((block) => followersIn(flow).has(block));
    const live = mayBeLive ? liveObjectOf(question.name, answer, request.cloud) : undefined;
    const types = impliedType(question.type.schema).attributes;
    const told = mapValues(answer, (value, position) => {
      const key = answer.keys[position] as string;
      const held = isOpen(key, question.config, given) ? live?.get(key) : undefined;
      return held === undefined || isNull(held)
        ? value
        : (fittedValue(unmarkDeep(held), types.get(key) ?? "dynamic") ?? value);
    });
    const isInvented = (key: string): boolean => isOpen(key, question.config, given) && isNull(live?.get(key) ?? NULL);
    return blocks.reduce((sofar, block) => this.#bent(sofar, flow.usageOf(block), question, request, isInvented), told);
  }

  /** What an answer is given to also tells its shape. That is added before the first one is invented. */
  #readyFlow(): Flow {
    if (this.#flow) return this.#flow;
    this.#flow = flowOf(this.module);
    for (const block of this.#flow.sites.declarations.values()) {
      if (block.resource.mode !== "managed") demandTypesFed(this.#flow.usageOf(block), this.providers);
    }
    return this.#flow;
  }

  #givenFor({ type, name, address }: Question): Mapping | Refusal | undefined {
    const addresses = address === undefined ? this.#onlyAddressOf(name) : [withoutKeys(address), address];
    const answers = addresses.map((each) => entryOf(this.given, each)).filter((answer) => answer !== undefined);
    if (answers.length === 0) return undefined;
    const attributes = new Map<string, Value>();
    for (const [key, json] of answers.flatMap((answer) => Object.entries(answer))) {
      const held = impliedType(type.schema).attributes.get(key);
      // An inferred schema has only what the module reads.
      if (held === undefined && type.guesses.schema) continue;
      const value = held && fitted(json, held);
      const misfit = held ? `its type is ${describeType(held)}` : `${name} has no such attribute`;
      if (value === undefined)
        return new Refusal("invalid", `The answer that is given for ${key} does not fit: ${misfit}.`);
      attributes.set(key, value);
    }
    return object([...attributes]);
  }

  #onlyAddressOf(name: string): string[] {
    const addresses = Object.keys(this.given).filter((address) => parseAddress(address)?.resource?.type === name);
    return addresses.length === 1 ? addresses : [];
  }

  #bent(
    answer: Mapping,
    whole: Usage,
    { type, name, config, inputs }: Question,
    request: Request,
    isInvented: (key: string) => boolean,
  ): Mapping {
    const wishes = wishesOf(flowOf(this.module));
    const sources: Sources = {
      draws: new Draws(request.seed, 0, () => `bent ${name} ${textOf(config)}`),
      request: { settings: request.settings, time: LONG_AGO },
      attribute: (key) => answer.get(key),
      place: () => placeOf(name, answer, request.settings),
    };
    const bender = new Bender(subjectOf("data", name), sources, wishes, inputs);
    // Who the caller is, and where, has a real form but is still made up.
    const isAboutCaller = knownCloudOf(name) !== undefined && config.values.every(isZero);
    const types = impliedType(type.schema).attributes;
    return mapValues(answer, (value, position) => {
      const key = answer.keys[position] as string;
      const usage = whole.fields.get(key);
      if (!usage?.isRead || !(wishes.has(usage) || isDemanding(usage))) return value;
      if (!isInvented(key)) return value;
      const isGuess = type.guesses.value(key);
      if (!isGuess && !isAboutCaller) return value;
      const part = { usage, name: key, type: types.get(key) ?? "dynamic" };
      const before = toPlain(value);
      const after = isGuess ? bender.bend(before, part) : bender.grant(before, part);
      return after === before ? value : (fitted(after, part.type) ?? value);
    });
  }
}
