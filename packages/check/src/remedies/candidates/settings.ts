// Edits that say who decides a setting, and for how long.

import type { Module } from "@tfsim/core/config/module.js";
import { isNewEachTime } from "@tfsim/core/flow/calls.js";
import { variablesIn } from "@tfsim/core/flow/trace.js";
import type { Call, Expression } from "@tfsim/core/syntax/ast.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import type { ChangePlanned } from "@tfsim/events/events.js";
import { TRIGGERS } from "../../blame/on-purpose.js";
import { type Evidence, lastReaction } from "../../lifecycle/evidence.js";
import { eventsOf } from "../../lifecycle/played-step.js";
import { argumentAt, argumentsIn, blockOf, holderOf, type NativeBlock, stepsTo } from "../text/blocks.js";
import {
  addingAfter,
  blockLines,
  lifecycleOf,
  removingFrom,
  replacing,
  setting,
  settingLifecycle,
} from "../text/edits.js";
import { isPerInstance, written } from "../text/expressions.js";
import {
  type Candidate,
  type EditableResource,
  expressionsBehind,
  freeName,
  isProtection,
  makersOf,
  type Proposer,
  siteWith,
  subjectOf,
} from "./candidate.js";

/** Arguments by which a provider deletes more than it would. */
const DESTRUCTIVE = /(?:^|_)(?:skip|force|delete|deletion|destroy|purge)(?:_|$)/;

/** `user` is the block that the result goes to. */
function kept(call: Call, user: NativeBlock, module: Module): Candidate[] {
  const [first] = call.args;
  const password = first && call.args.length === 1 && /^(random_password\..+)\.result$/.exec(written(first))?.[1];
  if (call.name === "bcrypt" && password) {
    const description = `Take the hash that ${password} keeps, instead of a new one in each plan.`;
    return [{ description, edits: [replacing(call, `${password}.bcrypt_hash`)] }];
  }
  const home = blockOf(call);
  const isRepeated = ["count", "for_each"].some((name) => user.body.attributes.has(name));
  if (!home || isPerInstance(call) || (call.name === "uuid" && isRepeated)) return [];
  const name = freeName(`${user.labels.at(-1)}_${call.name}`, module);
  const lines = [
    `input = ${written(call)}`,
    ...(first ? [`triggers_replace = [${call.args.map(written).join(", ")}]`] : []),
    "",
    ...blockLines("lifecycle", ["ignore_changes = [input]"]),
  ];
  return [
    {
      description: `Keep the first result of ${call.name}() in the state, instead of a new one in each plan.`,
      edits: [
        replacing(call, `terraform_data.${name}.input`),
        addingAfter(home, blockLines(`resource "terraform_data" "${name}"`, lines)),
      ],
      since: "1.4",
    },
  ];
}

export const keptValue: Proposer = (evidence) => {
  const { property, range } = evidence.breach;
  const user = range && property === "converges" && blockOf({ range });
  if (!user) return [];
  const { module } = siteWith(range, evidence);
  const changing = user.type === "output" ? ["value"] : (plannedChange(evidence)?.attributes ?? []);
  const values = argumentsIn(user).filter(
    ({ path: [first = ""] }) => !TRIGGERS.test(first) && (changing.includes(first) || first === "dynamic"),
  );
  return expressionsBehind(
    values.map(({ value }) => value),
    module,
  ).flatMap((it) => (it.kind === "call" && isNewEachTime(it) ? kept(it, user, module) : []));
};

const plannedChange = ({ last, breach }: Evidence): ChangePlanned | undefined =>
  eventsOf([last], "change-planned").find(({ event }) => event.address === breach.address && event.attributes)?.event;

/** The settings that something else rightly changes, or that are merely unknown for a while. */
function othersSettings(
  own: EditableResource,
  evidence: Evidence,
): { paths: readonly string[]; since: string } | undefined {
  const { breach, last } = evidence;
  const type = last.version.managedAt(own.address);
  if (breach.property === "survives-use")
    return {
      paths: type?.rules?.lists.with_use?.flatMap(({ changes }) => changes ?? []) ?? [],
      since: "the cloud changes it",
    };
  if (breach.property === "keeps-data" || breach.property === "no-needless-replacement") {
    const { attributes = [], after, reason } = plannedChange(evidence) ?? {};
    const paths = attributes.filter(
      (name) =>
        !isWhollyKnown(after?.get(name) ?? "") &&
        !type?.isReference(name) &&
        !/_(?:id|arn)s?$|^triggers|^keepers/.test(name),
    );
    return reason && { paths, since: "it replaces the object whenever the plan does not know it" };
  }
  const reaction = breach.property === "converges" ? lastReaction(evidence)?.event : undefined;
  const [writer] = reaction?.rule === "one-owner" ? makersOf([reaction.by], evidence) : [];
  if (!writer || writer.resource.type === own.resource.type) return undefined;
  const writes = last.version.managedAt(writer.address)?.rules?.lists.writes?.map(({ path }) => path) ?? [];
  const paths = writes.filter((path) => reaction?.paths?.some((it) => `${path}.`.startsWith(`${it}.`)));
  return { paths, since: `${writer.resource.id} changes it` };
}

