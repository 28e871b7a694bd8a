import { join } from "node:path";
import { ifUsable } from "@tfsim/core/diagnostics.js";
import { loadFrom } from "@tfsim/sim/scenario/load-configuration.js";
import type { CheckResult } from "../../check.js";
import type { StateRead } from "../../findings/missing-outputs.js";
import type { CheckOptions } from "../../options.js";
import type { Environment } from "../survey/environments.js";
import type { Upstream } from "./link.js";
import { realOutputs } from "./real-outputs.js";

/** `--var` and `--var-file` come after the environment's own files. */
export function inEnvironment(options: CheckOptions, { varFiles, workspace }: Environment, top: string): CheckOptions {
  const inputs = [...varFiles.map((path) => ({ varFile: join(top, path) })), ...(options.inputs ?? [])];
  return { ...options, inputs, workspace: options.workspace ?? workspace };
}

/** The options, with what the stacks that `directory` reads hold: today, or at a revision. */
export function withUpstreams(
  options: CheckOptions,
  { top, directory, revision }: { top: string; directory: string; revision?: string },
  upstreams: readonly Upstream[],
): CheckOptions {
  if (upstreams.length === 0) return options;
  const reader = ifUsable(() => loadFrom({ directory: join(top, directory), revision }, options));
  if (!reader?.loads) return options;
  const statesRead: StateRead[] = [];
  const answers = { ...options.answers };
  for (const upstream of upstreams) {
    const { address, isGuess, environment } = upstream;
    const own = { ...options, inputs: [], workspace: undefined, imported: true };
    const place = { directory: join(top, upstream.directory), revision };
    const writer = ifUsable(() => loadFrom(place, environment ? inEnvironment(own, environment, top) : own));
    // The user's own answer stands.
    if (!writer?.loads || reader.answers.isGiven(address, "outputs")) continue;
    statesRead.push({ address, stack: upstream.directory, isGuess, outputs: [...writer.module.outputs.keys()] });
    const outputs = environment && !isGuess && ifUsable(() => realOutputs(reader.module, address, writer));
    if (outputs) answers[address] = { outputs };
  }
  return { ...options, statesRead, ...(Object.keys(answers).length > 0 && { answers }) };
}

/** Each scenario takes the answers along, so that it runs alone. */
export function withAnswers(result: CheckResult, { answers }: CheckOptions): CheckResult {
  if (!answers) return result;
  return { ...result, findings: result.findings.map((it) => ({ ...it, scenario: { ...it.scenario, answers } })) };
}
