import { type Address, formatAddress, type InstanceKey, resourceId } from "@tfsim/core/addresses.js";
import type { Moved } from "@tfsim/core/config/module.js";
import { type Diagnostic, diagnose } from "@tfsim/core/diagnostics.js";
import { ordered } from "../order.js";
import type { ModuleNode } from "./nodes.js";

/** A `moved` block, which holds in every instance of its module. */
export interface MoveStatement extends Moved {
  readonly owner: ModuleNode;
  /** It moves a resource or a module call with all its instances, which keep their keys. */
  readonly whole: boolean;
}

const ANY = Symbol("any key");

/** An end of a statement, from the root module down. */
type MovePattern = readonly { readonly name: string; readonly key: InstanceKey | typeof ANY }[];

export const lastKey = ({ module, resource }: Address): InstanceKey => (resource ?? module.at(-1))?.key;

function patternOf({ owner, whole }: MoveStatement, { module, resource }: Address): MovePattern {
  const steps = resource ? [...module, { name: resourceId(resource), key: resource.key }] : module;
  return [
    ...owner.names.map((name) => ({ name, key: ANY }) as const),
    ...steps.map(({ name, key }, depth) => ({ name, key: whole && depth === steps.length - 1 ? ANY : key }) as const),
  ];
}

function startsWith(inner: MovePattern, outer: MovePattern): boolean {
  return outer.every(({ name, key }, depth) => {
    const step = inner[depth];
    return step?.name === name && (key === ANY || step.key === ANY || key === step.key);
  });
}

const isWithin = (inner: MovePattern, outer: MovePattern): boolean =>
  inner.length > outer.length && startsWith(inner, outer);
const overlaps = (a: MovePattern, b: MovePattern): boolean => a.length === b.length && startsWith(a, b);
const namesOf = (pattern: MovePattern): string => pattern.map(({ name }) => name).join(" ");

interface Link {
  readonly index: number;
  readonly statement: MoveStatement;
  readonly from: MovePattern;
  readonly to: MovePattern;
  readonly needs: Link[];
}

/** Whether `later` picks up where `earlier` leaves off, or moves the module that `earlier` works in. */
function follows(later: Link, earlier: Link): boolean {
  if (overlaps(later.from, earlier.to)) return true;
  if (isWithin(later.from, earlier.to) || isWithin(later.to, earlier.to)) return true;
  const movesItsModule = isWithin(earlier.from, later.from) || isWithin(earlier.to, later.from);
  return movesItsModule && namesOf(later.from) !== namesOf(later.to);
}

function checkStatements(statements: readonly Moved[], diagnostics: Diagnostic[]): void {
  const [destinations, origins] = [new Map<string, string>(), new Map<string, string>()];
  for (const { range, ...ends } of statements) {
    const [from, to] = [formatAddress(ends.from), formatAddress(ends.to)];
    if (from === to) {
      diagnostics.push(diagnose("redundant-move-statement", `It moves ${from} to itself.`, range));
    } else if ((destinations.get(from) ?? to) !== to || (origins.get(to) ?? from) !== from) {
      const detail = `Another moved block also moves something from ${from}, or to ${to}.`;
      diagnostics.push(diagnose("ambiguous-move-statements", detail, range));
    }
    destinations.set(from, to);
    origins.set(to, from);
  }
}

/** The `moved` blocks of all modules, in the order in which they are carried out. */
export function moveStatements(modules: Iterable<ModuleNode>, diagnostics: Diagnostic[]): MoveStatement[] {
  const links: Link[] = [];
  for (const owner of modules) {
    checkStatements(owner.module.moved, diagnostics);
    for (const moved of owner.module.moved) {
      const whole = lastKey(moved.from) === undefined && lastKey(moved.to) === undefined;
      const statement = { owner, whole, ...moved };
      const [from, to] = [patternOf(statement, moved.from), patternOf(statement, moved.to)];
      links.push({ index: links.length, statement, from, to, needs: [] });
    }
  }
  for (const link of links) link.needs.push(...links.filter((other) => other !== link && follows(link, other)));
  const ordering = ordered(links);
  if ("order" in ordering) return ordering.order.map(({ statement }) => statement);
  const detail = "These moved blocks lead back to where they start.";
  diagnostics.push(diagnose("cyclic-dependency-in-move-statements", detail, ordering.cycle[0]?.statement.range));
  return [];
}
