import { parseLog } from "@tfsim/events/log/reader.js";
import { replay } from "@tfsim/events/replay/replay.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BINARIES } from "../../packages/cli/test/confirm/binaries.js";
import { BATCH } from "./batch.js";
import { deposingLifecycles, recordOn, scenarioOf } from "./real-records.js";

const listed = (resources) => resources.map(({ address, status, id }) => `${address} ${status} ${id}`).sort();

describe.each(BINARIES)("what $name prints", ({ profile, path, missing }) => {
  const seeds = Array.from({ length: Math.ceil(BATCH.lifecycles / 3) }, (_, run) => BATCH.seed * 100_000 + run);
  test.skipIf(missing).each(seeds)(
    "replays to its state after each step of lifecycle %i",
    { timeout: 0 },
    async (seed) => {
      const [lifecycle] = fc.sample(deposingLifecycles, { seed, numRuns: 1, unbiased: true });
      const runs = await recordOn(path, scenarioOf(lifecycle, profile), lifecycle.parallel);
      const { steps, broken } = replay(parseLog(runs.map(({ printed }) => printed).join("\n")));
      expect(broken).toBeUndefined();
      expect(steps.map(({ resources }) => listed(resources))).toEqual(runs.map(({ resources }) => listed(resources)));
    },
  );
});
