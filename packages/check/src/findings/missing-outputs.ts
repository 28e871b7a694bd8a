// A read of an output that another stack of the repository does not have. It needs no lifecycle to show it.
import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Flow } from "@tfsim/core/flow/flow.js";
import type { Declaration } from "@tfsim/core/flow/site.js";
import type { Usage } from "@tfsim/core/flow/usage.js";
import { nearestNameHint } from "@tfsim/core/nearest-name.js";
import type { Step } from "@tfsim/core/syntax/ast.js";
import type { Setup } from "../search/setup.js";
import type { UnnamedFinding } from "./explain.js";
import { findingOfFlaw } from "./inspected.js";

/** The data sources that read another stack's outputs, with the attributes that hold them. */
export const STATE_READERS: ReadonlyMap<string, readonly string[]> = new Map([
  ["terraform_remote_state", ["outputs"]],
  ["tfe_outputs", ["values", "nonsensitive_values"]],
]);

/** @internal */
export interface StateRead {
  /** Of the data source. */
  readonly address: string;
  readonly stack: string;
  readonly isGuess: boolean;
  readonly outputs: readonly string[];
}

const nameIn = (step: Step): string | undefined =>
  step.kind === "attribute" ? step.name : step.kind === "key" && typeof step.key === "string" ? step.key : undefined;

export const holdersOf = (flow: Flow, block: Declaration): Usage[] =>
  (STATE_READERS.get(block.resource.type) ?? []).flatMap((it) => flow.usageOf(block).fields.get(it) ?? []);

/** Each read of an output by its name that nothing falls back from. */
function* plainReads(flow: Flow, block: Declaration): Generator<{ name: string; range: SourceRange }> {
  const holders = holdersOf(flow, block);
  for (const site of flow.sites.all.values()) {
    const guards = [...flow.tracesAt(site).keys()].filter(
      (it) => it.kind === "call" && ["try", "can"].includes(it.name),
    );
    for (const [step, { forms }] of flow.wholesAt(site)) {
      const { range } = step;
      const name = nameIn(step);
      if (name === undefined || forms.length === 0 || !forms.every((form) => holders.some((it) => it === form)))
        continue;
      const isWithin = ({ file, start, end }: SourceRange) =>
        file === range.file && start <= range.start && range.end <= end;
      if (!guards.some((guard) => isWithin(guard.range))) yield { name, range };
    }
  }
}

export function missingOutputs(setup: Setup, { address, stack, isGuess, outputs }: StateRead): UnnamedFinding[] {
  const { flow } = setup.versions.current;
  const block = flow.sites.declarations.get(address);
  if (!block || flow.writes(block, "defaults")) return [];
  const missing = [...plainReads(flow, block)].filter(({ name }) => !outputs.includes(name));
  return missing.map(({ name, range }) => ({
    ...findingOfFlaw(
      setup,
      { name: "apply-succeeds", severity: isGuess ? "warning" : "error" },
      {
        kind: `missing-output ${block.resource.id} ${name}`,
        subject: name,
        summary: `${stack} has no output ${JSON.stringify(name)}`,
        detail: `${address} reads the state of that stack, so a plan fails here.${nearestNameHint(name, outputs)}`,
        advice: "Mend the name, or keep the output until nothing reads it.",
        range,
      },
    ),
    code: "unsupported-attribute",
    assumes: isGuess ? [`that ${address} reads the state of ${stack}, as its name suggests`] : [],
  }));
}
