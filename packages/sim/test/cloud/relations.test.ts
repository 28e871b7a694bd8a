import { describe, expect, test } from "vitest";
import { block, CloudBench, FLAG, TEXT, TEXTS, typeWith } from "./cloud-bench.js";

const cloudWith = (child, parent = {}, more = {}) =>
  new CloudBench({
    resources: {
      acme_net: typeWith({ force: FLAG, note: TEXT }, parent),
      acme_vm: typeWith({ net: TEXT, net_id: TEXT, links: TEXTS, tags: { type: ["map", "string"] } }, child),
      ...more,
    },
  });

const NET = block("acme_net.n", 'name = "main"');
const vm = (body) => block("acme_vm.v", body);
const BY_NAME = { type: "acme_net", by: { name: "net" } };

describe("in use", () => {
  test.each([
    [BY_NAME, 'net = "main"', true],
    [BY_NAME, 'net = "other"', false],
    [{ ...BY_NAME, fold: true }, 'net = "MAIN"', true],
    [{ ...BY_NAME, holds: false }, 'net = "main"', false],
    [{ ...BY_NAME, holds: "other.force" }, 'net = "main"', false],
    [{ ...BY_NAME, where: { not: "other.force" } }, 'net = "main"', true],
    [{ type: "acme_*", by: { "id|name": { of: "*", match: "^nets/(.*)" } } }, 'links = ["a", "nets/main"]', true],
    [{ type: "acme_*", by: { name: "*" } }, 'tags = { a = "main" }', false],
    [{ type: ["acme_*", "!acme_net"], by: { name: "net" } }, 'net = "main"', false],
    [{ type: "acme_net", by: { "nets/{name}": "links" } }, 'links = ["nets/main"]', true],
    [{ type: "acme_net", by: { name: ["net*", "!net_id"] } }, 'net_id = "main"', false],
    [{ type: "acme_net", by: { name: ["net*", "!net_id"] } }, 'net = "main"', true],
  ])("under %j, %s holds the network: %s", (use, body, isHeld) => {
    const cloud = cloudWith({ uses: [use] });
    cloud.applied(NET + vm(body));
    const { refusal } = cloud.apply(vm(body));
    expect(refusal && [refusal.rule, refusal.blockers]).toEqual(
      isHeld ? ["in-use", [cloud.objectAt("acme_vm.v")]] : undefined,
    );
  });

  test.each([
    [false, true],
    [true, false],
  ])("with anywhere = %s, a namesake in another region can be deleted: %s", (anywhere, ok) => {
    const cloud = cloudWith({ scope: ["region"], uses: [{ ...BY_NAME, anywhere }] }, { scope: ["region"] });
    const far = `provider "acme" {;alias = "far";region = "far";};${vm('net = "main";provider = acme.far')}`;
    cloud.applied(NET + far);
    expect(cloud.apply(far).ok).toBe(ok);
  });

  test("an object that was made before anything named its type is found later", () => {
    const cloud = cloudWith({ uses: [BY_NAME] });
    cloud.applied(NET);
    cloud.applied(NET + vm('net = "main"'));
    expect(cloud.apply(vm('net = "main"')).refusal.rule).toBe("in-use");
  });

  test("what is required must be live", () => {
    const cloud = cloudWith({ parents: [{ ...BY_NAME, required: true }] });
    const { refusal } = cloud.apply(vm('net = "main"'));
    expect(refusal).toMatchObject({
      kind: "not-found",
      rule: "parents",
      paths: ["net"],
      missing: { type: "acme_net" },
    });
    cloud.applied(NET + vm("net = acme_net.n.name"));
  });
});

describe("parents", () => {
  const BOTH = NET + vm("net = acme_net.n.name");

  test("a child dies with a replaced parent whose name stays, and is planned again", () => {
    const cloud = cloudWith({ parents: [BY_NAME] });
    cloud.applied(BOTH);
    const by = cloud.objectAt("acme_net.n");
    const { reactions } = cloud.step({ do: "apply", replace: ["acme_net.n"] });
    expect(reactions).toEqual([{ type: "cloud-reacted", address: "acme_vm.v", object: 2, rule: "parents", by }]);
    expect(cloud.plan()).toEqual(["create acme_vm.v"]);
  });

  test("a child outlives a parent while a namesake does", () => {
    const cloud = cloudWith({ parents: [BY_NAME] });
    cloud.applied(
      block("acme_net.n", 'name = "main";lifecycle {;create_before_destroy = true;}') + vm("net = acme_net.n.name"),
    );
    expect(cloud.step({ do: "apply", replace: ["acme_net.n"] }).reactions).toEqual([]);
  });

  test.each([
    ["", "parents"],
    ["force = true", undefined],
  ])("a child keeps a parent with %j by the rule %s", (body, rule) => {
    const cloud = cloudWith({ parents: [{ ...BY_NAME, keeps: { not: "other.force" } }] });
    cloud.applied(block("acme_net.n", `name = "main";${body}`) + vm('net = "main"'));
    expect(cloud.apply(vm('net = "main"')).refusal?.rule).toBe(rule);
    expect(cloud.engine.world.cloud.objects.size).toBe(rule ? 2 : 0);
  });

  test("nested ids take all below them, unless an outsider uses one of those", () => {
    const nested = typeWith(
      { uses: TEXT },
      { computed: { id: "{name}" }, names: [{ of: ["name"], held: { at: "name", matches: "deep" } }] },
    );
    const cloud = new CloudBench({
      resources: { acme_part: nested },
      families: [
        {
          types: "acme_*",
          parents: [{ type: "acme_*", by: { id: { of: "id", ancestors: true } }, fold: true }],
          uses: [{ type: "acme_*", by: { id: "uses" } }],
        },
      ],
    });
    const part = (label, name, uses = "") => block(`acme_part.${label}`, `name = "${name}";uses = "${uses}"`);
    const below = part("b", "/G/b") + part("c", "/g/b/deep", "/G/b");
    cloud.applied(part("a", "/g") + below + part("x", "/h", "/g/b/deep"));
    expect(cloud.apply(below + part("x", "/h", "/g/b/deep")).refusal.blockers).toEqual([cloud.objectAt("acme_part.x")]);
    cloud.applied(part("a", "/g") + below);
    const { reactions } = cloud.applied(below);
    expect(reactions.map(({ address, rule }) => `${address} ${rule}`)).toEqual([
      "acme_part.b parents",
      "acme_part.c parents",
      "acme_part.c held-names",
    ]);
  });
});