/** Never a setting that an input decides, which callers could then no longer change, nor one of a protection. */
export const ignoredSetting: Proposer = (evidence) => {
  const own = subjectOf(evidence);
  const others = own && !isProtection(own.resource.type) && othersSettings(own, evidence);
  if (!others) return [];
  const { flow } = evidence.last.version;
  const isCallers = (path: readonly string[]): boolean =>
    argumentsIn(own.block)
      .filter((it) => it.path[0] === "dynamic" || `${it.path.join(".")}.`.startsWith(`${path.join(".")}.`))
      .some(({ value }) => variablesIn(flow.traceOf(own.site, value.range).origins).length > 0);
  return [...new Set(others.paths)]
    .map((path) => path.split("."))
    .filter((path) => !isCallers(path))
    .map((path) => ({
      description: `Set ${path.join(".")} of ${own.resource.id} only when it is created, since ${others.since}. Later edits of it will have no effect.`,
      edits: settingLifecycle(own.block, { ignore_changes: [stepsTo(path)] }),
    }));
};

const readsOfResources = (values: readonly Expression[], { site }: EditableResource): Expression[] =>
  expressionsBehind(values, site.module).filter(
    (it) => it.kind === "traversal" && site.module.resources.has(written(it).split(/[.[]/, 2).join(".")),
  );

/** Lets the id of a new object reach what holds that of the old one. */
export const followedId: Proposer = (evidence) => {
  const own = subjectOf(evidence);
  if (!own || evidence.breach.property !== "no-dead-references") return [];
  const { block, resource } = own;
  const lifecycle = lifecycleOf(block);
  const ignored = lifecycle?.body.attributes.get("ignore_changes");
  const entries = ignored?.value.kind === "tuple" ? ignored.value.items : [];
  const unfrozen = entries.flatMap((entry): Candidate[] => {
    const values = argumentsIn(block).filter(({ path }) => path[0] === written(entry).split(/[.[]/)[0]);
    if (
      !lifecycle ||
      !ignored ||
      readsOfResources(
        values.map(({ value }) => value),
        own,
      ).length === 0
    )
      return [];
    const rest = entries.filter((other) => other !== entry).map(written);
    const edit = rest.length > 0 ? replacing(ignored.value, `[${rest.join(", ")}]`) : removingFrom(lifecycle, ignored);
    return [{ description: `Take ${written(entry)} out of the ignore_changes of ${resource.id}.`, edits: [edit] }];
  });
  const commands = resource.provisioners.flatMap((it) => (it.when === "create" ? [...it.arguments.values()] : []));
  const ids = [...new Set(commands.flatMap(({ value }) => readsOfResources([value], own)).map(written))];
  const trigger = { terraform_data: "triggers_replace", null_resource: "triggers" }[resource.type];
  if (!trigger || ids.length === 0 || block.body.attributes.has(trigger)) return unfrozen;
  const list = `[${ids.join(", ")}]`;
  const rerun = {
    description: `Run the provisioners of ${resource.id} again whenever ${ids.join(" or ")} changes.`,
    edits: setting(block, { [trigger]: trigger === "triggers" ? `{ ids = jsonencode(${list}) }` : list }),
    alters: [`${resource.id}.${trigger}`],
    replaces: [resource.id],
  };
  return [...unfrozen, rerun];
};

/** A flag or a spare name without which the provider refuses a change. */
export const neededArgument: Proposer = (evidence) => {
  const own = subjectOf(evidence);
  const refusal = evidence.breach.failure?.refusal;
  if (!own || refusal?.guard !== "needs-argument") return [];
  const schema = evidence.last.version.managedAt(own.address)?.schema;
  const changed = plannedChange(evidence)?.attributes ?? [];
  return refusal.paths
    .toReversed()
    .slice(0, 2)
    .flatMap((dotted) => {
      const path = dotted.split(".");
      const [name = "", holder] = [path.at(-1), holderOf(own.block, path)];
      const type = path
        .slice(0, -1)
        .reduce((within, step) => within?.blocks.get(step)?.block, schema)
        ?.attributes.get(name)?.type;
      const value =
        type === "bool" ? "true" : type === "string" && /name|identifier/.test(name) && `"${name.split("_")[0]}"`;
      if (!holder || !value || argumentAt(own.block, path) || DESTRUCTIVE.test(name) || changed.includes(dotted))
        return [];
      return {
        description: `Set ${dotted} of ${own.resource.id}, without which the provider refuses this.`,
        edits: setting(holder, { [name]: value }),
        alters: [`${own.resource.id}.${path[0]}`],
      };
    });
};
