import { textOf } from "@tfsim/core/diagnostics.js";
import { evaluateConstant } from "@tfsim/core/eval/constant.js";
import { MAX_FILE_TOKENS, MAX_NESTING_DEPTH } from "@tfsim/core/limits.js";
import { parseExpression, parseFile, parseTemplate } from "@tfsim/core/syntax/parse.js";
import { printBody, printExpression } from "@tfsim/core/syntax/print.js";
import { freeTraversals } from "@tfsim/core/syntax/walk.js";
import { describe, expect, it } from "vitest";
import { bodyOf, clean, errorsOf, expressionOf, recorded } from "./support.js";

describe("a mistake", () => {
  /** Where tfsim is meant to differ from the first of Terraform's errors. */
  const differences = new Map([
    // Terraform gives the line where it resumed reading. This is the line of the mistake.
    ["unclosed splat", [["Missing close bracket on splat index", 2]]],
    ["unclosed index", [["Missing close bracket on index", 3]]],
    ["JSON: missing comma in an object", [["Missing attribute seperator comma", 4]]],
    ["JSON: missing comma in an array", [["Missing attribute seperator comma", 4]]],
    ["JSON: object closed by a bracket", [["Mismatched braces", 3]]],
    ["JSON: array closed by a brace", [["Mismatched brackets", 3]]],
    // Terraform gives this too, after errors about the characters that follow it.
    ["unclosed interpolation", [["Unclosed template interpolation sequence", 2]]],
    ["squiggly heredoc", [["Invalid expression", 2]]],
    // Terraform refuses it.
    ["JSON: byte-order mark", []],
  ]);

  it.each(recorded("mistakes"))("$name", ({ name, file, text, summary, line }) => {
    const errors = errorsOf((diagnostics) => parseFile({ name: file, text }, diagnostics));
    expect(errors).toEqual(differences.get(name) ?? [[summary, line]]);
  });
});

it("gives Terraform's text for templates with strip markers, indents, escapes and CRLF", () => {
  const wrong = recorded("templates").filter(({ form, text, value }) => {
    const parse = form === "template" ? parseTemplate : parseExpression;
    return value !== clean((diagnostics) => evaluateConstant(parse({ name: "input", text }, diagnostics), diagnostics));
  });
  expect(wrong).toEqual([]);
});

it("does not take the star that opens a comment for the one that closes it", () => {
  expect(printExpression(expressionOf("1 /*/ + 1 */"))).toBe("1");
});

describe("operators", () => {
  const bracketed = (node) => {
    if (node.kind === "unary") return `(${node.operator}${bracketed(node.operand)})`;
    if (node.kind === "binary") return `(${bracketed(node.left)} ${node.operator} ${bracketed(node.right)})`;
    if (node.kind !== "conditional") return printExpression(node);
    return `(${bracketed(node.condition)} ? ${bracketed(node.whenTrue)} : ${bracketed(node.whenFalse)})`;
  };

  it.each([
    ["a || b && c == d < e + f * -g.h", "(a || (b && (c == (d < (e + (f * (-g.h)))))))"],
    ["!a % b - c >= d != e && f || g", "(((((((!a) % b) - c) >= d) != e) && f) || g)"],
    ["a - b - c / d / e", "((a - b) - ((c / d) / e))"],
    ["a ? b : c ? d : e", "(a ? b : (c ? d : e))"],
    ["a-1 -1", "(a-1 - 1)"],
  ])("%s", (text, expected) => {
    expect(bracketed(expressionOf(text))).toBe(expected);
  });
});

describe("steps", () => {
  it("belong to a traversal up to the first that is computed", () => {
    const { source, steps } = expressionOf('a.b["c"].0[i].d');
    expect(textOf(source.range)).toBe('a.b["c"].0');
    expect(steps.map(({ kind }) => kind)).toEqual(["index", "attribute"]);
  });

  it("all go into a [*], and only the dotted ones into a .*", () => {
    expect(expressionOf("a[*].b[0]").steps).toMatchObject([{ each: [{ name: "b" }, { kind: "key" }] }]);
    expect(expressionOf("a.*.b[0]").steps).toMatchObject([{ each: [{ name: "b" }] }, { kind: "key" }]);
  });
});

it("reads comments, one-line blocks, bare labels and names in any script", () => {
  const body = bodyOf('# a\nb /* c\n */ é "f\\n" { 名前 = [ // g\n1,\n] } # h\ni = provider::j::k(l...)');
  expect(printBody(body)).toBe('i = provider::j::k(l...)\nb "é" "f\\n" {\n  名前 = [1]\n}\n');
});

it.each([
  ["main.tf", "\n".repeat(MAX_FILE_TOKENS + 1)],
  ["main.tf.json", `[${"[],".repeat(MAX_FILE_TOKENS)}[]]`],
])("refuses a %s with too many tokens", (name, text) => {
  expect(errorsOf((diagnostics) => parseFile({ name, text }, diagnostics))[0][0]).toBe("File too long");
});

describe("nesting", () => {
  const around = (open, middle, close) => (levels) => `a = ${open.repeat(levels)}${middle}${close.repeat(levels)}`;
  const forms = {
    parentheses: around("(", "1", ")"),
    tuples: around("[", "1", "]"),
    objects: around("{a=", "1", "}"),
    calls: around("f(", "1", ")"),
    indexes: around("a[", "1", "]"),
    loops: around("[for a in b:", "1", "]"),
    interpolations: around('"x${', "1", '}"'),
    negations: around("!", "a", ""),
    conditionals: around("a?b:", "1", ""),
    sums: around("", "1", "+1"),
    splats: around("", "a", "[*]"),
    directives: (levels) => `a = "${"%{if a}".repeat(levels)}${"%{endif}".repeat(levels)}"`,
    blocks: (levels) => `${"a {\n".repeat(levels)}${"}\n".repeat(levels)}`,
  };
  const labels = (name, text) =>
    errorsOf((diagnostics) => parseFile({ name, text }, diagnostics)).map(([label]) => label);

  it.each(Object.entries(forms))("of %s is read up to the limit, and refused past it", (_, write) => {
    const body = bodyOf(write(MAX_NESTING_DEPTH - 2));
    expect(() => [
      printBody(body),
      [...body.attributes.values()].map(({ value }) => freeTraversals(value)),
    ]).not.toThrow();
    expect(labels("main.tf", write(MAX_NESTING_DEPTH + 1))).toEqual(["Nesting too deep"]);
    expect(labels("main.tf", write(50_000))).toEqual(["Nesting too deep"]);
  });

  it("adds up over chains of operators within each other", () => {
    expect(labels("main.tf", around("(", "1", `${"+1".repeat(100)})`)(100))).toEqual(["Nesting too deep"]);
  });

  it("does not add up over neighbours", () => {
    expect(labels("main.tf", `a = [${`1${"+1".repeat(300)},`.repeat(10)}]`)).toEqual([]);
  });

  it("is limited in JSON", () => {
    expect(labels("main.tf.json", "[".repeat(50_000))).toEqual(["Nesting too deep"]);
  });
});
