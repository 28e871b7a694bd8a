import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { launchPlugin } from "../plugin/launch.js";
import { type LearnOptions, type Lesson, learnProvider } from "./learn-provider.js";
import { QuestionedProvider } from "./questioned-provider.js";
import type { Decoys } from "./safe-settings.js";
import { type DeadEnd, environmentFor, openDeadEnd, requireIsolation } from "./safeguards.js";
import { SAMPLE_WORDS } from "./samples.js";

export interface BinaryLesson extends Lesson {
  readonly questions: number;
  /** The requests that the provider meant for its cloud. Each was refused. */
  readonly requests: number;
}

/** Terraform requires a provider's file to be named `terraform-provider-NAME_vVERSION`. */
const versionOf = (binary: string): string | undefined => /_v(\d+\.\d+\.\d+)/.exec(basename(binary))?.[1];

/** Helm opens a chart to plan, and a chart's name may be that of a folder. */
function writeSampleCharts(folder: string): void {
  for (const [n, name] of SAMPLE_WORDS.entries()) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, "Chart.yaml"), JSON.stringify({ apiVersion: "v2", name, version: `1.${n}.0` }));
  }
}

/** Starts a provider binary under the safeguards, for as long as `use` takes. */
export async function withBinary<T>(
  binary: string,
  use: (subject: QuestionedProvider, around: Decoys, deadEnd: DeadEnd) => Promise<T>,
): Promise<T> {
  requireIsolation(networkInterfaces());
  const deadEnd = await openDeadEnd();
  const folder = mkdtempSync(join(tmpdir(), "tfsim-learn-"));
  const subject = new QuestionedProvider(() => launchPlugin(binary, folder, environmentFor(deadEnd)));
  try {
    const emptyFile = join(folder, "empty");
    writeFileSync(emptyFile, "");
    writeSampleCharts(folder);
    return await use(subject, { url: deadEnd.url, emptyFile }, deadEnd);
  } finally {
    await subject.stop();
    deadEnd.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

export const learnBinary = (binary: string, options: LearnOptions): Promise<BinaryLesson> =>
  withBinary(binary, async (subject, around, deadEnd) => {
    const lesson = await learnProvider(subject, around, { ...options, version: versionOf(binary) });
    return { ...lesson, questions: subject.questions, requests: deadEnd.requests() };
  });
