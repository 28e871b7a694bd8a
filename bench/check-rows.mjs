// The rows that measure a whole `check`.
import { deepStrictEqual, ok } from "node:assert";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { awsStack, repository } from "./cases.mjs";
import { checkout, cost, figure, ratio, script, time, VPC, written } from "./measures.mjs";
import { BARE_ENVIRONMENT, inRepository, median, medianOf, tfsim } from "./processes.mjs";
import { firstRelease } from "./release.mjs";

const LIBRARY = inRepository("dist/js/lib/index.js");
const RATE_RUNS = 300;
const LONG_SEARCH_RUNS = 1000;
const MEMORY_RUNS = 60;
/** These warn of a mended twin too. */
const ASIDES = ["has-effect", "can-be-called-twice", "rolls-back"];

const check = (args, options) => tfsim(["check", ...args], { statuses: [0, 1], ...options });
const folderOf = (context, name, description) => dirname(written(context, name, description));
const rateOf = (library, context, runs, workers) =>
  script("search-rate", library, checkout(context, VPC), String(runs), String(workers));

function* validate(context) {
  const folder = checkout(context, VPC);
  const ours = medianOf(5, () => check([folder]));
  const line = { work: `\`check\` of the VPC module, ${ours.result.stats.runs} runs`, tfsim: cost(ours) };
  const release = medianOf(3, () => check([folder], firstRelease()));
  yield { ...line, against: `first release: ${cost(release)}`, result: ratio(release.seconds / ours.seconds) };
  const terraform = context.mirror && context.binaries.find(({ name }) => name.startsWith("Terraform"));
  if (!terraform) return;
  const { seconds } = terraform.validation(folder, 5);
  const against = `\`terraform validate\`: ${time(seconds)}`;
  yield {
    ...line,
    against,
    result: ratio(seconds / ours.seconds),
    target: "1× as fast",
    holds: ours.seconds <= seconds,
  };
}

function* rate(context) {
  const [ours, release] = [LIBRARY, firstRelease().library].map(
    (library) => rateOf(library, context, RATE_RUNS, 1).rate,
  );
  yield {
    work: "searching the VPC module, 1 worker",
    tfsim: `${figure(ours)} lifecycles/s`,
    against: `first release: ${figure(release)} lifecycles/s`,
    result: ratio(ours / release),
    target: "4× faster",
    holds: ours / release >= 4,
  };
}

function* stack(context) {
  const [folder, larger] = [500, 5000].map((size) => folderOf(context, `stack-${size}`, awsStack(size)));
  const [ours, release, tenfold] = [
    medianOf(3, () => check([folder])),
    check([folder], firstRelease()),
    check([larger]),
  ];
  deepStrictEqual(
    [ours, release, tenfold].map(({ result }) => result.coverage.created),
    [500, 500, 5000],
  );
  const [gain, growth] = [release.seconds / ours.seconds, tenfold.seconds / ours.seconds];
  yield {
    work: `\`check\` of 500 AWS resources, ${ours.result.stats.runs} runs`,
    tfsim: cost(ours),
    against: `first release, ${release.result.stats.runs} runs: ${time(release.seconds)}`,
    result: ratio(gain),
    target: "5× faster",
    holds: gain >= 5,
  };
  yield {
    work: `\`check\` of 5,000 AWS resources, ${tenfold.result.stats.runs} runs`,
    tfsim: cost(tenfold),
    against: `500: ${time(ours.seconds)}`,
    result: ratio(growth),
    target: "at most 15×",
    holds: growth <= 15,
  };
}

function* workers(context) {
  const [one, two] = [1, 2].map((count) => rateOf(LIBRARY, context, LONG_SEARCH_RUNS, count));
  deepStrictEqual(two.result, one.result, "the number of workers changed the result");
  yield {
    work: `searching the VPC module, ${figure(LONG_SEARCH_RUNS)} runs, 2 workers`,
    tfsim: `${figure(two.rate)} lifecycles/s, ${time(two.seconds)} in all`,
    against: `1 worker: ${figure(one.rate)} lifecycles/s, ${time(one.seconds)} in all`,
    result: ratio(two.rate / one.rate),
    target: "1.6× faster",
    holds: two.rate / one.rate >= 1.6,
  };
}

function* memory(context) {
  const search = (runs) => check([checkout(context, VPC), "--workers", "1", "--runs", String(runs)]);
  const [few, many] = [MEMORY_RUNS, 10 * MEMORY_RUNS].map(search);
  const factor = many.mebibytes / few.mebibytes;
  yield {
    work: `\`check\` of the VPC module, ${many.result.stats.runs} runs`,
    tfsim: cost(many),
    against: `${few.result.stats.runs} runs: ${cost(few)}`,
    result: `${ratio(factor)} the memory`,
    target: "at most 1.2×",
    holds: factor <= 1.2,
  };
}

function* deadline(context) {
  const subjects = {
    "the VPC module": checkout(context, VPC),
    "5,000 AWS resources": folderOf(context, "stack-5000", awsStack(5000)),
  };
  for (const [[name, folder], limit] of Object.entries(subjects).flatMap((subject) =>
    [2, 10].map((it) => [subject, it]),
  )) {
    const { seconds } = check([folder, "--time", `${limit}s`], { statuses: [0, 1, 2] });
    const line = {
      work: `\`check --time ${limit}s\` of ${name}`,
      tfsim: time(seconds),
      result: ratio(seconds / limit),
    };
    yield { ...line, target: "at most 1.2×, or one step over", holds: seconds <= 1.2 * limit || undefined };
  }
}

function* cached(context) {
  const folder = folderOf(context, "repository", repository(50));
  const env = { ...BARE_ENVIRONMENT, XDG_CACHE_HOME: join(context.scratch, "cache") };
  const first = check([folder, "--recursive"], { env });
  const again = medianOf(5, () => check([folder, "--recursive"], { env }));
  deepStrictEqual(again.result.modules.length, 50);
  yield {
    work: "`check --recursive` of 50 folders, again",
    tfsim: time(again.seconds),
    against: `the first time: ${time(first.seconds)}`,
    target: "under 1 s",
    holds: again.seconds < 1,
  };
}

function* bugs() {
  const root = inRepository("conformance/bugs");
  const lab = ["schema", "model"].flatMap((kind) => [`--${kind}`, inRepository(`conformance/lab-${kind}.json`)]);
  const folders = readdirSync(root).filter((name) => existsSync(join(root, name, "bug")));
  const checks = folders.flatMap((name) => {
    const before = join(root, name, "before");
    const from = existsSync(before) ? ["--from", before] : [];
    return ["bug", "fixed"].map((twin) => {
      const { seconds, result } = tfsim(["check", join(root, name, twin), ...from, ...lab], { statuses: [0, 1] });
      const found = result.findings.some(({ severity, property }) => severity !== "note" && !ASIDES.includes(property));
      ok(found === (twin === "bug"), `check gave the wrong verdict on ${name}/${twin}`);
      return { name: `${name}/${twin}`, seconds };
    });
  });
  const slowest = checks.reduce((a, b) => (b.seconds > a.seconds ? b : a));
  yield {
    work: `\`check\` on each of ${checks.length} modules in conformance/bugs`,
    tfsim: `median ${time(median(checks).seconds)}`,
    result: `slowest ${time(slowest.seconds)} (${slowest.name})`,
    target: "each within 3 s",
    holds: slowest.seconds <= 3,
  };
}

export const CHECK_ROWS = { validate, rate, stack, workers, memory, deadline, cached, bugs };
