import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { launchPlugin } from "../plugin/launch.js";
import { type LearnOptions, type Lesson, learnProvider } from "./learn-provider.js";
import { environmentFor, openDeadEnd, requireIsolation } from "./safeguards.js";
import { SAMPLE_WORDS } from "./samples.js";
import { Subject } from "./subject.js";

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

/** Starts a provider binary under the safeguards, and learns from it. */
export async function learnBinary(binary: string, options: LearnOptions): Promise<BinaryLesson> {
  requireIsolation(networkInterfaces());
  const deadEnd = await openDeadEnd();
  const folder = mkdtempSync(join(tmpdir(), "tfsim-learn-"));
  const subject = new Subject(() => launchPlugin(binary, folder, environmentFor(deadEnd)));
  try {
    const emptyFile = join(folder, "empty");
    writeFileSync(emptyFile, "");
    writeSampleCharts(folder);
    const lesson = await learnProvider(
      subject,
      { url: deadEnd.url, emptyFile },
      { ...options, version: versionOf(binary) },
    );
    return { ...lesson, questions: subject.questions, requests: deadEnd.requests() };
  } finally {
    subject.stop();
    deadEnd.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
