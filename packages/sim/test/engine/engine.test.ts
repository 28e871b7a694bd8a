import { toPlain } from "@tfsim/core/values/json.js";
import { logText } from "@tfsim/events/log/encoder.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, test } from "vitest";
import { LAB } from "../../../../test-support/conformance.js";

const lab = (text, options = {}) => configurationFrom({ "main.tf": text }, { ...LAB, ...options });
const typesOf = ({ events }) => events.map(({ event }) => event.type);
const labels = ({ failures }) => failures.map(({ diagnostic }) => diagnostic.summary);
const addressesIn = ({ state }) => [...state.resources.keys()].sort();
const APPLY = { do: "apply" };

const CHAIN = `
variable "zone" { default = "a" }
resource "lab_object" "net" { zone = var.zone }
resource "lab_object" "vm" {
  parent_id = lab_object.net.id
  provisioner "local-exec" { command = "boot" }
}
output "vm" { value = lab_object.vm.id }`;

describe("events", () => {
  test("subscribers get each event with the world that it led to", () => {
    const simulation = new Engine();
    const seen = [];
    simulation.events.subscribe(({ position, event, world }) =>
      seen.push([position, event.type, world.state.resources.size]),
    );
    simulation.step(lab('resource "lab_object" "a" {}'), APPLY);
    expect(seen).toEqual([
      [1, "step-started", 0],
      [2, "change-planned", 0],
      [3, "operation-started", 0],
      [4, "resource-created", 1],
      [5, "step-finished", 1],
    ]);
  });

  test("a replacement that is both requested and triggered is told as requested", () => {
    const configuration = lab(`variable "note" {}
      resource "lab_object" "source" { note = var.note }
      resource "lab_object" "a" {\n lifecycle { replace_triggered_by = [lab_object.source] }\n }`);
    const simulation = new Engine();
    simulation.step(configuration, { do: "apply", vars: { note: "old" } });
    const reasons = (replace) =>
      simulation
        .step(configuration, { do: "plan", vars: { note: "new" }, replace })
        .events.flatMap(({ event }) => event.reason ?? []);
    expect([reasons([]), reasons(["lab_object.a"])]).toEqual([["triggered"], ["requested"]]);
  });

  test("a drift that is refused leaves no event", () => {
    const configuration = lab('resource "lab_object" "a" {}');
    const simulation = new Engine();
    const seen = [];
    simulation.events.subscribe(({ position, event }) => seen.push([position, event.type]));
    const drift = (set) => simulation.step(configuration, { do: "drift", create: "lab_object", set });
    expect(() => drift({ nmae: "a" })).toThrow("which lab_object does not have");
    drift({ name: "a" });
    expect(seen).toEqual([
      [1, "step-started"],
      [2, "cloud-drifted"],
      [3, "step-finished"],
    ]);
  });

  test("a failed plan keeps nothing of its refresh, and neither does a plan step", () => {
    const configuration = lab(`${CHAIN}\nlocals { broken = var.zone == "bad" ? [][0] : 1 }`);
    const simulation = new Engine();
    simulation.step(configuration, APPLY);
    simulation.step(configuration, { do: "drift", address: "lab_object.vm", delete: true });
    const { state } = simulation.world;
    expect(typesOf(simulation.step(configuration, { do: "apply", vars: { zone: "bad" } }))).toEqual([
      "step-started",
      "error-raised",
      "step-finished",
    ]);
    expect(typesOf(simulation.step(configuration, { do: "plan", vars: {} }))).toContain("change-planned");
    expect(simulation.world.state).toBe(state);
  });

  test("an output names the objects that it was read from, through locals and modules", () => {
    const configuration = configurationFrom(
      {
        "main.tf": `
          resource "lab_object" "a" { count = 2 }
          resource "lab_object" "unread" {}
          locals { second = lab_object.a[1].id }
          module "m" {
            source   = "./m"
            for_each = { k = local.second }
            id       = each.value
          }
          output "o" { value = module.m["k"].id }`,
        "m/main.tf": 'variable "id" {}\noutput "id" { value = var.id }',
      },
      LAB,
    );
    const { state } = new Engine().step(configuration, APPLY).world;
    const { address, object } = state.resources.get("lab_object.a[1]");
    expect(state.outputs.get("o").sources).toEqual([{ address, object }]);
  });

  test("a sensitive input is marked in its event, and an ephemeral one is left out", () => {
    const configuration = lab('variable "s" { sensitive = true }\nvariable "e" { ephemeral = true }');
    const { inputs } = new Engine().step(configuration, { do: "apply", vars: { s: "x", e: "y" } }).events[0].event;
    expect(inputs.keys).toEqual(["s"]);
    expect(inputs.get("s").kind).toBe("marked");
  });
});

describe("a fork", () => {
  test("goes on alone, and gives the events that the original would", () => {
    const configuration = lab(CHAIN);
    const simulation = new Engine({ seed: 3 });
    simulation.step(configuration, { do: "apply", vars: { zone: "b" } });
    const before = simulation.world;
    const text = ({ events }) =>
      logText(
        { profile: "terraform", quirks: [], seed: 3 },
        events.map(({ event }) => event),
      );
    const replace = { do: "apply", replace: ["lab_object.net"] };
    const forked = text(simulation.fork().step(configuration, replace));
    expect(simulation.world).toBe(before);
    expect(text(simulation.step(configuration, replace))).toBe(forked);
  });
});

