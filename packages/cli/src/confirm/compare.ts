import { isObject } from "@tfsim/core/values/json.js";
import { codeOfError } from "@tfsim/events/terraform/code-from-text.js";
import type { StepError } from "@tfsim/events/world.js";
import { type Observation, referenceLines, SHORTEST_ID } from "./observation.js";

/** A function that the binary answers in its own way, and the form of its answers. */
const UNREPEATABLE: readonly (readonly [call: RegExp, answer: RegExp, name: string])[] = [
  [/timestamp\s*\(/, /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/g, "<time>"],
  [/uuid\s*\(/, /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g, "<uuid>"],
  [/bcrypt\s*\(/, /\$2[ab]\$\d\d\$[./A-Za-z\d]{53}/g, "<bcrypt>"],
];

export type Aspect = "errors" | "changes" | "resources" | "outputs" | "commands" | "references";

export interface Difference {
  /** Counted from 1. */
  readonly step: number;
  readonly aspect: Aspect;
  /** What only the simulation has, and what only the binary has, as lines such as `create lab_object.a`. */
  readonly simulated: readonly string[];
  readonly real: readonly string[];
}

function errorLine(error: StepError): string {
  if (error.origin !== "core") return `${error.origin} error`;
  return codeOfError(error) === "cycle" ? "Cycle" : error.summary;
}

/** Terraform goes on to miss the blocks that a failed `dynamic` block did not make. tfsim reports the cause alone. */
function errorLines(errors: readonly StepError[]): string[] {
  const causes = errors.filter((error) => !["insufficient-blocks", "missing-block"].includes(codeOfError(error)));
  return [...new Set((causes.length > 0 ? causes : errors).map(errorLine))];
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** In the order in which a difference is looked for, causes first. `steps` ends with the one in question. */
const LINES: Readonly<Record<Aspect, (step: Observation, steps: readonly Observation[]) => readonly string[]>> = {
  errors: ({ result }) => errorLines(result.errors),
  changes: ({ result, changedOutputs }) => [
    ...result.changes.map(({ action, address }) => `${action} ${address}`),
    ...changedOutputs.map((name) => `change output.${name}`),
  ],
  resources: ({ result }) =>
    result.resources.map(({ address, status }) => (status === "ready" ? address : `${address} (${status})`)),
  outputs: ({ result }) =>
    Object.entries(result.outputs).map(([name, value]) => `${name} = ${JSON.stringify(value, withSortedKeys)}`),
  commands: ({ result }) => result.commands,
  references: (_step, steps) => referenceLines(steps),
};

/** What is left of `lines` when each of `others` has cancelled one that is equal to it. */
function unmatched(lines: readonly string[], others: readonly string[]): string[] {
  const spare = new Map<string, number>();
  for (const line of others) spare.set(line, (spare.get(line) ?? 0) + 1);
  const left = lines.filter((line) => (spare.set(line, (spare.get(line) ?? 0) - 1).get(line) as number) < 0);
  return left.sort();
}

/** The binary's ids, each with the simulated one that first appeared at the same address in the same step. */
function pairedIds(simulated: readonly Observation[], real: readonly Observation[]): Map<string, string> {
  const pairs = new Map<string, string>();
  const taken = new Set<string>();
  for (const [at, { result }] of simulated.entries()) {
    const theirs = new Map<string, string[]>();
    for (const { address, status, id } of real[at]?.result.resources ?? []) {
      if (id !== null) theirs.set(`${address} ${status}`, [...(theirs.get(`${address} ${status}`) ?? []), id]);
    }
    for (const { address, status, id } of result.resources) {
      if (id === null || id.length < SHORTEST_ID || taken.has(id)) continue;
      const candidates = theirs.get(`${address} ${status}`) ?? [];
      const twin = candidates.includes(id) ? id : candidates.find((other) => !pairs.has(other));
      if (twin === undefined || twin.length < SHORTEST_ID) continue;
      pairs.set(twin, id);
      taken.add(id);
    }
  }
  return pairs;
}

/** Compares simulated steps with those of one real run. */
export class RunComparison {
  readonly #masks: typeof UNREPEATABLE;

  /** `texts` are the configuration's files. */
  constructor(
    readonly real: readonly Observation[],
    texts: readonly string[],
  ) {
    this.#masks = UNREPEATABLE.filter(([call]) => texts.some((text) => call.test(text)));
  }

  /** How the last of these steps differs. The earlier ones only say which ids belong together. */
  lastDifference(simulated: readonly Observation[]): Difference | undefined {
    const step = simulated.length;
    const renamed = [...pairedIds(simulated, this.real)].filter(([theirs, ours]) => theirs !== ours);
    // Through a number, since one run's id may be another object's in the other run.
    const inOurIds = (line: string): string =>
      renamed
        .reduce((text, [theirs], number) => text.replaceAll(theirs, `\0${number}\0`), line)
        .replace(/\0(\d+)\0/g, (mark, number) => renamed[number]?.[1] ?? mark);
    const masked = (line: string): string =>
      this.#masks.reduce((text, [, answer, name]) => text.replace(answer, name), line);
    for (const [aspect, linesOf] of Object.entries(LINES) as [Aspect, (typeof LINES)[Aspect]][]) {
      const ours = linesOf(simulated[step - 1] as Observation, simulated).map(masked);
      const theirs = linesOf(this.real[step - 1] as Observation, this.real.slice(0, step)).map((line) =>
        masked(inOurIds(line)),
      );
      const difference = { step, aspect, simulated: unmatched(ours, theirs), real: unmatched(theirs, ours) };
      if (difference.simulated.length + difference.real.length > 0) return difference;
    }
    return undefined;
  }
}
