import { Simulation } from "@tfsim/sim/library/simulation.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { runScenario } from "@tfsim/sim/scenario/run-scenario.js";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../../../test-support/scratch.js";

const applied = (text, options) =>
  new Simulation(configurationFrom({ "main.tf": text }, options)).step({ do: "apply" });

describe("the workspace", () => {
  const SIZED = 'output "size" { value = { dev = 1, prod = 3, test = 5 }[terraform.workspace] }';

  test("is what validation and evaluation see, and the log records it", () => {
    expect(applied(SIZED).errors[0].summary).toBe("Invalid index");
    const { outputs, events } = applied(SIZED, { workspace: "prod" });
    expect([outputs, events[0].event.workspace]).toEqual([{ size: 3 }, "prod"]);
  });

  test("comes from the option, then the scenario, then the environment", async () => {
    const steps = [{ do: "apply", module: folderWith({ "main.tf": SIZED }) }];
    const size = async (written, workspace) =>
      runScenario(await loadScenario({ ...written, steps }, { workspace, env: { TF_WORKSPACE: "dev" } })).steps[0]
        .outputs.size;
    expect([await size({}), await size({ workspace: "prod" }), await size({ workspace: "prod" }, "test")]).toEqual([
      1, 3, 5,
    ]);
  });

  test.each(["", "a/b", "..", "two words"])("cannot be %j", async (workspace) => {
    expect(() => applied(SIZED, { workspace })).toThrow("cannot name a workspace");
    await expect(loadScenario({ workspace, steps: [] })).rejects.toThrow("cannot name a workspace");
  });
});

describe("a root module that is run as a called one", () => {
  const SECRET = 'output "login" { value = { user = "admin", password = sensitive("hush") } }';
  const BRIEF =
    'variable "token" {\n ephemeral = true\n default = "brief"\n }\noutput "token" {\n value = var.token\n ephemeral = true\n }';

  test("may give a sensitive value unmarked, which is stored as sensitive and converges", () => {
    expect(applied(SECRET).errors[0].summary).toBe("Output refers to sensitive values");
    const simulation = new Simulation(configurationFrom({ "main.tf": SECRET }, { called: true }));
    expect(simulation.step({ do: "apply" }).ok).toBe(true);
    expect(simulation.world.state.outputs.get("login").sensitive).toBe(true);
    expect(simulation.step({ do: "plan" }).events.at(-1).event.plannedOutputs).toBeUndefined();
  });

  test("may have an ephemeral output, which reaches neither the state nor the log", () => {
    expect(applied(BRIEF).ok).toBe(false);
    const { ok, events } = applied(BRIEF, { called: true });
    expect([ok, JSON.stringify(events).includes("brief")]).toEqual([true, false]);
  });
});
