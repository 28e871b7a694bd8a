import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { accepted, Bench, plain, unknownIn } from "./bench.js";
import { summary } from "./look.js";

// Recorded on Terraform 1.15.5 with null 3.3.0, random 3.9.0, time 0.14.0, local 2.9.0 and tls 4.3.0:
// `before` was planned and applied, and then `after` was planned.
const examples = readFileSync(new URL("fixtures/real-providers.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const bench = new Bench();
const key = JSON.stringify(accepted(bench.apply("tls_private_key", 'algorithm = "RSA"')).get("private_key_pem"));

test.each(examples.map((example) => [example.type, example.before, example.after, example]))(
  "%s from { %s } to { %s }",
  (type, before, after, example) => {
    const planned = accepted(bench.plan(type, before.replace("KEY", key))).value;
    const applied = accepted(bench.apply(type, before.replace("KEY", key)));
    const { value, replaces } = accepted(bench.plan(type, after.replace("KEY", key), applied));
    const observed = {
      planned: plain(planned),
      unknown: unknownIn(planned),
      applied: plain(applied),
      action: value === applied ? "no-op" : replaces.length > 0 ? "replace" : "update",
      planned2: plain(value),
      unknown2: unknownIn(value),
    };
    expect(summary(example, observed)).toEqual(example.expected);
  },
);
