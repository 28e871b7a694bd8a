// Not checked: a lookup inside a check block that fails, and an assertion about an answer that tfsim invented.

import { isAboutInvention } from "@tfsim/sim/engine/walk/invented-answers.js";
import { keyOfFailure } from "../../lifecycle/breach.js";
import { isFullApply, type PlayedStep } from "../../lifecycle/played-step.js";
import type { Complaint, Property } from "../property.js";

function judge(played: PlayedStep): Complaint[] {
  if (!isFullApply(played)) return [];
  const { flow, configuration } = played.version;
  return played.outcome.warnings.flatMap((failure) => {
    const { diagnostic, address = "" } = failure;
    const { code, summary, detail, range } = diagnostic;
    const asserts = [...flow.sites.siteOf(address).module.checks.values()].flatMap((check) => check.asserts);
    const assert = asserts.find(({ condition }) => condition.range === range);
    if (code !== "check-block-assertion-failed" || !assert) return [];
    if (isAboutInvention({ configuration }, address, assert)) return [];
    return { key: keyOfFailure(failure), summary, detail, range, address, failure };
  });
}

export const property: Property = {
  name: "checks-hold",
  promise: "No check block fails after a successful full apply.",
  severity: "warning",
  judge,
  advice: () => "Terraform only warns of this. Mend what the check is about, or refuse these inputs in a validation.",
};
