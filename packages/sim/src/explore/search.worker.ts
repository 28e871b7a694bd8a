import { workerData } from "piscina";
import type { UnnamedFinding } from "./explain/explain.js";
import { type Batch, Explorer } from "./explorer.js";
import type { Briefing } from "./lanes.js";
import { subjectOf } from "./load-subject.js";
import type { Counterexample } from "./shrink.js";

const { directory, options, corpus }: Briefing = workerData;
const explorer = new Explorer(subjectOf(directory, options), corpus, options.state);

export const search = (runs: readonly number[]): Batch => explorer.search(runs);
export const explain = (counterexample: Counterexample): UnnamedFinding => explorer.explain(counterexample);
export default search;
