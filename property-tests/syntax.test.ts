import type { Diagnostic } from "@tfsim/core/diagnostics.js";
import type { NativeBody } from "@tfsim/core/syntax/ast.js";
import { parseJson } from "@tfsim/core/syntax/json/parse.js";
import { parseExpression, parseFile, parseTemplate } from "@tfsim/core/syntax/parse.js";
import { printBody, printExpression } from "@tfsim/core/syntax/print.js";
import { childrenOf, walk } from "@tfsim/core/syntax/walk.js";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const runs = { seed: 1, numRuns: 500 };

function parsed(parse, text: string, name = "main.tf") {
  const diagnostics: Diagnostic[] = [];
  return { tree: parse({ name, text }, diagnostics), diagnostics };
}

function treeOf(parse, text: string) {
  const { tree, diagnostics } = parsed(parse, text);
  expect(diagnostics.map(({ summary }) => summary)).toEqual([]);
  return tree;
}

const withoutRanges = (tree) =>
  JSON.stringify(tree, (key, value) => {
    if (key === "range" || key === "nameRange") return undefined;
    return value instanceof Map ? [...value] : value?.kind === "number" ? { number: String(value) } : value;
  });

const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part))).map((all) => all.join(""));
const many = (item, separator = "") => fc.array(item, { maxLength: 3 }).map((items) => items.join(separator));
const maybe = (item) => fc.oneof(fc.constant(""), typeof item === "string" ? fc.constant(item) : item);

