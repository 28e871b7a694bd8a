// A provider's refusal of an input is the caller's to mend, unless the input's type leaves the caller nothing to pass.

import type { Feed, Usage } from "@tfsim/core/flow/usage.js";
import type { ValueRule } from "@tfsim/providers/validation/validation-model.js";
import { objectionToText } from "@tfsim/providers/validation/value-objection.js";
import type { ModuleVersion } from "../../lifecycle/version.js";
import type { Flaw } from "../property.js";
import { constraintOf, declarationOf, nameOf, pathOf } from "./declared-types.js";
import type { Outline } from "./outline.js";

/** Providers refuse a timeout with no unit: hashicorp/terraform-plugin-sdk#130. */
const DURATION: ValueRule = { pattern: "[smh]$" };

const partsOf = (usage: Usage): Usage[] => [
  usage,
  ...[...usage.fields.values(), ...(usage.element ? [usage.element] : [])].flatMap(partsOf),
];

const ruleOf = (feed: Feed, version: ModuleVersion): ValueRule | undefined =>
  feed.path.length === 2 && feed.path[0] === "timeouts" ? DURATION : version.ruleFor(feed);

function takesNo(type: "bool" | "number", rule: ValueRule): boolean {
  if (type === "bool") return ["true", "false"].every((text) => objectionToText(rule, text));
  return rule === DURATION || (rule.one_of?.every((choice) => Number.isNaN(Number(choice))) ?? false);
}

export function unfitTypes(outline: Outline, version: ModuleVersion): Flaw[] {
  return [...outline.usages.values()].flatMap(partsOf).flatMap((usage) => {
    const [variable, type] = [outline.variableOf(usage), constraintOf(usage, outline)?.type];
    if (!variable || (type !== "bool" && type !== "number")) return [];
    const feed = usage.feeds.find((it) => {
      const rule = ruleOf(it, version);
      return rule !== undefined && takesNo(type, rule);
    });
    if (!feed) return [];
    return {
      kind: "unfit-type",
      subject: nameOf(usage),
      summary: `${nameOf(usage)} has no value that works`,
      detail: `It is a ${type}, and goes to ${feed.path.join(".")} of ${feed.declaration.address}, which takes no such text.`,
      advice: "Make it a string, or turn it into the text that the provider takes.",
      range: declarationOf(variable, pathOf(usage)),
    };
  });
}
