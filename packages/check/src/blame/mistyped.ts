import { slotsIn } from "../inputs/slots.js";
import { type Evidence, tracedCulprits, variablesBehind } from "../lifecycle/evidence.js";

/** The variables whose type lacks the attribute that the module reads. */
export function mistypedVariables(evidence: Evidence): string[] {
  const { failure } = evidence.breach;
  const { version, inputs } = evidence.last;
  const [culprit] = tracedCulprits(evidence);
  if (failure?.diagnostic.code !== "unsupported-attribute" || !culprit) return [];
  const read = slotsIn(version.space, inputs, variablesBehind(failure, version)).filter(
    ({ part: { type, usage } }) =>
      typeof type === "object" && type.kind === "object" && usage !== undefined && culprit.trace.is.includes(usage),
  );
  return [...new Set(read.map(({ variable }) => variable))];
}
