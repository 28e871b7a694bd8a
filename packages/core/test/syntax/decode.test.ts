import { textOf } from "@tfsim/core/diagnostics.js";
import { decodeBody } from "@tfsim/core/eval/body/decode.js";
import { emptyObject, impliedType } from "@tfsim/core/eval/body/implied.js";
import { referencesInBody } from "@tfsim/core/eval/body/references.js";
import { readBody, shapeOf } from "@tfsim/core/syntax/body.js";
import { list, set } from "@tfsim/core/values/build.js";
import { typeOf, typesEqual } from "@tfsim/core/values/inspect.js";
import { toPlain } from "@tfsim/core/values/json.js";
import { mark, marksOf } from "@tfsim/core/values/marks.js";
import { listType, mapType, objectType, setType } from "@tfsim/core/values/type.js";
import { SENSITIVE, Unknown } from "@tfsim/core/values/value.js";
import { describe, expect, it } from "vitest";
import { bodyOf, clean, errorsOf, jsonOf, recorded } from "./support.js";

const block = (attributes, blocks = {}) => ({
  attributes: new Map(Object.entries(attributes)),
  blocks: new Map(Object.entries(blocks)),
});
const optional = (type = "string") => ({ type, optional: true });
const required = (type = "string") => ({ type, required: true });

const variables = {
  unknown: new Unknown(listType("string")),
  names: set(["x", "y"]),
  secret: mark(list(["s"]), SENSITIVE),
  many: list(Array.from({ length: 1000 }, String)),
};
const scope = { host: { dialect: "terraform" }, resolve: ({ name }) => variables[name] };

describe("a mistake in a resource", () => {
  /** The parts of three AWS types that the cases touch. */
  const schemas = {
    aws_security_group: block(
      {
        name: optional(),
        arn: { type: "string", computed: true },
        tags: optional(mapType("string")),
        ingress: optional(setType(objectType(Object.entries({ from_port: "number", to_port: "number" })))),
      },
      { timeouts: { nesting: "single", block: block({ create: optional() }) } },
    ),
    aws_s3_bucket_versioning: block(
      { bucket: required() },
      { versioning_configuration: { nesting: "list", minItems: 1, maxItems: 1, block: block({ status: required() }) } },
    ),
    aws_waf_ipset: block(
      { name: required() },
      { ip_set_descriptors: { nesting: "set", block: block({ type: required(), value: required() }) } },
    ),
  };

  it.each(recorded("body-mistakes"))("$name", ({ file, text, summary, line }) => {
    const [{ body, labels }] = readBody(
      bodyOf(text, file),
      shapeOf({ blocks: { resource: ["type", "name"] } }),
      [],
    ).blocks;
    expect(errorsOf((diagnostics) => decodeBody(body, schemas[labels[0]], scope, diagnostics))).toEqual([
      [summary, line],
    ]);
  });
});

