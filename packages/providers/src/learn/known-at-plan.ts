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
  const given = settableLeaves(trials.root).flatMap((leaf, position) => {
    const text = isPresent(leaf, draft) && created.value[leaf.name];
    return typeof text === "string" && text ? [{ leaf, text, marked: `q${position}marked` }] : [];
  });
  const sources = given.filter(
    ({ leaf, text }) => /^[a-z][a-z\d-]*$/.test(text) && !trials.samples.accepts(leaf.path)?.one_of,
  );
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
    const holdsSample = given.some(({ text }) => text.length > 2 && template.includes(text));
    return template !== planned && !holdsSample && expanded === created.value[name] ? [{ path, value: template }] : [];
  });
}