describe("schedules", () => {
  const RACE = `
    variable "key" { default = "a" }
    resource "lab_object" "x" {
      for_each = toset([var.key])
      name     = "same"
    }`;
  const renameUnder = (seed, schedule) => {
    const simulation = new Engine({ seed });
    simulation.step(lab(RACE), APPLY);
    return simulation.step(lab(RACE), { do: "apply", vars: { key: "b" }, schedule }).ok;
  };
  const numbers = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

  test("the seed decides a race", () => {
    expect(new Set(numbers.map((seed) => renameUnder(seed))).size).toBe(2);
  });

  test("a step's own schedule decides it whatever the seed", () => {
    expect(new Set(numbers.map((schedule) => renameUnder(1, schedule))).size).toBe(2);
    expect(new Set(numbers.map((seed) => renameUnder(seed, 4))).size).toBe(1);
  });
});

describe("an interruption", () => {
  const whole = new Engine().step(lab(CHAIN), APPLY).events.length - 2;

  test.each(Array.from({ length: whole }, (_, events) => events))("after %i events can be recovered from", (events) => {
    const simulation = new Engine();
    const cut = simulation.step(lab(CHAIN), { do: "apply", interruptAfter: events });
    expect(cut).toMatchObject({ ok: false, interrupted: true, failures: [] });
    expect(typesOf(cut).filter((type) => type !== "resource-tainted")).toHaveLength(events + 2);
    expect(simulation.step(lab(CHAIN), APPLY).ok).toBe(true);
    expect(addressesIn(simulation.world)).toEqual(["lab_object.net", "lab_object.vm"]);
    expect(simulation.world.cloud.objects.size).toBe(2);
  });

  test("taints an object whose provisioners had not run", () => {
    const events = typesOf(new Engine().step(lab(CHAIN), APPLY)).lastIndexOf("resource-created");
    const { state } = new Engine().step(lab(CHAIN), { do: "apply", interruptAfter: events }).world;
    expect(state.resources.get("lab_object.vm").status).toBe("tainted");
  });

  test("past the last event does nothing", () => {
    expect(new Engine().step(lab(CHAIN), { do: "apply", interruptAfter: 1000 }).ok).toBe(true);
  });
});

describe("time and randomness", () => {
  test("the clock moves between steps, and uuid() does not repeat", () => {
    const configuration = lab('output "o" { value = [timestamp(), uuid(), uuid()] }');
    const simulation = new Engine();
    const values = [1, 2].flatMap(() =>
      toPlain(simulation.step(configuration, APPLY).world.state.outputs.get("o").value),
    );
    expect(new Set(values).size).toBe(6);
  });
});

describe("limits", () => {
  test("instances are counted over all modules", () => {
    const configuration = configurationFrom({
      "main.tf": 'module "m" {\n source = "./m"\n count = 1000\n}',
      "m/main.tf": 'resource "terraform_data" "x" { count = 1000 }',
    });
    expect(new Set(labels(new Engine().step(configuration, { do: "plan" })))).toEqual(new Set(["Too many instances"]));
  });

  test("a chain of 3,000 resources needs no deep stack, and is destroyed in order", () => {
    const link = (at) => `resource "lab_object" "r${at}" { parent_id = ${at ? `lab_object.r${at - 1}.id` : "null"} }`;
    const configuration = lab(Array.from({ length: 3000 }, (_, at) => link(2999 - at)).join("\n"));
    const simulation = new Engine({ seed: 1 });
    expect(simulation.step(configuration, APPLY).world.state.resources.size).toBe(3000);
    expect(simulation.step(configuration, { do: "destroy" }).world.cloud.objects.size).toBe(0);
  });
});

describe("under sound", () => {
  test("destroy needs neither the variables nor a configuration that loads", () => {
    const simulation = new Engine();
    simulation.step(lab(CHAIN, { profile: "sound" }), APPLY);
    const { ok, world } = simulation.step(lab("not { hcl", { profile: "sound" }), { do: "destroy" });
    expect([ok, addressesIn(world), world.state.outputs.size]).toEqual([true, [], 0]);
  });

  test("a recorded prevent_destroy stops it", () => {
    const simulation = new Engine();
    simulation.step(
      lab('resource "lab_object" "a" {\n lifecycle { prevent_destroy = true }\n}', { profile: "sound" }),
      APPLY,
    );
    expect(labels(simulation.step(lab("", { profile: "sound" }), { do: "destroy" }))).toEqual([
      "Instance cannot be destroyed",
    ]);
  });

  test("an output is withdrawn before its object is destroyed, where Terraform leaves it stale", () => {
    const outputsAfterFailure = (profile) => {
      const simulation = new Engine();
      simulation.step(lab(CHAIN, { profile }), APPLY);
      const step = { do: "apply", vars: { zone: "b" }, faults: [{ address: "lab_object.net", on: "create" }] };
      return [...simulation.step(lab(CHAIN, { profile }), step).world.state.outputs.keys()];
    };
    expect([outputsAfterFailure("terraform"), outputsAfterFailure("sound")]).toEqual([["vm"], []]);
  });
});
