import { textOf } from "@tfsim/core/diagnostics.js";
import { evaluateConstant } from "@tfsim/core/eval/constant.js";
import { parseReference, referencesIn } from "@tfsim/core/eval/references.js";
import { mergeBodies, readAttributes, readBody, readPartOfBody, shapeOf } from "@tfsim/core/syntax/body.js";
import { printExpression } from "@tfsim/core/syntax/print.js";
import { asCall, asKeyword, asList, asQuotedTraversal, asTraversal } from "@tfsim/core/syntax/static.js";
import { toPlain } from "@tfsim/core/values/json.js";
import { describe, expect, it } from "vitest";
import { bodyOf, clean, errorsOf, expressionOf, jsonOf } from "./support.js";

const shape = shapeOf({ required: ["a"], optional: ["b"], blocks: { named: ["name"], dynamic: ["type"], plain: [] } });

const valuesOf = (attributes) =>
  Object.fromEntries(Array.from(attributes, ([name, { value }]) => [name, toPlain(evaluateConstant(value, []))]));

function read(body) {
  const { attributes, blocks } = clean((diagnostics) => readBody(body, shape, diagnostics));
  return [valuesOf(attributes), blocks.map(({ type, labels }) => [type, ...labels].join(" "))];
}

describe("a body", () => {
  it("reads the same in both syntaxes", () => {
    const expected = [{ a: [1, { c: "${d}" }] }, ["named x", "named y", "named y", "plain"]];
    expect(read(bodyOf('a = [1, { c = "$${d}" }]\nnamed x {}\nnamed y {}\nnamed y {}\nplain {}'))).toEqual(expected);
    const json = [
      { "//": "note", a: [1, { c: "${d}" }], named: { x: {}, y: [{}, {}] } },
      { plain: {} },
      { plain: null },
    ];
    expect(read(jsonOf(json))).toEqual(expected);
  });

  it.each([
    ["native", () => bodyOf("a = 1\n__proto__ = 2")],
    ["JSON", () => bodyOf('{"a": 1, "__proto__": 2}', "main.tf.json")],
    ["merged", () => mergeBodies(bodyOf("a = 1\n__proto__ = 1"), bodyOf("__proto__ = 2"))],
  ])("leaves the rest of a %s body for later", (_, body) => {
    const { remainder } = clean((diagnostics) => readPartOfBody(body(), shape, diagnostics));
    const rest = clean((diagnostics) => readAttributes(remainder, diagnostics));
    expect(Object.entries(valuesOf(rest))).toEqual([["__proto__", 2]]);
  });

  it("takes arguments from an override, and whole types of blocks", () => {
    const base = bodyOf("a = 1\nb = 1\nplain {}\nplain {}\nnamed x {}");
    expect(read(mergeBodies(base, jsonOf({ b: 2, dynamic: { plain: {} } })))).toEqual([
      { a: 1, b: 2 },
      ["named x", "dynamic plain"],
    ]);
  });

  it("reports each thing that does not fit the shape", () => {
    const body = bodyOf("named {}\nplain x {}\nc = 1\nother {}");
    expect(errorsOf((diagnostics) => readBody(body, shape, diagnostics))).toEqual([
      ["Missing name for named", 1],
      ["Extraneous label for plain", 2],
      ["Missing required argument", 1],
      ["Unsupported argument", 3],
      ["Unsupported block type", 4],
    ]);
    expect(errorsOf((diagnostics) => readAttributes(body, diagnostics))).toEqual([['Unexpected "named" block', 1]]);
  });
});

describe("a static view", () => {
  it("sees through JSON strings", () => {
    const list = readAttributes(jsonOf({ a: ["b.c[0]", "all", "list(string)"] }), []).get("a").value;
    const [traversal, keyword, call] = asList(list);
    expect(printExpression(asTraversal(traversal))).toBe("b.c[0]");
    expect(textOf(asTraversal(traversal).steps[0].range)).toBe(".c");
    expect([asKeyword(keyword), asKeyword(traversal), asCall(call).name]).toEqual(["all", undefined, "list"]);
  });

  it("sees through native quotes only when asked", () => {
    expect(asTraversal(expressionOf('"b.c"'))).toBeUndefined();
    expect(asQuotedTraversal(expressionOf('"b.c"')).root).toBe("b");
  });
});

describe("a reference", () => {
  it.each([
    ["var.a.b", { kind: "var", name: "a" }, 1],
    ["self.id", { kind: "self", attribute: "id" }, 1],
    ["a_b.c", { kind: "resource", id: "a_b.c", key: undefined, attribute: undefined }, 0],
    ["resource.lazy.c[2].d", { mode: "managed", id: "lazy.c", key: 2, attribute: "d" }, 2],
    ['data.a.b["k"]', { mode: "data", id: "data.a.b", key: "k" }, 1],
    ["module.a[0].b.c", { kind: "module", name: "a", key: 0, output: "b" }, 3],
  ])("%s", (text, expected, stepsLeft) => {
    const { reference, steps } = parseReference(expressionOf(text));
    expect(reference).toMatchObject(expected);
    expect(steps).toHaveLength(stepsLeft);
  });

  it("is found anywhere but in a loop's own symbols", () => {
    const expression = expressionOf('[for k, var in var.a : { (local.b) = "${var.c}${k.d}", e = f.g[*].h[each.key] }]');
    expect(referencesIn(expression).map(({ range }) => textOf(range))).toEqual(["var.a", "local.b", "f.g", "each.key"]);
  });
});
