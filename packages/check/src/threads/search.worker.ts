import { workerData } from "piscina";
import type { Excuse } from "../blame/blame.js";
import type { UnnamedFinding } from "../findings/explain.js";
import { setupOf } from "../load-setup.js";
import { type Batch, Searcher } from "../search/searcher.js";
import type { Counterexample } from "../search/shrink.js";
import type { Briefing } from "./pool.js";

const { directory, options, corpus }: Briefing = workerData;
const searcher = new Searcher(setupOf(directory, options), corpus, options.state);

export const search = (runs: readonly number[]): Batch => searcher.search(runs);
export const judge = (counterexample: Counterexample): UnnamedFinding | Excuse => searcher.judge(counterexample);
export default search;
