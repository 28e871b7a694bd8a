import { expect, test } from "vitest";
import { REFACTORINGS } from "../../../../test-support/refactorings.js";
import { block, bucket, findingOf, instance, rehearsed, risksIn } from "./support.js";

const movesOf = ({ moved }) => moved.map(({ from, to }) => `${from} ${to}`.replace(/[a-z]+_\w+\./g, ""));
const data = (name, ...lines) => block("terraform_data", name, ...lines);

test.for(REFACTORINGS)("$name gets its moved blocks, with which nothing is deleted", ({ before, after, moves }) => {
  const result = rehearsed(before, after);
  expect(movesOf(result)).toEqual(moves);
  expect(new Set(risksIn(result))).toEqual(new Set(["error no-needless-replacement"]));
  const mended = rehearsed(before, { ...after, "moved.tf": result.movedBlocks.join("\n") });
  expect([risksIn(mended), mended.changes.filter(({ action }) => /delete|replace/.test(action))]).toEqual([[], []]);
});

test("a rename that also updates is a move, and one that replaces anyway is none", () => {
  expect(movesOf(rehearsed(bucket("a"), bucket("b", 'tags = { team = "x" }', "force_destroy = false")))).toEqual([
    "a b",
  ]);
  expect(movesOf(rehearsed(instance("a", "a", "monitoring = true"), instance("b", "b", "monitoring = true")))).toEqual(
    [],
  );
});

test("a child whose parent is really replaced does not move", () => {
  const stack = (zone, name) =>
    data("net", `triggers_replace = "${zone}"`) + data(name, "triggers_replace = terraform_data.net.id");
  expect(movesOf(rehearsed(stack("x", "a"), stack("y", "b")))).toEqual([]);
});

test("another object that merely has the same type does not move", () => {
  const keyed = (key) => instance("a", "a", `for_each = toset(["${key}"])`, "tags = { Name = each.key }");
  const running = (name, command) => data(name, `provisioner "local-exec" { command = "${command}" }`);
  expect(movesOf(rehearsed(keyed("x"), keyed("y")))).toEqual([]);
  expect(movesOf(rehearsed(data("a", "input = 1"), data("b", "input = 2")))).toEqual([]);
  expect(movesOf(rehearsed(running("a", "seed"), running("b", "migrate")))).toEqual([]);
});

test("moves are found though prevent_destroy stops the plan", () => {
  const guard = "lifecycle { prevent_destroy = true }";
  const result = rehearsed(bucket("a", "count = 1", guard), bucket("a", 'for_each = toset(["main"])', guard));
  expect([result.applies, movesOf(result)]).toEqual([false, ['a[0] a["main"]']]);
});

test("does not say that going back works when a delete takes the queue that the revert has just adopted", () => {
  const counted = block("aws_sqs_queue", "q", "count = 1", 'name = "jobs"');
  const keyed = block("aws_sqs_queue", "q", 'for_each = toset(["jobs"])', "name = each.key");
  const moved = 'moved {\n from = aws_sqs_queue.q[0]\n to = aws_sqs_queue.q["jobs"]\n}\n';
  const result = rehearsed(counted, keyed + moved);
  expect(findingOf(result, "rolls-back").summary).toBe("Going back leaves aws_sqs_queue.q missing");
  expect(result.rollback).toMatchObject({
    ok: false,
    moved: [{ from: 'aws_sqs_queue.q["jobs"]', to: "aws_sqs_queue.q[0]" }],
  });
});
