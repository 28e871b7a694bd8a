// Not checked: a setting whose value is unknown in the plan that creates its object.

import { withoutKeys } from "@tfsim/core/flow/site.js";
import { EMPTY_OBJECT } from "@tfsim/core/values/build.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import { applying, holds } from "@tfsim/providers/cloud/conditions.js";
import { isUndecided } from "@tfsim/providers/cloud/terms.js";
import { stepsOf, wholeValuesAt } from "@tfsim/providers/cloud/value-paths.js";
import { hasEnvironments } from "../../inputs/stack.js";
import { eventsOf, isFullApply, type PlayedStep } from "../../lifecycle/played-step.js";
import type { ModuleVersion } from "../../lifecycle/version.js";
import { about, type Complaint, type Property } from "../property.js";

/** To ignore a part of the setting, such as one key, counts too. */
function isIgnored({ flow }: ModuleVersion, address: string, path: string): boolean {
  const ignored = flow.sites.declarationOf(address)?.resource.ignoreChanges ?? [];
  const steps = stepsOf(path);
  return (
    ignored === "all" ||
    ignored.some((entry) =>
      entry.filter((step) => typeof step === "string").every((step, at) => step === (steps[at] ?? step)),
    )
  );
}

/** A computed setting that is left unset follows the cloud. */
function isPlanned(planned: Mapping, path: string): boolean {
  const values = wholeValuesAt(unmarkDeep(planned), stepsOf(path));
  return values.length > 0 && !values.some(isUndecided);
}

/** As with any safeguard: the author has set it or lets callers do so, or the stack is not meant to be destroyed. */
function isCallersChoice({ configuration, flow }: ModuleVersion, address: string, flag: string): boolean {
  const own = flow.sites.declarationOf(address);
  return hasEnvironments(configuration) || Boolean(own?.resource.preventDestroy) || flow.writes(own, flag);
}

/** The module leaves the setting to the cloud, unless a caller asks for a value. */
function isOptedInto({ flow, space }: ModuleVersion, address: string, path: string): boolean {
  const own = flow.sites.declarationOf(address);
  return flow.arguments
    .filter(({ declaration, name }) => declaration === own && name === path.split(".").at(-1))
    .some(({ trace }) => trace.is.some(({ owner }) => typeof owner === "string" && space.defaultOf(owner) === null));
}

function complaintsAbout(address: string, planned: Mapping, played: PlayedStep): Complaint[] {
  const { version } = played;
  const { state, cloud } = played.outcome.world;
  const rules = version.managedAt(address)?.rules;
  const tracked = rules?.lists.with_use && state.resources.get(address);
  if (!tracked) return [];
  const around = { cloud, object: tracked.object, settings: EMPTY_OBJECT };
  const situation = rules.situation(unmarkDeep(tracked.value) as Mapping, around);
  const block = withoutKeys(address);
  return applying(rules.lists.with_use, situation).flatMap(({ changes, emptied_by: flag = "", because, guess }) => {
    const isMet = changes
      ? isIgnored(version, address, changes) || !isPlanned(planned, changes) || isOptedInto(version, address, changes)
      : holds(flag, situation) || isCallersChoice(version, address, flag);
    if (isMet) return [];
    return {
      ...about(property, played, address),
      summary: changes
        ? `Plans will undo what happens to ${changes} of ${block}`
        : `Once used, ${block} cannot be deleted`,
      detail: changes
        ? `In ordinary use ${because}, and ${changes} is not in ignore_changes.`
        : `In ordinary use ${because}, and ${flag} is not set.`,
      ...(guess && { assumes: [`that ${because}`] }),
    };
  });
}

export const property: Property = {
  name: "survives-use",
  promise: "What ordinary use does to an object neither shows in a plan nor stops its delete.",
  severity: "warning",
  judge: (played) =>
    isFullApply(played)
      ? eventsOf([played], "change-planned").flatMap(({ event: { action, address, after } }) =>
          action === "create" && after ? complaintsAbout(address, after, played) : [],
        )
      : [],
  advice: () =>
    "Leave a setting that the cloud moves unset, or put it in ignore_changes. Let callers set the argument that empties an object.",
};
