import { readdirSync, readFileSync } from "node:fs";
import { memoized } from "@tfsim/core/cached.js";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { runScenario } from "@tfsim/sim/scenario/run-scenario.js";
import { describe, expect, test } from "vitest";
import { CONFORMANCE } from "../../../../test-support/conformance.js";

const RECORDINGS = `${CONFORMANCE}/aws-recordings`;

/** A rule's resources are those between its comment and the next. */
function rulesIn(folder) {
  const files = readdirSync(folder).filter((name) => name.endsWith(".tf"));
  return files
    .flatMap((name) =>
      readFileSync(`${folder}/${name}`, "utf8")
        .split(/^# rule: /m)
        .slice(1),
    )
    .map((text) => ({
      rule: text.slice(0, text.indexOf("\n")),
      blocks: [...text.matchAll(/^resource "(\w+)" "(\w+)"/gm)].map(([, type, name]) => `${type}.${name}`),
    }));
}

function recordedIn(folder) {
  const { steps } = JSON.parse(readFileSync(`${folder}/recorded.json`, "utf8"));
  return steps.map((step) => ({ ...step, failures: Object.keys(step.failures) }));
}

async function simulate(folder, options) {
  const failures = [];
  const next = ({ event }) => {
    if (event.type === "step-started") failures.push([]);
    if (event.type === "resource-failed") failures.at(-1).push(`${event.operation} ${event.address}`);
  };
  const { steps } = runScenario(await loadScenario(`${folder}/scenario.json`, options), { observer: { next } });
  return steps.map(({ ok, changes }, at) => ({
    ok,
    changes: changes.map(({ action, address }) => `${action} ${address}`).sort(),
    failures: failures[at].sort(),
  }));
}

/** The planned actions and the failed operations of each step, at the blocks that are wanted. */
function narrowed(steps, isWanted) {
  const keep = (lines) => lines.filter((line) => isWanted(/ ([^[]+)/.exec(line)[1]));
  return steps.map(({ changes, failures }) => ({ changes: keep(changes), failures: keep(failures) }));
}

const lifecycles = readdirSync(RECORDINGS, { withFileTypes: true }).filter((entry) => entry.isDirectory());

describe.each(lifecycles.map(({ name }) => name))("as the real AWS provider did against moto: %s", (name) => {
  const folder = `${RECORDINGS}/${name}`;
  const rules = rulesIn(folder);
  const recorded = recordedIn(folder);
  const simulated = memoized((model) => simulate(folder, { model }));

  test.each(rules.map(({ rule, blocks }) => [rule, blocks]))("%s", async (_rule, blocks) => {
    const ofRule = (steps) => narrowed(steps, (block) => blocks.includes(block));
    expect(ofRule(await simulated(undefined))).toEqual(ofRule(recorded));
  });

  test("The same steps succeed, and what the rules share does the same.", async () => {
    const isShared = (block) => !rules.some(({ blocks }) => blocks.includes(block));
    const outline = (steps) => ({ ok: steps.map(({ ok }) => ok), shared: narrowed(steps, isShared) });
    expect(outline(await simulated(undefined))).toEqual(outline(recorded));
  });

  test("No case comes out as recorded in a cloud that has no rules.", async () => {
    const lawless = await simulated(`${RECORDINGS}/no-rules.model.json`);
    const showsNothing = ({ blocks }) => {
      const ofRule = (steps) => JSON.stringify(narrowed(steps, (block) => blocks.includes(block)));
      return ofRule(lawless) === ofRule(recorded);
    };
    expect(rules.filter(showsNothing).map(({ rule }) => rule)).toEqual([]);
  });
});
