// Keeps a step from coming to a value that is lacking. Each edit changes only what happens where the step failed.
import type { Module } from "@tfsim/core/config/module.js";
import { parseReference, referencesIn } from "@tfsim/core/eval/references.js";
import type { Expression } from "@tfsim/core/syntax/ast.js";
import { type Edit, edited } from "@tfsim/core/syntax/edit.js";
import { freeTraversals } from "@tfsim/core/syntax/walk.js";
import { movesIn } from "../../lifecycle/played-step.js";
import { blockOf, nameOf } from "../text/blocks.js";
import { adding, blockLines, lifecycleOf, replacing } from "../text/edits.js";
import { allOf, conjunctsOf, expressionOf, negated, operand, ungrouped, written } from "../text/expressions.js";
import { type Candidate, isProtection, type Proposer } from "./candidate.js";
import { isNone, type Lack, lackIn, notImplied } from "./lack.js";

/** Nobody would want to read a longer one. */
const LONGEST_CONDITION = 200;

const also = (condition: Expression, term: string): Edit =>
  replacing(condition, `${operand(written(condition), "&&")} && ${operand(term, "&&")}`);

const orElse = (condition: Expression, term: string): Edit =>
  replacing(condition, `${operand(written(condition), "||")} || ${term}`);

function narrowed(amount: Expression, term: string, isCount: boolean): Edit {
  const bare = ungrouped(amount);
  if (bare.kind === "conditional" && isNone(bare.whenFalse)) return also(bare.condition, term);
  if (bare.kind === "conditional" && isNone(bare.whenTrue)) return orElse(bare.condition, negated(term));
  if (bare.kind === "for" && bare.condition) return also(bare.condition, term);
  if (isCount) return replacing(amount, `${term} ? ${operand(written(amount), "||")} : 0`);
  return replacing(amount, `{ for key, value in ${written(amount)} : key => value if ${term} }`);
}

/** To leave out a role, or what is granted to one, protects no less. */
const leavesOutProtection = ({ block, absent }: Lack): boolean =>
  [block.type === "output" ? "" : (block.labels[0] ?? ""), ...absent.map((id) => id.split(".").at(-2) ?? "")].some(
    (type) => isProtection(type) && !/_iam_(?:role|instance_profile|member)/.test(type),
  );

export const missingTerm: Proposer = (evidence) => {
  const lack = lackIn(evidence);
  if (!lack || lack.absent.length === 0 || lack.wanted.length > LONGEST_CONDITION) return [];
  const { block, choice, path, wanted, absent } = lack;
  const onlyIfIdle = leavesOutProtection(lack);
  const exists = `${absent.join(" or ")} exists`;
  if (choice) {
    const {
      conditional: { condition },
      branch,
    } = choice;
    const edit = branch ? also(condition, wanted) : orElse(condition, negated(wanted));
    return [{ description: `Take the other branch unless ${exists}.`, edits: [edit], onlyIfIdle }];
  }
  const { attributes } = block.body;
  const amount = attributes.get("count") ?? attributes.get("for_each");
  if (!amount || path.length > 0) return [];
  const id = nameOf(block);
  return [
    {
      description: `Give ${id} instances only when ${exists}. Inputs that failed for want of it then apply without ${id}.`,
      edits: [narrowed(amount.value, wanted, amount.name === "count")],
      onlyIfIdle,
    },
  ];
};

/** An output or a local has no value for a block that has no instance. */
export const nullForAbsent: Proposer = (evidence) => {
  const lack = lackIn(evidence);
  if (lack?.absent.length !== 1 || !["output", "locals"].includes(lack.block.type)) return [];
  const { read, absent } = lack;
  if (!written(read).startsWith(`${absent[0]}[`) || written(read).includes("[*]")) return [];
  return [
    {
      description: `Give null when ${absent[0]} has no instance.`,
      edits: [replacing(read, `try(${written(read)}, null)`)],
      onlyIfIdle: lack.block.type === "locals" && leavesOutProtection(lack),
    },
  ];
};

/** With each local spelt out, since one that reads a variable cannot be part of that variable's validation. */
function spelledOut(text: string, module: Module): string {
  if (text.length > LONGEST_CONDITION) return text;
  const expression = expressionOf(text);
  const edits = freeTraversals(expression).flatMap((traversal) => {
    const { reference, steps } = parseReference(traversal);
    const local = reference?.kind === "local" && steps?.length === 0 ? module.locals.get(reference.name) : undefined;
    const value = local && spelledOut(written(local.value), module);
    return value ? replacing(traversal, traversal === expression ? value : operand(value, "tightest")) : [];
  });
  return edited(text, edits);
}

