import { printable } from "@tfsim/core/printable.js";
import { shortened } from "@tfsim/core/values/strings.js";
import { Secrets } from "@tfsim/events/secrets.js";
import type { StepResult } from "@tfsim/events/step-results.js";
import type { StepError } from "@tfsim/events/world.js";
import type { Scenario } from "@tfsim/sim/scenario/load-scenario.js";
import { runScenario } from "@tfsim/sim/scenario/run-scenario.js";
import type { Colors } from "../text/colors.js";
import { counted } from "../text/wording.js";
import type { Difference } from "./compare.js";
import type { Confirmation } from "./confirm.js";

const MOST_LINES = 10;
const LONGEST_LINE = 200;

const errorText = ({ summary, file, line }: StepError): string =>
  file === undefined ? summary : `${summary} (${file}:${line})`;

function outcomeOf({ ok, errors, changes }: StepResult): string {
  return ok ? counted(changes.length, "change") : `fails: ${[...new Set(errors.map(errorText))].join("; ")}`;
}

function sensitiveOutputs({ steps, adopted = [] }: Scenario): Set<string> {
  const outputs = [
    ...steps.flatMap(({ configuration }) => [...configuration.module.outputs.values()]),
    ...adopted.flatMap((event) => (event.type === "output-set" ? event.output : [])),
  ];
  return new Set(outputs.flatMap(({ name, sensitive }) => (sensitive ? name : [])));
}

/** What each side has that the other lacks, without sensitive values. */
function differenceLines(
  confirmation: Confirmation,
  { step, aspect, ...only }: Difference,
  scenario: Scenario,
  binary: string,
  seed: number | undefined,
): string[] {
  const hidden = sensitiveOutputs(scenario);
  const secrets = new Secrets();
  runScenario(scenario, { seed, observer: { next: ({ event }) => secrets.add(event) } });
  const shown = (line: string): string => {
    const [name = ""] = line.split(" = ", 1);
    if (aspect === "outputs" && hidden.has(name)) return `${name} = (sensitive)`;
    return shortened(secrets.conceal(line), LONGEST_LINE);
  };
  return (["simulated", "real"] as const).flatMap((side) => {
    const lines = aspect === "errors" ? (confirmation[side][step - 1]?.errors.map(errorText) ?? []) : only[side];
    const rest = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more`] : [];
    const heading = `${aspect} ${aspect === "errors" ? "in" : "only in"} ${side === "real" ? binary : "tfsim"}:`;
    return lines.length === 0
      ? `${heading} none`
      : [heading, ...[...lines.slice(0, MOST_LINES).map(shown), ...rest].map((line) => `  ${line}`)];
  });
}

export function confirmationText(
  confirmation: Confirmation,
  scenario: Scenario,
  binary: string,
  colors: Colors,
  seed?: number,
): string {
  const { simulated, real, schedules, difference } = confirmation;
  const lines = simulated.map((_, at) => {
    const action = scenario.steps[at]?.step.do ?? "";
    const title = `${at + 1}. ${action.padEnd(9)}`;
    if (difference?.step === at + 1) return colors.red(`✗ ${title}differs`);
    const outcome =
      action === "drift" || (action === "refresh" && real[at]?.ok) ? "" : outcomeOf(real[at] as StepResult);
    const order = schedules[at] === null ? "" : colors.dim(`  in another order, as with "schedule": ${schedules[at]}`);
    return `${colors.green("=")} ${title}${printable(outcome)}${order}`.trimEnd();
  });
  if (!difference)
    return [...lines, "", colors.bold(`${binary} agrees with tfsim on ${counted(real.length, "step")}.`)].join("\n");
  const details = differenceLines(confirmation, difference, scenario, binary, seed).map(
    (line) => `    ${printable(line)}`,
  );
  return [...lines, ...details, "", colors.bold(`${binary} disagrees with tfsim at step ${difference.step}.`)].join(
    "\n",
  );
}
