// Inputs that pass a module's validations and preconditions, found by evaluating those and mending one test at a time.
// The solver cannot do this, since it does not follow the form of a string.

import { cached } from "@tfsim/core/cached.js";
import type { Condition, Repeatable } from "@tfsim/core/config/module.js";
import { validatingHost } from "@tfsim/core/eval/scope.js";
import type { Flow } from "@tfsim/core/flow/flow.js";
import type { Site } from "@tfsim/core/flow/site.js";
import { variablesIn } from "@tfsim/core/flow/trace.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import type { Json } from "@tfsim/core/values/json.js";
import { changedNames, type Inputs, isList, isOff, isRecord, sameData, without } from "../../inputs/data.js";
import type { ModuleVersion } from "../../lifecycle/version.js";
import type { Random } from "../../random.js";
import { Frame } from "./frame.js";
import { aimedProposals, blindProposals, type Proposal } from "./proposals.js";
import { Rewriter } from "./rewrite.js";
import { allOf, type Shortfall, shortfallOf, type Unmet } from "./shortfall.js";

interface Requirement {
  readonly site: Site;
  readonly block: Repeatable | undefined;
  readonly condition: Expression;
  readonly variables: readonly string[];
}

interface Candidate extends Shortfall {
  readonly inputs: Inputs;
  /** One for each requirement. */
  readonly shortfalls: readonly Shortfall[];
}

const MOST_STEPS = 200;
/** Steps in a row that come no nearer. */
const MOST_IDLE_STEPS = 12;
const DRAWS = 4;

const requirementsOf = cached((flow: Flow): Requirement[] =>
  [...flow.sites.all.values()].flatMap((site) => {
    const { variables, outputs, resources } = site.module;
    const required = (conditions: readonly Condition[], block?: Repeatable): Requirement[] =>
      conditions.flatMap(({ condition }) => {
        const read = variablesIn(flow.tracesAt(site).get(condition)?.origins ?? []);
        return read.length > 0 ? { site, block, condition, variables: read } : [];
      });
    return [
      ...[...variables.values()].flatMap(({ validations }) => required(validations)),
      ...[...outputs.values()].flatMap(({ preconditions }) => required(preconditions)),
      ...[...resources.values()].flatMap((resource) => required(resource.preconditions, resource)),
    ];
  }),
);

function blanksIn(value: Json | undefined): number {
  if (isOff(value)) return typeof value === "boolean" ? 0 : 1;
  return isList(value) || isRecord(value) ? Object.values(value).reduce((sum: number, it) => sum + blanksIn(it), 0) : 0;
}

class Search {
  readonly #requirements: readonly Requirement[];
  readonly #rewriter: Rewriter;

  constructor(
    private readonly version: ModuleVersion,
    private readonly random: Random,
  ) {
    this.#requirements = requirementsOf(version.flow);
    this.#rewriter = new Rewriter(version.space, random);
  }

  /** What is known of `before` is kept for the requirements that read nothing that has changed. */
  candidate(inputs: Inputs, before?: Candidate): Candidate {
    const { rules, files, functions } = this.version.configurationFor(inputs);
    const host = validatingHost(rules, files, functions);
    const framesAt: (site: Site) => Frame[] = cached((site) => {
      if (!site.caller) return [new Frame({ site, inputs, host })];
      const { site: outer, call } = site.caller;
      const callers = framesAt(outer).flatMap((frame) => frame.instancesOf(call));
      return callers.map((caller) => new Frame({ site, inputs, host, caller }));
    });
    const changed = before ? changedNames(before.inputs, inputs) : [];
    const shortfalls = this.#requirements.map(({ site, block, condition, variables }, at) => {
      const known = before?.shortfalls[at];
      if (known && !variables.some((name) => changed.includes(name))) return known;
      const frames = framesAt(site).flatMap((frame) => (block ? frame.instancesOf(block) : frame));
      return allOf(frames.map((frame) => shortfallOf(condition, frame)));
    });
    return { inputs, shortfalls, ...allOf(shortfalls) };
  }

  /** It also takes steps that come no nearer, since to mend one test may break another. */
  from(start: Candidate, isAllowed: (name: string, value: Json) => boolean): Candidate {
    const { space } = this.version;
    let [best, current] = [start, start];
    for (let step = 0, idle = 0; step < MOST_STEPS && idle < MOST_IDLE_STEPS && best.distance > 0; step++, idle++) {
      const { inputs } = current;
      const unmet = this.random.pick(current.unmet) as Unmet;
      const tried = this.#edits(inputs, unmet).filter((edited) => {
        const changed = changedNames(inputs, edited);
        return changed.length > 0 && changed.every((name) => isAllowed(name, space.valueOf(edited, name) ?? null));
      });
      const failing = (it: Candidate): number => it.unmet.filter(({ test }) => test === unmet.test).length;
      // Of those that are as good, the first is the plainest.
      const ranked = tried.map((edited) => this.candidate(edited, current)).sort((a, b) => a.distance - b.distance);
      const next = ranked.find((it) => it.distance < best.distance || failing(it) < failing(current)) ?? ranked[0];
      // Frames hold inputs, so those that were kept are out of date.
      if (next) current = this.candidate(next.inputs);
      if (current.distance < best.distance) [best, idle] = [current, -1];
    }
    return best;
  }

  #edits(inputs: Inputs, unmet: Unmet): Inputs[] {
    const { flow, space } = this.version;
    const { random } = this;
    const { test, frame } = unmet;
    const read = variablesIn(flow.tracesAt(frame.instance.site).get(test)?.origins ?? []);
    const variables = random.some(
      read.filter((name) => space.variables.has(name)),
      DRAWS,
    );
    const drawn = (propose: () => Proposal[]): Inputs[] =>
      Array.from({ length: DRAWS }, propose)
        .flat()
        .map(([expression, change]) => this.#rewriter.rewrite(expression, frame, change))
        .filter((edited) => edited !== undefined);
    return [
      ...variables.flatMap((name) => random.some(space.shown(name), DRAWS).map((it) => space.with(inputs, name, it))),
      ...drawn(() => blindProposals(unmet, random)),
      ...drawn(() => aimedProposals(unmet, random)),
      ...variables.flatMap((name) => [
        space.reinvent(inputs, name, random, false),
        space.reinvent(inputs, name, random, true),
        space.change(inputs, name, random),
        ...(space.defaultOf(name) === undefined ? [] : [without(inputs, [name])]),
      ]),
    ];
  }
}

/** The inputs that come nearest to passing, which differ only in variables that are `isOpen`, and whether they do pass. */
export function meetingConditions(
  version: ModuleVersion,
  inputs: Inputs,
  isOpen: (name: string) => boolean,
  random: Random,
): { readonly inputs: Inputs; readonly isMet: boolean } {
  const { space } = version;
  const isAllowed = (name: string, value: Json): boolean => isOpen(name) && space.permits(name, value);
  // To switch a feature off, or to empty a list, passes most conditions and leaves less to check.
  const isGentle = (name: string, value: Json): boolean => {
    const [before, fallback] = [space.valueOf(inputs, name), space.defaultOf(name)];
    const isChosen = typeof before === "boolean" || (!isOff(fallback) && sameData(before, fallback));
    return isAllowed(name, value) && !isChosen && blanksIn(value) <= blanksIn(before);
  };
  const search = new Search(version, random);
  const best = search.from(search.from(search.candidate(inputs), isGentle), isAllowed);
  return { inputs: best.inputs, isMet: best.distance === 0 };
}