const PHRASES: readonly (readonly [RegExp, string])[] = [
  [/^([\w.]+) != null$/, "$1 is set"],
  [/^([\w.]+) == null$/, "$1 is null"],
  [/^length\(([\w.]+)\) > 0$/, "$1 is not empty"],
  [/^length\(([\w.]+)\) == 0$/, "$1 is empty"],
  [/^([\w.]+)$/, "$1 is true"],
  [/^!([\w.]+)$/, "$1 is false"],
];

const inWords = (terms: readonly string[]): string =>
  terms
    .map((term) => PHRASES.reduce((text, [form, phrase]) => text.replace(form, phrase), term).replace(/\bvar\./g, ""))
    .join(" and ");

function conditionLines(type: string, given: readonly string[], wanted: string, advice: string): string[] {
  const message = `Make sure that ${advice}${given.length > 0 ? ` when ${inWords(given)}` : ""}.`;
  return blockLines(type, [
    `condition = ${given.length > 0 ? `${allOf(given)} ? ${operand(wanted, "||")} : true` : wanted}`,
    `error_message = ${JSON.stringify(message).replace(/[$%](?=\{)/g, "$&$&")}`,
  ]);
}

const termsIn = (texts: readonly string[], module: Module): string[] => [
  ...new Set(texts.flatMap((text) => conjunctsOf(expressionOf(spelledOut(text, module))))),
];

function validation({ site, wanted }: Lack, given: readonly string[]): Candidate[] {
  const asked = termsIn([wanted], site.module).filter((term) => !given.includes(term));
  const whole = allOf([...asked, ...given]);
  const references = referencesIn(expressionOf(whole));
  const names = new Set(references.flatMap((it) => (it.kind === "var" ? it.name : [])));
  const variable = site.module.variables.get([...names][0] ?? "");
  const block = variable && blockOf(variable);
  if (!block || whole.length > LONGEST_CONDITION || /\n/.test(whole) || references.some(({ kind }) => kind !== "var"))
    return [];
  const newer = names.size > 1 ? " It reads other variables, which takes Terraform 1.9." : "";
  return [
    {
      description: `Refuse these inputs, which never worked, in a validation of var.${variable.name}.${newer}`,
      edits: [adding(block, conditionLines("validation", given, allOf(asked), inWords(asked)), "paragraph")],
      since: names.size > 1 ? "1.9" : "0.13",
      declinedBy: `${site.prefix}var.${variable.name}`,
    },
  ];
}

/** For a module that must work before Terraform 1.9, or a condition on one instance. */
function precondition({ site, block, instances, path, wanted }: Lack): Candidate[] {
  const whole = allOf([...path, wanted]);
  if (!["resource", "data"].includes(block.type) || whole.length > LONGEST_CONDITION || /\n/.test(whole)) return [];
  const id = nameOf(block);
  const otherwise = path.length === 0 && instances.length > 0 ? `, or ask for no ${id}` : "";
  const lines = conditionLines("precondition", path, wanted, inWords(termsIn([wanted], site.module)) + otherwise);
  const lifecycle = lifecycleOf(block);
  return [
    {
      description: `Refuse these inputs, which never worked, in a precondition of ${id}.`,
      edits: [
        lifecycle ? adding(lifecycle, lines, "paragraph") : adding(block, blockLines("lifecycle", lines), "paragraph"),
      ],
      since: "1.2",
      declinedBy: site.prefix + id,
    },
  ];
}

export const refusal: Proposer = (evidence) => {
  const isFirstPlan = movesIn(evidence.history).length === 1 && evidence.last.outcome.before.state.resources.size === 0;
  const lack = isFirstPlan ? lackIn(evidence) : undefined;
  if (!lack) return [];
  const { site, instances, path } = lack;
  const given = notImplied(termsIn([...instances, ...path], site.module), [], site, evidence);
  // A flag that may only ever have one value is no longer a flag.
  if (given.length === 0 && termsIn([lack.wanted], site.module).some((term) => /^!?var\.[\w-]+$/.test(term))) return [];
  return [...validation(lack, given), ...precondition(lack)];
};
