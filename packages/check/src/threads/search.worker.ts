import { workerData } from "piscina";
import type { UnnamedFinding } from "../findings/explain.js";
import { subjectOf } from "../load-subject.js";
import { type Batch, Explorer } from "../search/explorer.js";
import type { Counterexample } from "../search/shrink.js";
import type { Briefing } from "./lanes.js";

const { directory, options, corpus }: Briefing = workerData;
const explorer = new Explorer(subjectOf(directory, options), corpus, options.state);

export const search = (runs: readonly number[]): Batch => explorer.search(runs);
export const explain = (counterexample: Counterexample): UnnamedFinding => explorer.explain(counterexample);
export default search;