describe("guards", () => {
  test("protection that is on by default refuses a delete until an apply turns it off", () => {
    const cloud = cloudWith(
      {},
      { defaults: { force: true }, guards: [{ on: "delete", kind: "protection", when: "force" }] },
    );
    cloud.applied(NET);
    expect(cloud.destroy().refusal).toMatchObject({
      kind: "forbidden",
      rule: "guards",
      guard: "protection",
      paths: ["force"],
    });
    cloud.applied(block("acme_net.n", 'name = "main";force = false'));
    expect(cloud.destroy().ok).toBe(true);
  });

  test.each([
    [{ all: [{ changed: "note" }, { not: "force" }] }, 'note = "1.10"', false],
    [{ all: [{ changed: "note" }, { not: "force" }] }, 'note = "1.10";force = true', true],
    [{ changed: ["*", "!force"] }, 'note = "1.9";force = true', true],
    [{ at: "note", below: "prior.note" }, 'note = "1.10"', true],
    [{ at: "note", below: "prior.note" }, 'note = "1.8"', false],
    [{ at: "note", above: 2 }, 'note = "2.5"', false],
    [
      {
        any: [
          { at: "note", in: ["a", "b"] },
          { at: "note", equals: "name" },
        ],
      },
      'note = "main"',
      false,
    ],
  ])("an update guarded by %j, to %s, succeeds: %s", (when, body, ok) => {
    const cloud = cloudWith({}, { guards: [{ on: "update", kind: "one-way", when }] });
    cloud.applied(block("acme_net.n", 'name = "main";note = "1.9"'));
    expect(cloud.apply(block("acme_net.n", `name = "main";${body}`)).ok).toBe(ok);
  });

  test("a plan is not refused over a value that is still unknown", () => {
    const cloud = cloudWith(
      {},
      { guards: [{ on: "plan", kind: "invalid", when: { not: { at: "note", matches: "." } } }] },
    );
    expect(cloud.plan(vm("") + block("acme_net.n", "note = acme_vm.v.id"))).toHaveLength(2);
    expect(cloud.step({ do: "plan" }, NET).refusal.kind).toBe("invalid");
  });

  test("a lock refuses while it exists, and is named", () => {
    const when = { exists: { type: "acme_vm", by: { net: "name" } } };
    const cloud = cloudWith({}, { guards: [{ on: "delete", kind: "lock", when }] });
    cloud.applied(NET + vm("net = acme_net.n.name"));
    expect(cloud.step({ do: "apply", replace: ["acme_net.n"] }).refusal.blockers).toEqual([
      cloud.objectAt("acme_vm.v"),
    ]);
    expect(cloud.destroy().ok).toBe(true);
  });

  test("a mark outlives its maker and an update, and brings its doubt along", () => {
    const guards = [{ on: "delete", kind: "not-empty", when: { marked: "logs" } }];
    const cloud = cloudWith({ marks: [{ ...BY_NAME, as: "logs", guess: true }] }, { guards });
    cloud.applied(NET + vm("net = acme_net.n.name"));
    cloud.applied(block("acme_net.n", 'name = "main";note = "changed"'));
    expect(cloud.destroy().refusal).toMatchObject({ guard: "not-empty", isGuess: true, blockers: [2] });
  });
});

describe("needs", () => {
  const needing = (on, required?) => cloudWith({ needs: [{ on, objects: [BY_NAME], required }] });
  const VM = vm('net = "main"');

  test.each(["plan", "read", "update", "delete"])("a %s is refused once what it needs has been deleted", (on) => {
    const cloud = needing(on);
    cloud.applied(VM);
    cloud.applied(NET + VM);
    cloud.applied(VM);
    const { refusal } = on === "delete" ? cloud.destroy() : cloud.apply(vm('net = "main";net_id = "new"'));
    expect(refusal).toMatchObject({ kind: "not-found", rule: "needs", paths: ["net"], blockers: [2] });
  });

  test("a need that the configuration should meet is never taken to be met outside", () => {
    const required = { declared: "acme_net" };
    expect(needing("create", required).apply(VM).ok).toBe(true);
    expect(
      needing("create", required).apply(VM + block("acme_net.n", 'name = "main";depends_on = [acme_vm.v]')).refusal
        .rule,
    ).toBe("needs");
    needing("create", required).applied(NET + vm("net = acme_net.n.name"));
  });

  test("another provider's object can meet a need", () => {
    const needs = [
      { on: "plan", objects: [{ type: "other_chart", where: { at: "other.name", is: "crds" } }], required: true },
    ];
    const cloud = cloudWith({ needs }, {}, { other_chart: typeWith({}) });
    const chart = block("other_chart.c", 'name = "crds"');
    expect(cloud.apply(chart + vm("depends_on = [other_chart.c]")).refusal.rule).toBe("needs");
    cloud.applied(chart);
    cloud.applied(chart + vm(""));
  });
});
