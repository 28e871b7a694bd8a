// Decides from what the plan knows: the instances of a block, and the settings of a provider.
import { type Module, modulesOf } from "@tfsim/core/config/module.js";
import { parseReference } from "@tfsim/core/eval/references.js";
import type { Attribute, Expression, Traversal } from "@tfsim/core/syntax/ast.js";
import type { Edit } from "@tfsim/core/syntax/edit.js";
import { freeTraversals } from "@tfsim/core/syntax/walk.js";
import type { Evidence } from "../../lifecycle/evidence.js";
import { argumentsIn, blockOf, nameOf } from "../text/blocks.js";
import { replacing } from "../text/edits.js";
import { isPerInstance, negated, operand, ungrouped, written } from "../text/expressions.js";
import { expressionsBehind, isRepeated, type Proposer, siteWith } from "./candidate.js";
import { removingLocals } from "./references.js";

const isAboutInstances = ({ breach }: Evidence): boolean =>
  ["invalid-count-argument", "invalid-for-each-argument"].includes(breach.failure?.diagnostic.code ?? "");

/** The expressions that had to be known, with their module. */
function needed(evidence: Evidence): { module: Module; expressions: Expression[] } | undefined {
  const { range, failure } = evidence.breach;
  const block = range && blockOf({ range });
  const isProvider = failure?.refusal?.kind === "not-configured";
  if (!block || !(isProvider || isAboutInstances(evidence))) return undefined;
  const { module } = siteWith(range, evidence);
  const starts = argumentsIn(block).filter(({ path }) => isProvider || ["count", "for_each"].includes(path.join()));
  return {
    module,
    expressions: expressionsBehind(
      starts.map(({ value }) => value),
      module,
    ),
  };
}

function resolved(expression: Expression, module: Module): Expression {
  const bare = ungrouped(expression);
  const { reference, steps } = bare.kind === "traversal" ? parseReference(bare) : {};
  const local = reference?.kind === "local" && steps?.length === 0 ? module.locals.get(reference.name) : undefined;
  return local ? resolved(local.value, module) : bare;
}

/** `(C ? unknown : "") != ""` asks no more than `C`. */
export const knownCondition: Proposer = (evidence) => {
  const { module, expressions = [] } = needed(evidence) ?? {};
  return expressions.flatMap((test) => {
    if (!module || test.kind !== "binary" || !["==", "!="].includes(test.operator)) return [];
    const [choice, absent] = [resolved(test.left, module), written(test.right)];
    if (choice.kind !== "conditional" || !['""', "null"].includes(absent)) return [];
    const side = [choice.whenTrue, choice.whenFalse].map(written).indexOf(absent);
    if (side < 0) return [];
    const asked = written(choice.condition);
    const condition = (side === 1) === (test.operator === "!=") ? asked : negated(asked);
    return {
      description: `Test ${condition}, which the plan knows, instead of ${written(test)}.`,
      edits: [replacing(test, operand(condition, "&&")), ...removingLocals(test.range, module)],
    };
  });
};

/** An argument is known even while its object is missing. */
export const knownArgument: Proposer = (evidence) => {
  const { module, expressions = [] } = needed(evidence) ?? {};
  return expressions.flatMap((read) => {
    const { reference, steps } = read.kind === "traversal" ? parseReference(read) : {};
    if (reference?.kind !== "resource" || reference.mode !== "managed" || steps?.length !== 1) return [];
    const resource = module?.resources.get(reference.id);
    const value =
      resource && !isRepeated(resource) && blockOf(resource)?.body.attributes.get(reference.attribute ?? "")?.value;
    if (!value || isPerInstance(value) || written(value).includes("\n")) return [];
    return {
      description: `Take the value that ${written(read)} is set to, which is known without the object.`,
      edits: [replacing(read, operand(written(value), "tightest"))],
    };
  });
};

/** `toset(LIST)` becomes a `count`, and `{ for item in LIST : KEY => item }` takes the list's own keys. */
function byPosition(forEach: Attribute, uses: readonly Traversal[]): Edit[] {
  const keyed = ungrouped(forEach.value);
  const [list] = keyed.kind === "call" && keyed.name === "toset" ? keyed.args : [];
  if (list && !written(list).includes("\n")) {
    // An index after a splat would apply to each element.
    const element =
      list.kind === "access"
        ? `element(${written(list)}, count.index)`
        : `${operand(written(list), "tightest")}[count.index]`;
    return [replacing(forEach, `count = length(${written(list)})`), ...uses.map((use) => replacing(use, element))];
  }
  if (keyed.kind !== "for" || !keyed.key || keyed.grouped) return [];
  const { key, keyName, valueName, value, range } = keyed;
  const keyUses = uses.filter((use) => written(use) === "each.key");
  const isPartOfValue = written(value) === valueName && key.kind === "traversal" && key.root === valueName;
  if (keyUses.length > 0 && !isPartOfValue) return [];
  const afterFor = range.start + (/^\{\s*for\s+/.exec(written(keyed))?.[0].length ?? 0);
  return [
    ...(keyName ? [] : [replacing({ range: { ...range, start: afterFor, end: afterFor } }, "position, ")]),
    replacing(key, keyName ?? "position"),
    ...keyUses.map((use) => replacing(use, `each.value${written(key).slice(valueName.length)}`)),
  ];
}

/** How many elements a list has is known, though they are not. */
export const countForKeys: Proposer = (evidence) => {
  const { range } = evidence.breach;
  const block = range && isAboutInstances(evidence) ? blockOf({ range }) : undefined;
  const forEach = block?.body.attributes.get("for_each");
  if (!block || !forEach) return [];
  const uses = argumentsIn(block).flatMap(({ value }) => freeTraversals(value).filter(({ root }) => root === "each"));
  const called =
    block.type === "module" && siteWith(block.range, evidence).module.calls.get(block.labels.join())?.module;
  const within = called ? [...modulesOf(called)].flatMap(({ resources }) => [...resources.keys()]) : [];
  return [
    {
      description: `Tell the instances of ${nameOf(block)} apart by position, since their keys are not known in the plan.`,
      edits: byPosition(forEach, uses),
      replaces: [nameOf(block), ...within],
    },
  ];
};
