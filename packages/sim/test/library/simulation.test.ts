import {
  arbitraries,
  configurationFrom,
  InputError,
  loadScenario,
  runScenario,
  Simulation,
} from "@tfsim/check/index.js";
import { packagePath } from "@tfsim/core/package-path.js";
import { loadConfiguration } from "@tfsim/sim/scenario/load-configuration.js";
import fc from "fast-check";
import { expect, test } from "vitest";

const nodes = configurationFrom({
  "main.tf": `
    variable "size" {
      type = number
      validation {
        condition     = var.size < 5
        error_message = "Too many."
      }
    }
    resource "terraform_data" "node" { count = var.size }
    output "first" { value = terraform_data.node[0].id }
  `,
});

test("stepping by hand gives the results of a scenario, for generated lifecycles", async () => {
  const module = loadConfiguration(packagePath("examples/web-service"));
  const { lifecycles } = await arbitraries(module);
  for (const steps of fc.sample(lifecycles, { seed: 1, numRuns: 10 })) {
    const simulation = new Simulation(module);
    const byHand = steps.map((step) => simulation.step(step)).map(({ declined, events, ...result }) => result);
    expect(byHand).toEqual(runScenario(await loadScenario({ steps })).steps);
  }
});

test.each([
  [{ size: 1 }, true, false],
  [{ size: 0 }, false, false],
  [{ size: 9 }, false, true],
  [{ size: "many" }, false, true],
  [{}, false, true],
])("an apply with %j has ok %s and declined %s", (vars, ok, declined) => {
  expect(new Simulation(nodes).step({ do: "apply", vars })).toMatchObject({ ok, declined });
});

test("a fork keeps the module, the variables and the seed, unless it is given another", () => {
  const original = new Simulation(nodes, { seed: 3 });
  original.step({ do: "plan", vars: { size: 1 } });
  const [same, other] = [original.fork(), original.fork({ seed: 4 })].map((fork) => fork.step({ do: "apply" }));
  expect(original.world.state.resources.size).toBe(0);
  expect(original.step({ do: "apply" }).outputs).toEqual(same.outputs);
  expect(other.outputs).not.toEqual(same.outputs);
});

test("an upgrade stays in force, and a simulation can start from another's world", () => {
  const simulation = new Simulation(nodes);
  simulation.step({ do: "apply", vars: { size: 1 } });
  expect(new Simulation(nodes, simulation).step({ do: "plan", vars: { size: 1 } }).changes).toEqual([]);
  simulation.step({ do: "plan", vars: {} }, configurationFrom({ "main.tf": "" }));
  expect(simulation.step({ do: "apply" })).toMatchObject({ ok: true, resources: [] });
});

test.each([
  [{ do: "aply" }, 'step.do must be "apply" or'],
  [{ do: "apply", var: {} }, 'unknown key "var" in step'],
  [{ do: "apply", replace: ["node"] }, '"node" is not the address of a resource instance'],
  [{ do: "apply", module: "elsewhere" }, "this step is for another module"],
  [undefined, "step must be an object"],
])("the step %j is refused, and changes nothing", (step, message) => {
  const simulation = new Simulation(nodes);
  expect(() => simulation.step(step)).toThrow(InputError);
  expect(() => simulation.step(step)).toThrow(message);
  expect(simulation.world.steps).toBe(0);
});

test("a folder in place of a configuration is refused", () => {
  expect(() => new Simulation("examples/web-service")).toThrow(InputError);
});
