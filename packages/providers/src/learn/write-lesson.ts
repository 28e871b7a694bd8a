import { printable } from "@tfsim/core/printable.js";
import { writeWholeFile } from "@tfsim/events/output-file.js";
import { findProvider } from "./find-provider.js";
import { type BinaryLesson, learnBinary } from "./learn-binary.js";

export interface LearnFlags {
  readonly out?: string;
  readonly only?: string[];
  readonly json?: boolean;
}

const LONGEST_REASON = 160;

function summaryOf({ name, model, configured, unanswered, questions, requests }: BinaryLesson) {
  const count = (types: object | undefined): number => Object.keys(types ?? {}).length;
  const types = { resources: count(model.resources), data: count(model.data), ephemeral: count(model.ephemeral) };
  return { provider: name, ...types, configured, questions, requests, unanswered };
}

export function describeLesson(lesson: BinaryLesson): string {
  const { provider, resources, data, configured, questions, requests, unanswered } = summaryOf(lesson);
  const lines = [
    `${provider}: ${resources} resource types and ${data} data sources`,
    configured
      ? `${questions} questions asked; ${requests} requests to the cloud refused`
      : "Schemas and validation only: tfsim knows no safe way to configure this provider.",
    ...(unanswered.length > 0 ? [`Types that would not answer (${unanswered.length}):`] : []),
    ...unanswered.map(({ type, reason }) => `  ${type}: ${reason.slice(0, LONGEST_REASON)}`),
  ];
  return `${lines.map(printable).join("\n")}\n`;
}

function showProgress(done: number, total: number): void {
  if (process.stderr.isTTY) process.stderr.write(done < total ? `\r${done} of ${total} types` : "\r\u001b[K");
}

/** The model goes to `out` or to standard output, and the summary to whichever stream is left. */
export async function writeLesson(provider: string, { out, only, json }: LearnFlags): Promise<void> {
  const binary = findProvider(provider, ".");
  const lesson = await learnBinary(binary, { only, onProgress: showProgress });
  const model = `${JSON.stringify(lesson.model)}\n`;
  if (out === undefined) process.stdout.write(model);
  else writeWholeFile(out, model, "anyone");
  const stream = out === undefined ? process.stderr : process.stdout;
  stream.write(json ? `${JSON.stringify(summaryOf(lesson))}\n` : describeLesson(lesson));
}
