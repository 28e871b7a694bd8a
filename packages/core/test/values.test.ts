import { parseExpression } from "@tfsim/core/syntax/parse.js";
import { object, withAttributes } from "@tfsim/core/values/build.js";
import { applyConstraint, readTypeConstraint } from "@tfsim/core/values/constraint.js";
import { convert } from "@tfsim/core/values/convert.js";
import { display } from "@tfsim/core/values/display.js";
import { typeOf } from "@tfsim/core/values/inspect.js";
import { fromPlain, toPlain, typeFromJson, typeToJson } from "@tfsim/core/values/json.js";
import { mark } from "@tfsim/core/values/marks.js";
import { parseNumber } from "@tfsim/core/values/number.js";
import { shortened } from "@tfsim/core/values/strings.js";
import { SENSITIVE, UNKNOWN } from "@tfsim/core/values/value.js";
import { expect, it } from "vitest";

const constraintOf = (text) => readTypeConstraint(parseExpression({ name: "test.tf", text }, []), []);

it("fills in defaults before it looks for one element type", () => {
  const constraint = constraintOf("map(object({ a = optional(any, {}) }))");
  const value = applyConstraint(fromPlain({ p: {}, q: { a: { k: 1 } } }), constraint);
  expect(toPlain(value)).toEqual({ p: { a: {} }, q: { a: { k: 1 } } });
  expect(typeToJson(typeOf(value))).toEqual(["map", ["object", { a: ["map", "number"] }]]);
});

it("says where a conversion failed", () => {
  const error = convert(fromPlain([{ port: 1 }, { port: [] }]), constraintOf("list(object({ port = number }))").type);
  expect(error.message).toBe('element 1: attribute "port": number is required, not tuple');
});

it("gives back the same value when it already has the type", () => {
  const { type } = constraintOf("object({ a = list(string), b = optional(map(number)) })");
  const once = convert(fromPlain({ a: [1] }), type);
  expect(convert(once, type)).toBe(once);
});

it("reads back the JSON form of a type, and refuses anything else", () => {
  const { type } = constraintOf("object({ __proto__ = tuple([any, set(bool)]), b = optional(number) })");
  expect(typeFromJson(JSON.parse(JSON.stringify(typeToJson(type))))).toEqual(type);
  expect(() => typeFromJson(["list"])).toThrow("is not a Terraform type");
});

it("keeps __proto__ as a key, and values as they are, in plain data", () => {
  const text = '{"__proto__":{"a":[1.5,null,true]}}';
  expect(JSON.stringify(toPlain(fromPlain(JSON.parse(text))))).toBe(text);
  expect(fromPlain({ a: [UNKNOWN] }).get("a").items[0]).toBe(UNKNOWN);
});

it("sets and adds attributes without changing the original", () => {
  const base = object({ b: "1", d: "2" });
  expect(withAttributes(base, { d: "3", a: "4" }).entries().flat()).toEqual(["a", "4", "b", "1", "d", "3"]);
  expect(base.values).toEqual(["1", "2"]);
});

it("shows a value on one short line, without its sensitive parts", () => {
  const value = fromPlain({ "a b": "\u001b[2J\n", key: mark("hunter2", SENSITIVE), list: [UNKNOWN] });
  expect(display(value)).toBe('{ "a b" = "\\x1b[2J\\n", key = (sensitive value), list = [(known after apply)] }');
  expect(display(fromPlain(new Array(10_000).fill("x".repeat(1000)))).length).toBeLessThan(100);
});

it("refuses a number whose digits would not fit in memory", () => {
  expect(parseNumber("1e999999999")).toBeUndefined();
});

it("a text is never shortened to half of a character", () => {
  expect(["ab😀", "a😀b", "abc"].map((text) => shortened(text, 3))).toEqual(["ab…", "a😀…", "abc"]);
});
