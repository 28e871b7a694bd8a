import type { Question } from "../plugin/client.js";
import type { RunningPlugin } from "../plugin/launch.js";
import { type Answer, type AnswerOf, type Problem, type RequestOf, SEVERITY_ERROR } from "../plugin/messages.js";

const SCHEMA_PATIENCE_MS = 600_000;
const PATIENCE_MS = 60_000;
const CRASH: Problem = { severity: SEVERITY_ERROR, summary: "the provider crashed or hung" };

export const errorsIn = ({ problems = [] }: Answer): Problem[] =>
  problems.filter(({ severity }) => severity === SEVERITY_ERROR);

export const wordsOf = ({ summary, detail }: Problem): string => [summary, detail].filter(Boolean).join(": ");

/** The provider being questioned. Odd values make some providers panic, so it is started again whenever it dies. */
export class Subject {
  crashes = 0;
  questions = 0;
  #running: RunningPlugin | undefined;
  #configuration: RequestOf<"configure"> | undefined;

  constructor(private readonly launch: () => Promise<RunningPlugin>) {}

  async configure(request: RequestOf<"configure">): Promise<Answer> {
    const answer = await this.ask("configure", request);
    this.#configuration = request;
    return answer;
  }

  async ask<Q extends Question>(question: Q, request: RequestOf<Q>): Promise<AnswerOf<Q>> {
    const fresh = !this.#running;
    this.#running ??= await this.launch();
    const { client } = this.#running;
    this.questions++;
    try {
      if (fresh && this.#configuration) await client.ask("configure", this.#configuration, SCHEMA_PATIENCE_MS);
      return await client.ask(question, request, question === "schemas" ? SCHEMA_PATIENCE_MS : PATIENCE_MS);
    } catch {
      this.crashes++;
      this.stop();
      return { problems: [CRASH] };
    }
  }

  stop(): void {
    this.#running?.stop();
    this.#running = undefined;
  }
}
