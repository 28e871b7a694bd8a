// Short ways to say that an object cannot be deleted while another names it.
import type { RuleCondition, Term } from "../../../knowledge/rule-language.js";
import type { FactSource, UseModel } from "../../../knowledge/rule-models.js";
import { type Row, to } from "./rules.js";
import { deleteOf } from "./waits.js";

/** `held` is a type, or several, and the attribute by which `users` name it. Those give, by type, where they do. */
export function heldBy(
  held: string,
  evidence: FactSource | undefined,
  users: Readonly<Record<string, Term>>,
  more?: Partial<UseModel>,
): Row<"uses">[] {
  const [types = "", key = "id"] = held.split(".");
  return Object.entries(users).map(([user, term]) => [
    user,
    { ...to(types, { [key]: term }), evidence, ...deleteOf(types), ...more },
  ]);
}

export const unless = (path: string): { readonly holds: RuleCondition } => ({ holds: { not: `other.${path}` } });
