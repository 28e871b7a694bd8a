import { markdownReport } from "@tfsim/cli/report/markdown.js";
import { repositoryMarkdown } from "@tfsim/cli/report/repository.js";
import { describe, expect, it } from "vitest";
import { checkText } from "../../check/test/lab.js";

describe("a check that ran out of time", async () => {
  const result = await checkText('resource "terraform_data" "a" {}', { runs: 1 });
  const whole = { ...result, folder: "a", kind: "module", failOn: "error", accepted: [], commandFor: () => "" };
  const cut = { ...whole, folder: "b", unfinished: { warmUp: false, failures: 2 } };

  it("says so in Markdown", () => {
    expect(markdownReport(cut)).toContain("There was no time to decide whether 2 more failures are bugs.");
  });

  it.each([undefined, "abc1234"])("keeps a repository from being called clean, with the base %s", (base) => {
    const report = (...folders) => repositoryMarkdown({ folders, subjects: 2, base, interrupted: false });
    expect(report(whole)).toMatch(/^## ✓/);
    expect(report(whole, cut)).toMatch(/^## No.*out of time/s);
  });
});
