import type { PlannedValueModel } from "../knowledge/rule-models.js";
import { isPresent } from "./draft.js";
import { settableLeaves } from "./field.js";
import { PLACE_SETTINGS } from "./safe-settings.js";
import type { Footing, Trials } from "./trials.js";

/** The computed texts that a create's plan already has, as made from required arguments and the provider's settings. */
export async function learnKnownAtPlan(trials: Trials, { draft, created }: Footing): Promise<PlannedValueModel[]> {
  const known = trials.root.fields.filter(
    (field) => field.computed && !isPresent(field, draft) && typeof created.value[field.name] === "string",
  );
  if (known.length === 0) return [];

  // Each argument gets a text of its own, so that it can be told where it turns up.
  const sources = settableLeaves(trials.root).flatMap((leaf, position) => {
    const text = isPresent(leaf, draft) && created.value[leaf.name];
    return typeof text === "string" && /^sample\d?$/.test(text) ? [{ leaf, text, marked: `q${position}marked` }] : [];
  });
  const trial = await trials.plan(
    new Map([...draft, ...sources.map(({ leaf, marked }) => [leaf.path, marked] as const)]),
  );
  if (typeof trial === "string") return [];
  const parts = [
    ...sources.map(({ leaf, text, marked }) => ({ term: leaf.path, text, marked })),
    ...[...PLACE_SETTINGS].map(([text, term]) => ({ term, text, marked: text })),
  ];
  return known.flatMap(({ name, path }) => {
    const planned = trial.value[name];
    if (typeof planned !== "string" || /[{}]/.test(planned)) return [];
    const template = parts.reduce((text, { term, marked }) => text.replaceAll(marked, `{${term}}`), planned);
    const expanded = parts.reduce((whole, { term, text }) => whole.replaceAll(`{${term}}`, text), template);
    return template !== planned && expanded === created.value[name] ? [{ path, value: template }] : [];
  });
}
