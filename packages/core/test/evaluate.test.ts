import { textOf } from "@tfsim/core/diagnostics.js";
import { evaluateConstant } from "@tfsim/core/eval/constant.js";
import { templateScope, withBindings } from "@tfsim/core/eval/evaluate.js";
import { parseExpression } from "@tfsim/core/syntax/parse.js";
import { EMPTY_TUPLE } from "@tfsim/core/values/build.js";
import { display } from "@tfsim/core/values/display.js";
import { fromPlain, toPlain } from "@tfsim/core/values/json.js";
import { deepMarks, mark } from "@tfsim/core/values/marks.js";
import { EPHEMERAL, SENSITIVE, UNKNOWN } from "@tfsim/core/values/value.js";
import { describe, expect, it } from "vitest";
import { run, scopeOf } from "./expression-scope.js";

const summaries = ({ diagnostics }) => diagnostics.map(({ summary }) => summary);
const culprits = ({ diagnostics }) =>
  diagnostics.flatMap((error) => error.culprits.map(({ range, value }) => `${textOf(range)} is ${display(value)}`));

describe("errors", () => {
  const scope = scopeOf({ thing: fromPlain({ tags: null, ids: ["a"] }), index: fromPlain(3) });

  it.each([
    ['lookup(local.thing.tags, "team", "none")', ["local.thing.tags is null"]],
    ["local.thing.ids[local.index]", ['local.thing.ids is ["a"]', "local.index is 3"]],
    ["local.thing.tags.team", ["local.thing.tags is null"]],
    ['{for id in ["x", "x"] : id => 1}', ['id is "x"']],
    ["try(local.thing.ids[1])", ['local.thing.ids is ["a"]']],
  ])("point at the values behind %s", (text, wanted) => {
    expect(culprits(run(text, scope))).toEqual(wanted);
  });

  it("come once from a loop that fails for every element", () => {
    expect(summaries(run("[for x in range(100) : x.a]"))).toEqual(["Unsupported attribute"]);
  });

  it("are not repeated by what uses the failed part", () => {
    expect(summaries(run('upper("${[][0].a + 1}x")[2]'))).toEqual(["Invalid index"]);
  });

  it.each([
    "{for x in local.secrets : x => 1}",
    "[for x in local.secrets : tonumber(x)]",
    "[for x in local.secrets : {}[x]]",
    "local.secrets[*].a",
    "{}[local.secrets[0]]",
    "local.secrets[0] + 1",
    "convert(local.keyed, map(number))",
    "convert([local.keyed], list(map(number)))",
    "true ? local.keyed : 1",
  ])("keep a sensitive value out of the report on %s", (text) => {
    const secret = (plain) => mark(fromPlain(plain), SENSITIVE);
    const result = run(text, scopeOf({ secrets: secret(["hunter2", "hunter2"]), keyed: secret({ hunter2: "x" }) }));
    expect(result.diagnostics).toHaveLength(1);
    expect([result.diagnostics[0].detail, ...culprits(result)].join()).not.toContain("hunter2");
  });
});

describe("a cautious try", () => {
  const locals = { pending: UNKNOWN, none: EMPTY_TUPLE };

  it.each([
    ['try(true ? "a" : local.pending, "b")', '"a"', "(known after apply)"],
    ["can(true ? 1 : local.pending)", "true", "(known after apply)"],
    ['try(true ? "a" : local.none[0], "b")', '"a"', '"a"'],
    ['try("a", local.pending)', '"a"', '"a"'],
    ["[for x in [local.pending] : try(true ? 1 : x)]", "[1]", "[(known after apply)]"],
    ["try([for x in [] : x], 1)", "[]", "[]"],
  ])("%s", (text, today, cautious) => {
    expect(display(run(text, scopeOf(locals)).value)).toBe(today);
    expect(display(run(text, scopeOf(locals, { cautiousTry: true })).value)).toBe(cautious);
  });
});

it("reports the branches that were really decided", () => {
  const seen = [];
  const onBranch = (range, taken) => seen.push([textOf(range).slice(0, 6), taken]);
  const text = "[1 == 1 ? (2 == 3 ? 0 : 0) : (4 == 4 ? 0 : 0), local.pending ? 0 : 0]";
  run(text, scopeOf({ pending: UNKNOWN }, { onBranch }));
  expect(seen).toEqual([
    ["1 == 1", true],
    ["2 == 3", false],
  ]);
});

it("carries the ephemeral mark as it does the sensitive one", () => {
  const scope = scopeOf({ token: mark("t", EPHEMERAL) });
  expect(deepMarks(run('"${local.token}${sensitive("s")}"', scope).value)).toBe(EPHEMERAL | SENSITIVE);
  expect(deepMarks(run("{ a = local.token, b = 1 }.b", scope).value)).toBe(0);
});

describe("scopes", () => {
  it("let inner bindings hide outer ones and the module's names", () => {
    const outer = withBindings(scopeOf({ a: "module" }), new Map(Object.entries({ x: "outer", y: "outer" })));
    const inner = withBindings(outer, new Map(Object.entries({ x: "inner", local: fromPlain({ a: "bound" }) })));
    expect(toPlain(run("[x, y, local.a]", outer).value)).toEqual(["outer", "outer", "module"]);
    expect(toPlain(run("[x, y, local.a]", inner).value)).toEqual(["inner", "outer", "bound"]);
  });

  it("give a template nothing of the module", () => {
    expect(summaries(run("local.a", templateScope(scopeOf().host, new Map())))).toEqual(["Unknown variable"]);
  });

  it.each([
    ["[for x in [1] : x + 1]", []],
    ["[var.a]", ["Variables not allowed"]],
    ['upper("a")', ["Function calls not allowed"]],
  ])("allow a constant %s or say why not", (text, wanted) => {
    const diagnostics = [];
    evaluateConstant(parseExpression({ name: "test.tf", text }, diagnostics), diagnostics);
    expect(summaries({ diagnostics })).toEqual(wanted);
  });
});

describe("a value past a limit is refused, even inside try", () => {
  const repeated = (times, start, step) =>
    Array.from({ length: times }).reduce((inner) => `[for x in [${inner}] : ${step}][0]`, start);

  it.each([
    ["loops within loops", "[for a in range(1000) : [for b in range(1000) : [for c in local.wide : true]]]"],
    ["many long strings", "[for a in range(1000) : [for b in range(1000) : local.long]]"],
    ["a function's results in a loop", "[for a in range(1000) : [for b in range(1000) : slice(local.wide, 0, 999)]]"],
    ["a string that doubles", repeated(27, '"x"', '"${x}${x}"')],
    ["a tuple that doubles", repeated(27, "1", "[x, x]")],
    ["deep nesting", repeated(30, "1", `${"[".repeat(20)}x${"]".repeat(20)}`)],
  ])("%s", (_, text) => {
    const scope = scopeOf({ wide: fromPlain(new Array(1000).fill(true)), long: "x".repeat(1000) });
    expect(summaries(run(`try(${text}, 0)`, scope))).toEqual(["Value too large"]);
  });
});
