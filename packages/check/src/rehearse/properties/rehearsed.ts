import { complaintsOfRevert, property as revertInSearch } from "../../properties/built-in/rolls-back.js";
import type { Property } from "../../properties/property.js";
import { BUILT_IN } from "../../properties/registry.js";
import { adviceOnRealFailure, applySucceeds, realFailures } from "./apply-succeeds.js";
import { keepsData } from "./keeps-data.js";
import { recovers } from "./recovers.js";
import { staysAvailable } from "./stays-available.js";

export const rollsBack: Property = {
  ...revertInSearch,
  judges: () => true,
  judge: (played, history) => complaintsOfRevert(history, realFailures(played)),
  advice: (evidence) => (evidence.breach.failure ? adviceOnRealFailure(evidence) : revertInSearch.advice?.(evidence)),
};

/** These judge an apply, and the plan after it, just as they do in a search. */
export const AS_SEARCHED: readonly Property[] = [
  "no-needless-replacement",
  "no-dead-references",
  "converges",
  "checks-hold",
  "cleanup-runs",
].flatMap((name) => BUILT_IN.filter((property) => property.name === name));

/** The properties of a rehearsal, the gravest first. */
export const REHEARSED: readonly Property[] = [
  keepsData,
  applySucceeds,
  ...AS_SEARCHED,
  staysAvailable,
  recovers,
  rollsBack,
];
