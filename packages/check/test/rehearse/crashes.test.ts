import { rehearse } from "@tfsim/check/rehearse/rehearse.js";
import { describe, expect, test } from "vitest";
import { fileWith } from "../../../../test-support/scratch.js";
import { block, CREATES_FIRST, findingOf, loadVersion, rehearsed, risksIn } from "./support.js";

const object = (name, ...lines) => block("lab_object", name, ...lines);
const role = (...more) => block("aws_iam_role", "a", 'name = "worker"', 'assume_role_policy = "{}"', ...more);

test("a replacement has three failed creates, a failed delete and two interruptions", () => {
  const zoned = (zone) => object("a", 'name = "a"', `zone = "${zone}"`);
  expect(rehearsed(zoned("x"), zoned("y")).crashPoints).toEqual({ tried: 6, stuck: 0, untracked: 1 });
});

test("a tainted object that stands in its own way is stuck, and has a way out", () => {
  const result = rehearsed("", object("a", "count = 2", `name = "a\${count.index}"`, CREATES_FIRST));
  expect([risksIn(result), result.crashPoints.stuck]).toEqual([["warning recovers"], 2]);
  expect(findingOf(result, "recovers").recovery).toMatchObject({
    commands: ["terraform destroy '-target=lab_object.a[0]'", "terraform apply"],
    deletes: [],
    abandons: [],
  });
});

test("an untracked object is a note with its import block, and an invented id is not passed off as real", () => {
  const blockFor = (text) => findingOf(rehearsed("", text), "recovers", /note/).recovery.importBlock;
  expect(blockFor(role())).toBe('import {\n  to = aws_iam_role.a\n  id = "worker"\n}');
  expect(blockFor(object("a", 'name = "a"'))).toContain('id = "ID"');
  expect(risksIn(rehearsed("", role()))).toEqual([]);
});

test("a change that fails by itself gets its way out, and says what that deletes", () => {
  const stack = (zone) =>
    object("net", 'name = "n"', `zone = "${zone}"`) + object("vm", 'name = "v"', "peer_id = lab_object.net.id");
  expect(findingOf(rehearsed(stack("x"), stack("y")), "apply-succeeds").recovery).toMatchObject({
    commands: ["terraform apply -replace=lab_object.vm"],
    deletes: ["lab_object.vm"],
  });
});

test("a tainted object that cannot be replaced is untainted, before the retry if that would delete it", () => {
  const wayOut = (text) => findingOf(rehearsed("", text), "recovers").recovery;
  const table = block(
    "aws_dynamodb_table",
    "a",
    'name = "orders"',
    'hash_key = "id"',
    "deletion_protection_enabled = true",
  );
  expect(wayOut(table).commands).toEqual(["terraform untaint aws_dynamodb_table.a", "terraform apply"]);
  expect(wayOut(table).beforeRetry).toBeUndefined();
  expect(wayOut(block("aws_secretsmanager_secret", "a", 'name = "a"'))).toMatchObject({ beforeRetry: true });
});

describe("a large change", () => {
  const stack = (count) =>
    object("a", `count = ${count}`, `name = "a\${count.index}"`, CREATES_FIRST) +
    object("b", `count = ${count}`, `name = "b\${count.index}"`, "parent_id = lab_object.a[count.index].id");

  test("gives in parts what it gives whole", () => {
    const [parts, whole] = [0, Number.POSITIVE_INFINITY].map((whole) =>
      rehearsed(stack(2), stack(6), { work: { whole } }),
    );
    expect([risksIn(parts), parts.crashPoints]).toEqual([risksIn(whole), whole.crashPoints]);
    expect(parts.crashPoints).toEqual({ tried: 32, stuck: 4, untracked: 8 });
  });

  test("stays in small parts though one object gathers a whole block", () => {
    const gathered = (zone) =>
      object("a", "count = 14", `name = "a\${count.index}"`, `zone = "${zone}"`) +
      object("all", 'name = "all"', 'note = join(",", lab_object.a[*].id)');
    const work = { whole: 0, most: 700, ofSecondLook: 0 };
    expect(rehearsed(gathered("x"), gathered("y"), { work }).crashPoints).toEqual({
      tried: 86,
      stuck: 0,
      untracked: 14,
    });
  });

  test("is sampled past the limit, one point of each kind first, and says so", () => {
    const result = rehearsed(stack(0), stack(20), { work: { whole: 0, most: 48 } });
    expect(result.crashPoints).toEqual({ tried: 8, stuck: 1, untracked: 2, sampledFrom: 160 });
  });
});

describe("after a failed apply", () => {
  const stored = (name, ...instances) => ({
    mode: "managed",
    type: "lab_object",
    name,
    provider: 'provider["registry.terraform.io/hashicorp/lab"]',
    instances: instances.map(({ id, ...rest }) => ({ attributes: { id, name: id.split("-")[0] }, ...rest })),
  });
  const text = (value) => ({ value, type: "string" });
  const stack =
    ["half", "twice", "gone", "sound"].map((name) => object(name, `name = "${name}"`)).join("") +
    ["gone", "sound"].map((name) => `output "${name}" { value = lab_object.${name}.id }\n`).join("");
  const from = (resources, outputs) =>
    rehearse(loadVersion(stack), { state: fileWith("state.json", { version: 4, resources, outputs }) });

  test("what is tainted, deposed, missing and stale is named", () => {
    const resources = [
      stored("half", { id: "half-1", status: "tainted" }),
      stored("twice", { id: "twice-2" }, { id: "older-3", deposed: "00000001" }),
      stored("sound", { id: "sound-4" }),
    ];
    const result = from(resources, { gone: text("gone-5"), sound: text("sound-4") });
    expect(result.leftovers).toEqual({
      tainted: ["lab_object.half"],
      deposed: ["lab_object.twice"],
      missing: ["lab_object.gone"],
      staleOutputs: ["gone"],
    });
    expect(result.changes).toContainEqual({ address: "lab_object.twice", action: "delete", deposed: true });
    expect([result.applies, result.rollback]).toEqual([true, undefined]);
  });

  test("a sound state has no leftovers, though an output is to switch to a new object", () => {
    expect(from([stored("sound", { id: "sound-4" })], { gone: text("sound-4") }).leftovers).toBeUndefined();
  });
});
