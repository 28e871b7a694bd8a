import { adviceOnReaction } from "@tfsim/check/properties/rule-advice.js";
import { expect, test } from "vitest";

test("keys are advised for an object that another's delete took away, and not for an overwritten setting", () => {
  const deleted = { type: "cloud-reacted", rule: "one-owner", object: 1, by: 2 };
  expect(adviceOnReaction(deleted)).toContain("for_each");
  expect(adviceOnReaction({ ...deleted, now: {} })).toContain("ignore_changes");
});
