import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadScenario, runScenario } from "@tfsim/check/index.js";
import { expect, test } from "vitest";
import { fileWith } from "../../../test-support/scratch.js";
import { Bench, plain, unknownIn } from "./bench.js";

const made = (type) => ({ type, computed: true });
const schema = {
  attributes: { id: made("string"), name: { type: "string" }, url: made("string"), rank: made("number") },
};

const custom = {
  acme: {
    resources: {
      acme_queue: {
        schema,
        force_new: ["name"],
        plan: ({ planned }) => (planned.name ? { url: `https://${planned.name}` } : undefined),
        apply({ objects, generate }) {
          if (objects("acme_queue").length === 2) throw new Error("quota exceeded");
          return { id: generate("q-{hex:8}"), rank: objects("acme_queue").length, name: "ignored" };
        },
      },
    },
    data: {
      acme_queues: {
        schema: { attributes: { names: made(["list", "string"]) } },
        read: ({ objects }) => ({ names: objects("acme_queue").map(({ name }) => name) }),
      },
    },
  },
};

test("code decides values at plan, from what is known", () => {
  const bench = new Bench({ custom });
  expect(unknownIn(bench.plan("acme_queue", 'name = "a"').value)).toEqual(["id", "rank"]);
  expect(unknownIn(bench.plan("acme_queue", "name = unknown").value)).toEqual(["id", "name", "rank", "url"]);
  const prior = bench.apply("acme_queue", 'name = "a"');
  expect(bench.plan("acme_queue", 'name = "a"', prior).value).toBe(prior);
  expect(bench.plan("acme_queue", 'name = "b"', prior).replaces).toEqual(["name"]);
});

test("code sees the cloud, sets only what is unknown, and refuses by throwing", () => {
  const bench = new Bench({ custom });
  bench.apply("acme_queue", 'name = "a"');
  expect(plain(bench.apply("acme_queue", 'name = "b"'))).toEqual({
    id: expect.stringMatching(/^q-\w{8}$/),
    name: "b",
    rank: 1,
    url: "https://b",
  });
  expect(bench.apply("acme_queue", 'name = "c"')).toMatchObject({ kind: "invalid", detail: "quota exceeded" });
  expect(plain(bench.read("acme_queues", ""))).toEqual({ names: ["a", "b"] });
  expect(bench.managed("acme_queue").guesses.value("url")).toBe(false);
});

test.each([
  [() => ({ rank: "first" }), 'gave "rank" no number'],
  [async () => ({}), "must not be async"],
])("a mistake in the code is not taken for the provider's refusal", (apply, message) => {
  const bench = new Bench({ custom: { "hashicorp/acme": { resources: { acme_queue: { schema, apply } } } } });
  expect(() => bench.apply("acme_queue", "")).toThrow(message);
});

test("code serves a whole scenario, with no schema", async () => {
  const steps = [2, 3].map((queues) => ({ do: "apply", vars: { queues } }));
  const file = fileWith("scenario.json", { steps });
  const main = `variable "queues" {}
    resource "acme_queue" "q" {
      count = var.queues
      name  = "q\${count.index}"
    }
    output "urls" { value = acme_queue.q[*].url }`;
  writeFileSync(join(dirname(file), "main.tf"), main);
  const providers = { acme: { resources: { acme_queue: { ...custom.acme.resources.acme_queue, schema: undefined } } } };
  const [first, second] = runScenario(await loadScenario(file, { providers }), { seed: 1 }).steps;
  expect(first.outputs).toEqual({ urls: ["https://q0", "https://q1"] });
  expect(second.errors).toMatchObject([{ origin: "provider", detail: expect.stringContaining("quota exceeded") }]);
});
