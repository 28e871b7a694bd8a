import { add, divide, subtract } from "@tfsim/core/values/arithmetic.js";
import { convert } from "@tfsim/core/values/convert.js";
import { identical } from "@tfsim/core/values/equality.js";
import { elementsOf, isWhollyKnown, typeOf } from "@tfsim/core/values/inspect.js";
import { fromPlain } from "@tfsim/core/values/json.js";
import { float, parseNumber } from "@tfsim/core/values/number.js";
import { mayBecome, unknownNotNull } from "@tfsim/core/values/refine.js";
import { listType, mapType } from "@tfsim/core/values/type.js";
import { Sequence, UNKNOWN, Unknown } from "@tfsim/core/values/value.js";
import fc from "fast-check";
import { expect, it } from "vitest";
import { run, scopeOf } from "../packages/core/test/expression-scope.js";

const settings = { seed: 1, numRuns: 1000 };

const word = fc.constantFrom("", "a", "a-b", "b");
const INPUTS = {
  string: ["string", word],
  number: ["number", fc.integer({ min: -1, max: 3 })],
  bool: ["bool", fc.boolean()],
  list: [listType("string"), fc.array(word, { maxLength: 3 })],
  map: [mapType("string"), fc.dictionary(word, word, { maxKeys: 2 })],
};

// Each form gives its own type, and holds `<type>` where another expression goes. In Terraform itself, the type of a
// conditional can change once the branch not taken is known, so both branches here always have one type.
const FORMS = {
  string: [
    ['""', '"a"', '"a-b"'],
    '"a-${<string>}"',
    '"${<string>}${<number>}"',
    '"%{ for x in <list> }${x}%{ endfor }"',
    "upper(<string>)",
    'join("-", <list>)',
    "try(<list>[<number>], <string>)",
    "try(<map>[<string>], <string>)",
    "lookup(<map>, <string>, <string>)",
    "{ p = <string>, q = <number> }.p",
  ],
  number: [
    ["0", "1", "3", "(local.bool ? 0 : 1)", "(local.bool ? 1 : 3)"],
    "(<number> + <number>)",
    "(-<number>)",
    "length(<list>)",
    "length(toset(<list>))",
    "length(<string>)",
  ],
  bool: [
    ["true", "false"],
    "(!<bool>)",
    "(<bool> && <bool>)",
    "(<bool> || <bool>)",
    "(<number> < <number>)",
    "(<number> >= <number>)",
    "(<number> == <number>)",
    "(<string> == <string>)",
    "(<string> != null)",
    "(<list> == <list>)",
    "([<string>, <number>] == [<string>, <number>])",
    'startswith(<string>, "a-")',
    "contains(<list>, <string>)",
    "can(<list>[<number>])",
  ],
  list: [
    ['tolist(["a"])', 'tolist(["b", "a"])'],
    'tolist([<string>, "a"])',
    "concat(<list>, <list>)",
    "<list>[*]",
    "convert([for x in <list> : upper(x) if <bool>], list(string))",
    "convert(toset(<list>), list(string))",
  ],
  map: [
    ['tomap({ a = "b" })'],
    'tomap({ a = <string>, b = "a" })',
    "convert({ (<string>) = <string> }, map(string))",
    "convert({ for k, v in <map> : k => <string> if v != <string> }, map(string))",
  ],
};

function expressionsOf(depth) {
  const inner = depth > 0 ? expressionsOf(depth - 1) : undefined;
  const filled = (form) =>
    fc
      .tuple(...form.split(/<([a-z]+)>/).map((part, index) => (index % 2 ? inner[part] : fc.constant(part))))
      .map((parts) => `(${parts.join("")})`);
  const entries = Object.entries(FORMS).map(([type, [literals, ...forms]]) => {
    const leaf = fc.oneof(fc.constantFrom(...literals), fc.constant(`local.${type}`));
    const compound = inner ? [...forms, `<bool> ? <${type}> : <${type}>`].map(filled) : [];
    return [
      type,
      inner ? fc.oneof({ arbitrary: leaf, weight: 1 }, { arbitrary: fc.oneof(...compound), weight: 3 }) : leaf,
    ];
  });
  return Object.fromEntries(entries);
}

const HIDINGS = [
  (value) => value,
  () => UNKNOWN,
  (value) => new Unknown(typeOf(value)),
  (value) => unknownNotNull(typeOf(value)),
  (value) =>
    value instanceof Sequence
      ? new Sequence(
          "list",
          value.items.map(() => new Unknown("string")),
          "string",
        )
      : value,
];

const inputs = fc.record(
  Object.fromEntries(
    Object.entries(INPUTS).map(([name, [type, plain]]) => [
      name,
      fc.record({ value: plain.map((data) => convert(fromPlain(data), type)), hide: fc.constantFrom(...HIDINGS) }),
    ]),
  ),
);

function admits(partial, known) {
  if (isWhollyKnown(partial)) return identical(partial, known);
  if (partial instanceof Unknown) return mayBecome(partial, known);
  const [partials, knowns] = [elementsOf(partial), elementsOf(known)];
  return (
    partial.kind === known.kind &&
    String(partial.keys) === String(known.keys) &&
    partials.length === knowns.length &&
    partials.every((element, position) => admits(element, knowns[position]))
  );
}

it("making an input unknown never contradicts the known answer", () => {
  const spread = { unknown: 0, partlyKnown: 0, decidedAnyway: 0 };
  // Shallow conditions are where the edges of a refinement show.
  const expressions = fc.oneof(expressionsOf(1).bool, fc.oneof(...Object.values(expressionsOf(3))));
  const property = fc.property(expressions, inputs, (text, given) => {
    const scopeWith = (pick) =>
      scopeOf(Object.fromEntries(Object.entries(given).map(([name, input]) => [name, pick(input)])));
    const known = run(
      text,
      scopeWith(({ value }) => value),
    );
    const partial = run(
      text,
      scopeWith(({ value, hide }) => hide(value)),
    );
    expect([...known.diagnostics, ...partial.diagnostics].map(({ detail }) => detail)).toEqual([]);
    expect(isWhollyKnown(known.value)).toBe(true);
    expect(admits(partial.value, known.value), `${partial.answer()} against ${known.answer()}`).toBe(true);

    const readsUnknown = Object.entries(given).some(
      ([name, { value, hide }]) => text.includes(`local.${name}`) && !isWhollyKnown(hide(value)),
    );
    if (partial.value instanceof Unknown) spread.unknown++;
    else if (!isWhollyKnown(partial.value)) spread.partlyKnown++;
    else if (readsUnknown) spread.decidedAnyway++;
  });
  fc.assert(property, { ...settings, numRuns: 3000 });
  for (const count of Object.values(spread)) expect(count).toBeGreaterThan(30);
});

const double = fc.double({ min: 1e-100, max: 1e100, noNaN: true }).chain((size) => fc.constantFrom(size, -size));

it("at 53 bits, arithmetic rounds as the processor does", () => {
  const property = fc.property(double, double, (left, right) => {
    const results = [add, subtract, divide].map((operate) => operate(float(left), float(right)).value);
    expect(results).toEqual([left + right, left - right, left / right]);
  });
  fc.assert(property, settings);
});

it("a decimal prints as it was written", () => {
  const decimal = fc.stringMatching(/^-?(0|[1-9][0-9]{0,40})\.[0-9]{0,40}[1-9]$/);
  fc.assert(
    fc.property(decimal, (text) => parseNumber(text).toString() === text),
    settings,
  );
});
