import { evaluate } from "@tfsim/core/eval/evaluate.js";
import { memoryFiles } from "@tfsim/core/files/memory.js";
import { parseExpression } from "@tfsim/core/syntax/parse.js";
import { fromPlain, toPlain } from "@tfsim/core/values/json.js";
import { UNKNOWN } from "@tfsim/core/values/value.js";
import { describe, expect, it } from "vitest";
import { scopeOf } from "./expression-scope.js";

const numbersFrom = (first) => fromPlain(Array.from({ length: 100 }, (_, index) => first + index));

function evaluator(text) {
  const expression = parseExpression({ name: "test.tf", text }, []);
  return (scope, diagnostics = []) => evaluate(expression, scope, diagnostics);
}

describe("a loop or a call over a large value", () => {
  it.each(["[for n in local.all : n + 1]", "concat(local.all, [1])"])("%s is reused until it reads another", (text) => {
    const locals = { all: numbersFrom(0) };
    const [scope, evaluateIn] = [scopeOf(locals), evaluator(text)];
    const first = evaluateIn(scope);
    expect(evaluateIn(scope)).toBe(first);
    expect(evaluateIn(scopeOf(locals))).not.toBe(first);
    evaluateIn(scope);
    locals.all = numbersFrom(500);
    expect(toPlain(evaluateIn(scope))[0]).toBeGreaterThanOrEqual(500);
  });

  it("follows the symbols of a loop around it", () => {
    const value = evaluator("[for k in [1, 2] : [for n in local.all : n * k][3]]")(scopeOf({ all: numbersFrom(0) }));
    expect(toPlain(value)).toEqual([3, 6]);
  });

  it.each(["uuid()", "core::uuid()", "templatestring(local.template, {})"])("draws again for %s", (call) => {
    let draws = 0;
    const randomBytes = (count) => new Uint8Array(count).fill(draws++);
    const scope = scopeOf({ all: numbersFrom(0), template: "id ${uuid()}" }, { applying: true, randomBytes });
    const evaluateIn = evaluator(`[for n in local.all : ${call}]`);
    expect(new Set([evaluateIn(scope), evaluateIn(scope)].flatMap(toPlain)).size).toBe(200);
  });

  it("learns the time once the apply starts", () => {
    const [scope, evaluateIn] = [scopeOf({ all: numbersFrom(0) }), evaluator("[for n in local.all : timestamp()][0]")];
    expect(evaluateIn(scope).kind).toBe(UNKNOWN.kind);
    scope.host.applying = true;
    expect(evaluateIn(scope)).toBe("1970-01-01T00:00:00Z");
  });

  it("reports its error every time", () => {
    const [scope, evaluateIn] = [scopeOf({ all: numbersFrom(0) }), evaluator("[for n in local.all : n.id]")];
    const diagnostics = [];
    evaluateIn(scope, diagnostics);
    evaluateIn(scope, diagnostics);
    expect(diagnostics).toHaveLength(2);
  });

  it("reports its branches when it is first evaluated in earnest", () => {
    const taken = new Set();
    const locals = { all: numbersFrom(0), wanted: false };
    const scope = scopeOf(locals, { onBranch: (range) => taken.add(range.start) });
    const evaluateIn = evaluator("local.wanted ? [for n in local.all : n > 5 ? 1 : 0] : []");
    evaluateIn(scope);
    expect(taken.size).toBe(1);
    locals.wanted = true;
    evaluateIn(scope);
    expect(taken.size).toBe(2);
  });
});

it.each([
  ["in a search", 'file("a.zip")', true],
  ["over a large value", '[for n in local.all : file("a.zip")][0]', false],
])("a file that a data source writes anew is read anew %s", (_, text, isSearching) => {
  const scope = scopeOf({ all: numbersFrom(0) }, { isSearching, files: memoryFiles({ "a.zip": "old" }) });
  const evaluateIn = evaluator(text);
  expect(evaluateIn(scope)).toBe("old");
  scope.host.files = memoryFiles({ "a.zip": "new" });
  expect(evaluateIn(scope)).toBe("new");
});
