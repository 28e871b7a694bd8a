import { fromPlain } from "@tfsim/core/values/json.js";
import { holdsSensitive } from "@tfsim/core/values/marks.js";
import { describe, expect, test } from "vitest";
import { block, CloudBench, computed, FLAG, NUMBER, TEXT, TEXTS, typeWith } from "./cloud-bench.js";

const attributes = {
  text: TEXT,
  list: TEXTS,
  size: NUMBER,
  copy: FLAG,
  url: computed(TEXT),
  revision: computed(NUMBER),
};
const cloudWith = (rules) => new CloudBench({ resources: { acme_db: typeWith(attributes, rules) } });
const db = (body) => block("acme_db.a", body);
const [UPDATE, REPLACE] = [["update acme_db.a"], ["replace acme_db.a"]];

describe("stored form", () => {
  const LOWER = { path: "text", as: { of: "text", case: "lower" } };
  test.each([
    [LOWER, 'text = "Abc"', { text: "abc" }, UPDATE],
    [LOWER, 'text = "abc"', { text: "abc" }, []],
    [LOWER, "", { text: null }, []],
    [{ path: "text", as: { of: "text", replace: ["([^.])$", "$1."] } }, 'text = "a.b"', { text: "a.b." }, UPDATE],
    [
      { path: "text", as: { of: "text", json: true } },
      'text = "{ \\"b\\": 1, \\"a\\": 2 }"',
      { text: '{"a":2,"b":1}' },
      UPDATE,
    ],
    [{ path: "list", as: { of: "list", case: "upper" } }, 'list = ["a", "b"]', { list: ["A", "B"] }, UPDATE],
    [{ path: "text", adds: "picked" }, "", { text: "picked" }, UPDATE],
    [{ path: "text", adds: "picked" }, 'text = "given"', { text: "given" }, []],
    [{ path: "list", adds: ["base"] }, 'list = ["a"]', { list: ["a", "base"] }, UPDATE],
    [{ path: "list", adds: ["base"] }, 'list = ["a", "base"]', { list: ["a", "base"] }, []],
  ])("under %j, %s is stored as %j", (stored, body, value, changes) => {
    const cloud = cloudWith({ stored: [stored] });
    cloud.applied(db(body));
    expect(cloud.applied().reactions.map(({ rule }) => rule)).toEqual(changes.map(() => "stored-form"));
    expect(cloud.live("acme_db.a")).toMatchObject(value);
    expect(cloud.plan()).toEqual(changes);
  });

  test("a secret stays one in its other form", () => {
    const { reactions } = cloudWith({ stored: [LOWER] }).applied(db('text = sensitive("Abc")'));
    expect(holdsSensitive(reactions[0].now.value.get("text"))).toBe(true);
  });

  test("a form that the provider sees no difference in changes nothing", () => {
    const cloud = cloudWith({ stored: [LOWER], equivalent: [{ paths: "text", fold: true }] });
    expect(cloud.applied(db('text = "Abc"')).reactions).toEqual([]);
  });

  test.each([
    [{ fold: true }, 'name = "A"', 'name = "a"', []],
    [{ fold: true }, 'name = "A"', 'name = "b"', REPLACE],
    [{ fold: true }, 'list = ["B", "a"]', 'list = ["A", "b"]', []],
    [{ fold: true, ignore: " " }, 'name = "West Europe"', 'name = "westeurope"', []],
    [{ form: "json" }, 'text = "{\\"b\\": 1, \\"a\\": 2}"', "text = jsonencode({ a = 2, b = 1 })", []],
    [{ form: "json" }, "text = jsonencode({ a = [1] })", "text = jsonencode({ a = 1 })", UPDATE],
    [
      { form: "policy" },
      'text = jsonencode({ a = ["x"], b = [1, 2] })',
      'text = jsonencode({ a = "x", b = [2, 1] })',
      [],
    ],
    [{ form: "policy" }, 'text = jsonencode({ a = ["x"] })', 'text = jsonencode({ a = ["x", "y"] })', UPDATE],
    [{ form: "policy" }, 'text = "{"', 'text = "{ "', UPDATE],
  ])("with %j as the same, from %s to %s plans %j", (rule, before, after, changes) => {
    const cloud = cloudWith({ equivalent: [{ paths: "*", ...rule }] });
    cloud.applied(db(before));
    expect(cloud.plan(db(after))).toEqual(changes);
  });
});

describe("a plan", () => {
  test.each([
    ["size = 5", REPLACE],
    ["size = 20", UPDATE],
  ])("replaces by the direction of a change: %s", (body, changes) => {
    const cloud = cloudWith({
      force_new: ["size"],
      replaces: [{ paths: ["size"], when: { at: "size", below: "prior.size" } }],
    });
    cloud.applied(db("size = 10"));
    expect(cloud.plan(db(body))).toEqual(changes);
  });

  test("knows a value that follows from known ones, and follows their change", () => {
    const cloud = cloudWith({ known_at_plan: [{ path: "url", value: "db://{text}" }] });
    const counted = (text) => db(`text = "${text}"`) + block("acme_db.b", 'count = acme_db.a.url == "db://x" ? 1 : 0');
    expect(cloud.applied(counted("x")).changes).toHaveLength(2);
    expect(cloud.plan()).toEqual([]);
    expect(cloud.plan(counted("y"))).toEqual([...UPDATE, "delete acme_db.b[0]"]);
  });

  test("leaves what an update renews unknown, so that its readers change too", () => {
    const cloud = cloudWith({
      computed: { revision: 1 },
      renewed: [{ paths: ["revision"], when: { changed: "text" }, counts: true }],
    });
    const both = (body) => db(body) + block("acme_db.b", "size = acme_db.a.revision");
    cloud.applied(both('text = "a"'));
    expect(cloud.applied(both('text = "a";size = 1')).changes).toEqual(UPDATE);
    expect(cloud.applied(both('text = "b";size = 1')).changes).toEqual([...UPDATE, "update acme_db.b"]);
    expect([cloud.live("acme_db.b").size, cloud.plan()]).toEqual([2, []]);
  });
});

test("a type tells which of its objects hold data or serve", () => {
  const cloud = cloudWith({ holds_data: [{ when: { not: "copy" } }], serves: [{ guess: true }] });
  cloud.applied(db(""));
  const worth = (kind, copy) => cloud.typeOf("acme_db").worth(kind, fromPlain({ copy }));
  expect([worth("holds_data", false), worth("holds_data", true), worth("serves", true)]).toEqual([
    { isGuess: false },
    undefined,
    { isGuess: true },
  ]);
});
