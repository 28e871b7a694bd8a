import type { WrittenFacts } from "../../../knowledge/written-facts.js";
import { combinations } from "./combinations.js";
import { conventions } from "./conventions.js";
import { emulated } from "./emulated.js";
import { contents, guards } from "./guards.js";
import { heldNames } from "./held-names.js";
import { imports } from "./imports.js";
import { inUse } from "./in-use.js";
import { names } from "./names.js";
import { needs } from "./needs.js";
import { networkInUse } from "./network-in-use.js";
import { oneEach } from "./one-each.js";
import { parents } from "./parents.js";
import { renewals, replacements, undecidedByTheBinary } from "./plans.js";
import { sharedSettings } from "./shared-settings.js";
import { storedForms } from "./stored-forms.js";
import { withUse } from "./with-use.js";
import { holdingData, serving } from "./worth.js";

/** Each is a function, so that it costs nothing until the provider is used. */
export const AWS_TOPICS: readonly (() => WrittenFacts)[] = [
  conventions,
  names,
  heldNames,
  inUse,
  networkInUse,
  parents,
  oneEach,
  sharedSettings,
  guards,
  combinations,
  contents,
  needs,
  storedForms,
  withUse,
  undecidedByTheBinary,
  replacements,
  renewals,
  imports,
  holdingData,
  serving,
  emulated,
];
