import { isDeepStrictEqual } from "node:util";
import { memoized } from "@tfsim/core/cached.js";
import { impliedType } from "@tfsim/core/eval/body/implied.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { mapEntries, object } from "@tfsim/core/values/build.js";
import { identical } from "@tfsim/core/values/equality.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { type Mapping, NULL, type Value } from "@tfsim/core/values/value.js";
import type { Cloud, TrackedData, World } from "@tfsim/events/world.js";
import type { Question } from "../answers/answers.js";
import { liveObjectOf } from "../answers/live-object.js";
import { fittedValue, isEmptyCollection } from "../generic/values.js";
import { isSameData, mayBeStoredAs } from "./same-data.js";

/** A record holds the arguments of its read too. */
function answers({ value }: TrackedData, { type: { schema }, config }: Question): boolean {
  return config.entries().every(([name, written]) => {
    const attribute = schema.attributes.get(name);
    if (!attribute && isEmptyCollection(written)) return true;
    const held = fittedValue(value.get(name) ?? NULL, impliedType(schema).attributes.get(name) ?? "dynamic");
    return held !== undefined && mayBeStoredAs(written, held, attribute?.computed);
  });
}

/** What the data sources of a real state answered. An answer holds for as long as the question stays the same. */
export class RecordedAnswers {
  /** While this is set, a block's own record answers whatever it asks, since the record is of that very read. */
  isLearning = false;
  readonly #byAddress = new Map<string, TrackedData>();
  readonly #byType = memoized((): TrackedData[] => []);
  readonly #learned = new Map<string, Mapping>();
  readonly #isAnswered = new Map<string, boolean>();

  /** `start` is the world that the state was taken into. `isVaried` says that a search will draw other inputs. */
  constructor(
    private readonly start: World,
    private readonly isVaried: boolean,
  ) {
    for (const held of start.state.data.values()) {
      const data = { ...held, value: unmarkDeep(held.value) as Mapping };
      this.#byAddress.set(data.address, data);
      this.#byType(data.type).push(data);
    }
  }

  /** Whether every read of a block has been answered from the record, so that nothing of it was invented. */
  covers(block: string): boolean {
    return this.#isAnswered.get(block) === true;
  }

  /** The attributes of the answer that the record has, with the types of the schema. */
  answerTo(question: Question, cloud: Cloud): Mapping | undefined {
    const { type, address } = question;
    const found = type.isDerived ? undefined : this.#recordOf(question);
    const value = found && this.#broughtUpToDate(found.value, type.finds ?? question.name, cloud);
    // The runs of a search must not depend on one another.
    if (address !== undefined && !this.isVaried) {
      const block = withoutKeys(address);
      this.#isAnswered.set(block, value !== undefined && this.#isAnswered.get(block) !== false);
    }
    if (!value) return undefined;
    return object(
      [...impliedType(type.schema).attributes].flatMap(([name, wanted]): [string, Value][] => {
        const held = value.get(name);
        const fitted = held === undefined ? held : fittedValue(held, wanted);
        return fitted === undefined ? [] : [[name, fitted]];
      }),
    );
  }

  /** Its own, or else that of blocks which asked the same of the same provider, as one that has been renamed did. */
  #recordOf(question: Question): TrackedData | undefined {
    const { address = "", name, config, provider } = question;
    const own = this.#byAddress.get(address);
    if (own && this.isLearning) this.#learned.set(address, config);
    if (own && (identical(this.#learned.get(address) ?? NULL, config) || answers(own, question))) return own;
    const [first, ...others] = this.#byType(name).filter(
      (data) => (!provider || isDeepStrictEqual(provider, data.provider)) && answers(data, question),
    );
    return first && others.every(({ value }) => isSameData(value, first.value)) ? first : undefined;
  }

  /** An answer about an object of the state follows that object, and is void once it has gone. */
  #broughtUpToDate(answer: Mapping, type: string, cloud: Cloud): Mapping | undefined {
    const then = liveObjectOf(type, answer, this.start.cloud);
    const now = then && liveObjectOf(type, answer, cloud);
    if (then === now) return answer;
    if (!then || !now) return undefined;
    return mapEntries(answer, (value, name) => {
      const [before = NULL, after] = [then.get(name), now.get(name)];
      return after === undefined || isSameData(before, after) ? value : unmarkDeep(after);
    });
  }
}
