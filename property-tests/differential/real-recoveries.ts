import { execFileSync } from "node:child_process";
import { Invocation } from "@tfsim/cli/confirm/binary/invocation.js";
import { Workspace } from "@tfsim/cli/confirm/binary/workspace.js";
import { runOnBinary } from "@tfsim/cli/confirm/real-run.js";
import { rehearse } from "@tfsim/cli/confirm/rehearsal.js";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { vi } from "vitest";
import { simulated, startingAt } from "./head-start.js";

/**
 * A rehearsal's scenario from its change on. A binary cannot be stopped at a given event, so it takes over from the
 * simulation after an interruption.
 */
export async function runnable(file, options) {
  const scenario = await loadScenario(file, options);
  const after = (isIt) => scenario.steps.findIndex(({ step }) => isIt(step)) + 1;
  return startingAt(
    after((step) => step.interruptAfter !== undefined) || after((step) => step.do === "apply"),
    scenario,
  );
}

/** As a shell splits it, without the program's name. */
const wordsOf = (command) =>
  execFileSync("sh", ["-c", `printf '%s\\n' ${command}`], { encoding: "utf8" })
    .trimEnd()
    .split("\n")
    .slice(1);

/** What a user would look up for `ID`: that of the untracked object, or else of the one that was just forgotten. */
function idInCloud(scenario, forgotten) {
  const recorded = simulated(scenario);
  const { state } = recorded.at(-1).world;
  const left = recorded.findLast(({ event }) => event.leaves === "untracked")?.event.resource;
  const held = [...state.deposed.values(), ...state.resources.values()].find(({ address }) => address === forgotten);
  return (held ?? left).value.get("id");
}

/** Each apply or destroy as a step, with its own flags and the commands on the state that come before it. */
function stepsOf(scenario, commands) {
  const { step, configuration } = scenario.steps.at(-1);
  const steps = [];
  let before = [];
  for (const [verb, ...rest] of commands.map(wordsOf)) {
    if (verb === "state" || verb === "untaint") before.push([verb, ...rest]);
    else if (verb === "import") {
      const forgotten = before.slice(before.findLastIndex(([other]) => other === "import") + 1)[0]?.[2];
      before.push([verb, rest[0], rest[1] === "ID" ? idInCloud(scenario, forgotten) : rest[1]]);
    } else {
      steps.push({ configuration, step: { do: verb, vars: step.vars, printed: { before, flags: rest } } });
      before = [];
    }
  }
  return [...steps, { configuration, step: { do: "plan", vars: step.vars } }];
}

/** Runs a scenario on a binary, then the commands as they are printed, then a plan. Gives the result of each step. */
export async function recoverOn(binary, scenario, commands) {
  const [invoke, runStep] = [Invocation.prototype.run, Workspace.prototype.run];
  let printed: { before: string[][]; flags: string[] } | undefined;
  const spies = [
    vi.spyOn(Workspace.prototype, "run").mockImplementation(function (step, ...rest) {
      printed = step.printed;
      return runStep.call(this, step, ...rest);
    }),
    vi.spyOn(Invocation.prototype, "run").mockImplementation(async function (args, launch) {
      if (!printed || args[0] === "show") return invoke.call(this, args, launch);
      for (const [verb, ...rest] of args[0] === "apply" ? printed.before : []) {
        const inputs = verb === "import" ? args.filter((arg) => arg.startsWith("-var-file=")) : [];
        const command = new Invocation();
        if (await invoke.call(command, [verb, ...inputs, ...rest], launch)) continue;
        throw new Error(`${verb} ${rest.join(" ")} failed: ${command.stderr}`);
      }
      return invoke.call(this, [...args, ...printed.flags], launch);
    }),
  ];
  try {
    const whole = { ...scenario, steps: [...scenario.steps, ...stepsOf(scenario, commands)] };
    return (await runOnBinary(whole, rehearse(whole), { binary })).map(({ result }) => result);
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}
