// keeps-data, can-be-called-twice and the cloud's safeguards, on a small model of their own.

import { check } from "@tfsim/check/check.js";
import { describe, expect, it } from "vitest";
import { LAB } from "../../../test-support/conformance.js";
import { folderWith } from "../../../test-support/scratch.js";
import { bugsIn, variable } from "./lab.js";

const LAB_OBJECT = { force_new: ["name", "zone", "note"], names: [{ of: ["name"] }] };

function moduleWith(text, rules) {
  return folderWith({ "main.tf": text, "tfsim.json": { resources: { lab_object: { ...LAB_OBJECT, ...rules } } } });
}

const bugsOf = async (text, rules = {}, options = {}) =>
  bugsIn(await check(moduleWith(text, rules), { schema: LAB.schema, runs: 25, ...options }));

describe("keeps-data", () => {
  const HOLDS = { holds_data: [{}] };
  const disk = (body, label = "disk") => `resource "lab_object" "${label}" {\n ${body}\n }\n`;
  const lost = async (...args) => (await bugsOf(...args)).filter(({ property }) => property === "keeps-data");

  it("breaks when a setting replaces an object that holds data", async () => {
    const text = variable("tier", "string", '"a"') + disk('name = "d"\n note = var.tier');
    expect(await lost(text, HOLDS)).toMatchObject([{ severity: "warning", line: 5 }]);
    expect(await lost(text)).toEqual([]);
  });

  it("holds when the caller renames, moves or removes it", async () => {
    const inputs =
      variable("name", "string", '"a"') + variable("zone", "string", '"a"') + variable("on", "bool", "true");
    expect(await lost(inputs + disk("count = var.on ? 1 : 0\n name = var.name\n zone = var.zone"), HOLDS)).toEqual([]);
  });

  it("is an error across versions, unless a moved block mends it", async () => {
    const from = moduleWith(disk('name = "d"', "old"), HOLDS);
    expect(await lost(disk('name = "e"'), HOLDS, { from })).toMatchObject([{ severity: "error", line: 1 }]);
    const moved = `${disk('name = "d"')}moved {\n from = lab_object.old\n to = lab_object.disk\n }`;
    expect(await lost(moved, HOLDS, { from })).toEqual([]);
  });
});

describe("can-be-called-twice", () => {
  const pair = (second) =>
    `${variable("name", "string", '"a"')}resource "lab_object" "a" { name = var.name }\nresource "lab_object" "b" { name = ${second} }\n`;

  it("breaks at the object whose name is fixed, in the first run", async () => {
    const [bug, ...others] = await bugsOf(pair('"fixed"'), {}, { runs: 1 });
    expect(bug).toMatchObject({ property: "can-be-called-twice", severity: "warning", line: 6 });
    expect(bug.scenario.steps).toMatchObject([{ do: "apply" }, { do: "apply", newState: true }]);
    expect(others).toEqual([]);
  });

  it.each([
    ["every name follows an input", pair('"${var.name}-b"')],
    [
      "an optional input can choose the name",
      variable("other", "string", "null") + pair('coalesce(var.other, "fixed")'),
    ],
    ["it is a root stack", `${pair('"fixed"')}terraform {\n backend "local" {}\n }`],
    ["no input names anything", 'resource "lab_object" "a" { name = "fixed" }'],
  ])("holds when %s", async (_, text) => {
    expect((await bugsOf(text)).filter(({ property }) => property === "can-be-called-twice")).toEqual([]);
  });
});

it("follows a destroy with a new apply even in one run, and so meets a name that is held", async () => {
  const bugs = await bugsOf(
    'resource "lab_object" "a" { name = "a" }',
    { names: [{ of: ["name"], held: true }] },
    { runs: 1, seed: 2 },
  );
  expect(bugs).toMatchObject([{ severity: "error", explanation: { advice: expect.stringContaining("outlives") } }]);
});

describe("deletion protection", () => {
  const PROTECTS = { force_new: [], guards: [{ on: "delete", kind: "protection", when: { at: "note", is: "kept" } }] };

  it("is a warning when no caller can switch it off", async () => {
    expect(await bugsOf('resource "lab_object" "a" { note = "kept" }', PROTECTS)).toMatchObject([
      { property: "destroy-succeeds", severity: "warning" },
    ]);
  });

  it("does its job when one can", async () => {
    const text = `${variable("keep", "bool", "true")}resource "lab_object" "a" { note = var.keep ? "kept" : "" }`;
    expect(await bugsOf(text, PROTECTS)).toEqual([]);
  });
});

it("does not hold against a module that -replace can take an object from under its users", async () => {
  const text = 'resource "lab_object" "a" {}\nresource "lab_object" "b" { peer_id = lab_object.a.id }';
  const result = await check(folderWith({ "main.tf": text }), { ...LAB, runs: 150 });
  expect([bugsIn(result), result.stats.excused]).toEqual([[], { "forced-replacement": 1 }]);
});

it("tells an object that the caller takes over from one whose users should have let go of it", async () => {
  const rules = { force_new: ["name"], uses: [{ type: "lab_object", by: { name: "note" } }] };
  const pair = (
    note,
  ) => `${variable("own", "bool", "true")}resource "lab_object" "a" {\n count = var.own ? 1 : 0\n name = "a"\n }
    resource "lab_object" "b" { note = ${note} }`;
  expect(await bugsOf(pair('var.own ? lab_object.a[0].name : "a"'), rules)).toEqual([]);
  expect(await bugsOf(pair("one(lab_object.a[*].name)"), rules)).toMatchObject([{ code: "object-is-still-in-use" }]);
});

it("only warns of a switch between two copies of one block", async () => {
  const copy = (label, count) => `resource "lab_object" "${label}" {\n count = ${count} ? 1 : 0\n name = "a"\n }\n`;
  const bugs = await bugsOf(
    variable("ignores", "bool", "false") + copy("a", "var.ignores") + copy("b", "!var.ignores"),
  );
  expect(bugs.find(({ code }) => code === "object-already-exists")).toMatchObject({
    severity: "warning",
    assumes: [expect.stringContaining("may switch from")],
  });
});
