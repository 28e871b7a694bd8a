import type { Json } from "@tfsim/core/values/json.js";
import * as z from "zod/mini";
import type { OneOrMore, RelationModel, RuleCondition, Term } from "../rule-language.js";
import { type FactSource, RULE_KEYS, type RulesModel } from "../rule-models.js";
import { byName, flag } from "./block-shape.js";

function isRegularExpression(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

const oneOrMore = <T>(one: z.ZodMiniType<T>): z.ZodMiniType<OneOrMore<T>> => z.union([one, z.array(one)]);

/** Each choice is a key, or keys that may go together. */
function oneChoiceOf(...choices: string[][]): z.core.$ZodCheck<object> {
  const isOne = (given: object): boolean => choices.filter((keys) => keys.some((key) => key in given)).length === 1;
  return z.refine(isOne, `give one of ${choices.map((keys) => keys.join(" with ")).join(", ")}`);
}

type RuleShapes = { readonly [K in keyof RulesModel]-?: z.ZodMiniOptional<z.ZodMiniType<NonNullable<RulesModel[K]>>> };

/** The keys of a resource type or a family that hold rules. */
export function ruleShapes(): RuleShapes {
  const { optional, strictObject: object } = z;
  const text = z.string();
  const texts = z.array(text);
  const pattern = oneOrMore(text);
  const json = z.unknown() as z.ZodMiniType<Json>;
  const expression = z.string().check(z.refine(isRegularExpression, "it is no regular expression"));
  const scalar = z.union([text, z.number(), z.boolean()]);
  const term: z.ZodMiniType<Term> = z.lazy(() => z.union([text, z.array(term), derived]));
  const maybeTerm = optional(term);
  const derived = object({
    of: maybeTerm,
    value: optional(json),
    arguments: optional(pattern),
    else: maybeTerm,
    match: optional(expression),
    replace: optional(z.tuple([expression, text])),
    ancestors: flag,
    case: optional(z.enum(["lower", "upper"])),
    json: flag,
  }).check(oneChoiceOf(["of"], ["value"], ["arguments"]));
  const bound = optional(z.union([z.number(), term]));
  const condition: z.ZodMiniType<RuleCondition> = z.lazy(() => z.union([z.boolean(), text, compound]));
  const maybeCondition = optional(condition);
  const related = {
    type: pattern,
    by: optional(byName(term)),
    same: optional(z.array(term)),
    where: maybeCondition,
    fold: flag,
    anywhere: flag,
  };
  const relation: z.ZodMiniType<RelationModel> = object(related);
  // One object and not a union, so that a slip in it is reported as what it is.
  const compound = object({
    at: maybeTerm,
    is: optional(scalar),
    in: optional(z.array(scalar)),
    matches: optional(expression),
    equals: maybeTerm,
    below: bound,
    above: bound,
    changed: optional(pattern),
    all: optional(z.array(condition)),
    any: optional(z.array(condition)),
    not: maybeCondition,
    exists: optional(relation),
    marked: optional(text),
    declared: optional(pattern),
  }).check(
    oneChoiceOf(["at"], ["changed"], ["all"], ["any"], ["not"], ["exists"], ["marked"], ["declared"]),
    z.refine((given) => "at" in given || Object.keys(given).length <= 1, "only at takes other keys beside it"),
  ) as z.ZodMiniType<RuleCondition>;
  const source = z
    .string()
    .check(
      z.regex(/^(binary|docs|source|issue|emulator): ./, "start it with binary:, docs:, source:, issue: or emulator:"),
    );
  const evidence = optional(oneOrMore(source as z.ZodMiniType<FactSource>));
  const fact = { when: maybeCondition, evidence, guess: flag };
  const awaitable = { ...fact, waits: optional(object({ briefly: flag, evidence })) };
  const scope = optional(z.array(z.enum(["account", "region", "zone", "partition"])));
  const keyed = { ...fact, of: z.array(term), space: optional(text), within: scope, fold: flag };
  const on = oneOrMore(z.enum(["plan", "create", "read", "update", "delete"]));
  const list = <T>(rule: z.ZodMiniType<T>) => optional(z.array(rule));
  const write = object({
    ...fact,
    ...related,
    path: text,
    json_key: optional(text),
    entry: maybeTerm,
    key: maybeTerm,
    fields: optional(byName(term)),
    exclusive: flag,
    value: maybeTerm,
    at_least: maybeTerm,
    at_most: maybeTerm,
  }).check(oneChoiceOf(["entry"], ["fields"], ["value"], ["at_least", "at_most"]));
  const kind = z.enum(["protection", "not-empty", "lock", "needs-argument", "one-way", "invalid"]);
  const form = optional(z.enum(["json", "policy"]));
  const stored = object({ ...fact, path: text, as: maybeTerm, adds: optional(json), drops: optional(expression) });
  const usage = object({ ...fact, changes: optional(text), emptied_by: optional(text), because: text });
  return {
    scope,
    without: optional(z.array(z.enum(RULE_KEYS))),
    evidence,
    names: list(
      object({
        ...keyed,
        held: maybeCondition,
        recovers: maybeCondition,
        taken_by: optional(z.enum(["create", "delete"])),
        waits: optional(object({ evidence })),
      }),
    ),
    uses: list(object({ ...awaitable, ...related, holds: maybeCondition, required: flag })),
    parents: list(object({ ...awaitable, ...related, keeps: maybeCondition, revived: flag, required: flag })),
    one_per: list(object({ ...keyed, paths: optional(texts), outlasts: flag })),
    writes: list(write),
    guards: list(object({ ...awaitable, on, kind, when: condition, because: optional(text) })),
    marks: list(object({ ...fact, ...related, as: text })),
    needs: list(
      object({ ...awaitable, on, objects: z.array(relation), required: maybeCondition, because: optional(text) }),
    ),
    stored: list(stored.check(oneChoiceOf(["as"], ["adds"], ["drops"]))),
    with_use: list(usage.check(oneChoiceOf(["changes"], ["emptied_by"]))),
    equivalent: list(object({ evidence, guess: flag, paths: pattern, form, ignore: optional(expression), fold: flag })),
    holds_data: list(object(fact)),
    serves: list(object(fact)),
    replaces: list(object({ ...fact, paths: texts })),
    known_at_plan: list(object({ ...fact, path: text, value: term })),
    renewed: list(object({ ...fact, paths: texts, counts: flag })),
    imports: list(object({ evidence, guess: flag, ids: maybeTerm, identity: optional(byName(term)) })),
  };
}
