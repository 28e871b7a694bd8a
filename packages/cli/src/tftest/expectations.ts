import { formatKey, parseAddress, resourceId } from "@tfsim/core/addresses.js";
import type { Module } from "@tfsim/core/config/module.js";
import { diagnose, textOf } from "@tfsim/core/diagnostics.js";
import type { Reference } from "@tfsim/core/eval/scope.js";
import type { Failure, FailureCause, Outcome } from "@tfsim/sim/engine/outcome.js";
import { asError, asWarning, type Remark, type RunVerdict } from "./results.js";
import type { RunBlock } from "./test-file.js";

const CONDITIONS: ReadonlySet<FailureCause> = new Set(["validation", "precondition", "postcondition", "check"]);

/** The address of a checkable object. Nothing for a reference to anything else. */
export function checkableAddress(reference: Reference): string | undefined {
  if (reference.kind === "resource") return reference.id + formatKey(reference.key);
  const isCheckable = reference.kind === "var" || reference.kind === "output" || reference.kind === "check";
  return isCheckable ? `${reference.kind}.${reference.name}` : undefined;
}

/** The names under which a failure can be expected. Whatever fails inside a `check` block fails that block. */
function namesOf({ cause, address = "" }: Failure, module: Module): string[] {
  const parsed = parseAddress(address);
  const id = parsed?.resource && parsed.module.length === 0 ? resourceId(parsed.resource) : address;
  const check = module.resources.get(id)?.check;
  if (check !== undefined) return [`check.${check}`];
  return CONDITIONS.has(cause) ? [address, id] : [];
}

/** What else only warns is a condition in a refresh-only plan. */
const isFromCheck = ({ cause }: Failure, { refreshOnly }: RunBlock["options"]): boolean =>
  !refreshOnly || cause === "check" || cause === "refused";

const EXPECTED_TOO_EARLY = diagnose(
  "expected-failure-while-planning",
  "This failed in the plan, so the run could not apply. Give the run command = plan.",
);

/** Holds what went wrong in a step against `expect_failures`. A `check` block that fails is an error in a test. */
export function judgeFailures(run: RunBlock, module: Module, outcome: Outcome): RunVerdict {
  const { command, options, expectFailures } = run;
  const expected = new Map(expectFailures.map((reference) => [checkableAddress(reference), reference]));
  const expectationOf = (failure: Failure): Reference | undefined =>
    namesOf(failure, module).flatMap((name) => expected.get(name) ?? [])[0];
  if (command === "apply" && !outcome.plan) {
    const remarks = outcome.failures.flatMap((failure): Remark[] => {
      const range = expectationOf(failure)?.range;
      return [...(range ? [asWarning({ ...EXPECTED_TOO_EARLY, range })] : []), asError(failure.diagnostic)];
    });
    return { status: "error", remarks };
  }
  const checks = outcome.warnings.filter((warning) => isFromCheck(warning, options));
  const failures = [...outcome.failures, ...checks, ...(command === "plan" ? outcome.undecided : [])];
  const met = new Set(failures.map(expectationOf));
  const unexpected = failures.filter((failure) => !expectationOf(failure));
  const missing = [...expected.values()].filter((reference) => !met.has(reference));
  const remarks = [
    ...outcome.warnings.filter((warning) => !checks.includes(warning)).map(({ diagnostic }) => asWarning(diagnostic)),
    ...unexpected.map(({ diagnostic }) => asError(diagnostic)),
    ...missing.map(({ range }) =>
      asError(diagnose("missing-expected-failure", `${textOf(range)} was expected to fail, and did not.`, range)),
    ),
  ];
  if (unexpected.length > 0) return { status: "error", remarks };
  return { status: missing.length === 0 ? "pass" : command === "plan" ? "error" : "fail", remarks };
}
