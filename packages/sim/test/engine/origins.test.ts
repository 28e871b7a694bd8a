import { describe, expect, test } from "vitest";
import { CONFORMANCE } from "../../../../test-support/conformance.js";
import { asRecorded, recorded, simulate } from "./recorded.js";

const caseAt = (name) => `${CONFORMANCE}/lifecycles/${name}`;
const outcomeOf = async (name, options) => asRecorded(await simulate(caseAt(name), options));

const REPORTS = [
  {
    name: "report-1-try-provider-token",
    quirks: ["cautious-try"],
    oldBinary: "terraform-1.5.7",
    fails: { errors: ["provider error"] },
    expected: { resources: [] },
  },
  {
    name: "report-2-zipmap-count-shrinks",
    quirks: ["separate-refresh"],
    oldBinary: "terraform-0.13.7",
    fails: { errors: ["Error in function call"], changes: [] },
    expected: { resources: [expect.stringMatching(/\[0]$/)] },
  },
  {
    name: "report-3-self-tags-null",
    quirks: [],
    oldBinary: "terraform-1.5.7",
    fails: { errors: ["Invalid function argument"], commands: [] },
    expected: { resources: [], commands: ["echo skip"] },
  },
  {
    name: "report-4-each-value-orphan",
    quirks: ["each-value-on-destroy"],
    fails: { errors: ["each.value cannot be used in this context"], changes: ['delete null_resource.job["dropped"]'] },
    expected: { resources: [expect.stringContaining('["kept"]')], commands: [expect.stringContaining("two")] },
  },
  {
    name: "report-5-refresh-after-failed-apply",
    quirks: ["destroy-evaluates-outputs"],
    fails: { errors: expect.arrayContaining([expect.stringMatching(/^Resource 'random_pet.first_boot' not found/)]) },
    expected: { resources: [], outputs: {} },
  },
];

describe.each(REPORTS)("$name", ({ name, quirks, oldBinary, fails, expected }) => {
  test("fails as reported under its quirk", async () => {
    const steps = await outcomeOf(name, { quirks });
    expect(steps.at(-1)).toMatchObject({ ok: false, ...fails });
    if (oldBinary) expect(recorded(caseAt(name), oldBinary)).toContainEqual(steps);
  });

  test("behaves as recorded under terraform", async () => {
    expect(recorded(caseAt(name), "terraform")).toContainEqual(await outcomeOf(name));
  });

  test("ends as its reporter expected under sound", async () => {
    expect((await outcomeOf(name, { profile: "sound" })).at(-1)).toMatchObject({ ok: true, ...expected });
  });
});

describe("a quirk follows its mechanism, and not one configuration", () => {
  test.each([
    ["cautious-try", "report-1-without-try", true],
    ["cautious-try", "report-1-local-list", true],
    ["cautious-try", "report-1-without-count", true],
    ["cautious-try", "report-1-refresh-false", false],
    ["cautious-try", "report-1-without-try-refresh-false", true],
    ["cautious-try", "report-1-without-count-gone", false],
    ["separate-refresh", "report-2-zipmap-count-grows", true],
    ["separate-refresh", "report-2-refresh-false", true],
    ["each-value-on-destroy", "report-4-plain-destroy", true],
    ["each-value-on-destroy", "report-4-each-key-only", true],
    ["destroy-evaluates-outputs", "report-5-without-refresh", false],
    ["destroy-evaluates-outputs", "report-5-local", false],
  ])("%s on %s", async (quirk, name, ok) => {
    expect((await outcomeOf(name, { quirks: [quirk] })).at(-1).ok).toBe(ok);
  });

  test("separate-refresh fails the refresh command too", async () => {
    const steps = await outcomeOf("report-2-refresh-command", { quirks: ["separate-refresh"] });
    const [old] = recorded(caseAt("report-2-refresh-command"), "terraform-0.13.7");
    expect(steps.map(({ errors }) => errors)).toEqual(old.map(({ errors }) => errors));
  });

  test("destroy-evaluates-outputs blocks only the deletes of what the output names", async () => {
    const steps = await outcomeOf("report-5-without-refresh", { quirks: ["destroy-evaluates-outputs"] });
    expect(steps.at(-1).resources).toEqual(["random_pet.generation"]);
  });
});

describe("under sound", () => {
  test.each(["report-2-lookup-first-apply", "report-2-lookup-renamed"])("%s waits for its object", async (name) => {
    expect((await outcomeOf(name, { profile: "sound" })).filter(({ ok }) => !ok)).toEqual([]);
  });

  test("a refresh sets no output from an object that does not exist", async () => {
    const [, refresh] = await outcomeOf("report-5-refresh-after-failed-apply", { profile: "sound" });
    expect(refresh).toMatchObject({ ok: true });
    expect(refresh.outputs).toEqual({});
  });

  test("a destroy provisioner runs after its block has gone", async () => {
    const commandsUnder = async (profile) =>
      (await outcomeOf("provisioner-removed-resource-block", { profile })).flatMap(({ commands }) => commands);
    expect((await commandsUnder("sound")).length).toBeGreaterThan((await commandsUnder("terraform")).length);
  });
});
