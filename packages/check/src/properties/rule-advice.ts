import type { CloudReacted, CloudRule } from "@tfsim/events/events.js";
import type { GuardKind } from "@tfsim/providers/knowledge/rule-models.js";
import type { Refusal } from "@tfsim/providers/provider.js";

const BY_RULE: Readonly<Record<CloudRule, string>> = {
  names: "Two instances want one name. Key them by that name with for_each, or add a moved block.",
  "held-names":
    "The name outlives its object. Give each life a name of its own, or have the delete leave nothing behind.",
  "in-use": "Set create_before_destroy on it, with a generated name, so that its users move to the new object first.",
  parents: "It lives and dies with its parent. Refer to the parent's id, or name the parent in replace_triggered_by.",
  "one-owner":
    "Two resources manage one setting. Keep one of them, or leave the setting unset, or in ignore_changes, in the other.",
  guards: "The object's own settings forbid this.",
  needs:
    "It needs an object that none of its arguments names. Add that to depends_on, or apply it first in a configuration of its own.",
  "stored-form": "The cloud stores another form than it was sent. Write the value as the cloud gives it back.",
};

const DELETED_AS_THE_SAME =
  "Two resources manage one thing in the cloud, so one undoes the other. Keep only one. If one takes over from the other, as when a list shifts under count, key them by name with for_each, or add a moved block.";

const BY_GUARD: Readonly<Record<GuardKind, (paths: string) => string>> = {
  protection: (paths) =>
    `Let callers set ${paths || "the protection"}, so that they can switch it off before a delete.`,
  "not-empty": (paths) =>
    `Let callers set ${paths || "what empties it"}, since something writes to it that Terraform does not manage.`,
  lock: () => "Make the lock depend on all that it covers, and replace it along with them.",
  "needs-argument": (paths) => `This change needs another argument as well. Look at ${paths}.`,
  "one-way": (paths) =>
    `The cloud changes ${paths || "this"} in one direction only. Say so to callers, or replace the object.`,
  invalid: () => "The cloud refuses these settings together. Pass only those that the chosen mode takes.",
};

export function adviceOnRule({ rule, guard, paths }: Refusal): string | undefined {
  return guard ? BY_GUARD[guard](paths.join(" and ")) : rule && BY_RULE[rule];
}

export function adviceOnReaction(reaction: CloudReacted | undefined): string | undefined {
  if (!reaction) return undefined;
  const isDeletedAsTheSame = reaction.rule === "one-owner" && !reaction.now;
  return isDeletedAsTheSame ? DELETED_AS_THE_SAME : BY_RULE[reaction.rule];
}
