import type { Module, Resource } from "@tfsim/core/config/module.js";
import type { SourceRange } from "@tfsim/core/diagnostics.js";
import { referencesIn } from "@tfsim/core/eval/references.js";
import type { Declaration, Site } from "@tfsim/core/flow/site.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import type { Edit } from "@tfsim/core/syntax/edit.js";
import { walk } from "@tfsim/core/syntax/walk.js";
import type { ObjectId } from "@tfsim/events/world.js";
import { blocksRead, type Evidence } from "../../lifecycle/evidence.js";
import { eventsOf } from "../../lifecycle/played-step.js";
import { blockOf, type NativeBlock } from "../text/blocks.js";

/** An edit that may mend a breach. All that it does not declare here must stay as it was. */
export interface Candidate {
  /** One or more sentences, the first of which says what to do. */
  readonly description: string;
  readonly edits: readonly Edit[];
  /** The oldest Terraform that takes what it writes. */
  readonly since?: string | undefined;
  /** Top-level arguments that get another value, as `TYPE.NAME.ARGUMENT`. */
  readonly alters?: readonly string[];
  /** Blocks whose objects an upgrade may replace, as `TYPE.NAME`. */
  readonly replaces?: readonly string[];
  /** The failing inputs are to be declined, by the variable or the resource at this address. */
  readonly declinedBy?: string;
  /** It leaves a protection out, which will do only where nothing is created that needs one. */
  readonly onlyIfIdle?: boolean;
}

/** The candidates of one kind, the best first. */
export type Proposer = (evidence: Evidence) => readonly Candidate[];

/** A resource whose text can be edited. */
export interface EditableResource extends Declaration {
  readonly block: NativeBlock;
}

export function subjectAt(address: string | undefined, { last }: Evidence): EditableResource | undefined {
  const declaration = last.version.flow.sites.declarationOf(address);
  const block = declaration && blockOf(declaration.resource);
  return block && { ...declaration, block };
}

/** The resource that a breach is about. */
export const subjectOf = (evidence: Evidence): EditableResource | undefined =>
  subjectAt(evidence.breach.address, evidence);

/** The blocks that made these objects. */
export function makersOf(objects: readonly ObjectId[], evidence: Evidence): EditableResource[] {
  const { history } = evidence;
  const tracked = [
    ...eventsOf(history, "resource-created").map(({ event }) => event.resource),
    ...history.flatMap(({ outcome }) => [...outcome.before.state.resources.values()]),
  ];
  const makers = tracked.flatMap(
    ({ object, address }) => (objects.includes(object) && subjectAt(address, evidence)) || [],
  );
  return [...new Map(makers.map((maker) => [maker.address, maker])).values()];
}

/** By its arguments, or to decide its instances. */
export function blocksReadBy(
  { address, site, resource }: Declaration,
  {
    last: {
      version: { flow },
    },
  }: Evidence,
): Declaration[] {
  const traces = flow.arguments.flatMap(({ declaration, trace }) => (declaration.address === address ? trace : []));
  return [...new Set([...traces, flow.repetition(site, resource)].flatMap(blocksRead))];
}

export const isRepeated = ({ count, forEach, enabled }: Resource): boolean => Boolean(count ?? forEach ?? enabled);

/** The innermost site on the way to a breach that has this text. An argument of a call fails in the called module. */
export function siteWith({ file }: SourceRange, { breach, last }: Evidence): Site {
  let site = last.version.flow.sites.siteOf(breach.address);
  while (site.caller && !site.module.files.some(({ name }) => name === file.name)) site = site.caller.site;
  return site;
}

/** All that lies within some expressions, and within the locals that they read. */
export function expressionsBehind(starts: readonly Expression[], { locals }: Module): Expression[] {
  const wholes = new Set(starts);
  const found: Expression[] = [];
  for (const whole of wholes) {
    walk(whole, (expression) => found.push(expression));
    for (const reference of referencesIn(whole)) {
      const local = reference.kind === "local" ? locals.get(reference.name) : undefined;
      if (local) wholes.add(local.value);
    }
  }
  return found;
}

/** A name for a `terraform_data` that the module does not have yet. */
export function freeName(wanted: string, module: Module): string {
  return module.resources.has(`terraform_data.${wanted}`) ? freeName(`${wanted}_2`, module) : wanted;
}

/** No pack says which types protect something, so their names must do. A wrong match only costs a remedy. */
export const isProtection = (type: string): boolean =>
  /policy|iam|encrypt|(?:^|_)(?:lock|acl|kms|waf\w*)(?:_|$)|firewall|security|access_block|backup|versioning|logging|flow_log/.test(
    type,
  );
