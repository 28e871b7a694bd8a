import { join } from "node:path";
import { readModel } from "@tfsim/providers/knowledge/files/read-model.js";
import { matcherOf } from "@tfsim/providers/validation/matcher.js";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../../test-support/scratch.js";
import { Bench } from "./bench.js";

const optional = (type) => ({ type, optional: true });
const strings = (...names) => Object.fromEntries(names.map((name) => [name, optional("string")]));
const disk = { attributes: { ...strings("image", "snapshot"), size: optional("number") } };
const schema = {
  attributes: {
    ...strings("name", "prefix", "tier", "role", "user", "password"),
    zones: optional(["list", "string"]),
    id: { type: "string", computed: true },
    serial: { type: "string", computed: true },
  },
  block_types: { disk: { nesting_mode: "list", block: disk } },
};
const validation = {
  values: {
    name: { pattern: "^[a-z]+$", min_length: 2, max_length: 5, empty: true },
    tier: { one_of: ["Gold"], ignore_case: true },
    role: { form: "^arn:", empty: false },
    zones: { min_items: 1, one_of: ["a", "b"] },
    "disk.size": { min: 1, max: 10, also: [-1] },
  },
  at_most_one: [["name", "prefix"]],
  at_least_one: [["disk.image", "disk.snapshot"]],
  requires: { password: ["user"] },
};
const model = { resources: { acme_vm: { schema, validation } }, data: { acme_vm: { schema, validation } } };
const benchWith = (main = "") => new Bench({ model, files: { "main.tf": main.replaceAll("; ", "\n") } });

describe("a model's validation", () => {
  test.each([
    ['name = "A1"', ["name"], "must match ^[a-z]+$"],
    ['name = "a"', ["name"], "at least 2 characters"],
    ['name = "abcdef"', ["name"], "at most 5 characters"],
    ['tier = "tin"', ["tier"], 'one of "Gold"'],
    ['role = "admin"', ["role"], "have the form"],
    ['role = ""', ["role"], "not be an empty string"],
    ["zones = []", ["zones"], "at least 1 element"],
    ['zones = ["a", "c"]', ["zones"], "one of"],
    ['name = "ab"; prefix = ""', ["name", "prefix"], "Only one of"],
    ['password = "secret"', ["password", "user"], '"user" must be set when'],
    ['disk {; image = "i"; }; disk {; }', ["disk.image", "disk.snapshot"], "One of"],
    ['disk {; image = "i"; size = 11; }', ["disk.size"], "at most 10"],
  ])("refuses %s", (body, paths, words) => {
    const expected = { kind: "invalid", paths, detail: expect.stringContaining(words) };
    expect(benchWith().plan("acme_vm", body)).toMatchObject(expected);
    expect(benchWith().read("acme_vm", body)).toMatchObject(expected);
  });

  test.each([
    "",
    'name = ""',
    'tier = "GOLD"; user = "u"',
    'name = unknown; prefix = "p"',
    "password = unknown",
    'disk {; image = "i"; size = -1; }',
    'zones = ["c", unknown]',
    "disk {; image = unknown; size = 11; }",
  ])("accepts %j", (body) => {
    expect(benchWith().plan("acme_vm", body).kind).toBeUndefined();
  });

  test("says what a path accepts", () => {
    const { accepts } = benchWith().managed("acme_vm");
    expect([accepts("disk.size"), accepts("user")]).toEqual([{ min: 1, max: 10, also: [-1] }, undefined]);
  });

  test("must name paths that exist, and patterns that compile", () => {
    const misnamed = { resources: { acme_vm: { schema, validation: { at_most_one: [["name", "nome"]] } } } };
    expect(() => new Bench({ model: misnamed }).managed("acme_vm")).toThrow('names "nome"');
    const text = JSON.stringify({ resources: { acme_vm: { validation: { values: { name: { pattern: "(" } } } } } });
    expect(() => readModel(join(folderWith({ "tfsim.json": text }), "tfsim.json"))).toThrow(
      "is not a regular expression",
    );
  });
});

describe("a value that tfsim may have invented", () => {
  const sources = `variable "v" {}; data "acme_vm" "a" {}; resource "terraform_data" "b" {; input = data.acme_vm.a.serial; }`;
  const refuses = (argument, expression, value) =>
    benchWith(`${sources}; resource "acme_vm" "c" {; ${argument} = ${expression}; }`).plan(
      "acme_vm",
      `${argument} = "${value}"`,
    ).kind === "invalid";

  test.each([
    ["tier", "var.v", "tin", true],
    ["tier", "lower(data.acme_vm.a.serial)", "tin", false],
    ["tier", "terraform_data.b.output", "tin", false],
    ["role", '"admin"', "admin", true],
    ["role", "var.v", "admin", false],
    ["role", 'var.v ? data.acme_vm.a.serial : ""', "", true],
  ])("%s = %s, as %j: refused is %s", (argument, expression, value, expected) => {
    expect(refuses(argument, expression, value)).toBe(expected);
  });
});

test("a pattern has Go's meaning, and cannot take for ever", () => {
  expect(matcherOf("^[[:alpha:]]\\pL\\z")("aé")).toBe(true);
  expect(matcherOf("^([a-z]+)*$")(`${"a".repeat(100)}!`)).toBe(false);
});
