import { readFileSync, writeFileSync } from "node:fs";
import { packagePath } from "@tfsim/core/package-path.js";
import { display } from "@tfsim/core/values/display.js";
import { holdersOf } from "@tfsim/events/cloud.js";
import { logOf } from "@tfsim/events/log/log.js";
import { replay } from "@tfsim/events/replay/replay.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { Adoption } from "@tfsim/sim/scenario/real/adoption.js";
import { readState } from "@tfsim/sim/scenario/real/read-real.js";
import { expect, it } from "vitest";
import { LAB } from "../../../../test-support/conformance.js";
import { scratch } from "../../../../test-support/scratch.js";
import { HEADER } from "../../../events/test/given.js";

const fixture = (name) => readFileSync(packagePath(`packages/events/test/fixtures/real/${name}`), "utf8");
const real = fixture("deposed.tfstate.json");
const configuration = configurationFrom({ "main.tf": fixture("main.tf"), "motd.txt": "hello\n" });

function adopt(text, into = configuration) {
  const file = scratch()("terraform.tfstate");
  writeFileSync(file, text);
  const simulation = new Engine({ seed: 1 });
  const events = simulation.adopt(new Adoption(readState(file), [into]).events).map(({ event }) => event);
  return { simulation, ...replay(logOf({ ...HEADER, profile: "sound" }, events)) };
}

const planOf = ({ events }) =>
  events.flatMap(({ event }) => (event.type === "change-planned" ? [`${event.action} ${event.address}`] : []));

it("brings in the objects and outputs of a real state, with what is sensitive marked", () => {
  const { steps, world, broken } = adopt(`\ufeff${real.replaceAll("\n", "\r\n")}`);
  const { resources, outputs } = JSON.parse(fixture("terraform.states.json"))[4];
  expect([steps[0].resources, steps[0].outputs, broken]).toEqual([
    resources,
    { ...outputs, token: "hunter2" },
    undefined,
  ]);
  expect(display(world.state.resources.get("local_sensitive_file.key").value.get("content"))).toBe("(sensitive value)");
  expect(world.state.outputs.get("server").sources).toMatchObject([{ address: "terraform_data.server" }]);
});

it("plans from it what Terraform planned, and destroys it", () => {
  const { simulation } = adopt(real);
  const plan = simulation.step(configuration, { do: "plan", vars: { generation: "4" } });
  expect(planOf(plan).sort()).toEqual(["delete terraform_data.cert", "replace-create-first terraform_data.cert"]);
  const { ok, world } = simulation.step(configuration, { do: "destroy" });
  expect([ok, world.state.resources.size, world.state.deposed.size, world.cloud.objects.size]).toEqual([true, 0, 0, 0]);
});

it("gives adopted objects their links in the cloud", () => {
  const lab = configurationFrom({ "main.tf": 'resource "terraform_data" "a" {}' }, LAB);
  const resource = (name, attributes) => ({
    mode: "managed",
    module: 'module.a["x"]',
    type: "lab_object",
    name,
    provider: 'provider["registry.terraform.io/hashicorp/lab"]',
    instances: [{ attributes }],
  });
  const { world } = adopt(
    JSON.stringify({
      version: 4,
      resources: [resource("a", { id: "one" }), resource("b", { id: "two", parent_id: "one" })],
    }),
    lab,
  );
  expect(holdersOf(world.cloud, 1)).toEqual([2]);
});

it.each([
  ["an older version", real.replace('"version": 4', '"version": 3'), ":2: this state has version 3"],
  ["a plan's JSON", '{"format_version":"1.0","planned_values":{}}', ":1: this is a saved plan"],
  ["a later format", '{"format_version":"2.0"}', ':1: this JSON has the format "2.0"'],
  ["other JSON", "[]", ":1: this is not a state file"],
  [
    "a wrong key type",
    real.replace('"index_key": "a"', '"index_key": true'),
    /:\d+: resources.1.instances.0.index_key must be/,
  ],
  [
    "an address twice",
    real.replace('"index_key": "b c"', '"index_key": "a"'),
    /:\d+: this state holds local_file.page\["a"\] twice/,
  ],
  [
    "an unknown type",
    real.replace('"type": "terraform_data"', '"type": "terraform_nope"'),
    /:\d+: the provider builtin\/terraform has no type/,
  ],
  ["a cut file", real.slice(0, 900), /terraform.tfstate:\d+: /],
])("refuses %s at its line", (_, text, message) => {
  expect(() => adopt(text)).toThrow(message);
});
