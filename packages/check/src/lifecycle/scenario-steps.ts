import type { Step } from "@tfsim/sim/engine/step.js";
import { type Circumstances, circumstancesOf, rulesUnder } from "@tfsim/sim/scenario/circumstances.js";
import { sameData } from "../inputs/data.js";
import type { PlayedStep } from "./played-step.js";
import { varsOf } from "./version.js";

/** Lifecycles as a scenario holds them: the module and the variables are written only where they change. */
export function scenarioSteps(history: readonly Pick<PlayedStep, "move" | "version" | "inputs">[]): Step[] {
  let [place, vars]: [unknown, unknown] = [undefined, {}];
  return history.map(({ move: { step }, version, inputs }) => {
    const { root: module, revision } = version.configuration.files;
    const now = {
      place: { module, revision },
      vars: step.do === "drift" ? vars : varsOf(version, inputs),
    };
    const sticky = {
      ...(!sameData(now.place, place) && now.place),
      vars: sameData(now.vars, vars) ? undefined : now.vars,
    };
    ({ place, vars } = now);
    const entries = Object.entries({ do: step.do, ...sticky, ...(step as object) });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as unknown as Step;
  });
}

/** Those of the last step, which must also do without what an older version lacks. */
export function circumstancesOfLifecycle(history: readonly PlayedStep[]): Circumstances {
  const rules = history.map(({ version, inputs }) => version.configurationFor(inputs).rules);
  return circumstancesOf(
    rules.reduceRight((all, { absent, isPartial }) => rulesUnder(all, { absent, partial: isPartial })),
  );
}
