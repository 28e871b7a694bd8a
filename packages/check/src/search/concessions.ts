import { positionOf, type SourceRange } from "@tfsim/core/diagnostics.js";
import { flowOf } from "@tfsim/core/flow/flow.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { nameOfExpression } from "@tfsim/sim/engine/guessed-values.js";
import { type ConfigurationRemark, remarksOf } from "@tfsim/sim/engine/remark.js";
import { GROWN } from "../inputs/circumstances.js";
import type { Inputs } from "../inputs/data.js";
import type { Setup } from "./setup.js";

const MOST_NAMED = 3;

/** What can be guessed of an expression: all of it, or a traversal up to some step. */
function partsOf(expression: Expression): SourceRange[] {
  const steps = expression.kind === "traversal" || expression.kind === "access" ? expression.steps : [];
  return [expression.range, ...steps.map(({ range: { end } }) => ({ ...expression.range, end }))];
}

/** A remark gives the place of an expression and not its text, which may hold a secret. */
function remarksOnGuesses({ module, rules: { guessed = [], absent = [] } }: Configuration): ConfigurationRemark[] {
  const names = [...new Set([...absent, ...guessed])];
  const flow = flowOf(module);
  const expressions =
    names.length > 0 ? [...flow.sites.all.values()].flatMap((site) => [...flow.tracesAt(site).keys()]) : [];
  return names.flatMap((name): ConfigurationRemark | [] => {
    const found = expressions.find((it) => partsOf(it).some((range) => nameOfExpression(range) === name));
    if (!found) return [];
    const place = { file: found.range.file.name, line: positionOf(found.range).line };
    if (found.kind === "call" && absent.includes(name)) {
      const message = `What ${found.name} reads here is not in this checkout, or may not be read, so its result was guessed.`;
      return { code: "file-not-at-hand", message, ...place };
    }
    return {
      code: "value-guessed",
      message: "This fails on a value that tfsim invented, so its result was guessed.",
      ...place,
    };
  });
}

function remarksOnRefusals({ rules: { waived = [] } }: Configuration): ConfigurationRemark[] {
  if (waived.length === 0) return [];
  const more = waived.length > MOST_NAMED ? ` and ${waived.length - MOST_NAMED} more` : "";
  const blocks = waived.slice(0, MOST_NAMED).join(", ") + more;
  return [
    { code: "refusal-waived", message: `A first apply is refused at ${blocks}. The check went on as if it were not.` },
  ];
}

const APPLIED_IN_STAGES: ConfigurationRemark = {
  code: "applied-in-stages",
  message:
    "No plan from an empty state knows every count and for_each, so what they read was applied first, with -target.",
};

/** What there is to say of the versions, and what was passed over in order to apply the current one with these inputs. */
export function remarksOnVersions(
  { current, previous }: Setup["versions"],
  tried: readonly Inputs[],
): ConfigurationRemark[] {
  const used = new Set(tried.map((inputs) => current.configurationFor(inputs)));
  const remarks = [
    ...[...used].flatMap((configuration) => [...remarksOnGuesses(configuration), ...remarksOnRefusals(configuration)]),
    ...(tried.some((inputs) => inputs[GROWN]) ? [APPLIED_IN_STAGES] : []),
  ];
  return remarksOf([current.configuration, ...(previous ? [previous.configuration] : []), { remarks }]);
}
