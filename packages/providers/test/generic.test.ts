import { object } from "@tfsim/core/values/build.js";
import { describe, expect, test } from "vitest";
import { Bench, plain, unknownIn } from "./bench.js";

const text = { type: "string", optional: true };
const either = { ...text, computed: true };
const made = (type) => ({ type, computed: true });
const part = { attributes: { kind: text, size: { type: "number", optional: true }, serial: made("string") } };

const schema = {
  attributes: {
    id: made("string"),
    arn: made("string"),
    name: text,
    zone: either,
    tier: either,
    password: { ...text, write_only: true },
    peers: { type: ["set", "string"], optional: true },
    endpoints: made(["list", ["object", { host: "string", port: "number" }]]),
    limits: { optional: true, nested_type: { nesting_mode: "map", attributes: part.attributes } },
  },
  block_types: {
    disk: { nesting_mode: "list", block: part },
    nic: { nesting_mode: "set", block: part },
    boot: { nesting_mode: "single", block: part },
  },
};

const withModel = (model, others = {}) =>
  new Bench({ model: { resources: { acme_vm: { schema, ...model }, ...others } } });

function change(model, before, after) {
  const bench = withModel(model);
  const prior = bench.apply("acme_vm", before);
  return { prior, ...bench.plan("acme_vm", after, prior) };
}

describe("a plan", () => {
  test("knows defaults, and not computed values", () => {
    const { value } = withModel({ defaults: { tier: "basic", "disk.size": 8 } }).plan("acme_vm", "disk {}");
    expect(unknownIn(value)).toEqual(["arn", "disk", "endpoints", "id", "zone"]);
    expect(plain(value)).toMatchObject({ tier: "basic", disk: [{ size: 8 }] });
  });

  test("keeps an optional and computed value that is no longer written, but goes back to a default", () => {
    const { value } = change({ defaults: { tier: "basic" } }, 'zone = "z"; tier = "gold"', "");
    expect(plain(value)).toMatchObject({ zone: "z", tier: "basic" });
  });

  test.each([
    'disk { kind = "a" }; disk { kind = "b" }',
    'nic { kind = "a" }; nic { kind = "b" }',
    'boot { kind = "a" }',
    'limits = { x = { kind = "a" }, y = {} }',
  ])("keeps the computed values within { %s }", (body) => {
    const { prior, value } = change({}, body, body);
    expect(JSON.stringify(plain(prior))).toMatch(/"serial":"serial-[0-9a-f]{8}"/);
    expect(value).toBe(prior);
  });

  test("matches the elements of a set by value, and those of a list by position", () => {
    const blocks = (...kinds) => kinds.map((kind) => `nic { kind = "${kind}" }; disk { kind = "${kind}" }`).join("; ");
    const { prior, value } = change({}, blocks("b"), blocks("a", "b"));
    const serials = (name) => Object.fromEntries(plain(value)[name].map(({ kind, serial }) => [kind, serial]));
    expect(serials("nic")).toEqual({ a: null, b: plain(prior).nic[0].serial });
    expect(serials("disk")).toEqual({ a: plain(prior).disk[0].serial, b: null });
  });

  test("never holds a write-only value, whose change is no change", () => {
    const { prior, value } = change({}, 'password = "a"', 'password = "b"');
    expect(plain(prior).password).toBeNull();
    expect(value).toBe(prior);
  });

  test.each([
    ["disk.kind", 'disk { kind = "a" }', 'disk { kind = "b" }', true],
    ["disk.kind", "disk { size = 1 }", "disk { size = 2 }", false],
    ["disk.kind", "", "disk { size = 1 }", false],
    ["disk.kind", 'disk { kind = "a" }', "", true],
    ["disk.#", "disk {}", "disk {}; disk {}", true],
    ["disk.#", "disk { size = 1 }", "disk { size = 2 }", false],
    ["nic.kind", 'nic { kind = "b" }', 'nic { size = 1 }; nic { kind = "b" }', false],
    ["nic.kind", 'nic { kind = "b" }', 'nic { kind = "a" }; nic { kind = "b" }', true],
    ["boot.kind", "", 'boot { kind = "a" }', true],
    ["limits.size", "limits = { x = { size = 1 } }", "limits = { x = { size = 1 }, y = {} }", false],
    ["limits.size", "limits = { x = { size = 1 } }", "limits = { y = { size = 1 } }", true],
  ])("with force_new %s, from { %s } to { %s } replaces: %s", (path, before, after, replaces) => {
    expect(change({ force_new: [path] }, before, after).replaces).toEqual(replaces ? [path.split(".")[0]] : []);
  });

  test("of a legacy type sees no difference between null and empty", () => {
    const model = { legacy: true, force_new: ["name"], unset_as_zero: ["name", "disk.size"] };
    const { prior, value } = change(model, "disk {}", 'disk {}; peers = []; zone = ""');
    expect(plain(prior)).toMatchObject({ name: "", disk: [{ size: 0 }] });
    expect(value).toBe(prior);
    expect(change({}, "", "peers = []").value.get("peers").kind).toBe("set");
  });

  test("leaves a computed block unknown until it exists, and then keeps it", () => {
    const model = { computed_blocks: ["disk"], computed: { "disk.size": 30 } };
    expect(unknownIn(withModel(model).plan("acme_vm", "").value)).toContain("disk");
    const { prior, value } = change(model, "", "");
    expect(plain(prior).disk).toMatchObject([{ size: 30 }]);
    expect(value).toBe(prior);
  });
});

