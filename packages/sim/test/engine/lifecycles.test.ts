import { readdirSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { describe, expect, test } from "vitest";
import { CONFORMANCE } from "../../../../test-support/conformance.js";
import { asRecorded, recorded, simulate } from "./recorded.js";

const cases = ["lifecycles", "more-lifecycles"].flatMap((set) =>
  readdirSync(`${CONFORMANCE}/${set}`).map((name) => `${set}/${name}`),
);

describe.each(["terraform", "opentofu"])("as recorded on %s", (profile) => {
  test.each(cases)("%s", async (name) => {
    const outcomes = recorded(`${CONFORMANCE}/${name}`, profile);
    const steps = asRecorded(await simulate(`${CONFORMANCE}/${name}`, { profile }));
    // A case has several outcomes when the order of ready operations decides.
    expect(steps).toEqual(outcomes.find((outcome) => isDeepStrictEqual(outcome, steps)) ?? outcomes[0]);
  });
});
