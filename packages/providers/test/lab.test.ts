import { object } from "@tfsim/core/values/build.js";
import { mark } from "@tfsim/core/values/marks.js";
import { SENSITIVE } from "@tfsim/core/values/value.js";
import { holdersOf } from "@tfsim/events/cloud.js";
import { readModel } from "@tfsim/providers/knowledge/files/read-model.js";
import { readSchemaFile } from "@tfsim/providers/knowledge/files/schema-file.js";
import { expect, test } from "vitest";
import { LAB } from "../../../test-support/conformance.js";
import { Bench, plain, unknownIn } from "./bench.js";

const options = { model: readModel(LAB.model), schemas: [readSchemaFile(LAB.schema)] };
const lab = () => new Bench(options);

test("only the id is unknown at create, and an unchanged plan is the prior object itself", () => {
  const bench = lab();
  const body = 'name = "a"; tags = { x = "1" }; rule { port = 80 }';
  expect(unknownIn(bench.plan("lab_object", body).value)).toEqual(["id"]);
  const prior = bench.apply("lab_object", body);
  expect(bench.plan("lab_object", body, prior).value).toBe(prior);
});

test.each([
  ['name = "a"; note = "n"', []],
  ['name = "b"; zone = "z"', ["name", "zone"]],
  ["name = unknown", ["name"]],
  ["", ["name"]],
  ['name = "a"; note = unknown', []],
])("the change to { %s } replaces for %j, and keeps the id", (body, replaces) => {
  const bench = lab();
  const prior = bench.apply("lab_object", 'name = "a"');
  const planned = bench.plan("lab_object", body, prior);
  expect(planned.replaces).toEqual(replaces);
  expect(planned.value).not.toBe(prior);
  expect(planned.value.get("id")).toBe(prior.get("id"));
});

test("a name belongs to one live object, and null to any number", () => {
  const bench = lab();
  const first = bench.apply("lab_object", 'name = "secret"');
  const refusal = bench.apply("lab_object", 'name = "secret"');
  expect(refusal).toMatchObject({ kind: "exists", blockers: [bench.identityOf(first)] });
  expect(refusal.detail).not.toContain("secret");
  bench.apply("lab_object", "");
  expect(bench.apply("lab_object", "").kind).toBe("object");
});

test("a reference must name a live object, which it then holds", () => {
  const bench = lab();
  const refusal = bench.apply("lab_object", 'parent_id = "gone"');
  expect([refusal.kind, refusal.missing.type, plain(refusal.missing.attributes)]).toEqual([
    "not-found",
    "lab_object",
    { id: "gone" },
  ]);
  const parent = bench.apply("lab_object", "");
  const child = bench.apply("lab_object", `peer_id = "${parent.get("id")}"`);
  expect(holdersOf(bench.cloud, bench.identityOf(parent))).toEqual([bench.identityOf(child)]);
  bench.apply("lab_object", "", child);
  expect(holdersOf(bench.cloud, bench.identityOf(parent))).toEqual([]);
});

test("drift ignores the rules, and what it broke does not block an update of something else", () => {
  const bench = lab();
  bench.apply("lab_object", 'name = "a"');
  const drifted = bench
    .managed("lab_object")
    .invent(object({ name: "a", peer_id: "gone", id: "given" }), bench.request());
  expect(plain(drifted)).toMatchObject({ id: "given", rule: [], note: null });
  bench.store("lab_object", drifted);
  expect(bench.apply("lab_object", 'name = "a"; peer_id = "gone"; note = "n"', drifted).get("note")).toBe("n");
});

test("a lookup and an import find a live object, marked or not, or say what is missing", () => {
  const bench = lab();
  const type = bench.managed("lab_object");
  expect(plain(bench.read("lab_object", 'name = "a"').missing.attributes)).toEqual({ name: "a" });
  expect(type.find("x", bench.request()).kind).toBe("not-found");
  const live = bench.store("lab_object", type.invent(object({ id: "x", name: mark("a", SENSITIVE) }), bench.request()));
  expect(plain(bench.read("lab_object", 'name = "a"'))).toEqual({ id: "x", name: "a", note: null });
  expect(type.find("x", bench.request())).toBe(bench.identityOf(live));
});

test("empty tags are stored as null, and then plan no change", () => {
  const bench = lab();
  expect(bench.plan("lab_legacy", "tags = {}").nulled).toEqual(["tags"]);
  const prior = bench.apply("lab_legacy", "tags = {}");
  expect(plain(prior).tags).toBeNull();
  expect(bench.plan("lab_legacy", "tags = {}", prior).value).toBe(prior);
});

test.each([
  ['token = "t"', undefined],
  ['token = ""', "not-configured"],
  ["token = unknown", "not-configured"],
  ["", "not-configured"],
])("configuring with { %s } gives %s", (body, reason) => {
  const bench = lab();
  const gated = bench.provider("gated");
  expect(gated.configure(bench.decode(gated.schema, body))?.kind).toBe(reason);
});

test("a type that the schema lacks does not exist, and nothing of those it has is a guess", () => {
  const bench = lab();
  expect(bench.managed("lab_nothing")).toBeUndefined();
  const { guesses } = bench.managed("lab_object");
  expect([guesses.schema, guesses.replacement("note"), guesses.value("id")]).toEqual([false, false, false]);
  expect(bench.provider("lab").data("lab_object").guesses.value("note")).toBe(false);
});

test("ids are unique in a run, repeat with its seed, and differ with another", () => {
  const ids = (seed) => {
    const bench = Object.assign(lab(), { seed });
    const planned = bench.plan("lab_object", "").value;
    return Array.from({ length: 5000 }, () =>
      bench.managed("lab_object").apply(undefined, planned, bench.request()).get("id"),
    );
  };
  expect(new Set([...ids(7), ...ids(8), ...ids(7 + 2 ** 32)]).size).toBe(15_000);
  expect(ids(7)).toEqual(ids(7));
});
