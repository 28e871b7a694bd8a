import { blocksIn, bodyOf } from "@tfsim/check/remedies/text/blocks.js";
import { settingLifecycle } from "@tfsim/check/remedies/text/edits.js";
import { allOf, negated } from "@tfsim/check/remedies/text/expressions.js";
import { laidOut } from "@tfsim/check/remedies/text/layout.js";
import { describe, expect, it } from "vitest";
import { lines } from "./support.js";

function ignoringName(text) {
  const file = { name: "main.tf", text };
  return laidOut(file, settingLifecycle(blocksIn(bodyOf(file))[0], { ignore_changes: ["name"] }));
}

const within = (...inner) => lines('resource "a" "b" {', ...inner.map((line) => line && `  ${line}`), "}");
const lifecycle = (...inner) => ["lifecycle {", ...inner.map((line) => `  ${line}`), "}"];
const IGNORING = lifecycle("ignore_changes = [name]");

describe("an edit", () => {
  it.each([
    ["an empty block", 'resource "a" "b" {}\n', within(...IGNORING)],
    ["a block on one line", 'resource "a" "b" { x = 1 }\n', within("x = 1", "", ...IGNORING)],
    ["a heredoc", within("x = <<E", "}", "E"), within("x = <<E", "}", "E", "", ...IGNORING)],
    [
      "a last comment, and signs that are not lined up",
      within("x = 1", "long = 2", "# end"),
      within("x = 1", "long = 2", "# end", "", ...IGNORING),
    ],
    [
      "a neighbour",
      within("lifecycle { prevent_destroy = true }"),
      within(...lifecycle("prevent_destroy = true", "ignore_changes  = [name]")),
    ],
    ["a list", within(...lifecycle("ignore_changes = [tags]")), within(...lifecycle("ignore_changes = [tags, name]"))],
    [
      "a list of lines",
      within(...lifecycle("ignore_changes = [", "  tags # theirs", "]")),
      within(...lifecycle("ignore_changes = [", "  name,", "  tags # theirs", "]")),
    ],
  ])("fits in with %s, under either line end", (_what, before, after) => {
    expect(ignoringName(before)).toBe(after);
    expect(ignoringName(before.replaceAll("\n", "\r\n"))).toBe(after.replaceAll("\n", "\r\n"));
  });

  it("keeps the meaning of the terms that it joins", () => {
    expect(allOf(["a || b", negated("c && d"), negated("length(e) > 0")])).toBe(
      "(a || b) && !(c && d) && length(e) == 0",
    );
    expect(allOf(["var.x != null", "var.x.on"])).toBe("var.x != null && try(var.x.on, false)");
  });
});
