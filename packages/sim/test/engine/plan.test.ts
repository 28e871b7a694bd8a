import { readdirSync } from "node:fs";
import { logText } from "@tfsim/events/log/encoder.js";
import { parseLog } from "@tfsim/events/log/reader.js";
import { planIn } from "@tfsim/events/plan.js";
import { foldLog } from "@tfsim/events/replay/replay.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { describe, expect, test } from "vitest";
import { CONFORMANCE, LAB } from "../../../../test-support/conformance.js";

const lab = (text, options = {}) => configurationFrom({ "main.tf": text }, { ...LAB, ...options });
const HEADER = { profile: "terraform", quirks: [], seed: 0 };

const NETWORK = lab(`
variable "zone" { default = "a" }
variable "note" {
  default   = "first"
  sensitive = true
}
resource "lab_object" "net" { zone = var.zone }
resource "lab_object" "vm" { note = var.note }
output "net" { value = lab_object.net.id }
output "note" {
  value     = var.note
  sensitive = true
}`);

function after(configuration, ...steps) {
  const engine = new Engine();
  engine.step(NETWORK, { do: "apply" });
  return steps.map((step) => engine.step(configuration, step)).at(-1);
}

describe("a plan", () => {
  test("has each change's values before and after, and what forces a replacement", () => {
    const { plan } = after(NETWORK, { do: "plan", vars: { zone: "b", note: "second" } });
    const [net, vm] = plan.changes;
    expect(net).toMatchObject({ action: "replace", object: 1, replacePaths: [["zone"]] });
    expect([net.before.get("zone"), net.after.get("zone"), net.after.get("id").kind]).toEqual(["a", "b", "unknown"]);
    expect(vm).toMatchObject({ action: "update", attributes: ["note"] });
    expect([vm.before.get("note").kind, vm.after.get("note").kind]).toEqual(["marked", "marked"]);
    expect(plan.outputs.map(({ name, before, after }) => [name, before.kind ?? before, after.kind])).toEqual([
      ["net", net.before.get("id"), "unknown"],
      ["note", "marked", "marked"],
    ]);
  });

  test("names the part of a block that forces a replacement, and not its neighbour that also changes", () => {
    const instance = configurationFrom({
      "main.tf": `variable "large" {}
      resource "aws_instance" "a" {
        ami           = "ami-0123456789abcdef0"
        instance_type = "t3.micro"
        root_block_device {\n encrypted = var.large\n volume_size = var.large ? 20 : 10\n }
      }`,
    });
    const engine = new Engine();
    engine.step(instance, { do: "apply", vars: { large: false } });
    expect(engine.step(instance, { do: "plan", vars: { large: true } }).plan.changes).toMatchObject([
      { attributes: ["root_block_device"], replacePaths: [["root_block_device", 0, "encrypted"]] },
    ]);
  });

  test("holds no write-only value", () => {
    const secret = configurationFrom({
      "main.tf": `variable "token" { ephemeral = true }
      resource "aws_ssm_parameter" "a" {\n name = "a"\n type = "SecureString"\n value_wo = var.token\n value_wo_version = 1\n }`,
    });
    const { ok, events } = new Engine().step(secret, { do: "apply", vars: { token: "brief-token" } });
    expect([
      ok,
      logText(
        HEADER,
        events.map(({ event }) => event),
      ).includes("brief-token"),
    ]).toEqual([true, false]);
  });

  test("tells where an object moves from, what goes, and which outputs go", () => {
    const moved = lab(`resource "lab_object" "main" { zone = "a" }
      moved {\n from = lab_object.net\n to = lab_object.main\n }`);
    const { changes, outputs } = after(moved, { do: "plan" }).plan;
    expect(changes).toMatchObject([
      { action: "move", address: "lab_object.main", from: "lab_object.net", object: 1 },
      { action: "delete", address: "lab_object.vm", object: 2 },
    ]);
    expect(outputs.map(({ name, after }) => [name, after])).toEqual([
      ["net", undefined],
      ["note", undefined],
    ]);
  });

  test("starts from the refreshed value, which only its own event holds when nothing is applied", () => {
    const drift = { do: "drift", address: "lab_object.net", set: { zone: "c" } };
    const logged = (command) => after(NETWORK, drift, { do: command }).events.find(({ event }) => event.after).event;
    expect(logged("plan").before.get("zone")).toBe("c");
    expect(logged("apply").before).toBeUndefined();
    expect(after(NETWORK, drift, { do: "apply" }).plan.changes[0].before.get("zone")).toBe("c");
  });

  test("is nothing when planning fails", () => {
    expect(after(NETWORK, { do: "apply", faults: [{ address: "lab_object.vm", on: "read" }] }).plan).toBeUndefined();
  });

  test.each(readdirSync(`${CONFORMANCE}/lifecycles`))("of %s is read back whole from the log", async (name) => {
    const { steps } = await loadScenario(`${CONFORMANCE}/lifecycles/${name}/scenario.json`, LAB);
    const engine = new Engine();
    const outcomes = steps.map(({ configuration, step }) => engine.step(configuration, step));
    const events = outcomes.flatMap((outcome) => outcome.events.map(({ event }) => event));
    const replayed = outcomes.map(() => []);
    foldLog(parseLog(logText(HEADER, events)), { onEvent: (each) => replayed[each.world.steps - 1].push(each) });
    const written = ({ changes, outputs } = { changes: [], outputs: [] }) =>
      logText(HEADER, [...changes, { type: "step-finished", ok: true, plannedOutputs: outputs }]);
    expect(replayed.map(planIn).map(written)).toEqual(outcomes.map(({ plan }) => written(plan)));
  });
});

describe("a step's first event", () => {
  const started = ({ events }) => events[0].event;

  test("tells what the step was asked", () => {
    const asked = {
      target: ["lab_object.net"],
      replace: ["lab_object.net"],
      refresh: false,
      faults: [{ address: "lab_object.vm", on: "delete" }],
      schedule: 4,
      interruptAfter: 50,
    };
    expect(started(after(NETWORK, { do: "apply", ...asked }))).toEqual({
      type: "step-started",
      action: "apply",
      ...asked,
    });
  });

  test("has the inputs that it inherits, with sensitive ones marked and ephemeral ones left out", () => {
    const configuration = lab(`variable "a" {}\nvariable "b" { sensitive = true }\nvariable "c" { ephemeral = true }`, {
      env: { TF_VAR_a: "outer", TF_VAR_b: "hush", TF_VAR_c: "brief" },
    });
    const first = { do: "apply", vars: { a: "inner" } };
    expect(started(after(configuration, first)).inherited.keys).toEqual(["b"]);
    const { inputs, inherited } = started(after(configuration, first, { do: "destroy" }));
    expect([inputs, inherited.keys, inherited.get("a"), inherited.get("b").kind]).toEqual([
      undefined,
      ["a", "b"],
      "inner",
      "marked",
    ]);
  });
});

test("an outcome has a scope only when that is asked for", () => {
  const scopeOf = (options) => new Engine(options).step(NETWORK, { do: "plan" }).scope;
  expect(scopeOf()).toBeUndefined();
  expect(scopeOf({ keepsScope: true }).resolve({ kind: "var", name: "zone" }, [])).toBe("a");
});