describe("decoding", () => {
  const leaf = block({ a: optional(), b: optional("number") });
  const schema = block(
    { name: optional(), rules: optional(listType(impliedType(leaf))) },
    {
      one: { nesting: "single", block: leaf },
      group: { nesting: "group", block: leaf },
      list: { nesting: "list", block: block({ a: optional() }, { inner: { nesting: "list", block: leaf } }) },
      set: { nesting: "set", block: leaf },
      map: { nesting: "map", block: leaf },
    },
  );
  const decode = (body, against = schema) =>
    clean((diagnostics) => decodeBody(typeof body === "string" ? bodyOf(body) : body, against, scope, diagnostics));
  const dynamic = (type, forEach, content, more = "") =>
    `dynamic "${type}" {\nfor_each = ${forEach}\n${more}\ncontent {\n${content}\n}\n}\n`;
  const a = (value) => ({ a: value, b: null });

  it("gives nulls and empty collections for an empty body", () => {
    const empty = { name: null, rules: null, one: null, group: a(null), list: [], set: [], map: {} };
    expect(toPlain(decode(""))).toEqual(empty);
    expect(typesEqual(typeOf(emptyObject(schema)), impliedType(schema))).toBe(true);
  });

  it("converts arguments and gathers every nesting, in both syntaxes", () => {
    const native = decode(`name = 1
      one { b = "2" }
      set { a = "y" }
      set { a = "x" }
      set { a = "y" }
      map "k" { a = "z" }
      rules { a = "r" }`);
    const set = [{ a: "y" }, { a: "x" }, { a: "y" }];
    const json = decode(jsonOf({ name: "${1}", one: { b: "2" }, set, map: { k: { a: "z" } }, rules: [a("r")] }));
    const expected = { name: "1", one: { b: 2 }, set: [a("x"), a("y")], map: { k: a("z") }, rules: [a("r")] };
    expect(toPlain(native)).toMatchObject(expected);
    expect(toPlain(json)).toEqual(toPlain(native));
    expect(typesEqual(typeOf(native), impliedType(schema))).toBe(true);
    expect(native.keys).toBe(json.keys);
  });

  it("keeps blocks of different types apart in a tuple", () => {
    const loose = block({}, { item: { nesting: "list", block: block({ a: optional("dynamic") }) } });
    const items = decode("item { a = 1 }\nitem { a = [true] }", loose).get("item");
    expect([items.kind, toPlain(items)]).toEqual(["tuple", [{ a: 1 }, { a: [true] }]]);
  });

  it("lets a nested attribute leave out all but what it requires", () => {
    const inner = block({ a: required(), b: optional("number") });
    const nested = { nesting: "list", attributes: inner.attributes };
    const modern = block({ items: { ...optional(listType(impliedType(inner))), nested } });
    const errors = (text) => errorsOf((diagnostics) => decodeBody(bodyOf(text), modern, scope, diagnostics));
    expect(toPlain(decode("items = [{ a = 1 }]", modern))).toEqual({ items: [a("1")] });
    expect(errors("items = [{ b = 1 }]")).toEqual([["Incorrect attribute value type", 1]]);
    expect(errors("items {}")).toEqual([["Unsupported block type", 1]]);
  });

  describe("a dynamic block", () => {
    it("has each element of a set as its key", () => {
      const value = decode(dynamic("list", "var.names", "a = list.key"));
      expect(toPlain(value.get("list"))).toMatchObject([{ a: "x" }, { a: "y" }]);
    });

    it("takes its place among written ones, and sees the iterators around it", () => {
      const inner = dynamic("inner", "list.value", 'a = "${list.key}${i.value}"\nb = i.key', "iterator = i");
      const value = decode(`list { a = "first" }\n${dynamic("list", '{ k = ["x", "y"] }', inner)}list { a = "last" }`);
      const made = [
        { a: "kx", b: 0 },
        { a: "ky", b: 1 },
      ];
      expect(toPlain(value.get("list"))).toMatchObject([{ a: "first" }, { inner: made }, { a: "last" }]);
    });

    it("labels what it makes", () => {
      const text = (keys) => dynamic("map", keys, "a = map.key", "labels = [map.value]");
      const errors = (keys) => errorsOf((diagnostics) => decodeBody(bodyOf(text(keys)), schema, scope, diagnostics));
      expect(toPlain(decode(text('["y", "x"]')).get("map"))).toEqual({ x: a("1"), y: a("0") });
      expect(errors('["x", "x"]')).toEqual([["Duplicate map block", 1]]);
      expect(errors("[null]")).toEqual([["Invalid dynamic block label", 3]]);
    });

    it("makes a whole collection unknown when for_each is", () => {
      const value = decode(`set { a = "x" }\n${dynamic("set", "var.unknown", 'a = "y"')}`);
      expect(value.get("set")).toEqual(new Unknown(setType(impliedType(leaf))));
    });

    it("makes one single block, or one element of an attribute, with unknown arguments", () => {
      const value = decode(dynamic("one", "var.unknown", 'a = "x"') + dynamic("rules", "var.unknown", 'a = "x"'));
      expect(value.get("one").values.map(({ kind }) => kind)).toEqual(["unknown", "null"]);
      expect(value.get("rules").items).toEqual([value.get("one")]);
    });

    it("leaves an attribute null when it makes nothing", () => {
      expect(toPlain(decode(dynamic("rules", "[]", "")).get("rules"))).toBeNull();
    });

    it("marks each written argument when for_each is sensitive", () => {
      const value = decode(dynamic("one", "var.secret", 'a = "x"') + dynamic("set", "var.secret", 'a = "x"'));
      expect(value.get("one").values.map(marksOf)).toEqual([SENSITIVE, 0]);
      expect(marksOf(value.get("set"))).toBe(SENSITIVE);
    });

    it("is refused once past the limit", () => {
      const body = bodyOf(dynamic("list", "var.many", dynamic("inner", "var.many", "")));
      const errors = errorsOf((diagnostics) => decodeBody(body, schema, scope, diagnostics));
      expect(errors.map(([label]) => label)).toEqual(["Too many dynamic blocks"]);
    });

    it("refers to all but its iterator", () => {
      const body = bodyOf(`name = var.a\n${dynamic("set", "set.b", "a = set.value\nb = local.c")}`);
      expect(referencesInBody(body, schema).map(({ range }) => textOf(range))).toEqual(["var.a", "set.b", "local.c"]);
    });
  });
});
