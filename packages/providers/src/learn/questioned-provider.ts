import type { PluginCall } from "../plugin/client.js";
import type { RunningPlugin } from "../plugin/launch.js";
import {
  type AnswerOf,
  type PluginResponse,
  type Problem,
  type RequestOf,
  SEVERITY_ERROR,
} from "../plugin/messages.js";

const SCHEMA_PATIENCE_MS = 600_000;
const PATIENCE_MS = 60_000;
const CRASH: Problem = { severity: SEVERITY_ERROR, summary: "the provider crashed or hung" };

export const errorsIn = ({ problems = [] }: PluginResponse): Problem[] =>
  problems.filter(({ severity }) => severity === SEVERITY_ERROR);

export const wordsOf = ({ summary, detail }: Problem): string => [summary, detail].filter(Boolean).join(": ");

export const isCrash = ({ problems }: PluginResponse): boolean => problems?.[0] === CRASH;

/**
 * The provider being questioned. Odd values make some providers panic, so it is started again whenever it dies.
 * Several questions may be open at once.
 */
export class QuestionedProvider {
  questions = 0;
  #running: Promise<RunningPlugin> | undefined;
  #configuration: RequestOf<"configure"> | undefined;
  #open = 0;
  /** The questions that are put again, one at a time, to find which of them crashed the provider. */
  #retrials: Promise<unknown> = Promise.resolve();

  constructor(private readonly launch: () => Promise<RunningPlugin>) {}

  async configure(request: RequestOf<"configure">): Promise<PluginResponse> {
    const answer = await this.ask("configure", request);
    this.#configuration = request;
    return answer;
  }

  async ask<Q extends PluginCall>(question: Q, request: RequestOf<Q>): Promise<AnswerOf<Q>> {
    this.questions++;
    for (let awaited: Promise<unknown> | undefined; awaited !== this.#retrials; await awaited) awaited = this.#retrials;
    const [wasAlone, number] = [this.#open++ === 0, this.questions];
    const answer = await this.#put(question, request).finally(() => this.#open--);
    if (!isCrash(answer) || (wasAlone && number === this.questions)) return answer;
    const again = this.#retrials.then(() => this.#put(question, request));
    this.#retrials = again;
    return again;
  }

  async #put<Q extends PluginCall>(question: Q, request: RequestOf<Q>): Promise<AnswerOf<Q>> {
    this.#running ??= this.#start();
    const running = this.#running;
    const { client } = await running;
    try {
      return await client.ask(question, request, question === "schemas" ? SCHEMA_PATIENCE_MS : PATIENCE_MS);
    } catch {
      if (running === this.#running) await this.stop();
      return { problems: [CRASH] };
    }
  }

  async #start(): Promise<RunningPlugin> {
    const running = await this.launch();
    // A failure here shows in the question that follows.
    if (this.#configuration)
      await running.client.ask("configure", this.#configuration, SCHEMA_PATIENCE_MS).catch(() => {});
    return running;
  }

  async stop(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    (await running?.catch(() => undefined))?.stop();
  }
}
