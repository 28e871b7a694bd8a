import { Invocation } from "@tfsim/cli/confirm/binary/invocation.js";
import { Workspace } from "@tfsim/cli/confirm/binary/workspace.js";
import { confirmScenario } from "@tfsim/cli/confirm/confirm.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import fc from "fast-check";
import { vi } from "vitest";
import { LAB } from "../../test-support/conformance.js";

// Lifecycles that are rich in deposed objects: replacements that create first, in applies that fail.

const NAMES = ["a", "b", "c"];
const often = fc.nat(3).map((roll) => roll > 0);
const blocks = fc.record({ createsFirst: often, readsPrevious: often, provisions: fc.boolean() });

const faults = fc.oneof(
  fc.record({ name: fc.constantFrom(...NAMES), on: fc.constantFrom("provision", "provision", "delete", "delete") }),
  fc.record({
    name: fc.constantFrom(...NAMES),
    on: fc.constant("create"),
    leaves: fc.constantFrom("nothing", "tainted"),
  }),
);

const steps = fc.record({
  command: fc.nat(6).map((roll) => (roll === 0 ? "destroy" : "apply")),
  replaced: fc.subarray(NAMES, { minLength: 1 }),
  dropsLast: fc.nat(6).map((roll) => roll === 0),
  faults: fc.array(faults, { minLength: 1, maxLength: 2, size: "max" }),
  heals: fc.nat(3).map((roll) => roll === 0),
});

/** A served provider can be made to fail only in a serial walk, so parallel ones have `terraform_data` alone. */
export const deposingLifecycles = fc.record({
  parallel: fc.boolean(),
  blocks: fc.tuple(...NAMES.map(() => blocks)),
  steps: fc.array(steps, { minLength: 4, maxLength: 4 }),
});

export function scenarioOf({ parallel, blocks, steps }, profile) {
  const [type, replacing, updating] = parallel
    ? ["terraform_data", "triggers_replace", "input"]
    : ["lab_object", "zone", "note"];
  const resources = blocks.map(({ createsFirst, readsPrevious, provisions }, at) =>
    [
      `resource "${type}" "${NAMES[at]}" {`,
      `count = ${at === NAMES.length - 1 ? "var.last" : 1}`,
      `${replacing} = var.zones.${NAMES[at]}`,
      readsPrevious && at > 0 ? `${updating} = ${type}.${NAMES[at - 1]}[0].id` : "",
      `lifecycle { create_before_destroy = ${createsFirst} }`,
      provisions || parallel ? 'provisioner "local-exec" { command = "up" }' : "",
      provisions ? 'provisioner "local-exec" {\nwhen = destroy\ncommand = "down"\n}' : "",
      "}",
    ].join("\n"),
  );
  const text = ['variable "zones" {}', 'variable "last" {}', ...resources].join("\n");
  const configuration = configurationFrom({ "main.tf": text }, { ...LAB, profile });
  const zones = Object.fromEntries(NAMES.map((name) => [name, "z"]));
  const played = [
    { command: "apply", replaced: [], heals: true },
    ...steps,
    { command: "destroy", replaced: [], heals: true },
  ];
  return {
    steps: played.map(({ command, replaced, dropsLast, faults, heals }, at) => {
      for (const name of replaced) zones[name] = `z${at}`;
      const aimed = heals
        ? []
        : faults.map(({ name, ...fault }) => ({
            ...fault,
            address: `${type}.${name}[0]`,
            ...(parallel && { on: "provision", leaves: "nothing" }),
          }));
      return {
        configuration,
        step: { do: command, vars: { zones: { ...zones }, last: dropsLast ? 0 : 1 }, faults: aimed },
      };
    }),
  };
}

/** For each command, what the binary printed, and the objects in its state afterwards. */
export async function recordOn(binary, scenario, parallel) {
  const [invoke, runStep] = [Invocation.prototype.run, Workspace.prototype.run];
  const firstOfStep = [];
  const spies = [
    vi.spyOn(Workspace.prototype, "run").mockImplementation(function (...args) {
      firstOfStep.push(undefined);
      return runStep.apply(this, args);
    }),
    vi.spyOn(Invocation.prototype, "run").mockImplementation(function (args, launch) {
      firstOfStep[firstOfStep.length - 1] ??= this;
      return invoke.call(
        this,
        args.filter((arg) => !(parallel && arg.startsWith("-parallelism"))),
        launch,
      );
    }),
  ];
  try {
    const { real } = await confirmScenario(scenario, { binary });
    const commands = real.filter((_, at) => scenario.steps[at].step.do !== "drift");
    return commands.map(({ resources }, at) => ({ printed: firstOfStep[at].stdout, resources }));
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}