const name = fc.constantFrom("a", "b-c", "_d", "é", "名前", "e2", "in", "if", "__proto__");
const scalar = fc.constantFrom("0", "12", "1.50", "2e-3", "1e30", "true", "false", "null");
const words = fc.constantFrom("x", " ", "  ", "$ ", "% ", "$${", "%%{", "{", "}", "~", "🙂", "#");
const escapes = fc.constantFrom("\\n", '\\"', "\\\\", "\\u0024", "\\u0025", "\\u0000", "\\U0001F600");
const operator = fc.constantFrom("||", "&&", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%");
const strip = maybe("~");

function templateOf(text, inner) {
  const sequence = (opener, ...content) => joined(opener, strip, " ", ...content, " ", strip, "}");
  const flat = many(fc.oneof(text, sequence("${", inner)));
  const choice = joined(sequence("%{", "if ", inner), flat, maybe(joined(sequence("%{", "else"), flat)), "%{endif}");
  return many(fc.oneof(flat, choice, joined(sequence("%{", "for ", name, " in ", inner), flat, "%{ endfor }")));
}

function expressionOf(depth: number) {
  const leaf = fc.oneof(name, scalar, joined('"', many(fc.oneof(words, escapes)), '"'));
  if (depth === 0) return leaf;
  const inner = expressionOf(depth - 1);
  const step = fc.oneof(joined(" .", name), joined("[", inner, "]"), fc.constantFrom("[*]", " .0", " .*.a"));
  const head = joined("for ", maybe("k, "), name, " in ", inner, " : ");
  const filter = maybe(joined(" if ", inner));
  return fc.oneof(
    leaf,
    joined(fc.oneof(leaf, joined("(", inner, ")")), step, maybe("[1]"), many(joined("[", inner, "]"))),
    joined(fc.constantFrom("-", "!"), inner),
    joined(inner, " ", operator, " ", inner),
    joined(inner, " ? ", inner, " : ", inner),
    joined(maybe("provider::p::"), name, "(", maybe(joined(inner, ",\n", inner, maybe("..."))), ")"),
    joined("[", many(inner, ", # note\n"), "]"),
    joined("{", many(joined(inner, fc.constantFrom(" = ", " : "), inner), "\n"), "}"),
    joined("[", head, inner, filter, "]"),
    joined("{", head, inner, " => ", inner, maybe("..."), filter, "}"),
    joined('"', templateOf(fc.oneof(words, escapes), inner), '"'),
    joined("(<<", maybe("-"), "END\n", templateOf(fc.oneof(words, fc.constant("\n")), inner), "\n END\n)"),
  );
}

const expression = expressionOf(3);

function bodyOf(depth: number) {
  const attributes = fc
    .uniqueArray(fc.tuple(name, expressionOf(1)), { selector: ([key]) => key, maxLength: 3 })
    .map((pairs) => pairs.map(([key, value]) => `${key} = ${value}\n`).join(""));
  if (depth === 0) return attributes;
  const label = fc.oneof(name, joined('"', many(fc.oneof(words, escapes)), '"'));
  return joined(attributes, many(joined(name, " ", many(label, " "), " {\n", bodyOf(depth - 1), "}\n")));
}

const body = bodyOf(2);

describe("any text", () => {
  const cut = fc
    .tuple(fc.oneof(body, expression, fc.json()), fc.nat(), fc.nat(3), fc.string({ maxLength: 2 }))
    .map(([text, at, length, put]) => {
      const position = at % (text.length + 1);
      return text.slice(0, position) + put + text.slice(position + length);
    });

  it.each([
    ["a file", parseFile, "main.tf"],
    ["a JSON file", parseFile, "main.tf.json"],
    ["an expression", parseExpression, "input"],
    ["a template", parseTemplate, "input"],
  ])("as %s gives a tree, or one diagnostic that points into it", (_, parse, file) => {
    const outcomes = new Set();
    fc.assert(
      fc.property(fc.oneof(cut, fc.string({ unit: "binary" })), (text) => {
        const { tree, diagnostics } = parsed(parse, text, file);
        outcomes.add(diagnostics[0]?.summary);
        expect(tree.kind).toBeDefined();
        expect(diagnostics.length).toBeLessThan(2);
        for (const { range } of diagnostics) {
          expect(0 <= range.start && range.start <= range.end && range.end <= text.length).toBe(true);
        }
      }),
      runs,
    );
    expect(outcomes).toContain(undefined);
    expect(outcomes.size).toBeGreaterThan(4);
  });
});

describe("printing and parsing", () => {
  it("gives the same expression, of every kind", () => {
    const kinds = new Set();
    fc.assert(
      fc.property(expression, (text) => {
        const tree = treeOf(parseExpression, text);
        walk(tree, ({ kind }) => kinds.add(kind));
        expect(withoutRanges(treeOf(parseExpression, printExpression(tree)))).toBe(withoutRanges(tree));
      }),
      runs,
    );
    expect(kinds.size).toBe(13);
  });

  it("gives the same body", () => {
    fc.assert(
      fc.property(body, (text) => {
        const tree: NativeBody = treeOf(parseFile, text);
        expect(withoutRanges(treeOf(parseFile, printBody(tree)))).toBe(withoutRanges(tree));
      }),
      { ...runs, numRuns: 150 },
    );
  });
});

it("keeps each expression's range within its parent's", () => {
  fc.assert(
    fc.property(expression, (text) => {
      walk(treeOf(parseExpression, text), (parent) => {
        const outside = childrenOf(parent).filter(
          ({ range }) => range.start < parent.range.start || range.end > parent.range.end,
        );
        expect(outside).toEqual([]);
      });
    }),
    { ...runs, numRuns: 200 },
  );
});

it("reads the same body with CRLF, a byte-order mark and no final newline", () => {
  // A heredoc keeps the line endings that it is written with.
  const withoutHeredocs = body.filter((text) => !text.includes("<<"));
  fc.assert(
    fc.property(withoutHeredocs, (text) => {
      const saved = `\ufeff${text.trimEnd().replaceAll("\n", "\r\n")}`;
      expect(withoutRanges(treeOf(parseFile, saved))).toBe(withoutRanges(treeOf(parseFile, text)));
    }),
    { ...runs, numRuns: 100 },
  );
});

it("reads the JSON that JSON.parse reads", () => {
  const plain = (node) => {
    if (node.kind === "array") return node.items.map(plain);
    if (node.kind === "object")
      return Object.fromEntries(node.properties.map(({ name, value }) => [name, plain(value)]));
    return node.value.kind === "null" ? null : node.value.kind === "number" ? node.value.value : node.value;
  };
  fc.assert(
    fc.property(fc.json(), (text) => {
      expect(plain(treeOf(parseJson, text))).toEqual(JSON.parse(text));
    }),
    runs,
  );
});
