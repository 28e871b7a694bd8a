import { readdirSync, writeFileSync } from "node:fs";
import { storedLayouts } from "@tfsim/cli/replay/stored-layouts.js";
import { packagePath } from "@tfsim/core/package-path.js";
import { logText } from "@tfsim/events/log/encoder.js";
import { parseLog } from "@tfsim/events/log/reader.js";
import { replay } from "@tfsim/events/replay/replay.js";
import { stateFileText } from "@tfsim/events/state-file/write.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { Adoption } from "@tfsim/sim/scenario/real/adoption.js";
import { readState } from "@tfsim/sim/scenario/real/read-real.js";
import { runScenario } from "@tfsim/sim/scenario/run-scenario.js";
import { describe, expect, it } from "vitest";
import { LAB } from "../../../../test-support/conformance.js";
import { scratch } from "../../../../test-support/scratch.js";

const layouts = storedLayouts([LAB.schema]);

async function record(name, profile) {
  const scenario = await loadScenario(packagePath(`conformance/lifecycles/${name}/scenario.json`), { ...LAB, profile });
  const recorded = [];
  const { steps } = runScenario(scenario, { seed: 1, observer: { next: (entry) => recorded.push(entry) } });
  const text = logText(
    { profile, quirks: [], seed: 1 },
    recorded.map(({ event }) => event),
  );
  return { scenario, steps, text, recorded };
}

/** Adoption numbers objects afresh, and a deposed object's key and the lineage follow from the numbers. */
const withoutKeys = (text) => text.replace(/"(deposed|lineage)":"[^"]*"/g, "");

describe.each(readdirSync(packagePath("conformance/lifecycles")))("%s", (name) => {
  it.each(["terraform", "sound"])("replays under %s to the run's steps, and breaks no invariant", async (profile) => {
    const { steps, text } = await record(name, profile);
    const replayed = replay(parseLog(text));
    expect([replayed.steps, replayed.broken]).toEqual([steps, undefined]);
  });

  it("writes a state that is adopted as it was", async () => {
    const { scenario, recorded } = await record(name, "terraform");
    const first = recorded.find(({ event }) => event.type === "step-finished").world;
    const [file, written] = [scratch()("terraform.tfstate"), stateFileText(first.state, "terraform", layouts)];
    writeFileSync(file, written);
    const adopted = new Engine({ seed: 1 })
      .adopt(new Adoption(readState(file), [scenario.steps[0].configuration]).events)
      .at(-1).world;
    expect(withoutKeys(stateFileText(adopted.state, "terraform", layouts))).toBe(withoutKeys(written));
  });
});
