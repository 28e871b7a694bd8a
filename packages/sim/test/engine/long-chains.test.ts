import { Engine } from "@tfsim/sim/engine/engine.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, test } from "vitest";

const LINKS = 40;
const APPLY = { do: "apply" };
const moduleOf = (text) => configurationFrom({ "main.tf": text });
const addressesIn = ({ world }) => [...world.state.resources.keys()].sort();
const failing = (on, address) => ({ faults: [{ address, on }] });

/** `last` depends on `first` through links that all have `inLinks` in their bodies. */
function chain({ inLinks = "", inFirst = "", inLast = "", links = LINKS } = {}) {
  const names = ["first", ...Array.from({ length: links }, (_, at) => `link${at}`), "last"];
  const bodyOf = (name) => (name === "first" ? inFirst : name === "last" ? inLast : inLinks);
  const after = (at) => (at === 0 ? "" : `depends_on = [terraform_data.${names[at - 1]}]`);
  return names.map((name, at) => `resource "terraform_data" "${name}" {\n${after(at)}\n${bodyOf(name)}\n}`).join("\n");
}

function applied(configuration, seed = 0) {
  const engine = new Engine({ seed });
  expect(engine.step(configuration, APPLY).ok).toBe(true);
  return engine;
}

const EMPTY_LINKS = moduleOf(chain({ inLinks: "count = 0" }));

test("an object stores every dependency, however far", () => {
  const { dependencies } = applied(EMPTY_LINKS).world.state.resources.get("terraform_data.last");
  const links = Array.from({ length: LINKS }, (_, at) => `terraform_data.link${at}`);
  expect(JSON.parse(JSON.stringify(dependencies))).toEqual(["terraform_data.first", ...links.sort()]);
});

describe.each([0, 1, 2, 3])("with seed %i", (seed) => {
  test.each([
    ["its blocks are removed", moduleOf(""), "apply"],
    ["it is destroyed", EMPTY_LINKS, "destroy"],
    ["a version with a longer chain is destroyed", moduleOf(chain({ inLinks: "count = 0", links: 50 })), "destroy"],
  ])("a failed delete keeps the far end of a chain when %s", (_, configuration, command) => {
    const step = { do: command, ...failing("delete", "terraform_data.last") };
    expect(addressesIn(applied(EMPTY_LINKS, seed).step(configuration, step))).toEqual([
      "terraform_data.first",
      "terraform_data.last",
    ]);
  });

  test.each([
    ["", ["delete last", "delete first", "create first", "create last"]],
    ["lifecycle { create_before_destroy = true }", ["create first", "create last", "delete last", "delete first"]],
  ])("replacements are ordered across unchanged links, with %j", (inLast, order) => {
    const configuration = moduleOf(chain({ inLast }));
    const { events } = applied(configuration, seed).step(configuration, {
      ...APPLY,
      replace: ["terraform_data.first", "terraform_data.last"],
    });
    const started = events.flatMap(({ event }) => (event.type === "operation-started" ? event : []));
    expect(started.map(({ operation, address }) => `${operation} ${address.split(".")[1]}`)).toEqual(order);
  });
});

test("a targeted destroy takes the far dependents too", () => {
  expect(
    addressesIn(applied(EMPTY_LINKS).step(EMPTY_LINKS, { do: "destroy", target: ["terraform_data.first"] })),
  ).toEqual([]);
});

test("each instance of a module has a chain of its own", () => {
  const twice = configurationFrom({
    "main.tf": 'module "m" {\n source = "./m"\n count = 2\n}',
    "m/main.tf": chain({ inLinks: "count = 0" }),
  });
  const left = (step) => addressesIn(applied(twice).step(twice, { do: "destroy", ...step }));
  const [first, last] = ["module.m[0].terraform_data.first", "module.m[0].terraform_data.last"];
  expect(left(failing("delete", last))).toEqual([first, last]);
  expect(left({ target: ["module.m[1].terraform_data.first"] })).toEqual([first, last]);
});

test("the same chain, loaded again, leaves the state alone", () => {
  const engine = applied(moduleOf(chain()));
  expect(engine.step(moduleOf(chain()), APPLY).events.map(({ event }) => event.type)).toEqual([
    "step-started",
    "step-finished",
  ]);
});
