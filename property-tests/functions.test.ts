import { gunzipSync } from "node:zlib";
import { callFunction } from "@tfsim/core/functions/call.js";
import { CallError } from "@tfsim/core/functions/call-error.js";
import { findFunction, functionNames } from "@tfsim/core/functions/registry.js";
import { fromPlain, toPlain } from "@tfsim/core/values/json.js";
import fc from "fast-check";
import { expect, it } from "vitest";
import { run, scopeOf } from "../packages/core/test/expression-scope.js";

const { host } = scopeOf();
const call = (name, ...args) => callFunction(findFunction(name, "terraform"), args, host);
const options = { seed: 1, numRuns: 200 };

const text = fc
  .array(fc.constantFrom("a", "word ", " ", "\n", "\t", '"', "\\", "/", "#", ": ", "- ", "é", "🐢", "<", "yes", "1"), {
    maxLength: 60,
    size: "max",
  })
  .map((pieces) => pieces.join(""));

const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.integer(),
    fc.boolean(),
    fc.constant(null),
    fc.array(tie("data"), { maxLength: 3 }),
    fc.dictionary(text, tie("data"), { maxKeys: 3 }),
  ),
}));

it("jsondecode undoes jsonencode", () => {
  const roundTrip = (plain) => toPlain(call("jsondecode", call("jsonencode", fromPlain(plain))));
  fc.assert(
    fc.property(data, (plain) => void expect(roundTrip(plain)).toEqual(plain)),
    options,
  );
});

it("yamldecode undoes yamlencode", () => {
  const roundTrip = (plain) => toPlain(call("yamldecode", call("yamlencode", fromPlain(plain))));
  fc.assert(
    fc.property(data, (plain) => void expect(roundTrip(plain)).toEqual(plain)),
    options,
  );
});

it("zlib undoes base64gzip", () => {
  const roundTrip = (plain) => gunzipSync(Buffer.from(call("base64gzip", plain), "base64")).toString();
  const repetitive = fc.array(text).map((pieces) => [...pieces, ...pieces.toReversed()].join(""));
  fc.assert(
    fc.property(repetitive, (plain) => void expect(roundTrip(plain)).toBe(plain)),
    { ...options, numRuns: 50 },
  );
});

it.each(["terraform", "opentofu"])(
  "every function of %s answers any arguments with a value or a CallError",
  (dialect) => {
    const scope = scopeOf({}, { dialect });
    const samples = [
      ...[
        '""',
        '"a"',
        '"%s"',
        '"10.0.0.0/8"',
        "0",
        "-1",
        "2.5",
        "1e30",
        "1 / 0",
        "true",
        "null",
        "tostring(null)",
        "[]",
        "{}",
      ],
      ...[
        '["a", null]',
        "[[1], 2]",
        "tolist([1, 2])",
        'toset(["a"])',
        "{ a = null }",
        'tomap({ a = ["b"] })',
        "uuid()",
      ],
      ...[
        "[uuid()]",
        'toset([uuid(), "a"])',
        "jsondecode(uuid())",
        'split("", uuid())',
        "sensitive(1)",
        '[sensitive("a")]',
      ],
    ].map((source) => run(source, scope).value);
    for (const name of functionNames(dialect).filter((name) => !name.startsWith("core::"))) {
      const definition = findFunction(name, dialect);
      const minLength = definition.parameters.length;
      const args = fc.array(fc.constantFrom(...samples), {
        minLength,
        maxLength: minLength + (definition.rest ? 3 : 0),
      });
      const answers = (given) => {
        const result = callFunction(definition, given, scope.host);
        return result instanceof CallError || typeof result !== "object" ? result !== undefined : "kind" in result;
      };
      expect(fc.check(fc.property(args, answers), options), name).toMatchObject({ failed: false });
    }
  },
);
