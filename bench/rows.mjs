// What is measured. A row yields lines of the table, and throws when the two sides did different work.
import { deepStrictEqual, ok } from "node:assert";
import { dirname, join } from "node:path";
import { CHANGES, GROWTH, pairs } from "./cases.mjs";
import { CHECK_ROWS } from "./check-rows.mjs";
import { checkout, cost, figure, ratio, script, time, vpcScenario, wholeRun, written } from "./measures.mjs";
import { median, medianOf, node, TFSIM, tfsim } from "./processes.mjs";
import { verdictsIn } from "./real.mjs";

const MOCKED_SUITE = "terraform-aws-ec2-rocky9-fips";
const REHEARSED = 100;

function sameWork(binary, real, simulated) {
  const sorted = (steps) => steps.map((lines) => lines.toSorted());
  ok(real.length > 0, `${binary.name} showed nothing to compare`);
  deepStrictEqual(sorted(real), sorted(simulated.slice(0, real.length)), `${binary.name} and tfsim did different work`);
}

function realLifecycle(binary, scenario, { result }, { cap }, repeats) {
  const real = medianOf(repeats, () => binary.lifecycle(scenario, cap));
  const changes = result.steps.map((step) => step.changes.map(({ action, address }) => `${action} ${address}`));
  sameWork(binary, real.changes, changes);
  return real;
}

function* againstReal({ binaries }, work, ours, target, measure) {
  const line = { work, tfsim: time(ours.seconds), target: `${target}× faster` };
  if (binaries.length === 0) yield line;
  for (const binary of binaries) {
    const { seconds, capped, skipped } = measure(binary);
    if (skipped) {
      yield { ...line, against: `${binary.name}: ${skipped}` };
      continue;
    }
    const [factor, over] = [seconds / ours.seconds, capped ? "over " : ""];
    const holds = factor >= target || (capped ? undefined : false);
    yield { ...line, against: `${binary.name}: ${over}${time(seconds)}`, result: over + ratio(factor), holds };
  }
}

/** The rows that mock a provider are measured against `terraform test` alone. */
const terraformOf = ({ binaries }) => ({ binaries: binaries.filter(({ name }) => name.startsWith("Terraform")) });

function small(context) {
  const scenario = written(context, "small", pairs(10));
  const ours = medianOf(5, () => script("warm", scenario, "300", "1000"));
  return againstReal(context, "10 resources, runs 301 to 1,300 of a new process", ours, 500, (binary) =>
    realLifecycle(binary, scenario, ours, context, 5),
  );
}

function vpcLifecycle(context) {
  const scenario = vpcScenario(context);
  const ours = script("warm", scenario, "300", "300");
  const resources = ours.result.steps.map((step) => step.resources.map(({ address }) => address));
  return againstReal(terraformOf(context), "the VPC module, warm", ours, 300, (binary) => {
    if (!context.mirror) return { skipped: "needs --mirror" };
    const real = binary.mockedLifecycle(scenario, "aws");
    sameWork(binary, [...real.resources, []], resources);
    return real;
  });
}

function suite(context) {
  const module = checkout(context, MOCKED_SUITE);
  const ours = medianOf(5, () => node([TFSIM, "test", "-json"], { cwd: module }));
  const verdicts = verdictsIn(ours.output);
  return againstReal(
    terraformOf(context),
    `\`test\` on a mocked AWS suite of ${verdicts.length} runs`,
    ours,
    20,
    (binary) => {
      if (!context.mirror) return { skipped: "needs --mirror" };
      const real = binary.suite(module);
      sameWork(binary, [real.verdicts], [verdicts]);
      return real;
    },
  );
}

function wide(context) {
  const scenario = written(context, "wide", pairs(1000));
  const ours = wholeRun(scenario, 5);
  return againstReal(context, "1,000 resources", ours, 200, (binary) =>
    realLifecycle(binary, scenario, ours, context, 1),
  );
}

/** Ten times the size may take fifteen times as long. Quadratic work would take a hundred. */
function growth(name, { title, size, make, resources }) {
  return function* (context) {
    const [tenth, whole] = [size / 10, size].map((count) => {
      const run = wholeRun(written(context, `${name}-${count}`, make(count)), 3);
      deepStrictEqual(run.result.steps[0].resources.length, resources(count));
      return run;
    });
    const factor = whole.seconds / tenth.seconds;
    yield {
      work: `${figure(size)} ${title}`,
      tfsim: cost(whole),
      against: `${figure(size / 10)}: ${time(tenth.seconds)}`,
      result: ratio(factor),
      target: "at most 15×, under 1 GB",
      holds: factor <= 15 && whole.mebibytes * 2 ** 20 < 1e9,
    };
  };
}

function* start(context) {
  const command = [TFSIM, "run", written(context, "small", pairs(10))];
  // In turns, so that a busy moment slows both.
  const turns = Array.from({ length: 21 }, () => [node(command), node(["-e", "0"])]);
  const [ours, bare] = [0, 1].map((side) => median(turns.map((turn) => turn[side])).seconds);
  const against = `\`node -e 0\`: ${time(bare)}`;
  const factor = ours / bare;
  const work = "`tfsim run`, 10 resources";
  yield { work, tfsim: time(ours), against, result: ratio(factor), target: "at most 4×", holds: factor <= 4 };
}

function* replay() {
  const [shorter, longer] = script("replay");
  const described = (row) => `${figure(row["events/s"])} events/s, ${figure(row["peak RSS MB"])} MiB`;
  yield {
    work: `replaying ${figure(longer.events)} events`,
    tfsim: described(longer),
    against: `${figure(shorter.events)}: ${described(shorter)}`,
    target: "200,000 events/s",
    holds: longer["events/s"] >= 200_000,
  };
}

function* rehearse(context) {
  for (const [name, { title, make }] of Object.entries(CHANGES)) {
    const [small, large] = [1000, 10_000].map((size) => {
      const folder = dirname(written(context, `${name}-${size}`, make(size, REHEARSED)));
      const run = tfsim(["rehearse", join(folder, "new"), "--from", join(folder, "old")]);
      deepStrictEqual(run.result.changes.length, REHEARSED);
      ok(!run.result.crashPoints.sampledFrom, `${name} was rehearsed at only a sample of its crash points`);
      return run;
    });
    const factor = large.seconds / small.seconds;
    yield {
      work: `${REHEARSED} changes in 1,000 objects, ${title}: ${small.result.crashPoints.tried} crash points`,
      tfsim: cost(small),
      against: `in 10,000: ${cost(large)}`,
      result: ratio(factor),
      target: "10 s and 1 GB; at most 15×",
      holds: small.seconds <= 10 && small.mebibytes * 2 ** 20 < 1e9 && factor <= 15,
    };
  }
}

const WIDER = { title: "resources", size: 10_000, make: pairs, resources: (size) => size };

export const ROWS = {
  ...CHECK_ROWS,
  small,
  vpc: vpcLifecycle,
  wide,
  wider: growth("wider", WIDER),
  start,
  ...Object.fromEntries(Object.entries(GROWTH).map(([name, shape]) => [name, growth(name, shape)])),
  rehearse,
  suite,
  replay,
};
