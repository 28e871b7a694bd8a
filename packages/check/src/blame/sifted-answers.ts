import { type Read, readsIn, variablesIn } from "@tfsim/core/flow/trace.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { Mapping, Sequence } from "@tfsim/core/values/value.js";
import { type Evidence, tracedCulprits } from "../lifecycle/evidence.js";

/**
 * An element is missing from what a function found in an invented answer, as `regexall` does, or from the instances
 * that such an answer decides. No flag has a say in it.
 */
export function lacksWhatIsSifted(evidence: Evidence): boolean {
  const { flow, space, configuration } = evidence.last.version;
  const [collection] = tracedCulprits(evidence);
  if (evidence.breach.failure?.diagnostic.code !== "invalid-index" || !collection) return false;
  const value = unmark(collection.value);
  if (!(value instanceof Sequence || value instanceof Mapping)) return false;
  const { trace } = collection;
  const repeated = value instanceof Mapping ? trace.instances : [];
  const deciders = trace.forms.length === 0 ? [trace] : repeated.map((it) => flow.repetition(it.site, it.resource));
  const origins = deciders.flatMap((decider) => [...decider.origins]);
  const isInvented = ({ declaration, attribute }: Read): boolean =>
    declaration.resource.mode === "data" &&
    attribute !== undefined &&
    !flow.writes(declaration, attribute) &&
    !configuration.answers.isGiven(declaration.address, attribute) &&
    evidence.last.version.typeOf(declaration)?.guesses.value(attribute) === true;
  return readsIn(origins).some(isInvented) && variablesIn(origins).every((name) => space.partOf(name).type !== "bool");
}
