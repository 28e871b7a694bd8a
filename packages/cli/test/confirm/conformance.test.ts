import { readdirSync } from "node:fs";
import { packagePath } from "@tfsim/core/package-path.js";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { describe, expect, it } from "vitest";
import { LAB } from "../../../../test-support/conformance.js";
import { confirmScenario } from "../../src/confirm/confirm.js";
import { BINARIES } from "./binaries.js";

const CASES = ["lifecycles", "bugs"].flatMap((suite) =>
  readdirSync(packagePath(`conformance/${suite}`), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? `${suite}/${entry.name}` : [],
  ),
);

// All of them take minutes, and TFSIM_CONFIRM=all asks for that.
const STRIDE = process.env.TFSIM_CONFIRM === "all" ? 1 : 40;

describe.each(BINARIES)("$name agrees on", ({ path, profile, missing }) => {
  it.skipIf(missing).each(CASES.filter((_, index) => index % STRIDE === 0))("%s", async (name) => {
    const scenario = await loadScenario(packagePath(`conformance/${name}/scenario.json`), { ...LAB, profile });
    const { difference, real } = await confirmScenario(scenario, { binary: path });
    expect(difference).toBeUndefined();
    expect(real).toHaveLength(scenario.steps.length);
  });
});
