import { existsSync, readdirSync } from "node:fs";
import { check } from "@tfsim/check/check.js";
import { packagePath } from "@tfsim/core/package-path.js";
import { describe, expect, it } from "vitest";
import { LAB } from "../../../test-support/conformance.js";
import { bugsIn } from "./lab.js";

/** The property of each bug that is not a failed apply. */
const PROPERTIES = {
  "cleanup-skipped-on-create-first": "cleanup-runs",
  "deferred-lookup-forces-replacement": "no-needless-replacement",
  "destroy-provisioner-null-tags": "destroy-succeeds",
  "destroy-stuck-provider-after-drift": "destroy-succeeds",
  "ignore-changes-dead-id": "no-dead-references",
  "output-never-settles": "converges",
  "setup-not-rerun-after-drift": "no-dead-references",
  "timestamp-perpetual-diff": "converges",
  "upgrade-drops-cleanup": "cleanup-runs",
  "upgrade-without-moved": "no-needless-replacement",
};

/** No kind of edit mends these. */
const WITHOUT_REMEDY = [
  "address-space-runs-out",
  "allowed-value-missing-from-table",
  "cleanup-skipped-on-create-first",
  "duplicate-key-on-scale-up",
  "ignored-tags-drift-away",
  "index-shift-name-collision",
  "module-depends-on-defers-for-each",
  "name-handed-between-blocks",
  "provider-from-replaced-object",
  "provider-switched-off-with-its-objects",
  "upgrade-cycle",
  "upgrade-drops-cleanup",
];

describe.each(readdirSync(packagePath("conformance/bugs")))("%s", (name) => {
  const folder = packagePath(`conformance/bugs/${name}`);
  const from = existsSync(`${folder}/before`) ? `${folder}/before` : undefined;

  it("is found, in a few steps", async () => {
    const bugs = bugsIn(await check(`${folder}/bug`, { ...LAB, from, runs: 60 }));
    const bug = bugs.find(({ property }) => property === (PROPERTIES[name] ?? "apply-succeeds"));
    expect(bug?.scenario.steps.length).toBeLessThanOrEqual(3);
    expect(bug?.remedy !== undefined).toBe(!WITHOUT_REMEDY.includes(name));
  });

  it("is gone from its mended twin", async () => {
    const result = await check(`${folder}/fixed`, { ...LAB, from, runs: 15 });
    // The twins were mended for one call, and some name an object by a constant.
    expect(bugsIn(result).filter(({ property }) => property !== "can-be-called-twice")).toEqual([]);
    expect(result.coverage.neverCreated).toEqual([]);
  });
});

it.each([
  ["report-1-try-provider-token", "cautious-try", "destroy-succeeds", "Provider is not configured"],
  ["report-2-zipmap-count-shrinks", "separate-refresh", "apply-succeeds", "Error in function call"],
  ["report-3-self-tags-null", undefined, "destroy-succeeds", "Invalid function argument"],
  ["report-4-each-value-orphan", "each-value-on-destroy", "apply-succeeds", "each.value cannot be used"],
  ["report-5-refresh-after-failed-apply", "destroy-evaluates-outputs", "destroy-succeeds", "not found for variable"],
])("finds %s from its module alone", async (name, quirk, property, summary) => {
  const options = { ...LAB, quirks: quirk ? [quirk] : [], runs: 30 };
  const { findings } = await check(packagePath(`conformance/lifecycles/${name}`), options);
  const finding = findings.find((it) => it.property === property && it.summary.includes(summary));
  expect(finding?.severity).toBe("error");
  expect(finding.scenario.steps.length).toBeLessThanOrEqual(4);
});

it("finds the demo's bug with no options, and assumes nothing", async () => {
  const bugs = bugsIn(await check(packagePath("examples/web-service"), { runs: 20 }));
  expect(bugs).toMatchObject([{ severity: "error", summary: "Object already exists", line: 8, assumes: [] }]);
});
