import { check } from "@tfsim/check/check.js";
import { rehearse } from "@tfsim/check/rehearse/rehearse.js";
import { loadConfiguration } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../../../test-support/scratch.js";
import { block, bucket, CREATES_FIRST, findingOf, instance, loadVersion, rehearsed, risksIn } from "./support.js";

const object = (name, ...lines) => block("lab_object", name, ...lines);

function withModel(model, before, after) {
  const [from, now] = [{ "main.tf": before }, { "main.tf": after, "tfsim.json": model }].map((it) => folderWith(it));
  return rehearse(now, { from });
}

describe("the change itself", () => {
  test("an update in place is quiet, and can be taken back", () => {
    const result = rehearsed(object("a", 'name = "a"'), object("a", 'name = "a"', 'note = "new"'));
    expect(result).toMatchObject({ applies: true, findings: [], rollback: { ok: true } });
    expect(result.changes).toEqual([{ address: "lab_object.a", action: "update" }]);
    expect(result.crashPoints).toEqual({ tried: 2, stuck: 0, untracked: 0 });
  });

  test("a refusal that a search would excuse is an error", () => {
    const guarded = (zone) => object("a", 'name = "a"', `zone = "${zone}"`, "lifecycle { prevent_destroy = true }");
    const result = rehearsed(guarded("x"), guarded("y"));
    expect([result.applies, risksIn(result)]).toEqual([false, ["error apply-succeeds"]]);
  });

  test("a failure in one order of thousands is found", () => {
    const link = (n) => object(`l${n}`, `name = "l${n}"`, n > 0 ? `peer_id = lab_object.l${n - 1}.id` : "");
    const chain = Array.from({ length: 12 }, (_, n) => link(n)).join("");
    const late = object("late", 'name = "taken"', "peer_id = lab_object.l11.id");
    const result = rehearsed(object("old", 'name = "taken"'), chain + late);
    expect(findingOf(result, "apply-succeeds")).toMatchObject({ severity: "error", code: "object-already-exists" });
    expect(result.applies).toBe(false);
  });

  test("a plan that never settles is told once, and not for each crash point", () => {
    const result = rehearsed("", object("a", 'name = "a"', "note = timestamp()"));
    expect([risksIn(result), result.crashPoints.stuck]).toEqual([["error converges"], 0]);
  });

  test("an order that succeeds and does not converge is found", () => {
    const queue = (name) => block("aws_sqs_queue", name, 'name = "jobs"');
    expect(risksIn(rehearsed(queue("a"), queue("b")))).toContain("error converges");
  });

  test("a replacement names its attribute, and the chain behind it", () => {
    const stack = (zone) =>
      object("net", "count = 2", `name = "net\${count.index}"`, `zone = count.index == 1 ? "${zone}" : "x"`) +
      object("vm", 'name = "vm"', "parent_id = lab_object.net[1].id") +
      object("disk", 'name = "disk"', "parent_id = lab_object.vm.id") +
      block("terraform_data", "hook", "lifecycle { replace_triggered_by = [lab_object.disk] }");
    const chains = rehearsed(stack("x"), stack("y")).replacements.map(({ address, attributes, chain }) =>
      [address, ...attributes, ...chain].join(" ").replaceAll("lab_object.", ""),
    );
    expect(chains).toEqual([
      "net[1] zone",
      "vm parent_id net[1]",
      "disk parent_id vm net[1]",
      "terraform_data.hook disk vm net[1]",
    ]);
  });

  test("the new version may look up what the old one makes", () => {
    const own = object("a", 'name = "a"');
    expect(risksIn(rehearsed(own, `${own}data "lab_object" "a" { name = "a" }`))).toEqual([]);
  });
});

describe("keeps-data", () => {
  test("removing a block that holds data is an error, and forgetting it is not", () => {
    expect(risksIn(rehearsed(bucket("a"), ""))).toEqual(["error keeps-data"]);
    const forgotten = "removed {\nfrom = aws_s3_bucket.a\nlifecycle { destroy = false }\n}";
    expect(findingOf(rehearsed(bucket("a"), forgotten), "keeps-data")).toBeUndefined();
  });

  test("keep adds a user's own objects", () => {
    const key = (version) => block("terraform_data", "key", `triggers_replace = ${version}`);
    expect(risksIn(withModel({}, key(1), key(2)))).toEqual([]);
    expect(risksIn(withModel({ keep: ["terraform_data.key"] }, key(1), key(2)))).toContain("error keeps-data");
    const wrong = folderWith({ "main.tf": key(1), "tfsim.json": { keep: ["key"] } });
    expect(() => loadConfiguration(wrong)).toThrow(/tfsim.json:3: "key" is not the address/);
  });
});

describe("stays-available", () => {
  const pair = (ami, ...more) => instance("web", ami, "count = 2", ...more);

  test("holds when the new object comes first, or another stays", () => {
    expect(risksIn(rehearsed(pair("a"), pair("b")))).toEqual(["warning stays-available"]);
    expect(risksIn(rehearsed(pair("a", CREATES_FIRST), pair("b", CREATES_FIRST)))).toEqual([]);
    expect(risksIn(rehearsed(pair("a"), instance("web", "a", "count = 1")))).toEqual([]);
    expect(risksIn(rehearsed(pair("a"), ""))).toEqual([]);
  });

  test("is broken by an order that none of those tried happens to take", () => {
    const keyed = (ami, key) => instance("web", ami, `for_each = toset([for n in range(12) : "${key}\${n}"])`);
    expect(risksIn(rehearsed(keyed("a", "blue"), keyed("b", "green")))).toEqual(["warning stays-available"]);
  });

  test("available adds a user's own objects, and may name one instance", () => {
    const gate = (first) =>
      block("terraform_data", "gate", "count = 2", `triggers_replace = [${first}, 1][count.index]`);
    expect(risksIn(withModel({ available: ["terraform_data.gate"] }, gate(1), gate(2)))).toEqual([]);
    expect(risksIn(withModel({ available: ["terraform_data.gate[0]"] }, gate(1), gate(2)))).toEqual([
      "warning stays-available",
    ]);
  });
});

describe("rolls-back", () => {
  const renamed = `${bucket("b")}moved {\nfrom = aws_s3_bucket.a\nto = aws_s3_bucket.b\n}`;

  test("a revert that drops a moved block is told the one that leads back", () => {
    const { rollback, findings } = rehearsed(bucket("a"), renamed);
    expect(rollback).toMatchObject({ ok: false, moved: [{ from: "aws_s3_bucket.b", to: "aws_s3_bucket.a" }] });
    expect(new Set(findings.map(({ property, severity, line }) => `${property} ${severity} ${line}`))).toEqual(
      new Set(["rolls-back warning 1"]),
    );
  });

  test("to delete what the change added loses nothing", () => {
    expect(rehearsed("", bucket("a")).rollback).toMatchObject({ ok: true, changes: [{ action: "delete" }] });
  });
});

test("check goes back from an upgrade too", async () => {
  const moved = (name) => `${bucket(name)}moved {\nfrom = aws_s3_bucket.a\nto = aws_s3_bucket.${name}\n}`;
  const checked = (text) => check(loadVersion(text), { from: loadVersion(bucket("a")), runs: 5 });
  expect(risksIn(await checked(moved("b")))).toContain("warning rolls-back");
  expect(risksIn(await checked(bucket("a", "force_destroy = true")))).toEqual([]);
});