describe("an apply", () => {
  test("expands templates, in whatever order they name each other", () => {
    const computed = {
      arn: "{provider.region}/{zone}/{name}",
      zone: "{id}!",
      id: "vm-{digits:9}",
      endpoints: [{ port: "{digits:2}" }],
    };
    const bench = Object.assign(withModel({ computed }), { settings: object({ region: "north" }) });
    const { id, arn, endpoints } = plain(bench.apply("acme_vm", 'name = "{id}"'));
    expect(id).toMatch(/^vm-\d{9}$/);
    expect(arn).toBe(`north/${id}!/{id}`);
    expect(endpoints).toEqual([{ host: null, port: expect.any(Number) }]);
  });

  test("invents the rest by name and type, as guesses", () => {
    const bench = withModel({ force_new: [], undecided: ["disk.size"], computed: { zone: "z" } });
    expect(plain(bench.apply("acme_vm", ""))).toMatchObject({
      arn: expect.stringMatching(/^arn:aws:vm:/),
      endpoints: [{ host: expect.stringMatching(/\.example\.com$/), port: 443 }],
    });
    const { guesses } = bench.managed("acme_vm");
    expect(["arn", "disk", "zone", "name"].map(guesses.value)).toEqual([true, true, false, false]);
    expect(["disk", "name"].map(guesses.replacement)).toEqual([true, false]);
  });

  test("checks every reference in a collection, by the attribute that the model gives", () => {
    const references = { peers: { type: "acme_net", by: "name" }, "nic.kind": { type: "acme_net", outside: true } };
    const bench = withModel({ references }, { acme_net: { schema } });
    bench.apply("acme_net", 'name = "a"');
    expect(plain(bench.apply("acme_vm", 'peers = ["a", "b"]').missing.attributes)).toEqual({ name: "b" });
    expect(bench.apply("acme_vm", 'peers = ["a"]; nic { kind = "elsewhere" }').kind).toBe("object");
  });

  test("takes the attributes of each unique list together", () => {
    const bench = withModel({ unique: [["name", "zone"], ["tier"]] });
    const reasons = [
      'name = "a"; zone = "1"; tier = "t"',
      'name = "a"; zone = "2"',
      'name = "a"; zone = "1"',
      'tier = "t"',
    ];
    expect(reasons.map((body) => bench.apply("acme_vm", body).rule)).toEqual([undefined, undefined, "names", "names"]);
  });
});

test("a value from another schema is fitted to this one, the same way each time", () => {
  const type = withModel({}).managed("acme_vm");
  const stored = () => object({ id: "old", name: "a", dropped: true });
  const upgraded = type.upgrade(stored());
  expect(plain(upgraded)).toMatchObject({ id: "old", name: "a", disk: [], arn: expect.any(String) });
  expect(upgraded.keys).not.toContain("dropped");
  expect(plain(type.upgrade(stored()))).toEqual(plain(upgraded));
  expect(type.upgrade(upgraded)).toBe(upgraded);
});

test("a data source's invented answer depends on its configuration, and not on the clock", () => {
  const attributes = { name: text, id: made("string"), created_at: made("string") };
  const bench = new Bench({ model: { data: { acme_image: { schema: { attributes } } } } });
  const first = plain(bench.read("acme_image", 'name = "a"'));
  bench.time += 5000;
  expect(plain(bench.read("acme_image", 'name = "a"'))).toEqual(first);
  expect(bench.read("acme_image", 'name = "b"').get("id")).not.toBe(first.id);
});
